//! Communal Crafting: other characters work every day of a project, and add to its daily amount.

use super::check::{Attempt, ROLL};
use super::feats::Feat;
use super::fields::Stats;
use super::job::Work;
use super::rank::{Rank, Skill};
use super::tables;
use crate::dice::Dice;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::rules::{Crafter, Scene, Step};

pub fn lacks(scene: &Scene, work: &Work, helper: &Crafter) -> Option<Vec<String>> {
    if work.prepared || work.succeeded || !Feat::COMMUNAL.is_in(Stats::of(scene)) {
        return None;
    }
    let is_untrained = Skill::helping(Stats::of(helper)).rank == Rank::Untrained;
    Some(Vec::from_iter(is_untrained.then(|| {
        "A helper must be trained in Crafting, or in another skill that a GM allows.".to_owned()
    })))
}

pub fn roll(
    scene: &Scene,
    dc: i64,
    dice: &mut dyn Dice,
    step: &mut Step<Work>,
) -> Result<(), Refusal> {
    step.state.helpers.clear();
    for helper in &scene.assistants {
        let skill = Skill::helping(Stats::of(helper));
        let attempt =
            Attempt { label: format!("{} helps", helper.name), ..Attempt::plain(skill, dc) };
        let degree = attempt.make(ROLL, dice, step)?;
        step.state.helpers.push((helper.id, tables::income(skill.level - 1, skill.rank, degree).0));
    }
    Ok(())
}

/// What is added by those who are still at work.
pub fn daily(scene: &Scene, work: &Work) -> Coins {
    let is_present = |id| scene.assistants.iter().any(|helper| helper.id == id);
    let present = work.helpers.iter().filter(|(id, _)| is_present(*id));
    present.map(|(_, amount)| Coins(*amount)).fold(Coins::NONE, Coins::plus)
}
