//! What the crafter can do, and what each thing does.

use super::project::{Decision, Phase, Project, Request, Work};
use super::roll::Attempt;
use super::supplies::{self, Supplies};
use super::{document, exotics, magical, outcome, pace, resources, scale};
use crate::dice::Dice;
use crate::fields::Fields;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::{Action, Ending, Lack, Role, Scene, Step};

/// The place of the flaw that an id such as `cost 2` counts from 1.
pub fn flaw_at(number: &str) -> Option<usize> {
    number.parse::<usize>().ok()?.checked_sub(1)
}

fn unhindered_roll(scene: &Scene, project: &Project, attempt: &Attempt) -> Action {
    let work = project.craft_work();
    let (id, label) =
        if work == Work::Build { ("build", "Build") } else { ("experiment", "Experiment") };
    match attempt.supplies.must_be_laid_out(project) {
        true => Action::new(id, "Lay out the materials", Role::Default),
        false => Action::new(id, label, Role::Default).costing(pace::cost(scene, project, work)),
    }
}

fn craft_roll(scene: &Scene, project: &Project, attempt: &Attempt) -> Action {
    let mut roll = unhindered_roll(scene, project, attempt).lacking(attempt.lacks());
    let obstacle = match project.complication {
        true => Some("A complication: deal with it in play, and a GM clears it."),
        false => {
            (resources::rolls_left(project) > 0).then_some("A purchase: roll Resources first.")
        }
    };
    if let Some(obstacle) = obstacle {
        roll.role = Role::Choice;
        roll.lacks.push(Lack::Other(obstacle.to_owned()));
    }
    roll
}

fn requests(scene: &Scene, project: &Project, supplies: &Supplies) -> Vec<Action> {
    let mut requests = Vec::new();
    if resources::shortfall(scene, project).is_some() {
        requests.push(Action::new("ask waiver", "Ask a GM to waive Resources", Role::Choice));
    }
    if project.own_exotic.is_none() && exotics::any_to_reveal(project) {
        let propose = Action::new("propose", "Name your own exotic material", Role::Choice);
        requests.push(propose.asking(vec![exotics::name_field()]));
    }
    requests.extend(supplies::stand_in_offer(scene, project, supplies));
    requests
}

/// What the odds take, where that is known without listing every action.
pub fn taken(scene: &Scene, project: &Project, picked: Option<&str>) -> Option<Action> {
    if !project.is_rolling() {
        return None;
    }
    match (project.decision, picked) {
        // An answer takes no time, and a strategy picks only those that are always open.
        (Some(_), Some(id)) => Some(Action::new(id, "", Role::Choice)),
        (None, None) if !project.complication => Some(match resources::rolls_left(project) {
            0 => {
                unhindered_roll(scene, project, &Attempt::new(scene, project, project.craft_work()))
            }
            _ => resources::purchase(scene, project),
        }),
        _ => None,
    }
}

pub fn open(scene: &Scene, project: &Project) -> Vec<Action> {
    if !project.is_rolling() {
        return Vec::new();
    }
    if let Some(decision) = project.decision {
        return outcome::choices(scene, project, decision);
    }
    let attempt = Attempt::new(scene, project, project.craft_work());
    let mut actions = Vec::new();
    if project.complication {
        return vec![craft_roll(scene, project, &attempt)];
    }
    if resources::rolls_left(project) > 0 {
        actions.push(resources::purchase(scene, project));
    }
    actions.push(craft_roll(scene, project, &attempt));
    if project.phase == Phase::Design {
        let theorise = Action::new("theorise", "Theorise", Role::Choice).costing(pace::cost(
            scene,
            project,
            Work::Theory,
        ));
        actions.push(theorise.lacking(Attempt::new(scene, project, Work::Theory).lacks()));
    } else if !project.building && !document::is_design(&scene.terms.subject) {
        actions.push(Action::new("finish", "Stop at the design", Role::Choice));
    }
    if project.own_exotic.is_some() {
        actions.push(Action::new("withdraw", "Give up your own exotic material", Role::Choice));
    }
    actions.extend(supplies::stand_in_withdrawal(project));
    if project.request.is_none() {
        actions.extend(requests(scene, project, &attempt.supplies));
    }
    actions.extend(pace::adjustments(scene, project));
    actions.extend(scale::adjustments(scene, project));
    actions
}

fn decide(
    scene: &Scene,
    project: &Project,
    decision: Decision,
    action: &str,
    form: &Fields,
    dice: &mut dyn Dice,
) -> Result<Step<Project>, Refusal> {
    let (verb, number) = action.split_once(' ').unwrap_or((action, ""));
    let mut step = Step::to(Project { decision: None, ..project.clone() });
    match (decision, verb) {
        (Decision::Cost { work, .. }, "reroll") => {
            step = Attempt::new(scene, project, work).make(dice)?;
            step.state.rerolls = project.rerolls.saturating_sub(1);
        }
        (Decision::Cost { work, .. }, "fail") => outcome::fail(&mut step, work),
        (Decision::Cost { work, margin }, "cost") => {
            outcome::pay_cost(scene, &mut step, work, margin, flaw_at(number));
        }
        (Decision::Ease(work), "ease") => outcome::ease(scene, &mut step, work, flaw_at(number)),
        (Decision::Setback, "slow") => pace::slow_down(scene, &mut step),
        (Decision::Setback, "add") => magical::add(scene, &mut step, form.text("material"))?,
        (Decision::Setback, "complication") => {
            step.state.complication = true;
            step.say("A complication halts the work until a GM clears it.");
        }
        _ => refuse!("The last roll is still to be settled. Use /work to see the choices."),
    }
    Ok(step)
}

fn build(scene: &Scene, project: &Project, dice: &mut dyn Dice) -> Result<Step<Project>, Refusal> {
    let attempt = Attempt::new(scene, project, Work::Build);
    if !attempt.supplies.must_be_laid_out(project) {
        return attempt.make(dice);
    }
    let mut step = Step::to(Project { laid_out: true, ..project.clone() });
    step.effects.extend(attempt.supplies.take_materials());
    step.say("The materials are laid out, ready for the first roll.");
    Ok(step)
}

pub fn take(
    scene: &Scene,
    project: &Project,
    action: &str,
    form: &Fields,
    dice: &mut dyn Dice,
) -> Result<Step<Project>, Refusal> {
    match (project.decision, action) {
        (Some(decision), _) => decide(scene, project, decision, action, form, dice),
        (_, "theorise") => Attempt::new(scene, project, Work::Theory).make(dice),
        (_, "experiment") => Attempt::new(scene, project, Work::Experiment).make(dice),
        (_, "build") => build(scene, project, dice),
        _ => prepare(scene, project, action, form, dice),
    }
}

/// Everything between rolls.
fn prepare(
    scene: &Scene,
    project: &Project,
    action: &str,
    form: &Fields,
    dice: &mut dyn Dice,
) -> Result<Step<Project>, Refusal> {
    let mut step = Step::to(project.clone());
    let setting =
        action.split_once(' ').and_then(|(key, value)| Some((key, value.parse::<i8>().ok()?)));
    match (action, setting) {
        (_, Some(("pace", rows))) => pace::choose(scene, &mut step, rows),
        (_, Some(("scale", kept))) => {
            step.state.scale_after = kept.unsigned_abs();
            let edge = scale::edge(scene, &step.state, project.craft_work());
            step.say(format!(
                "Scale gives +{} to the roll, and +{} after a success.",
                edge.bonus, edge.shifts
            ));
        }
        ("procure", _) => resources::roll(scene, &mut step, dice)?,
        ("stand in", _) => supplies::offer_stand_in(scene, &mut step, form)?,
        ("withdraw stand in", _) => supplies::withdraw_stand_in(&mut step, form)?,
        ("ask waiver", _) => {
            step.state.request = Some(Request::Waiver);
            step.say("A GM is asked to waive Resources.");
        }
        ("propose", _) => {
            let name = exotics::checked_name(scene, project, form.text("name"))?;
            step.state.request = Some(Request::OwnExotic(name));
            step.say("An exotic material is proposed, which needs a GM's yes.");
        }
        ("withdraw", _) => {
            step.state.own_exotic = None;
            step.say("The design will reveal what it will.");
        }
        ("finish", _) => {
            step.say("The design is kept. Build it at any time with /craft.");
            let is_flawed = project.flaws.present().next().is_some();
            let ending = Ending::success("Designed").marked("Flawed", is_flawed);
            document::end_unbuilt(scene, &mut step, ending, true);
        }
        _ => refuse!("That is not open now. Use /work to see what is."),
    }
    Ok(step)
}
