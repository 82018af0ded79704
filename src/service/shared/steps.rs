//! Takes a project's next steps, as far as the time and the dice go.

use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::campaign::Moment;
use crate::cards::{self, Error, Outcome};
use crate::catalogue::Id;
use crate::dice::TableDice;
use crate::fields::{Fields, read_form};
use crate::refusal::Refusal;
use crate::request::{PlayerRequest, Ref, Request, Work};
use crate::rules::{Action, Cost, Fact};
use crate::service::shared::{Transaction, project_cards};
use crate::store::{Character, InboxEntry, LedgerEntry, Project, Stage, Turn};
use crate::time::Minutes;
use crate::world::downtime::{self, Payment};
use crate::world::scene::{self, Running};
use crate::world::viewer::Viewer;
use crate::world::{self, effects};
use crate::{limits, name, refuse};

/// Refuses a button that was drawn for an earlier step, and says who has acted since.
pub fn require_current(tx: &Transaction<'_>, project: &Project, step: i64) -> Outcome<()> {
    if project.step == step && project.stage != Stage::Ended {
        return Ok(());
    }
    let last: LedgerEntry = tx.store.get(Id(project.step))?;
    // The clock only puts time in, so what the button meant has not changed.
    if last.by_clock && project.by_itself {
        return Ok(());
    }
    let viewer = Viewer::of(tx, Some(project.character))?;
    Err(cards::project::moved_on(&viewer, project.id, last.member, last.at)?.refused())
}

/// How many steps to take, once it is sure that the caller may type any dice.
pub fn checked_run(tx: &Transaction<'_>, times: Option<i64>, dice: Option<&str>) -> Outcome<i64> {
    let times = times.unwrap_or(1);
    if !(1..=limits::STEPS_AT_ONCE).contains(&times) {
        refuse!("times is {times}, which is out of range: use 1 to {}.", limits::STEPS_AT_ONCE);
    }
    if dice.is_some() && !tx.campaign.typed_dice && !tx.is_gm() {
        refuse!(
            "This campaign does not take typed dice. Leave dice out and the bot rolls, or ask a GM to turn typed dice on."
        );
    }
    Ok(times)
}

/// The refusal for something that is no project, and for which the downtime is not there.
pub fn short_of(
    tx: &Transaction<'_>,
    character: &Character,
    what: &str,
    time: Minutes,
    ready: Moment,
) -> Error {
    let time = time.in_days(tx.rulebook.workday());
    let why = format!(
        "{what} needs {time} of downtime, which {} does not have. There will be enough ",
        character.name
    );
    cards::refusals::not_yet(Refusal(why), ready)
}

pub fn carry_on(tx: &mut Transaction<'_>, mut project: Project, work: &Work) -> Outcome {
    let times = checked_run(tx, work.times, work.dice.as_deref())?;
    let running = Running::for_crafter(tx, &project)?;
    let mut action = chosen_action(tx, &project, &running, work.action.as_deref())?;
    let answers = tx.answers.clone().or_else(|| work.note.clone().map(|note| vec![note]));
    if !action.form.is_empty() && answers.is_none() {
        let work = Work {
            project: Some(Ref::Row(project.id)),
            action: Some(action.id),
            step: Some(project.step),
            ..work.clone()
        };
        return Ok(cards::forms::for_fields(
            &action.label,
            &action.form,
            Request::by(project.character, PlayerRequest::Work(work)),
        ));
    }
    let input = read_form(tx.reader(), &action.form, &answers.unwrap_or_default())?;
    let mut chance = tx.chance();
    let mut dice = TableDice::new(&mut chance, work.dice.as_deref());
    let typed_faces = dice.faces_left();
    let (mut taken, mut stopped) = (0, None);
    loop {
        match pay(tx, &mut project, &running, &action)? {
            Payment::Short(why, ready) if taken == 0 => {
                return Err(cards::refusals::not_yet(Refusal(why), ready));
            }
            Payment::Short(..) => stopped = Some("the downtime has run out"),
            Payment::Begun(progress) => tx.say(Fact::open(progress)),
            Payment::InFull => {
                let decision = effects::take(tx, &mut project, &action, &input, &mut dice)?;
                taken += 1;
                let next = (taken < times && project.stage == Stage::Active)
                    .then(|| next_of_run(tx, &project, &action, work))
                    .transpose()?;
                match next {
                    None => {}
                    Some(_) if dice.faces_left() == Some(0) => {
                        stopped = Some("the typed dice have run out")
                    }
                    Some(Some(next)) if !decision && !are_enough(tx, &project, &next, &dice)? => {
                        stopped = Some("the typed dice have run out")
                    }
                    Some(Some(next)) if !decision => {
                        action = next;
                        continue;
                    }
                    Some(_) => stopped = Some("there is something to decide"),
                }
            }
        }
        break;
    }
    match dice.faces_left() {
        Some(left @ 1..) if Some(left) == typed_faces => {
            refuse!("This step rolls no dice yet. Leave dice out.")
        }
        Some(left @ 1..) if times == 1 => refuse!(
            "That is {} too many for this step. Type only the dice that it rolls.",
            name::counted(left as i64, "face")
        ),
        Some(left @ 1..) => {
            tx.say(Fact::open(format!("{} went unused.", name::counted(left as i64, "typed face"))))
        }
        _ => {}
    }
    if let Some(why) = stopped {
        tx.say(Fact::open(format!("Stopped after {}: {why}.", name::counted(taken, "step"))));
    }
    tx.entry.story.typed_dice = typed_faces.is_some();
    finish(tx, project, &running.scene.crafter.name)
}

pub fn pay(
    tx: &mut Transaction<'_>,
    project: &mut Project,
    running: &Running,
    action: &Action,
) -> Outcome<Payment> {
    let payment = downtime::pay(tx, project, action)?;
    if action.cost != Cost::Free && !matches!(payment, Payment::Short(..)) {
        running.procedure.spend_time(&running.scene, &mut project.state, &action.id)?;
    }
    Ok(payment)
}

/// Whether the typed faces cover a step. A refusal in mid-run would show, at no cost, how the
/// steps before it came out.
fn are_enough(
    tx: &Transaction<'_>,
    project: &Project,
    action: &Action,
    dice: &TableDice<'_>,
) -> Outcome<bool> {
    if dice.faces_left().is_none() {
        return Ok(true);
    }
    let Running { procedure, scene, state, .. } = Running::truly(tx, project)?;
    let mut unused = StdRng::seed_from_u64(0);
    Ok(procedure
        .step(&scene, &state, &action.id, &Fields::default(), &mut dice.copy(&mut unused))
        .is_ok())
}

/// The next action of a `times` run, if it can go on without the crafter.
fn next_of_run(
    tx: &Transaction<'_>,
    project: &Project,
    last: &Action,
    work: &Work,
) -> Outcome<Option<Action>> {
    let running = Running::for_crafter(tx, project)?;
    let repeats = work.action.is_some() && last.role != crate::rules::Role::Default;
    let next = if repeats {
        running.actions.into_iter().find(|action| action.id == last.id)
    } else {
        running.next_action()
    };
    Ok(next.filter(|next| next.lacks.is_empty() && next.form.is_empty()))
}

pub fn finish(tx: &mut Transaction<'_>, mut project: Project, crafter: &str) -> Outcome {
    if !tx.entry.by_clock {
        project.channel = Some(tx.caller().channel);
    }
    project.by_itself =
        project.by_itself && Running::for_crafter(tx, &project)?.stretch()?.is_some();
    scene::save(tx, &mut project)?;
    world::inbox::sync_rulings(tx, &project, "No longer needed")?;
    tx.set_title(match &project.ending {
        Some(ending) => format!("{crafter}'s {}: {ending}", project.name),
        None => format!("{crafter} works on {}", project.name),
    });
    project_cards::after_step(tx, &project)
}

fn chosen_action(
    tx: &Transaction<'_>,
    project: &Project,
    running: &Running,
    typed: Option<&str>,
) -> Outcome<Action> {
    let open: Vec<_> = running.actions.iter().filter(|action| !action.is_for_gm()).collect();
    let by_id = typed.and_then(|typed| open.iter().find(|action| name::same(&action.id, typed)));
    let action = match (typed, by_id) {
        (_, Some(action)) => Some((*action).clone()),
        (Some(typed), None) if !open.is_empty() => {
            Some(tx.dialogue.find(typed, "action open now", open, |action| &action.label)?.clone())
        }
        _ => running.next_action(),
    };
    let viewer = || Viewer::of(tx, Some(project.character));
    match action {
        Some(action) if action.lacks.is_empty() => Ok(action),
        Some(action) => {
            Err(cards::project::action_lacks(&viewer()?, project.id, &action.id)?.refused())
        }
        None => Err(cards::project::needs_decision(&viewer()?, project.id)?.refused()),
    }
}

/// Asks a character with several projects which is meant.
pub fn which_project(
    tx: &Transaction<'_>,
    character: Id,
    ask: impl Fn(Ref) -> PlayerRequest,
) -> Outcome {
    let ask = |project| Request::by(character, ask(project));
    Err(cards::refusals::which_project(&tx.viewer(Some(character))?, character, ask)?.refused())
}

/// Refuses a control that was drawn before someone else acted on an inbox entry.
pub fn require_unsettled(tx: &Transaction<'_>, inbox_entry: &InboxEntry, step: i64) -> Outcome<()> {
    if inbox_entry.step == step && inbox_entry.turn != Turn::Settled {
        return Ok(());
    }
    let last: LedgerEntry = tx.store.get(Id(inbox_entry.step))?;
    Err(cards::refusals::already_settled(last.member, last.at).refused())
}
