//! The house procedure for enchanting and repair.

use serde::{Deserialize, Serialize};

use super::{RestBar, item_of, nothing_to_repair};
use crate::dice::{Dice, Die};
use crate::fields::Fields;
use crate::good::Good;
use crate::item::Item;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Enchantment, House};
use crate::rules::{
    Action, Check, Cost, Effect, Ending, Fact, Lack, Modifier, Plan, Procedure, Role, Scene,
    Status, Step, Task, showing,
};

/// Enchanting or repair as one check. A ruleset that uses it declares the house time `quick job time`.
pub struct QuickJob {
    pub die: Die,
    /// The crafter's usual crafting bonus for this item.
    pub bonus: fn(&Scene, &Item) -> Vec<Modifier>,
    /// The item's own crafting difficulty.
    pub difficulty: fn(&Scene, &Item) -> i64,
    /// The tools that the crafter lacks for work on this item.
    pub tool_lacks: fn(&Scene, &Item) -> Vec<Lack>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    done: bool,
}

impl QuickJob {
    const BAR: RestBar = RestBar("quick job");

    fn target(&self, scene: &Scene, item: &Item) -> i64 {
        match scene.terms.task {
            Task::Enchant => Enchantment::of(&scene.terms.subject).difficulty(),
            _ => (self.difficulty)(scene, item),
        }
    }

    fn price(scene: &Scene) -> Coins {
        match scene.terms.task {
            Task::Enchant => scene.terms.subject.price(),
            _ => Coins::NONE,
        }
    }

    fn lacks(&self, scene: &Scene) -> Vec<Lack> {
        let coins = scene.crafter.coin_lack("a success uses up", Self::price(scene));
        let rest = scene.item.as_ref().and_then(|item| Self::BAR.lack(scene, item));
        let tools = scene.item.iter().flat_map(|item| (self.tool_lacks)(scene, item));
        coins.into_iter().chain(rest).chain(tools).collect()
    }
}

impl Procedure for QuickJob {
    type State = Attempt;

    fn plan(&self, scene: &Scene) -> Result<Plan<Attempt>, Refusal> {
        let (item, subject) = (item_of(scene)?, &scene.terms.subject);
        let name = &item.face.name;
        match scene.terms.task {
            Task::Enchant if item.owner.is_none() => refuse!("Finish {name} before enchanting it."),
            Task::Enchant if item.ruined => refuse!("{name} is in pieces. Use /repair first."),
            Task::Enchant if item.has_enchantment(subject) => {
                refuse!("{name} already has {}. Choose another enchantment.", subject.name)
            }
            Task::Repair if item.damage == 0 && !item.ruined => {
                return Err(Refusal(nothing_to_repair(item)));
            }
            _ => {}
        }
        let bonus = Modifier::total(&(self.bonus)(scene, item));
        let target = self.target(scene, item);
        Ok(Plan {
            lines: vec![format!(
                "One check (a house rule): {} {bonus:+} against {target}.",
                self.die
            )],
            risk: Some("No second try until the next game day".to_owned()),
            lacks: self.lacks(scene),
            at_once: true,
            ..Plan::new(Attempt::default())
        })
    }

    fn actions(&self, scene: &Scene, state: &Attempt) -> Vec<Action> {
        let time = Cost::Downtime(House::of(scene).quick_job_time());
        let attempt = Action::new("attempt", "Make the check", Role::Default)
            .costing(time)
            .lacking(self.lacks(scene));
        if state.done { Vec::new() } else { vec![attempt] }
    }

    fn step(
        &self,
        scene: &Scene,
        _: &Attempt,
        _: &str,
        _: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Attempt>, Refusal> {
        let mut item = item_of(scene)?.clone();
        let enchanting = scene.terms.task == Task::Enchant;
        let label = if enchanting { "Enchanting check" } else { "Repair check" };
        let check = Check::new(
            label,
            dice.roll(self.die)?,
            (self.bonus)(scene, &item),
            self.target(scene, &item),
        );
        let mut step = Step::to(Attempt { done: true });
        if check.margin() < 0 {
            step.say("Only the time is lost. Try again on the next game day.");
            step.effects.push(Self::BAR.impose(scene, &item));
            step.ending = Some(Ending::failure("Failed"));
        } else if enchanting {
            step.say(format!("{} takes hold in {}.", scene.terms.subject.name, item.face.name));
            // An unidentified item may have it already, and a refusal would have said so.
            if !item.has_enchantment(&scene.terms.subject) {
                item.enchantments.push(scene.terms.subject.clone());
            }
            step.effects.extend([
                Effect::Spend(Good::Coins(Self::price(scene))),
                Effect::Rework(item.into()),
            ]);
            step.ending = Some(Ending::success("Enchanted"));
        } else {
            step.say(format!("{} is whole again.", item.face.name));
            step.effects.push(Effect::Rework(Item { damage: 0, ruined: false, ..item }.into()));
            step.ending = Some(Ending::success("Repaired"));
        }
        step.checks.push(check);
        Ok(step)
    }

    fn status(&self, scene: &Scene, _: &Attempt) -> Status {
        let target = scene.item.iter().map(|item| {
            Fact::open(format!("One {} check against {}.", self.die, self.target(scene, item)))
        });
        Status { facts: target.collect(), ..Status::default() }
    }

    fn conceal(&self, attempt: &Attempt) -> Attempt {
        showing!(attempt => Attempt { done })
    }
}
