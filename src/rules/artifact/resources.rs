//! Resources: the rating that Craft rolls call for, and the purchases that level 5 must roll.

use super::fields::{House, Stats};
use super::level::Level;
use super::project::{Phase, Project};
use crate::dice::{Dice, Die};
use crate::refusal::Refusal;
use crate::rules::{Action, Check, Cost, Lack, Modifier, Role, Scene, Step};
use crate::time::Minutes;

pub const PURCHASE_DIFFICULTY: i64 = 6;

/// One for each magical material in construction. Added materials change nothing in design.
pub fn purchases(project: &Project) -> usize {
    match project.phase < Phase::Construction {
        true => usize::from(!project.mundane),
        false => project.magical.len(),
    }
}

pub fn rating(project: &Project) -> i64 {
    let is_cheaper = purchases(project) == 0 && project.level < Level::MARVEL;
    i64::from(project.figures().resources) - i64::from(is_cheaper)
}

pub fn shortfall(scene: &Scene, project: &Project) -> Option<String> {
    let (needed, held) = (rating(project), Stats::of(scene).resources());
    (held < needed && !project.resources_waived).then(|| {
        format!(
            "Resources {needed}: {} has {held}. A GM can raise it or waive it.",
            scene.crafter.name
        )
    })
}

pub fn rolls_left(project: &Project) -> usize {
    match project.level == Level::MARVEL && !project.resources_waived {
        true => purchases(project).saturating_sub(project.purchases.into()),
        false => 0,
    }
}

pub fn purchase(scene: &Scene, project: &Project) -> Action {
    let month = Cost::Calendar(Minutes::DAY.times(House::of(scene).month()));
    Action::new("procure", "Roll Resources", Role::Default)
        .costing(if project.purchase_failed { month } else { Cost::Free })
        .lacking(shortfall(scene, project).map(Lack::Other).into_iter().collect())
}

pub fn roll(scene: &Scene, step: &mut Step<Project>, dice: &mut dyn Dice) -> Result<(), Refusal> {
    let skill = Modifier::new("Resources", Stats::of(scene).resources());
    let check = Check::new("Resources", dice.roll(Die::Fate)?, vec![skill], PURCHASE_DIFFICULTY);
    step.state.purchase_failed = check.margin() < 0;
    if step.state.purchase_failed {
        step.say("The supplies cannot be had. Try again after a month.");
    } else {
        step.state.purchases = step.state.purchases.saturating_add(1);
        step.say("The purchase is made.");
    }
    step.checks.push(check);
    Ok(())
}
