//! A project's card: what just happened, where it stands, and what can be done next.

use super::{assist, plan};
use crate::cards::{Outcome, View};
use crate::request::Control;
use crate::rules::{Action, Audience, Bar, Cost, Role, Task};
use crate::service::shared::Transaction;
use crate::service::{Line, Look, Order, PlayerRequest, Ref, Request, Span, Tone, Work};
use crate::store::{Project, Stage};
use crate::story::Beat;
use crate::time::Minutes;
use crate::world::scene::{self, Running};
use crate::world::{Sight, downtime};
use crate::{limits, name, typed};

/// A longer run is cut down to its end, and **Details** has the rest.
const MOST_STORY_LINES: usize = 24;

pub fn batch(quantity: i64) -> String {
    if quantity > 1 { format!(" ×{quantity}") } else { String::new() }
}

pub fn bar(&Bar { label, done, goal }: &Bar) -> String {
    let width = goal.clamp(1, 10);
    let filled = (done.clamp(0, goal.max(0)).saturating_mul(width) / goal.max(1)) as usize;
    format!("{}{} {done}/{goal} {label}", "▰".repeat(filled), "▱".repeat(width as usize - filled))
}

/// The reply to a step: public, with only what everyone knows, unless the project is private.
pub fn after_step(tx: &Transaction<'_>, project: &Project) -> Outcome {
    let sight = Sight::of(tx, project.private.then_some(project.character))?;
    let entry = &tx.entry;
    let mut view = View::new(&entry.story.title);
    if !entry.story.note.is_empty() {
        view.line(format!("“{}”", entry.story.note));
    }
    let mut story = sight.summary(entry);
    if let Some(cut @ 1..) = story.len().checked_sub(MOST_STORY_LINES) {
        story.splice(
            ..cut,
            [format!("… {} before this, under Details.", name::counted(cut as i64, "line")).into()],
        );
    }
    view.lines(story);
    if entry.story.typed_dice {
        view.line("The dice were typed in.");
    }
    let is_private_word =
        |beat: &Beat| matches!(beat, Beat::Fact(fact) if fact.audience == Audience::Crafter);
    if !project.private && entry.story.beats.iter().any(is_private_word) {
        view.line("There is more for the crafter alone, under Details.");
    }
    view.gap();
    add_state(&mut view, tx, project, &sight)?;
    if let Some(spent) = tx.downtime_spent(project.character) {
        let spent = spent.in_days(tx.rulebook.workday());
        view.card.footer = format!("This took {spent}. {}", view.card.footer);
    }
    view.button(
        "Details",
        Look::Plain,
        Request::Player { character: None, request: PlayerRequest::Details { entry: entry.id.0 } },
    );
    Ok(if project.private { view } else { view.public() })
}

/// Adds where the project stands, with the crafter's controls.
pub fn add_state(
    view: &mut View,
    tx: &Transaction<'_>,
    project: &Project,
    sight: &Sight,
) -> Outcome<()> {
    let running = Running::seen(tx, project, sight)?;
    add_status(view, tx, project, &running, sight)?;
    view.card.footer = downtime::summary(tx, project.character)?;
    match project.stage {
        Stage::Requested => {}
        Stage::Active => add_controls(view, tx, project, &running, sight)?,
        Stage::Ended => {
            view.card.tone = if tx
                .store
                .find::<crate::item::Item>(project.id)?
                .is_some_and(|made| made.owner.is_some())
            {
                Tone::Good
            } else {
                Tone::Plain
            };
            if project.terms.task == Task::Craft && !project.terms.is_invention() {
                view.button(
                    "Craft again",
                    Look::Main,
                    Request::by(project.character, PlayerRequest::Plan(same_again(tx, project))),
                );
            }
        }
    }
    Ok(())
}

pub fn add_status(
    view: &mut View,
    tx: &Transaction<'_>,
    project: &Project,
    running: &Running,
    sight: &Sight,
) -> Outcome<()> {
    if project.stage == Stage::Ended {
        view.lines(
            project
                .ending
                .iter()
                .filter(|ending| !view.card.title.ends_with(*ending))
                .map(|ending| format!("Ended: {ending}."))
                .collect::<Vec<_>>(),
        );
        return Ok(());
    }
    let status = running.status()?;
    view.lines(status.bars.iter().map(bar));
    view.lines(sight.facts(&status.facts, project.character));
    if scene::is_veiled(&running.scene) {
        view.line(plan::ORDINARY_ASSUMED);
    }
    if !project.assistants.is_empty() {
        view.line(format!(
            "Assisted by {}.",
            name::some_of(running.scene.assistants.iter().map(|assistant| &assistant.name), "and")
        ));
    }
    let can_act = running.actions.iter().any(|action| {
        action.role == Role::Default || (action.role == Role::Choice && action.lacks.is_empty())
    });
    if !sight.gm && (project.stage == Stage::Requested || !running.questions().is_empty()) {
        view.line(match can_act {
            true => "A question is in the GM's inbox. Work can go on meanwhile.",
            false if project.private => "Waiting for a GM: it is in their inbox. /projects will show their ruling.",
            false => "Waiting for a GM: it is in their inbox. /character reminders pings you when they rule.",
        });
    }
    if let Some(next) = running.next_action() {
        view.line(next_step(tx, project, &next)?);
        if sight.hears(Audience::Crafter, Some(project.character)) {
            view.lines(
                next.lacks.iter().map(|lack| format!("• Needs: {}", plan::lack_in_words(lack))),
            );
        } else if !next.lacks.is_empty() {
            view.line("Something is lacking for that: /projects tells the crafter what.");
        }
    }
    Ok(())
}

fn next_step(tx: &Transaction<'_>, project: &Project, next: &Action) -> Outcome<Line> {
    let mut line = Line::strong("/work: ").text(format!(
        "{}, {}",
        next.label,
        downtime::cost_in_words(tx, next.cost)
    ));
    if project.paid > Minutes::NONE {
        line = line.text(format!(" ({} put in)", project.paid.in_days(tx.rulebook.workday())));
    }
    if let Some(ready) = downtime::ready_at(tx, project, next)? {
        let most = project.paid.0 + downtime::cap(tx).0;
        let words = match next.cost {
            Cost::Downtime(time) if time.0 > most => ", in instalments; downtime stops piling up ",
            _ => ", ready ",
        };
        line = line.text(words).then(Span::when(ready));
    }
    Ok(line.text("."))
}

fn add_controls(
    view: &mut View,
    tx: &Transaction<'_>,
    project: &Project,
    running: &Running,
    sight: &Sight,
) -> Outcome<()> {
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
    let next = running.next_action();
    if let Some(next) = &next {
        view.button(&next.label, Look::Main, work(&next.id, None));
        // Past the goal, a run would stop only when the downtime was gone.
        let is_past_goal = running.status()?.bars.first().is_some_and(|bar| bar.done >= bar.goal);
        if matches!(next.cost, Cost::Downtime(_))
            && !(is_past_goal && running.actions.iter().any(|action| action.role == Role::Choice))
            && next.lacks.is_empty()
            && downtime::can_afford(tx, project, next.cost, 2)?
        {
            view.button("Keep going", Look::Plain, work(&next.id, Some(limits::STEPS_AT_ONCE)));
        }
    }
    let is_choice = |action: &&Action| {
        matches!(action.role, Role::Default | Role::Choice) && Some(*action) != next.as_ref()
    };
    let mut choices: Vec<_> = running.actions.iter().filter(is_choice).collect();
    let is_waiting = !running.questions().is_empty();
    if next.is_some() || is_waiting || choices.iter().any(|choice| choice.lacks.is_empty()) {
        choices.retain(|choice| choice.lacks.is_empty());
    }
    let as_option = |action: &Action| (action.label.clone(), work(&action.id, None));
    view.offer(choices.into_iter().map(as_option).collect());
    let adjustments = running
        .actions
        .iter()
        .filter(|action| action.role == Role::Adjustment && action.lacks.is_empty());
    let dismiss = (!project.assistants.is_empty())
        .then(|| ("Go on without assistants".to_owned(), work(assist::DISMISS, None)));
    view.select("Adjust…", adjustments.map(as_option).chain(dismiss).collect(), None);
    let takes_assistants = running
        .procedure
        .assistant_lacks(&running.scene, &running.state, &running.scene.crafter)?
        .is_some();
    if takes_assistants && sight.character.is_none() {
        view.button(
            "Assist",
            Look::Plain,
            Request::Player {
                character: None,
                request: PlayerRequest::Assist { project: project.id },
            },
        );
    }
    Ok(())
}

fn same_again(tx: &Transaction<'_>, project: &Project) -> Order {
    let terms = &project.terms;
    // A renamed or removed material is left for the plan to fill.
    let is_current = |used: &&crate::catalogue::Ingredient| {
        tx.store.entry(used.id).is_ok_and(|entry| !entry.removed && entry.name == used.name)
    };
    let materials: Vec<_> = terms
        .materials
        .iter()
        .filter(is_current)
        .map(|used| format!("{} {}", used.quantity, typed::quoted(&used.name)))
        .collect();
    let chosen =
        tx.rulebook.option.iter().filter_map(|field| {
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
