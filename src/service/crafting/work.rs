//! `/work`: taking a project's next steps.

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::{assist, plan, project_card};
use crate::cards::{Error, Outcome, View, input_for};
use crate::catalogue::Id;
use crate::dice::TableDice;
use crate::fields::{Fields, read_form};
use crate::request::Control;
use crate::rules::{Action, Cost, Fact};
use crate::service::dispatch::already_settled;
use crate::service::shared::{Transaction, naming};
use crate::service::{Line, Look, PlayerRequest, Ref, Request, Span, Work};
use crate::store::{Character, LedgerEntry, Project, Stage};
use crate::world::downtime::{self, Payment};
use crate::world::scene::{self, Running};
use crate::world::{self, Sight, effects};
use crate::{limits, name, refuse};

pub const ABANDON: &str = "abandon";

pub fn work(tx: &mut Transaction<'_>, character: &Character, work: Work) -> Outcome {
    let Some(project) = naming::project(tx, character, work.project.as_ref())? else {
        return Err(which_project(tx, character, |project| {
            PlayerRequest::Work(Work { project: Some(project), ..work.clone() })
        })?
        .refused());
    };
    require_step(tx, &project, work.step.unwrap_or(project.step))?;
    match work.action.as_deref().map(name::key).as_deref() {
        Some(ABANDON) => return ask_to_abandon(tx, &project),
        Some(assist::DISMISS) if !project.assistants.is_empty() => {
            return assist::dismiss(tx, character, project);
        }
        _ => {}
    }
    if project.stage == Stage::Requested {
        refuse!(
            "{} is waiting for a GM's approval. Its materials are held until then.",
            project.name
        );
    }
    tx.because(work.note.as_deref())?;
    carry_on(tx, project, &work)
}

pub fn which_project(
    tx: &Transaction<'_>,
    character: &Character,
    ask: impl Fn(Ref) -> PlayerRequest,
) -> Outcome {
    let mut view = View::new("Which project?").with(format!(
        "{} has several under way. Choose one, or name it in the command.",
        character.name
    ));
    let projects = scene::labelled(tx.store.open_projects_of(character.id)?).into_iter();
    view.offer(
        projects
            .map(|(label, project)| {
                (label, Control::once(Request::by(character.id, ask(Ref::Row(project.id)))))
            })
            .collect(),
    );
    Ok(view)
}

/// Refuses a button that was drawn for an earlier step, and says who has acted since.
fn require_step(tx: &Transaction<'_>, project: &Project, step: i64) -> Outcome<()> {
    if project.step == step && project.stage != Stage::Ended {
        return Ok(());
    }
    let last: LedgerEntry = tx.store.get(Id(project.step))?;
    let mut view = already_settled(last.member, last.at);
    view.heading(format!("{} as it stands", project.name));
    project_card::add_state(&mut view, tx, project, &Sight::of(tx, Some(project.character))?)?;
    Err(view.refused())
}

pub fn carry_on(tx: &mut Transaction<'_>, mut project: Project, work: &Work) -> Outcome {
    let times = work.times.unwrap_or(1);
    if !(1..=limits::STEPS_AT_ONCE).contains(&times) {
        refuse!("times is {times}, which is out of range: use 1 to {}.", limits::STEPS_AT_ONCE);
    }
    if work.dice.is_some() && !tx.campaign.typed_dice && !tx.is_gm() {
        refuse!(
            "This campaign does not take typed dice. Leave dice out and the bot rolls, or ask a GM to turn typed_dice on."
        );
    }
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
        return Ok(View::form(
            &action.label,
            action.form.iter().map(input_for).collect(),
            Request::by(project.character, PlayerRequest::Work(work)),
        ));
    }
    let input = read_form(tx.reader(), &action.form, &answers.unwrap_or_default())?;
    let mut chance = StdRng::from_rng(tx.interaction.chance);
    let mut dice = TableDice::new(&mut chance, work.dice.as_deref());
    let typed_faces = dice.faces_left();
    let (mut taken, mut stopped) = (0, None);
    loop {
        let payment = downtime::pay(tx, &mut project, &action)?;
        if action.cost != Cost::Free && !matches!(payment, Payment::Short(..)) {
            running.procedure.spend_time(&running.scene, &mut project.state, &action.id)?;
        }
        match payment {
            Payment::Short(why, ready) if taken == 0 => {
                let why = Line::from(why).then(Span::when(ready)).text(".");
                return Err(View::new("Not yet").with(why).refused());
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

fn finish(tx: &mut Transaction<'_>, mut project: Project, crafter: &str) -> Outcome {
    project.channel = Some(tx.caller().channel);
    scene::save(tx, &mut project)?;
    world::inbox::sync_rulings(tx, &project, "No longer needed")?;
    tx.set_title(match &project.ending {
        Some(ending) => format!("{crafter}'s {}: {ending}", project.name),
        None => format!("{crafter} works on {}", project.name),
    });
    project_card::after_step(tx, &project)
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
    let refusal = |mut view: View| -> Outcome<Error> {
        view.gap();
        project_card::add_state(&mut view, tx, project, &Sight::of(tx, Some(project.character))?)?;
        Ok(view.refused())
    };
    match action {
        None => Err(refusal(View::new(format!("{} needs a decision first", project.name)))?),
        Some(action) if !action.lacks.is_empty() => {
            let mut view =
                View::new("Not yet").with(Line::strong(&action.label).text(" still needs:"));
            view.lines(action.lacks.iter().map(|lack| format!("• {}", plan::lack_in_words(lack))));
            Err(if action.role == crate::rules::Role::Default {
                view.refused()
            } else {
                refusal(view)?
            })
        }
        Some(action) => Ok(action),
    }
}

fn ask_to_abandon(tx: &Transaction<'_>, project: &Project) -> Outcome {
    let sight = Sight::of(tx, Some(project.character))?;
    let Running { procedure, scene, state, .. } = Running::seen(tx, project, &sight)?;
    let mut view = View::new(format!("Abandon {}'s {}?", scene.crafter.name, project.name));
    view.lines(
        sight.facts(&procedure.abandon(&scene, &state, project.rolled)?.facts, project.character),
    );
    view.button(
        "Confirm",
        Look::Danger,
        Request::by(
            project.character,
            PlayerRequest::Abandon { project: project.id, step: project.step },
        ),
    );
    Ok(view)
}

pub fn abandon(tx: &mut Transaction<'_>, character: &Character, project: Id, step: i64) -> Outcome {
    let Some(mut project) = naming::project(tx, character, Some(&Ref::Row(project)))? else {
        refuse!("That project is gone.")
    };
    require_step(tx, &project, step)?;
    let Running { procedure, scene, state, .. } = Running::truly(tx, &project)?;
    let step = procedure.abandon(&scene, &state, project.rolled)?;
    effects::apply(tx, &mut project, &scene, step)?;
    finish(tx, project, &character.name)
}
