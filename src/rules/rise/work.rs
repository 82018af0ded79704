//! Creating, repairing and rebuilding: a check for each stretch of work, until the hours add up.

use serde::{Deserialize, Serialize};

use super::fields::{House, Material, Recipe};
use super::job::Job;
use super::{deception, plan, rulings, skill};
use crate::dice::{Dice, Die};
use crate::fields::Fields;
use crate::item::Item;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::rules::shared::item_of;
use crate::rules::{
    Action, Audience, Bar, Check, Cost, Effect, Ending, Fact, Lack, Modifier, Needs, Plan,
    Procedure, Role, Scene, Status, Step, Terms, showing,
};
use crate::time::Minutes;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    #[default]
    Open,
    Over,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub stage: Stage,
    /// The effective working time so far.
    pub minutes: i64,
    /// The item was destroyed, not merely damaged, when work began.
    pub rebuild: bool,
    /// The disguise is as an item of another category, so a GM must judge it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub other_category: bool,
    /// The disguise is cheaper than a forgery, so a GM must judge it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub undercuts: bool,
    pub disguise_allowed: bool,
    pub materials_allowed: bool,
    pub extra_difficulty: i64,
    pub flaw: String,
}

impl Progress {
    pub fn job(&self, terms: &Terms) -> Job {
        Job::of(terms, self.rebuild)
    }

    fn difficulty(&self, terms: &Terms) -> i64 {
        let job = self.job(terms);
        let awaited = job.is_ill_suited(terms) && !self.materials_allowed;
        let extra = if awaited { rulings::ILL_SUITED } else { self.extra_difficulty };
        job.difficulty(terms) + extra.clamp(0, rulings::WORST_SUITED)
    }

    pub fn checks_in_words(&self, scene: &Scene) -> Vec<String> {
        let (bonus, recipe) = (Modifier::total(&modifiers(scene)), &scene.terms.subject);
        let checks = match plan::is_blind(scene) {
            true => format!(
                "Checks are d10{bonus:+}. The item is unidentified, so the difficulty and the time are hidden, and any odds assume the lowest rank."
            ),
            false => format!("Checks are d10{bonus:+} against {}.", self.difficulty(&scene.terms)),
        };
        let improvised = skill::improvised_penalty(&scene.crafter, recipe).map(|penalty| {
            format!("That includes −{penalty} for working without {}.", Recipe::of(recipe).tool())
        });
        [checks].into_iter().chain(improvised).collect()
    }

    /// The minutes done, and the minutes needed.
    fn span(&self, terms: &Terms) -> (i64, i64) {
        let needed = self.job(terms).time(terms).0.max(1);
        (self.minutes.clamp(0, needed), needed)
    }
}

pub struct Work;

impl Procedure for Work {
    type State = Progress;

    fn needs(&self, terms: &Terms) -> Needs {
        plan::needs(terms)
    }

    fn plan(&self, scene: &Scene) -> Result<Plan<Progress>, Refusal> {
        plan::plan(scene)
    }

    fn actions(&self, scene: &Scene, progress: &Progress) -> Vec<Action> {
        if progress.stage == Stage::Over {
            return Vec::new();
        }
        let rulings = rulings::pending(scene, progress);
        if !rulings.is_empty() {
            return rulings;
        }
        let terms = &scene.terms;
        let time = House::of(terms).check_time();
        let mut lacks = skill::lacks(&scene.crafter, &terms.subject);
        lacks.extend(plan::item_trouble(progress.job(terms), scene).map(Lack::Other));
        let work = Action::new("work", "Work", Role::Default);
        vec![work.costing(Cost::Downtime(time)).lacking(lacks)]
    }

    fn step(
        &self,
        scene: &Scene,
        progress: &Progress,
        action: &str,
        input: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Progress>, Refusal> {
        let mut step = Step::to(progress.clone());
        match action {
            "allow disguise" => {
                step.state.disguise_allowed = true;
                step.facts.push(Fact::for_crafter("The disguise can work."));
            }
            "deny disguise" => rulings::deny(&scene.terms, "The two are too unalike.", &mut step),
            "allow" | "allow with terms" => rulings::allow_materials(input, &mut step),
            "deny" => rulings::deny(&scene.terms, "Those materials cannot do the job.", &mut step),
            _ => work(scene, dice, &mut step)?,
        }
        Ok(step)
    }

    fn status(&self, scene: &Scene, progress: &Progress) -> Status {
        let terms = &scene.terms;
        let (done, needed) = progress.span(terms);
        let goal = (needed + 59) / 60;
        let bar = Bar { label: "hours", done: if done == needed { goal } else { done / 60 }, goal };
        let mut facts = Vec::new();
        if progress.stage == Stage::Open {
            facts.extend(deception::aim(progress.job(terms), terms).map(Fact::for_crafter));
            facts.extend(progress.checks_in_words(scene).into_iter().map(Fact::open));
        }
        if plan::is_blind(scene) {
            let done = (progress.minutes > 0).then_some(Minutes(progress.minutes));
            facts.extend(done.map(|done| Fact::open(format!("{done} of work is done so far."))));
            return Status { facts, ..Status::default() };
        }
        Status { bars: vec![bar], facts, occupies: None }
    }

    fn conceal(&self, progress: &Progress) -> Progress {
        showing!(progress => Progress {
            stage, minutes, rebuild, other_category, undercuts, disguise_allowed, materials_allowed,
            extra_difficulty, flaw,
        })
    }

    /// As usual, but it also withdraws any question to the GM.
    fn abandon(&self, scene: &Scene, progress: &Progress, rolled: bool) -> Step<Progress> {
        let terms = &scene.terms;
        let mut step = Step::to(Progress { stage: Stage::Over, ..progress.clone() });
        step.ending = Some(Ending::failure("Abandoned"));
        if terms.materials.is_empty() && terms.coins == Coins::NONE {
            step.say("The time spent is lost.");
        } else if rolled {
            step.say("Dice have been rolled, so the materials are lost.");
        } else {
            rulings::return_everything(terms, &mut step);
        }
        step
    }
}

fn modifiers(scene: &Scene) -> Vec<Modifier> {
    let mut modifiers = skill::with_tools(&scene.crafter, &scene.terms.subject);
    let each = scene.terms.materials.iter().map(|held| Material::of(held).modifier());
    modifiers.extend(Modifier::of_best_and_worst(each));
    modifiers
}

/// How many times the usual work a success does.
fn pace(margin: i64, house: House<'_>) -> i64 {
    let fives = margin / 5;
    if house.doubling() { 1 << fives.min(30) } else { 1 + fives }
}

fn work(scene: &Scene, dice: &mut dyn Dice, step: &mut Step<Progress>) -> Result<(), Refusal> {
    let terms = &scene.terms;
    let target = step.state.difficulty(terms);
    let mut check = Check::new("Craft check", dice.roll(Die::D10)?, modifiers(scene), target);
    // The step has the true item, and the crafter's own list has it as they know it.
    let is_mended = |held: &&Item| scene.item.as_ref().is_some_and(|item| item.id == held.id);
    if scene.crafter.items.iter().find(is_mended).is_some_and(Item::is_unidentified) {
        check.arithmetic = Audience::Gm;
    }
    let margin = check.margin();
    step.checks.push(check);
    if margin < 0 {
        step.say("No progress, and nothing lost but the time.");
        return Ok(());
    }
    let (stretch, pace) = (House::of(terms).check_time(), pace(margin, House::of(terms)));
    let (done, needed) = step.state.span(terms);
    let gained = stretch.times(pace).0.min(needed - done);
    let spent = Minutes((gained + pace - 1) / pace);
    step.state.minutes = done + gained;
    step.unspent = Minutes(stretch.0 - spent.0);
    step.say(format!("{} of work done in {spent}.", Minutes(gained)));
    if step.state.minutes == needed { finish(scene, step) } else { Ok(()) }
}

fn finish(scene: &Scene, step: &mut Step<Progress>) -> Result<(), Refusal> {
    let job = step.state.job(&scene.terms);
    step.state.stage = Stage::Over;
    if let Job::Repair | Job::Rebuild = job {
        let mut item = Item { damage: 0, ruined: false, ..item_of(scene)?.clone() };
        deception::mar(&mut item.face, &step.state.flaw);
        step.say(format!("{} is whole again.", item.face.name));
        step.effects.push(Effect::Rework(item.into()));
        step.ending =
            Some(Ending::success(if job == Job::Repair { "Repaired" } else { "Rebuilt" }));
        return Ok(());
    }
    let item = deception::finished(job, scene, &step.state.flaw);
    step.say(format!("Work on {} is finished.", item.face.name));
    if let Some(truth) = &item.truth {
        step.facts.push(Fact::for_crafter(format!("Only you know what it is: {}.", truth.name)));
    }
    step.effects.push(Effect::Make(item.into(), 1));
    step.ending = Some(Ending::success("Made"));
    Ok(())
}
