//! A project's card: what just happened, where it stands, and what can be done next.

use crate::campaign::{Moment, Snowflake};
use crate::cards::{Line, Look, Outcome, Span, Tone, View, story, words};
use crate::catalogue::Id;
use crate::request::{Control, Order, PlayerRequest, Ref, Request, Work};
use crate::rules::{Cost, Role, Task};
use crate::time::Minutes;
use crate::world::viewer::{SeenAction, SeenProject, Stage, Viewer};
use crate::{limits, name, typed};

/// A longer run is cut down to its end, and **Details** has the rest.
const MOST_STORY_LINES: usize = 24;

/// The reply to a step. It is public if it is drawn for everyone.
pub fn after_step(viewer: &Viewer<'_>, project: Id) -> Outcome {
    let (project, record) = (viewer.project(project)?, viewer.this_record());
    let mut view = View::new(&record.title);
    view.lines(story::note(&record));
    let mut told = story::summary(&record);
    if let Some(cut @ 1..) = told.len().checked_sub(MOST_STORY_LINES) {
        let cut_out =
            format!("… {} before this, under Details.", name::counted(cut as i64, "line"));
        told.splice(..cut, [cut_out.into()]);
    }
    view.lines(told);
    view.lines(story::typed_dice(&record));
    if record.has_more_for_crafter {
        view.line("There is more for the crafter alone, under Details.");
    }
    view.gap();
    add_state(&mut view, viewer, &project)?;
    if let Some(spent) = viewer.downtime_spent(project.character) {
        let spent = spent.in_days(viewer.rulebook.workday());
        view.card.footer = format!("This took {spent}. {}", view.card.footer);
    }
    let details = PlayerRequest::Details { entry: record.id.0 };
    view.button("Details", Look::Plain, Request::player(None, details));
    Ok(view.public(viewer))
}

pub fn after_assisting(viewer: &Viewer<'_>, project: Id) -> Outcome {
    let mut view = after_step(viewer, project)?;
    view.prepend([
        "Assistants spend the same downtime as the crafter. Pressing Assist again leaves.".into(),
    ]);
    Ok(view)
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
        Stage::Requested => {}
        Stage::Active => add_controls(view, viewer, project)?,
        Stage::Ended => {
            view.card.tone = if project.has_made_its_item()? { Tone::Good } else { Tone::Plain };
            if project.terms().task == Task::Craft && !project.terms().is_invention() {
                let again = PlayerRequest::Plan(same_again(viewer, project));
                view.button("Craft again", Look::Main, Request::by(project.character, again));
            }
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
    view.lines(facts);
    view.lines(project.is_veiled().then_some(words::ORDINARY_ASSUMED));
    if !project.assistants().is_empty() {
        view.line(format!("Assisted by {}.", name::some_of(project.assistants(), "and")));
    }
    let is_open =
        |it: &SeenAction| it.role == Role::Default || (it.role == Role::Choice && it.is_ready);
    if !viewer.is_gm() && (project.stage == Stage::Requested || project.waits_for_ruling()) {
        view.line(match project.actions.iter().any(is_open) {
            true => "A question is in the GM's inbox. Work can go on meanwhile.",
            false if project.private => "Waiting for a GM: it is in their inbox. /projects will show their ruling.",
            false => "Waiting for a GM: it is in their inbox. /character reminders pings you when they rule.",
        });
    }
    if project.by_itself
        && let Some((stretch, done)) = project.stretch()?
    {
        let what = if stretch.finishes { "It will be done " } else { "It will need you again " };
        let line = Line::strong("Working by itself. ");
        view.line(
            done.into_iter()
                .fold(line, |line, done| line.text(what).then(Span::when(done)).text(".")),
        );
    }
    if let Some(next) = project.next() {
        view.line(next_step(viewer, project, next)?);
        view.lines(next.lacks.iter().map(|lack| format!("• Needs: {}", words::lack(lack))));
        if !next.is_ready && next.lacks.is_empty() {
            view.line("Something is lacking for that: /projects tells the crafter what.");
        }
    }
    Ok(())
}

fn next_step(viewer: &Viewer<'_>, project: &SeenProject<'_>, next: &SeenAction) -> Outcome<Line> {
    let cost = words::cost(viewer, next.cost);
    let mut line = Line::strong("/work: ").text(format!("{}, {cost}", next.label));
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

fn add_controls(view: &mut View, viewer: &Viewer<'_>, project: &SeenProject<'_>) -> Outcome<()> {
    let work = |action: &str, times| {
        let work = Work {
            project: Some(Ref::Row(project.id)),
            action: Some(action.to_owned()),
            times,
            step: Some(project.step),
            ..Work::default()
        };
        Control::from(Request::by(project.character, PlayerRequest::Work(work)))
    };
    if let Some(next) = project.next() {
        view.button(&next.label, Look::Main, work(&next.id, None));
        // Past the goal, a run would stop only when the downtime was gone.
        let is_past_goal = project.actions.iter().any(|action| action.role == Role::Choice)
            && project.status()?.0.first().is_some_and(|bar| bar.done >= bar.goal);
        if !is_past_goal && next.is_ready && project.can_afford(next.cost, 2)? {
            view.button("Keep going", Look::Plain, work(&next.id, Some(limits::STEPS_AT_ONCE)));
        }
    }
    let by_itself = |on| {
        Request::by(project.character, PlayerRequest::WorkByItself { project: project.id, on })
    };
    if project.by_itself {
        view.button("Stop working by itself", Look::Plain, by_itself(false));
    } else if project.stretch()?.is_some_and(|(_, done)| done.is_some()) {
        view.button("Work by itself", Look::Plain, by_itself(true));
    }
    let is_choice =
        |it: &&SeenAction| matches!(it.role, Role::Default | Role::Choice) && !it.is_next;
    let mut choices: Vec<_> = project.actions.iter().filter(is_choice).collect();
    if project.next().is_some()
        || project.waits_for_ruling()
        || choices.iter().any(|it| it.is_ready)
    {
        choices.retain(|choice| choice.is_ready);
    }
    let as_option = |action: &SeenAction| (action.label.clone(), work(&action.id, None));
    view.offer(choices.into_iter().map(as_option).collect());

    let adjustments =
        project.actions.iter().filter(|it| it.role == Role::Adjustment && it.is_ready);
    let dismiss = (!project.assistants().is_empty())
        .then(|| ("Go on without assistants".to_owned(), work(Work::DISMISS, None)));
    view.select("Adjust…", adjustments.map(as_option).chain(dismiss).collect(), None);
    if viewer.own().is_none() && project.takes_assistants()? {
        let assist = PlayerRequest::Assist { project: project.id };
        view.button("Assist", Look::Plain, Request::player(None, assist));
    }
    Ok(())
}

fn same_again(viewer: &Viewer<'_>, project: &SeenProject<'_>) -> Order {
    let terms = project.terms();
    let materials = project.current_materials();
    let materials: Vec<_> =
        materials.map(|used| format!("{} {}", used.quantity, typed::quoted(&used.name))).collect();
    let chosen =
        viewer.rulebook.option.iter().filter_map(|field| {
            Some((field.key.clone(), field.show(terms.options.get(&field.key)?)))
        });
    let order = Order {
        materials: Some(materials.join(", ")),
        chosen: chosen.collect(),
        ..Order::default()
    };
    let order = if project.invented.is_some() { Order::default() } else { order };
    Order {
        subject: Some(Ref::Row(project.invented.unwrap_or(terms.subject.id))),
        quantity: Some(terms.quantity),
        private: Some(project.private),
        ..order
    }
}
