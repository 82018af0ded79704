//! What follows a roll: the crafter's choices, and the progress that they lead to.

use super::flaws::Flaw;
use super::project::{Decision, Phase, Project, Work};
use super::{document, exotics, magical, pace, period, scale};
use crate::rules::{Action, Role, Scene, Step};

const STYLE_MARGIN: i64 = 3;

/// How a roll came out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Short,
    Tie,
    Success,
    Style,
}

impl Outcome {
    /// `shifts` count only once the roll has succeeded.
    pub fn of(margin: i64, shifts: i64) -> Self {
        match margin {
            ..0 => Self::Short,
            0 => Self::Tie,
            _ if margin + shifts < STYLE_MARGIN => Self::Success,
            _ => Self::Style,
        }
    }

    fn verdict(self) -> &'static str {
        match self {
            Self::Short => "Failure, or success at a major cost",
            Self::Tie => "Tie",
            Self::Success => "Success",
            Self::Style => "Success with style",
        }
    }
}

/// Carries a roll as far as it goes without the crafter, and gives the verdict.
pub fn judge(scene: &Scene, step: &mut Step<Project>, work: Work, margin: i64) -> &'static str {
    let outcome = Outcome::of(margin, scale::edge(scene, &step.state, work).shifts);
    match outcome {
        Outcome::Short | Outcome::Tie => ask(step, Decision::Cost { work, margin }),
        Outcome::Success => succeed(scene, step, work),
        Outcome::Style if step.state.flaws.can_ease().count() > 1 => {
            ask(step, Decision::Ease(work))
        }
        Outcome::Style => ease(scene, step, work, None),
    }
    outcome.verdict()
}

fn ask(step: &mut Step<Project>, decision: Decision) {
    step.state.decision = Some(decision);
    step.decision = true;
}

fn close_roll(project: &mut Project, work: Work) {
    period::close(project, work);
    project.decision = None;
    project.bonus = 0;
    project.seeking_own = false;
}

/// Eases the flaw at this place, or else the first that can.
pub fn ease(scene: &Scene, step: &mut Step<Project>, work: Work, at: Option<usize>) {
    let flaws = &mut step.state.flaws;
    let at = at.or_else(|| flaws.can_ease().next().map(|(at, _)| at));
    let result = flaws.ease(at);
    // After the last roll of all, no flaw is still to come.
    if at.is_some() || step.state.successes_left() > 1 {
        step.say(result);
    }
    succeed(scene, step, work);
}

pub fn fail(step: &mut Step<Project>, work: Work) {
    step.say("The roll fails, and makes no progress.");
    close_roll(&mut step.state, work);
    if work != Work::Theory {
        ask(step, Decision::Setback);
    }
}

/// A minor cost worsens the flaw at this place, or else the first that can.
pub fn pay_cost(
    scene: &Scene,
    step: &mut Step<Project>,
    work: Work,
    margin: i64,
    at: Option<usize>,
) {
    let Project { flaws, level, phase, .. } = &mut step.state;
    let phase = *phase;
    let at = at.or_else(|| flaws.can_worsen().next().map(|(at, _)| at));
    let result = if margin < 0 { flaws.add(level.major_flaw()) } else { flaws.worsen(at) };
    step.say(result);
    succeed(scene, step, work);
    // A setback touches only later rolls of the same phase.
    if work != Work::Theory && step.state.phase == phase {
        ask(step, Decision::Setback);
    }
}

fn succeed(scene: &Scene, step: &mut Step<Project>, work: Work) {
    let project = &mut step.state;
    project.successes = project.successes.saturating_add(1);
    project.theories = project.theories.saturating_add(u8::from(work == Work::Theory));
    let is_last = project.successes >= project.figures().rolls;
    if work != Work::Build {
        if is_last {
            project.phase = Phase::Naming;
        }
        exotics::reveal(scene, step);
        document::write_if_complete(scene, step);
    } else if is_last {
        document::make_artifact(scene, step);
    }
    close_roll(&mut step.state, work);
}

/// A button for each flaw. The first has the bare id, so that it can be typed without looking.
fn for_each_flaw<'a>(
    id: &str,
    flaws: impl Iterator<Item = (usize, &'a Flaw)>,
    label: impl Fn(usize, u8) -> String,
) -> Vec<Action> {
    let button = |(nth, (at, flaw)): (usize, (usize, &Flaw))| {
        let id = if nth == 0 { id.to_owned() } else { format!("{id} {}", at + 1) };
        Action::new(id, label(at + 1, flaw.rating), Role::Choice)
    };
    flaws.enumerate().map(button).collect()
}

fn costs(project: &Project, margin: i64) -> Vec<Action> {
    let new_flaw = |size, rating: u8| {
        let label = match rating.saturating_sub(project.flaws.credit) {
            0 => format!("Succeed at a {size} cost: earlier style cancels the flaw"),
            rating => format!("Succeed at a {size} cost: a new flaw rated {rating}"),
        };
        vec![Action::new("cost", label, Role::Choice)]
    };
    if margin < 0 {
        return new_flaw("major", project.level.major_flaw());
    }
    let worsenings = for_each_flaw("cost", project.flaws.can_worsen(), |number, rating| {
        format!("Succeed at a minor cost: flaw {number} worsens to {}", rating + 1)
    });
    if worsenings.is_empty() { new_flaw("minor", 1) } else { worsenings }
}

/// None is the default, so plain `/work` never accepts a cost.
pub fn choices(scene: &Scene, project: &Project, decision: Decision) -> Vec<Action> {
    let choice = |id: &str, label: &str| Action::new(id, label, Role::Choice);
    match decision {
        Decision::Cost { margin, .. } => {
            let mut choices = costs(project, margin);
            choices.push(choice("fail", "Accept the failure"));
            choices.extend((project.rerolls > 0).then(|| choice("reroll", "Reroll")));
            choices
        }
        Decision::Ease(_) => {
            let easings = for_each_flaw("ease", project.flaws.can_ease(), |number, rating| {
                format!("Ease flaw {number} from {rating} to {}", rating - 1)
            });
            if easings.is_empty() { vec![choice("ease", "Ease the next flaw")] } else { easings }
        }
        Decision::Setback => {
            let slower = Project { slowed: project.slowed.saturating_add(1), ..project.clone() };
            let time = pace::span(pace::cost(scene, &slower, project.craft_work()));
            let mut choices = vec![choice("slow", &format!("Slow down: {time} a roll"))];
            choices.extend(match project.phase {
                Phase::Construction => Some(choice("complication", "Face a complication")),
                _ => magical::addition(scene, project),
            });
            choices
        }
    }
}
