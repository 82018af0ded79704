//! Repair: one short check that restores Hit Points. An item's damage is the Hit Points it has lost.

use serde::{Deserialize, Serialize};

use super::check::{ASSURANCE, Attempt};
use super::degree::Degree;
use super::feats::Feat;
use super::fields::{Recipe, Stats};
use super::items::is_destroyed;
use super::rank::{Rank, Skill};
use super::{odds, runes, tables, tools};
use crate::dice::{Dice, Die};
use crate::fields::Fields;
use crate::item::Item;
use crate::refusal::Refusal;
use crate::rules::shared::{item_of, nothing_to_repair};
use crate::rules::{
    Action, Cost, Effect, Ending, Fact, Lack, Plan, Procedure, Scene, Status, Step, Strategy,
    showing,
};
use crate::time::Minutes;
use crate::{name, refuse};

const BOTCH: Die = Die::Sum(2, 6);
const WORST_BOTCH: i64 = 12;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Mending {
    /// A GM's change to the DC.
    adjustment: i64,
}

fn trouble(item: &Item) -> Option<String> {
    let name = &item.face.name;
    if is_destroyed(item) {
        return Some(format!(
            "{name} is destroyed, and a destroyed item cannot be repaired. Craft a new one."
        ));
    }
    (item.damage <= 0).then(|| nothing_to_repair(item))
}

fn lacks(scene: &Scene) -> Vec<Lack> {
    let item = scene.item.as_ref().and_then(trouble).map(Lack::Other);
    item.into_iter().chain(tools::lack(&scene.crafter, tools::REPAIR_TOOLKIT)).collect()
}

fn attempt(scene: &Scene, mending: &Mending) -> Attempt {
    let dc = tables::level_dc(scene.item.as_ref().map_or(0, runes::level_of)) + mending.adjustment;
    Attempt::crafting(&scene.crafter, tools::REPAIR_TOOLKIT, None, dc)
}

/// Downtime is counted in minutes, so a master's few actions take none.
fn time(stats: Stats<'_>) -> Cost {
    match (Feat::QUICK_REPAIR.is_in(stats), Skill::crafting(stats).rank) {
        (false, _) => Cost::Downtime(Minutes(10)),
        (true, Rank::Master | Rank::Legendary) => Cost::Free,
        (true, _) => Cost::Downtime(Minutes(1)),
    }
}

fn restored(rank: Rank) -> i64 {
    5 + 5 * rank.steps()
}

fn hit_points(count: i64) -> String {
    name::counted(count, "Hit Point")
}

pub struct Repair;

impl Procedure for Repair {
    type State = Mending;

    fn plan(&self, scene: &Scene) -> Result<Plan<Mending>, Refusal> {
        let (item, attempt) = (item_of(scene)?, attempt(scene, &Mending::default()));
        if let Some(why) = trouble(item) {
            refuse!("{why}");
        }
        let (mended, worst) =
            (restored(attempt.skill.rank), WORST_BOTCH - Recipe::of(item).hardness());
        let gain = format!(
            "A success restores {}, and a critical success {}.",
            hit_points(mended),
            2 * mended
        );
        Ok(Plan {
            lines: [attempt.in_words(), gain].into_iter().chain(attempt.advice()).collect(),
            risk: (worst > 0)
                .then(|| format!("Up to {}, on a critical failure", hit_points(worst))),
            warnings: Vec::from_iter(attempt.certainty()),
            lacks: lacks(scene),
            at_once: !attempt.has_assurance,
            ..Plan::new(Mending::default())
        })
    }

    fn actions(&self, scene: &Scene, mending: &Mending) -> Vec<Action> {
        attempt(scene, mending).actions(time(Stats::of(scene)), &lacks(scene))
    }

    fn step(
        &self,
        scene: &Scene,
        mending: &Mending,
        action: &str,
        _: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Mending>, Refusal> {
        let (mut item, attempt) = (item_of(scene)?.clone(), attempt(scene, mending));
        let (mut step, name) = (Step::to(mending.clone()), item.face.name.clone());
        let degree = attempt.make(action, dice, &mut step)?;
        step.ending = Some(match degree {
            Degree::Failure => {
                step.say(format!("{name} is no better. You can try again."));
                Ending::failure(degree.name())
            }
            Degree::CriticalFailure => {
                let rolled = dice.roll(BOTCH)?.value();
                let harm = (rolled - Recipe::of(&item).hardness()).max(0);
                item.damage = item.damage.saturating_add(harm);
                item.ruined = is_destroyed(&item);
                step.say(format!(
                    "{BOTCH} comes to {rolled}. After its Hardness, {name} loses {}.",
                    hit_points(harm)
                ));
                Ending::failure(if item.ruined { "Destroyed" } else { degree.name() })
            }
            _ => {
                let times = if degree == Degree::CriticalSuccess { 2 } else { 1 };
                let mended = (times * restored(attempt.skill.rank)).min(item.damage);
                item.damage -= mended;
                step.say(format!("{name} regains {}.", hit_points(mended)));
                let label = if item.damage > 0 { "Partly repaired" } else { "Repaired" };
                Ending::success(label).marked(degree.name(), true)
            }
        });
        step.effects.extend((degree != Degree::Failure).then(|| Effect::Rework(item.into())));
        Ok(step)
    }

    fn status(&self, scene: &Scene, mending: &Mending) -> Status {
        let attempt = attempt(scene, mending);
        let facts = [Fact::open(attempt.in_words())]
            .into_iter()
            .chain(attempt.advice().map(Fact::for_crafter));
        Status { facts: facts.collect(), ..Status::default() }
    }

    fn conceal(&self, mending: &Mending) -> Mending {
        showing!(mending => Mending { adjustment })
    }

    fn strategies(&self, scene: &Scene, mending: &Mending) -> Vec<Strategy<Mending>> {
        let attempt = attempt(scene, mending);
        let assured = attempt.has_assurance.then(|| Strategy {
            pick: Box::new(|_| Some(ASSURANCE.to_owned())),
            ..Strategy::plain(odds::assurance_label(&attempt), "")
        });
        [Strategy::plain("Roll", "")].into_iter().chain(assured).collect()
    }
}
