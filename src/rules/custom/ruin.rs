//! What is left when a project is ruined, or abandoned after a step.

use super::project::Progress;
use crate::catalogue::Ingredient;
use crate::good::Good;
use crate::item::Item;
use crate::money::Coins;
use crate::rules::shared::dearness;
use crate::rules::srd::base::{Base, Source};
use crate::rules::{Effect, Scene, Step};

pub fn in_words(percent: i64) -> String {
    match percent {
        0 => "Nothing comes back.".to_owned(),
        _ => format!("{percent}% of the cost and materials comes back."),
    }
}

pub fn ruin(scene: &Scene, percent: i64, step: &mut Step<Progress>) {
    let bought = Base::of(scene).filter(|base| base.source == Source::Bought);
    let paid = step.state.agreed.cost.plus(bought.map_or(Coins::NONE, |base| base.price()));
    let mut back = share_of(&scene.terms.materials, percent);
    back.push(Good::Coins(paid.refund(percent)));
    step.say(in_words(percent));
    step.effects.extend(back.into_iter().map(Effect::Return));
    if let Some(held) = scene.item.as_ref().filter(|item| item.owner.is_some()) {
        step.say(format!("{} is broken in the attempt.", held.face.name));
        step.effects.push(Effect::Rework(Item { ruined: true, ..held.clone() }.into()));
    }
}

/// Each rounds down, and the fractions add up to further whole ones, cheapest first and one of each.
fn share_of(materials: &[Ingredient], percent: i64) -> Vec<Good> {
    let mut materials: Vec<_> = materials.iter().collect();
    materials.sort_by_key(|held| dearness(held));
    let fraction = |held: &Ingredient| held.quantity * percent % 100;
    let mut further = materials.iter().map(|held| fraction(held)).sum::<i64>() / 100;
    let share = |held: &Ingredient| {
        let extra = i64::from(further > 0 && fraction(held) > 0);
        further -= extra;
        Good::Material(held.id, held.quantity * percent / 100 + extra)
    };
    materials.into_iter().map(share).filter(|good| !matches!(good, Good::Material(_, 0))).collect()
}
