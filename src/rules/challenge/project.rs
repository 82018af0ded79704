//! A project from its first hour to its last, whether it makes an item or binds an essence.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::fields::{House, Recipe};
use super::masterwork::{self, Surcharge};
use super::score::{self, Degree, GOAL, Outcome};
use super::{abandon, job, plan, requirements, training};
use crate::dice::{Dice, Die};
use crate::fields::Fields;
use crate::item::{Item, Nature};
use crate::name;
use crate::refusal::Refusal;
use crate::rules::shared::{item_of, materials_of_one};
use crate::rules::{
    Action, Bar, Check, Cost, Effect, Ending, Fact, Lack, Needs, Plan, Procedure, Role, Scene,
    Status, Step, Strategy, Stretch, Task, Terms, shared, showing,
};
use crate::time::Minutes;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// A GM has yet to judge the example on offer.
    Example,
    #[default]
    FirstHalf,
    /// The challenge, and then whatever work its outcome leaves.
    SecondHalf,
    /// Abandoned, and a GM has yet to rule on the essence.
    Essence,
    Over,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub stage: Stage,
    pub successes: i64,
    pub failures: i64,
    /// A GM accepted the example.
    pub example: bool,
    /// The first check has been made.
    pub checked: bool,
    /// Some check was a natural 20, or 15 over.
    pub critical: bool,
    /// The extra materials for an undeclared Masterwork are in.
    pub upgraded: bool,
    /// The recipe's tool set alone made it alchemical when the project began.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub alchemical: bool,
}

impl Progress {
    /// A stored project that began as ordinary work keeps that DC and time, and needs no talent.
    fn agreed<'a>(&self, scene: &'a Scene) -> Cow<'a, Scene> {
        let mut scene = Cow::Borrowed(scene);
        if !self.alchemical && training::is_alchemical_by_tool_set(&scene.terms.subject) {
            scene.to_mut().terms.subject.fields.set(Recipe::TALENT, training::NO_TALENT);
        }
        scene
    }

    fn outcome(&self) -> Option<Outcome> {
        match (self.successes, self.failures) {
            (GOAL.., ..=0) if self.critical => Some(Outcome::Critical),
            (GOAL.., _) => Some(Outcome::Won),
            (1.., GOAL..) => Some(Outcome::Setback),
            (_, GOAL..) => Some(Outcome::Botch),
            _ => None,
        }
    }

    fn can_upgrade(&self, scene: &Scene) -> bool {
        self.outcome() == Some(Outcome::Critical)
            && !self.upgraded
            && masterwork::is_within_reach(scene)
    }

    fn next_die(&self, scene: &Scene) -> (Die, Option<String>) {
        if self.checked { (Die::D20, None) } else { job::first_die(scene, self.example) }
    }
}

fn time_left(terms: &Terms, outcome: Outcome) -> Minutes {
    outcome.time_left(job::time(terms), House::of(terms))
}

pub struct Project;

impl Procedure for Project {
    type State = Progress;

    fn needs(&self, terms: &Terms) -> Needs {
        plan::needs(terms)
    }

    fn plan(&self, scene: &Scene) -> Result<Plan<Progress>, Refusal> {
        plan::plan(scene)
    }

    fn actions(&self, scene: &Scene, progress: &Progress) -> Vec<Action> {
        let scene = &*progress.agreed(scene);
        let is_masterwork = progress.upgraded || masterwork::is_declared(&scene.terms);
        open(scene, progress, requirements::to_work(scene, is_masterwork))
    }

    fn actions_for_odds(&self, scene: &Scene, progress: &Progress, _: Option<&str>) -> Vec<Action> {
        open(&progress.agreed(scene), progress, Vec::new())
    }

    fn stretch(&self, scene: &Scene, progress: &Progress) -> Option<Stretch> {
        let scene = &*progress.agreed(scene);
        let (action, downtime) = match (progress.stage, progress.outcome()) {
            (Stage::FirstHalf, _) => ("work", score::first_half(job::time(&scene.terms))),
            // Finishing unasked would throw away the chance of a Masterwork.
            (Stage::SecondHalf, Some(outcome)) if !progress.can_upgrade(scene) => {
                ("finish", time_left(&scene.terms, outcome))
            }
            _ => return None,
        };
        Some(Stretch { action, downtime, finishes: progress.stage == Stage::SecondHalf })
    }

    fn step(
        &self,
        scene: &Scene,
        progress: &Progress,
        action: &str,
        _: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Progress>, Refusal> {
        let scene = &*progress.agreed(scene);
        let terms = &scene.terms;
        let mut step = Step::to(progress.clone());
        match (action, progress.outcome()) {
            ("accept example", _) => judge_example(scene, true, &mut step),
            ("reject example", _) => judge_example(scene, false, &mut step),
            ("work", _) => {
                step.state.stage = Stage::SecondHalf;
                step.say("Half the work is done, and the challenge begins.");
            }
            ("check", _) => make_check(scene, dice, &mut step)?,
            ("masterwork", _) => {
                let surcharge = Surcharge::of(terms);
                step.state.upgraded = true;
                step.say(format!("With {} more, it will be a Masterwork.", surcharge.words()));
                step.effects = surcharge.effects();
            }
            ("finish", Some(outcome)) => finish(scene, outcome, &mut step)?,
            ("return essence", _) => abandon::settle_essence(terms, true, &mut step),
            ("waste essence", _) => abandon::settle_essence(terms, false, &mut step),
            _ => return Err(shared::not_open()),
        }
        Ok(step)
    }

    fn status(&self, scene: &Scene, progress: &Progress) -> Status {
        let scene = &*progress.agreed(scene);
        let terms = &scene.terms;
        let bar = |label, done: i64| Bar { label, done: done.clamp(0, GOAL), goal: GOAL };
        let mut lines = Vec::new();
        match (progress.stage, progress.outcome()) {
            (Stage::Essence | Stage::Over, _) => return Status::default(),
            (Stage::SecondHalf, Some(outcome)) => {
                if progress.can_upgrade(scene) {
                    let price = Surcharge::of(terms).words();
                    lines.push(format!(
                        "Before you finish, {price} more would make it a Masterwork."
                    ));
                } else if !outcome.is_win() {
                    lines.push("Work the extra time, or abandon it under Projects and lose half the materials.".to_owned());
                }
            }
            (stage, _) => {
                lines.push(job::checks_in_words(scene));
                lines.extend(progress.next_die(scene).1);
                if stage == Stage::Example {
                    lines.push("Work begins once a GM has judged the example.".to_owned());
                }
            }
        }
        Status {
            bars: vec![bar("successes", progress.successes), bar("failures", progress.failures)],
            facts: lines.into_iter().map(Fact::open).collect(),
            occupies: None,
        }
    }

    fn conceal(&self, progress: &Progress) -> Progress {
        showing!(progress => Progress {
            stage, successes, failures, example, checked, critical, upgraded, alchemical,
        })
    }

    fn abandon(&self, scene: &Scene, progress: &Progress, rolled: bool) -> Step<Progress> {
        abandon::abandon(&scene.terms, progress, rolled || progress.checked)
    }

    fn strategies(&self, scene: &Scene, progress: &Progress) -> Vec<Strategy<Progress>> {
        let mut strategies = vec![Strategy::plain("Working on", "You work any extra time.")];
        let is_open = matches!(progress.outcome(), None | Some(Outcome::Critical));
        if is_open && !progress.upgraded && masterwork::is_within_reach(scene) {
            strategies.push(Strategy {
                pick: Box::new(|_| Some("masterwork".to_owned())),
                ..Strategy::plain(
                    "Masterwork on a critical",
                    "You work any extra time, and add the materials after a critical.",
                )
            });
        }
        strategies
    }
}

/// The actions now open, where any work waits for `lacks`.
fn open(scene: &Scene, progress: &Progress, lacks: Vec<Lack>) -> Vec<Action> {
    let terms = &scene.terms;
    let work = |id, label, cost| {
        Action::new(id, label, Role::Default).costing(cost).lacking(lacks.clone())
    };
    match (progress.stage, progress.outcome()) {
        (Stage::Example, _) => example_rulings(scene),
        (Stage::FirstHalf, _) => {
            let time = Cost::Downtime(score::first_half(job::time(terms)));
            vec![work("work", "Work the first half", time)]
        }
        (Stage::SecondHalf, None) => vec![work("check", "Crafting check", Cost::Free)],
        (Stage::SecondHalf, Some(outcome)) => {
            let label = if outcome.is_win() { "Finish" } else { "Finish, with the extra time" };
            let mut actions =
                vec![work("finish", label, Cost::Downtime(time_left(terms, outcome)))];
            actions.extend(progress.can_upgrade(scene).then(|| {
                Action::new("masterwork", "Make it a Masterwork", Role::Choice)
                    .lacking([lacks, Surcharge::of(terms).lacks(scene)].concat())
            }));
            actions
        }
        (Stage::Essence, _) => abandon::essence_rulings(terms, &scene.crafter.name),
        (Stage::Over, _) => Vec::new(),
    }
}

fn example_rulings(scene: &Scene) -> Vec<Action> {
    let terms = &scene.terms;
    let stake = if job::lacks_formula(scene) { "stand in for the formula and " } else { "" };
    let question = Role::Ruling(format!(
        "{} offers an example to copy for {}. It would {stake}give Fortune on the first check. Is it suitable?",
        scene.crafter.name, terms.subject.name
    ));
    vec![
        Action::new("accept example", "Accept the example", question.clone()),
        Action::new("reject example", "Not suitable", question),
    ]
}

fn judge_example(scene: &Scene, accepted: bool, step: &mut Step<Progress>) {
    step.state.example = accepted;
    step.state.stage = Stage::FirstHalf;
    if accepted {
        step.say("The example is suitable, and work can begin.");
    } else if job::lacks_formula(scene) {
        step.say("The example will not do, and there is no formula. The materials come back.");
        abandon::return_everything(&scene.terms, step);
        step.state.stage = Stage::Over;
        step.ending = Some(Ending::failure("No formula"));
    } else {
        step.say("The example is no help, but work can begin without it.");
    }
}

fn make_check(
    scene: &Scene,
    dice: &mut dyn Dice,
    step: &mut Step<Progress>,
) -> Result<(), Refusal> {
    let progress = &mut step.state;
    let roll = dice.roll(progress.next_die(scene).0)?;
    let mut check =
        Check::new("Crafting check", roll, job::modifiers(scene), job::dc(&scene.terms));
    let degree = Degree::of(&check);
    check.verdict = degree.score(&mut progress.successes, &mut progress.failures).to_owned();
    progress.checked = true;
    progress.critical |= degree == Degree::CriticalSuccess;
    step.checks.push(check);
    if let Some(outcome) = step.state.outcome() {
        step.say(match outcome {
            Outcome::Critical => "The challenge is won, and critically: the rest goes faster.",
            Outcome::Won => "The challenge is won.",
            Outcome::Setback => "The challenge is lost: finishing will take extra time.",
            Outcome::Botch => "The challenge is lost outright: finishing will take much longer.",
        });
        step.decision = !outcome.is_win() || step.state.can_upgrade(scene);
    }
    Ok(())
}

fn finish(scene: &Scene, outcome: Outcome, step: &mut Step<Progress>) -> Result<(), Refusal> {
    let Terms { subject, quantity, .. } = &scene.terms;
    let is_masterwork =
        outcome.is_win() && (step.state.upgraded || masterwork::is_declared(&scene.terms));
    let label = if scene.terms.task == Task::Enchant {
        let mut item = item_of(scene)?.clone();
        step.say(format!("The essence is bound: {} now has {}.", item.face.name, subject.name));
        item.enchantments.push(subject.clone());
        item.materials.extend(scene.terms.materials.iter().cloned());
        step.effects.push(Effect::Rework(item.into()));
        "Enchanted"
    } else {
        let face = if is_masterwork {
            masterwork::nature(subject, House::of(scene))
        } else {
            Nature::of(subject)
        };
        let item = Item::new(face, materials_of_one(&scene.terms));
        let grade = if is_masterwork { ", and it is a Masterwork" } else { "" };
        let batch = name::batch(*quantity);
        step.say(format!("Work on {}{batch} is finished{grade}.", subject.name));
        step.effects.push(Effect::Make(item.into(), *quantity));
        "Made"
    };
    step.state.stage = Stage::Over;
    step.ending = Some(
        Ending::success(label)
            .marked("Challenge won", outcome.is_win())
            .marked("Won critically", outcome == Outcome::Critical)
            .marked("Masterwork", is_masterwork),
    );
    Ok(())
}
