//! Repair. A ship has a rule of its own, and anything else takes the shared check.

use serde::{Deserialize, Serialize};

use super::fields::Surroundings;
use crate::dice::Dice;
use crate::fields::Fields;
use crate::item::Item;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::rules::shared::{Attempt, item_of};
use crate::rules::srd::fields::Recipe;
use crate::rules::srd::{DAY, REPAIR as CHECK};
use crate::rules::{
    Action, Cost, Effect, Ending, Fact, Plan, Procedure, Role, Scene, Status, Step, Stretch,
    showing,
};
use crate::time::Minutes;
use crate::{limits, name, refuse};

const MEND: &str = "mend";
const COST_PER_HIT_POINT: Coins = Coins::gold(20);

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Mending {
    /// What was paid for, if the item is a ship.
    hit_points: i64,
    at_yard: bool,
    attempt: Attempt,
}

impl Mending {
    fn of(attempt: Attempt) -> Self {
        Self { attempt, ..Self::default() }
    }

    fn is_of_ship(&self) -> bool {
        self.hit_points > 0
    }

    fn percent(&self) -> i64 {
        if self.at_yard { 50 } else { 100 }
    }

    fn time(&self) -> Minutes {
        Minutes(DAY.times(self.hit_points.min(limits::DAYS)).0 * self.percent() / 100)
    }

    fn in_words(&self) -> String {
        let place = if self.at_yard { " at a well-supplied yard" } else { "" };
        let lost = name::counted(self.hit_points, "Hit Point");
        format!("Restoring {lost}{place} takes {}, with no roll.", self.time().in_days(DAY))
    }
}

pub struct Repair;

impl Procedure for Repair {
    type State = Mending;

    fn plan(&self, scene: &Scene) -> Result<Plan<Mending>, Refusal> {
        let item = item_of(scene)?;
        if !name::same(Recipe::of(item).group(), "ship") {
            return Ok(CHECK.plan(scene)?.map(Mending::of));
        }
        if item.damage <= 0 {
            refuse!(
                "{} has lost no Hit Points. A GM records them with /gm damage.",
                item.face.name
            );
        }
        let at_yard = Surroundings::of(scene).shipyard();
        let mending = Mending { hit_points: item.damage, at_yard, ..Mending::default() };
        let coins = COST_PER_HIT_POINT.times(item.damage).cost(mending.percent());
        Ok(Plan { lines: vec![mending.in_words()], coins, ..Plan::new(mending) })
    }

    fn actions(&self, scene: &Scene, mending: &Mending) -> Vec<Action> {
        if !mending.is_of_ship() {
            return CHECK.actions(scene, &mending.attempt);
        }
        let time = Cost::Downtime(mending.time());
        vec![Action::new(MEND, "Repair the ship", Role::Default).costing(time)]
    }

    fn stretch(&self, _: &Scene, mending: &Mending) -> Option<Stretch> {
        let stretch = || Stretch { action: MEND, downtime: mending.time(), finishes: true };
        mending.is_of_ship().then(stretch)
    }

    fn step(
        &self,
        scene: &Scene,
        mending: &Mending,
        action: &str,
        input: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Mending>, Refusal> {
        if !mending.is_of_ship() {
            return Ok(CHECK.step(scene, &mending.attempt, action, input, dice)?.map(Mending::of));
        }
        let ship = item_of(scene)?.clone();
        let mut step = Step::to(mending.clone());
        let restored = name::counted(mending.hit_points.min(ship.damage), "Hit Point");
        step.say(format!("{} regains {restored}.", ship.face.name));
        let damage = (ship.damage - mending.hit_points).max(0);
        step.effects.push(Effect::Rework(Item { damage, ruined: false, ..ship }.into()));
        step.ending = Some(Ending::success("Repaired"));
        Ok(step)
    }

    fn status(&self, scene: &Scene, mending: &Mending) -> Status {
        match mending.is_of_ship() {
            true => Status { facts: vec![Fact::open(mending.in_words())], ..Status::default() },
            false => CHECK.status(scene, &mending.attempt),
        }
    }

    fn conceal(&self, mending: &Mending) -> Mending {
        let attempt = CHECK.conceal(&mending.attempt);
        Mending { attempt, ..showing!(mending => Mending { hit_points, at_yard }) }
    }
}
