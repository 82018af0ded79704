//! A project's card: what just happened, where it stands, and what can be done next.

use crate::campaign::{Moment, Snowflake};
use crate::cards::forms::Form;
use crate::cards::{
    Line, Look, Outcome, Span, Tone, View, project_controls, remedies, story, words,
};
use crate::catalogue::Id;
use crate::name;
use crate::request::{Input, PlayerRequest, Ref, Request, Work, blank};
use crate::rules::{Cost, Lack, Role};
use crate::time::Minutes;
use crate::world::viewer::{SeenAction, SeenBeat, SeenProject, SeenRecord, Stage, Viewer};

/// A longer run is cut down to its end, and **Details** has the rest.
const MOST_STORY_LINES: usize = 24;
const MOST_IN_BRIEF: usize = 6;
const ROLLS_KEPT: usize = 3;
const MORE_FOR_CRAFTER: &str = "There is more for the crafter alone, under Details.";

/// How a step's card stands to the project's one public card.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// The first, or a private one.
    Fresh,
    /// It takes that card's place, so it keeps the last few rolls.
    Kept,
    /// It is posted below that card, so it says little.
    Brief,
}

/// The reply to a step. It is public if it is drawn for everyone.
pub fn after_step(viewer: &Viewer<'_>, project: Id, shape: Shape) -> Outcome {
    let (project, record) = (viewer.project(project)?, viewer.this_record());
    let mut view = View::new(&record.title);
    if shape == Shape::Brief && project.stage == Stage::Active {
        add_in_brief(&mut view, viewer, &project, &record)?;
    } else {
        let earlier = if shape == Shape::Kept { project.records(ROLLS_KEPT)? } else { Vec::new() };
        add_step(&mut view, &record, &earlier);
        add_state(&mut view, viewer, &project)?;
    }
    if let Some(spent) = viewer.downtime_spent(project.character) {
        let spent = spent.in_days(viewer.rulebook.workday());
        view.card.footer = format!("This took {spent}. {}", view.card.footer);
    }
    Ok(with_details(view, viewer, &record))
}

/// The project's public card, after a change that was made elsewhere.
pub fn kept(viewer: &Viewer<'_>, project: Id) -> Outcome {
    let project = viewer.project(project)?;
    let (mut view, mut records) = (View::new(title(&project)), project.records(ROLLS_KEPT + 1)?);
    let latest = if records.is_empty() { SeenRecord::default() } else { records.remove(0) };
    add_step(&mut view, &latest, &records);
    add_state(&mut view, viewer, &project)?;
    Ok(with_details(view, viewer, &latest))
}

pub(super) fn with_details(mut view: View, viewer: &Viewer<'_>, record: &SeenRecord) -> View {
    view.button(
        "Details",
        Look::Plain,
        Request::player(None, PlayerRequest::Details { entry: record.id.0 }),
    );
    view.public(viewer)
}

/// `earlier` is newest first.
pub(super) fn add_step(view: &mut View, record: &SeenRecord, earlier: &[SeenRecord]) {
    view.lines(story::note(record));
    let mut told = story::summary(record);
    if let Some(cut @ 1..) = told.len().checked_sub(MOST_STORY_LINES) {
        let cut_out =
            format!("… {} before this, under Details.", name::counted(cut as i64, "line"));
        told.splice(..cut, [cut_out.into()]);
    }
    view.lines(told);
    view.lines(story::typed_dice(record));
    view.lines(record.has_more_for_crafter.then_some(MORE_FOR_CRAFTER));
    let rolls = earlier.iter().flat_map(|it| it.beats.iter().rev()).filter_map(|beat| match beat {
        SeenBeat::Roll(roll) => Some(format!("{} {}", roll.roll.value(), roll.verdict)),
        SeenBeat::Fact(_) => None,
    });
    let mut rolls: Vec<_> = rolls.take(ROLLS_KEPT).collect();
    rolls.reverse();
    view.lines((!rolls.is_empty()).then(|| Line::labelled("Earlier rolls", rolls.join(" · "))));
    view.gap();
}

/// At most five lines: the player's words, the rolls, what came of them, the bars, and what is next.
fn add_in_brief(
    view: &mut View,
    viewer: &Viewer<'_>,
    project: &SeenProject<'_>,
    record: &SeenRecord,
) -> Outcome<()> {
    view.lines(story::note(record));
    let (rolls, mut facts) = story::apart(record);
    facts.extend(
        story::typed_dice(record)
            .into_iter()
            .chain(record.has_more_for_crafter.then(|| MORE_FOR_CRAFTER.into())),
    );
    let bars = project.status()?.0.iter().map(|bar| words::bar(bar).into()).collect();
    let mut next = Vec::from_iter(waiting(viewer, project).map(Line::from));
    next.extend(owed(project)?);
    next.extend(by_itself(project)?);
    next.extend(project.next().map(|next| next_step(viewer, project, next)).transpose()?);
    for (mut lines, between) in [(rolls, " · "), (facts, " "), (bars, " · "), (next, " ")] {
        if lines.len() > MOST_IN_BRIEF {
            lines.splice(..=lines.len() - MOST_IN_BRIEF, ["…".into()]);
        }
        view.lines(
            lines.into_iter().reduce(|all, next| Line([all.text(between).0, next.0].concat())),
        );
    }
    view.card.footer = words::downtime(viewer, project.character)?;
    project_controls::add(view, viewer, project)
}

/// One project in private, with its last step, so that a lost reply can be seen again.
pub fn open(viewer: &Viewer<'_>, project: Id) -> Outcome {
    let project = viewer.project(project)?;
    let mut view = View::new(title(&project));
    add_state(&mut view, viewer, &project)?;
    view.section("Last step", story::lines(&viewer.record(Id(project.step))?.unwrap_or_default()));
    if project.stage != Stage::Ended {
        let this = Some(Ref::Row(project.id));
        let odds = PlayerRequest::Odds { project: this.clone(), item: None, enchantment: None };
        view.button("Odds", Look::Plain, Request::by(project.character, odds));
        let abandon =
            Work { project: this, action: Some(Work::ABANDON.to_owned()), ..Work::default() };
        view.button(
            "Abandon",
            Look::Danger,
            Request::by(project.character, PlayerRequest::Work(abandon)),
        );
    }
    Ok(view)
}

pub(super) fn title(project: &SeenProject<'_>) -> String {
    format!("{}'s {}{}", project.crafter, project.name, name::batch(project.terms().quantity))
}

/// For a button that was drawn before the project's latest step.
pub fn moved_on(viewer: &Viewer<'_>, project: Id, by: Option<Snowflake>, at: Moment) -> Outcome {
    let (mut view, project) = (super::refusals::already_settled(by, at), viewer.project(project)?);
    view.heading(format!("{} as it stands", project.name));
    add_state(&mut view, viewer, &project)?;
    Ok(view)
}

pub fn ask_for_role_play(character: Id, work: Work) -> View {
    let words = Input::new("What does your character do?", "It is shown with the next step.")
        .required()
        .long();
    Form::new(
        "Role-play",
        [(blank::NOTE, words)],
        Request::by(character, PlayerRequest::Work(work)),
    )
    .opened()
}

pub fn needs_decision(viewer: &Viewer<'_>, project: Id) -> Outcome {
    let project = viewer.project(project)?;
    let mut view = View::new(format!("{} needs a decision first", project.name));
    add_state(&mut view, viewer, &project)?;
    Ok(view)
}

pub fn action_lacks(viewer: &Viewer<'_>, project: Id, action: &str) -> Outcome {
    let (mut view, project) = (View::new("Not yet"), viewer.project(project)?);
    for action in project.actions.iter().filter(|each| each.id == action) {
        view.line(Line::strong(&action.label).text(" still needs:"));
        view.lines(action.lacks.iter().map(|lack| format!("• {}", words::lack(lack))));
        if action.lacks.iter().any(|lack| matches!(lack, Lack::Goods(..))) {
            view.button(
                "Shop",
                Look::Main,
                Request::player(None, PlayerRequest::Buy { what: None }),
            );
        }
        remedies::ask_the_gm(
            &mut view,
            Some(project.character),
            format!("{} is held up.", project.name),
        );
        if action.role != Role::Default {
            view.gap();
            add_state(&mut view, viewer, &project)?;
        }
    }
    Ok(view)
}

pub fn ask_to_abandon(viewer: &Viewer<'_>, project: Id) -> Outcome {
    let project = viewer.project(project)?;
    let mut view = View::new(format!("Abandon {}'s {}?", project.crafter, project.name));
    view.lines(project.abandoning()?);
    let abandon = PlayerRequest::Abandon { project: project.id, step: project.step };
    Ok(view.with_button("Confirm", Look::Danger, Request::by(project.character, abandon)))
}

/// Adds where the project stands, with the crafter's controls.
fn add_state(view: &mut View, viewer: &Viewer<'_>, project: &SeenProject<'_>) -> Outcome<()> {
    add_status(view, viewer, project)?;
    view.card.footer = words::downtime(viewer, project.character)?;
    match project.stage {
        Stage::Requested => view.button(
            "Remind me",
            Look::Plain,
            Request::player(None, PlayerRequest::Reminders { on: true }),
        ),
        Stage::Active => project_controls::add(view, viewer, project)?,
        Stage::Ended => {
            view.card.tone =
                if viewer.has_made_its_item(project.id)? { Tone::Good } else { Tone::Plain };
            super::finished::add_again(view, viewer, project);
        }
    }
    Ok(())
}

pub(super) fn add_status(
    view: &mut View,
    viewer: &Viewer<'_>,
    project: &SeenProject<'_>,
) -> Outcome<()> {
    if project.stage == Stage::Ended {
        let untold = project.ending.as_ref().filter(|ending| !view.card.title.ends_with(*ending));
        view.lines(untold.map(|ending| format!("Ended: {ending}.")));
        return Ok(());
    }
    let (bars, facts) = project.status()?;
    view.lines(bars.iter().map(words::bar));
    view.lines(owed(project)?);
    view.lines(facts);
    view.lines(project.is_veiled().then_some(words::ORDINARY_ASSUMED));
    if !project.assistants().is_empty() {
        view.line(format!("Assisted by {}.", name::some_of(project.assistants(), "and")));
    }
    view.lines(waiting(viewer, project));
    view.lines(by_itself(project)?);
    if let Some(next) = project.next() {
        view.line(next_step(viewer, project, next)?);
        view.lines(next.lacks.iter().map(|lack| format!("• Needs: {}", words::lack(lack))));
        if !next.is_ready && next.lacks.is_empty() {
            view.line("Something is lacking for that. Work tells the crafter what.");
        }
    }
    Ok(())
}

fn waiting(viewer: &Viewer<'_>, project: &SeenProject<'_>) -> Option<&'static str> {
    let is_open =
        |it: &SeenAction| it.role == Role::Default || (it.role == Role::Choice && it.is_ready);
    let waits =
        !viewer.is_gm() && (project.stage == Stage::Requested || project.waits_for_ruling());
    waits.then(|| match project.actions.iter().any(is_open) {
        true => "A question is in the GM's inbox. Work can go on meanwhile.",
        false if project.private => {
            "Waiting for a GM: it is in their inbox. Projects will show their ruling."
        }
        false => "Waiting for a GM: it is in their inbox. Their ruling will show here.",
    })
}

fn owed(project: &SeenProject<'_>) -> Outcome<Option<Line>> {
    let Some(owed) = project.owed() else { return Ok(None) };
    let line = Line::labelled("Owed today", format!("{owed}."));
    Ok(project.stretch()?.filter(|(stretch, _)| stretch.finishes).map(|(_, done)| match done {
        Some(Moment::NEVER) => line.text(" Daily work clears it as a GM advances time."),
        Some(done) => line.text(" Daily work clears it on ").then(Span::Date(done)).text("."),
        None => line.text(" There is enough downtime to clear it now."),
    }))
}

fn by_itself(project: &SeenProject<'_>) -> Outcome<Option<Line>> {
    let stretch = if project.by_itself { project.stretch()? } else { None };
    Ok(stretch.map(|(stretch, done)| {
        let what = if stretch.finishes { "It will be done " } else { "It will need you again " };
        let line = Line::strong("Working by itself. ");
        if project.actions.iter().any(|it| it.id == stretch.action && !it.is_ready) {
            return line.text("It waits for what it lacks.");
        }
        done.into_iter().fold(line, |line, done| line.text(what).then(Span::when(done)).text("."))
    }))
}

fn next_step(viewer: &Viewer<'_>, project: &SeenProject<'_>, next: &SeenAction) -> Outcome<Line> {
    let cost = words::cost(viewer, next.cost);
    let mut line = Line::strong("Next: ").text(format!("{}, {cost}", next.label));
    if project.paid > Minutes::NONE {
        line = line.text(format!(" ({} put in)", project.paid.in_days(viewer.rulebook.workday())));
    }
    if let Some(ready) = project.ready_at()? {
        let words = match next.cost {
            Cost::Downtime(time) if time > project.most_payable() => {
                ", in instalments; downtime stops piling up "
            }
            _ => ", ready ",
        };
        line = line.text(words).then(Span::when(ready));
    }
    Ok(line.text("."))
}
