//! Repair: one test for a damaged item, and crafting anew for a Shattered one.

use serde::{Deserialize, Serialize};

use super::awakening::{self, TOP_TIER};
use super::bench::{self, Bench, Work};
use super::experiment;
use super::fields::{House, Made, Material, Recipe, Stats};
use super::materials::{self, Quality};
use super::tools::Fitting;
use super::trait_test::{self, Outcome};
use super::{dormant, magic};
use crate::dice::{Dice, Die};
use crate::fields::Fields;
use crate::item::Item;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::shared::{is_strange, item_of, nothing_to_repair};
use crate::rules::{
    Action, Check, Cost, Effect, Ending, Extras, Fact, Modifier, Needs, Plan, Procedure, Role,
    Scene, Status, Step, Strategy, Terms, showing,
};

const BASE_TARGET: i64 = 10;
const MAGIC_TARGET: i64 = 20;

pub struct Repair;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Mending {
    /// A repair test was an Inspired Event, and the power is still to be picked.
    inspired: bool,
    #[serde(flatten)]
    work: Work,
}

/// What comes next. It follows the item as it is now, which a GM may have changed.
enum Stage<'a> {
    Mend(&'a Item),
    Awaken(&'a Item, &'a [String]),
    Rebuild(&'a Item),
    RollForMagic(&'a Item),
    NothingToDo,
}

fn stage<'a>(scene: &'a Scene, state: &Mending) -> Stage<'a> {
    let Some(item) = &scene.item else { return Stage::NothingToDo };
    let next_tier = awakening::tier_of(item) + 1;
    if state.inspired
        && let powers @ [_, ..] = awakening::powers(House::of(scene), item.category(), next_tier)
    {
        return Stage::Awaken(item, powers);
    }
    match item.ruined {
        true if bench(scene, item).is_done(&state.work) && risks_magic(scene, item) => {
            Stage::RollForMagic(item)
        }
        true => Stage::Rebuild(item),
        false if item.damage > 0 => Stage::Mend(item),
        false => Stage::NothingToDo,
    }
}

fn bench<'a>(scene: &'a Scene, item: &'a Item) -> Bench<'a> {
    Bench { scene, recipe: Recipe::of(item), pieces: Some(item), is_experiment: false }
}

fn risks_magic(scene: &Scene, item: &Item) -> bool {
    // No die can save it from a material that repels it, but a secret one must not spare the roll.
    let plain =
        item.materials.iter().chain(&scene.terms.materials).filter(|held| !is_strange(held));
    magic::is_fragile(item)
        && materials::repelling_magic(plain).is_none()
        && !Made::of(item).magic_bound()
        && !scene.terms.materials.iter().any(|held| Material::of(held).reinforces())
}

fn magic_target(scene: &Scene) -> i64 {
    let stats = Stats::of(scene);
    MAGIC_TARGET - stats.sb().max(stats.casting().unwrap_or_default())
}

fn magic_warning(scene: &Scene, item: &Item) -> Option<String> {
    risks_magic(scene, item).then(|| {
        format!(
            "At the end, its magic survives on a plain d20 of {} or more. To be sure of it, /enchant the pieces, or start with a material that reinforces magic.",
            magic_target(scene)
        )
    })
}

fn mend_in_words(scene: &Scene, item: &Item) -> String {
    let bonus = Modifier::total(&mend_modifiers(scene, item));
    format!("One Repair Test: d20{bonus:+} against {}.", mend_target(item))
}

fn mend_target(item: &Item) -> i64 {
    BASE_TARGET.saturating_add(item.damage)
}

fn mend_modifiers(scene: &Scene, item: &Item) -> Vec<Modifier> {
    let fitting = Fitting::Named(Recipe::of(item).tools());
    trait_test::crafting_modifiers(scene, fitting, Quality::lowest(&item.materials))
}

fn mend(scene: &Scene, item: &Item, dice: &mut dyn Dice) -> Result<Step<Mending>, Refusal> {
    let (roll, modifiers) = (dice.roll(Die::D20)?, mend_modifiers(scene, item));
    let (check, outcome) = trait_test::judge("Repair Test", roll, modifiers, mend_target(item));
    let (mut step, mut item) = (Step::to(Mending::default()), item.clone());
    step.checks.push(check);
    match outcome {
        Outcome::CriticalFailure => item.ruined = true,
        Outcome::Failure => item.damage = (item.damage - Stats::of(scene).sb() / 2).max(0),
        Outcome::Success | Outcome::InspiredEvent => item.damage = 0,
    }
    let name = &item.face.name;
    if item.ruined {
        step.say(format!("{name} is Shattered. Use /repair to craft it anew from the pieces."));
        step.ending = Some(Ending::failure("Shattered"));
    } else if item.damage > 0 {
        step.say(format!("{name} has a penalty of {}. You can try again.", item.damage));
        step.ending = Some(Ending::failure("Still damaged"));
    } else if outcome == Outcome::InspiredEvent && awakening::tier_of(&item) < TOP_TIER {
        step.say(format!("{name} is as good as new, and it Awakens."));
        (step.state.inspired, step.decision) = (true, true);
    } else {
        step.say(format!("{name} is as good as new."));
        step.ending = Some(Ending::success("Repaired"));
    }
    step.effects.push(Effect::Rework(item.into()));
    Ok(step)
}

fn awaken(item: &Item, power: &String) -> Step<Mending> {
    let (mut step, mut item) = (Step::to(Mending::default()), item.clone());
    awakening::bestow(&mut item, std::slice::from_ref(power));
    step.say(format!("It awakens to {power}."));
    step.effects.push(Effect::Rework(item.into()));
    step.ending = Some(Ending::success("Repaired").marked("Awakened", true));
    step
}

fn roll_for_magic(
    scene: &Scene,
    item: &Item,
    work: &Work,
    dice: &mut dyn Dice,
) -> Result<Step<Work>, Refusal> {
    let mut check = Check::new("Its magic", dice.roll(Die::D20)?, Vec::new(), magic_target(scene));
    let is_lost = check.margin() < 0;
    check.verdict = if is_lost { "The magic is lost" } else { "The magic holds" }.to_owned();
    let (mut step, mut item) = (Step::to(work.clone()), item.clone());
    step.checks.push(check);
    if is_lost {
        magic::lose(&mut item);
    }
    restore(scene, &item, is_lost, &mut step);
    Ok(step)
}

fn restore(scene: &Scene, pieces: &Item, lost_on_die: bool, step: &mut Step<Work>) {
    let bench = bench(scene, pieces);
    let mut item = Item { damage: 0, ruined: false, ..pieces.clone() };
    item.face.fields.remove(Made::MAGIC_BOUND);
    for added in &scene.terms.materials {
        dormant::exclude(&mut item, added);
        match item
            .materials
            .iter_mut()
            .find(|held| held.id == added.id && held.fields == added.fields)
        {
            Some(held) => held.quantity += added.quantity,
            None => item.materials.push(added.clone()),
        }
    }
    bench.finish(step, &mut item, "Rebuilt");
    let is_lost = magic::shed(&mut item, step) || lost_on_die;
    step.ending = step.ending.take().map(|ending| ending.marked("Magic lost", is_lost));
    step.effects.push(Effect::Rework(item.into()));
    // Asked even if it has a Curse already, since the crafter may not know of that one.
    step.effects.extend(bench.is_cursed(&step.state).then_some(Effect::Curse));
}

impl Procedure for Repair {
    type State = Mending;

    fn needs(&self, _: &Terms) -> Needs {
        Needs { slots: Vec::new(), extras: Extras::Added }
    }

    fn plan(&self, scene: &Scene) -> Result<Plan<Mending>, Refusal> {
        let (item, mut plan) = (item_of(scene)?, Plan::new(Mending::default()));
        let name = &item.face.name;
        if item.ruined {
            plan = bench(scene, item).plan(plan.state);
            plan.lines
                .insert(0, format!("{name} is Shattered, so it is crafted anew from its pieces."));
            plan.warnings.extend(magic_warning(scene, item));
        } else if item.damage <= 0 {
            return Err(Refusal(nothing_to_repair(item)));
        } else if !scene.terms.materials.is_empty() {
            refuse!("Only a Shattered item takes added materials. Repair {name} without them.");
        } else {
            plan.lines.push(mend_in_words(scene, item));
            plan.lines
                .push("A failure mends it by half your SB. A natural 1 Shatters it.".to_owned());
            plan.risk = Some(format!("{name} Shatters on a natural 1"));
            plan.at_once = true;
        }
        Ok(plan)
    }

    fn actions(&self, scene: &Scene, state: &Mending) -> Vec<Action> {
        let only = |id, label| Action::new(id, label, Role::Default);
        match stage(scene, state) {
            Stage::Mend(_) => {
                let time = Cost::Downtime(House::of(scene).repair_time());
                vec![only("mend", "Repair Test").costing(time)]
            }
            Stage::Awaken(_, powers) => awakening::actions(powers),
            Stage::Rebuild(item) => bench(scene, item).actions(&state.work),
            Stage::RollForMagic(_) => vec![only("magic", "Roll for its magic")],
            Stage::NothingToDo => vec![only("finish", "Finish")],
        }
    }

    fn step(
        &self,
        scene: &Scene,
        state: &Mending,
        action: &str,
        _: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Mending>, Refusal> {
        let step = match stage(scene, state) {
            Stage::Mend(item) if scene.terms.materials.is_empty() => {
                return mend(scene, item, dice);
            }
            Stage::Awaken(item, powers) => match awakening::picked(powers, action) {
                Some(power) => return Ok(awaken(item, power)),
                None => refuse!("That power is not on offer. Choose one with /work."),
            },
            Stage::Rebuild(item) => {
                let bench = bench(scene, item);
                let mut step = bench.step(&state.work, action, dice)?;
                match (bench.is_done(&step.state), risks_magic(scene, item)) {
                    (true, false) => restore(scene, item, false, &mut step),
                    (true, true) => step.decision = true,
                    (false, _) => {}
                }
                step
            }
            Stage::RollForMagic(item) => roll_for_magic(scene, item, &state.work, dice)?,
            Stage::Mend(_) | Stage::NothingToDo => {
                let mut step = Step::to(state.work.clone());
                step.say("The item no longer needs this work. Any added materials come back.");
                bench::hand_back(scene, &mut step, "Not needed");
                step
            }
        };
        Ok(step.map(|work| Mending { inspired: false, work }))
    }

    fn status(&self, scene: &Scene, state: &Mending) -> Status {
        let only = |text: String| Status { facts: vec![Fact::open(text)], ..Status::default() };
        match stage(scene, state) {
            Stage::Mend(item) => only(mend_in_words(scene, item)),
            Stage::Awaken(..) => only("Next: choose the power that it awakens to.".to_owned()),
            Stage::Rebuild(item) | Stage::RollForMagic(item) => {
                let mut status = bench(scene, item).status(&state.work);
                status.facts.extend(magic_warning(scene, item).map(Fact::open));
                status
            }
            Stage::NothingToDo => Status::default(),
        }
    }

    fn conceal(&self, mending: &Mending) -> Mending {
        Mending {
            work: experiment::conceal(&mending.work),
            ..showing!(mending => Mending { inspired })
        }
    }

    fn lumped(&self, state: Mending) -> Mending {
        Mending { work: state.work.lumped(), ..state }
    }

    fn strategies(&self, _: &Scene, _: &Mending) -> Vec<Strategy<Mending>> {
        vec![awakening::strategy()]
    }
}
