//! What is left when a project is ruined, or abandoned after a step.

use super::project::Progress;
use crate::good::Good;
use crate::item::Item;
use crate::money::Coins;
use crate::rules::shared::dearness;
use crate::rules::srd::base::{Base, Source};
use crate::rules::{Effect, Scene, Step, Terms};

pub fn in_words(percent: i64) -> String {
    match percent {
        0 => "Nothing comes back.".to_owned(),
        _ => format!("{percent}% of the cost and materials comes back."),
    }
}

pub fn ruin(scene: &Scene, percent: i64, step: &mut Step<Progress>) {
    let bought = Base::of(scene).filter(|base| base.source == Source::Bought);
    let paid = step.state.agreed.cost.plus(bought.map_or(Coins::NONE, |base| base.price()));
    let mut back = share_of(&scene.terms, percent);
    back.push(Good::Coins(paid.plus(scene.terms.recipe_coins).refund(percent)));
    step.loses_items = true;
    step.say(in_words(percent));
    step.effects.extend(back.into_iter().map(Effect::Return));
    if let Some(held) = scene.item.as_ref().filter(|item| item.owner.is_some()) {
        step.say(format!("{} is broken in the attempt.", held.face.name));
        step.effects.push(Effect::Rework(Item { ruined: true, ..held.clone() }.into()));
    }
}

/// Each rounds down, and the fractions add up to further whole ones, cheapest first and one of each.
/// A made item counts as one material, and as dearer than the rest.
fn share_of(terms: &Terms, percent: i64) -> Vec<Good> {
    let mut materials: Vec<_> = terms.materials.iter().collect();
    materials.sort_by_key(|held| dearness(held));
    let fraction = |quantity: i64| quantity * percent % 100;
    let quantities =
        materials.iter().map(|held| held.quantity).chain(terms.items.iter().map(|_| 1));
    let mut further = quantities.map(fraction).sum::<i64>() / 100;
    let mut share = |quantity: i64| {
        let extra = i64::from(further > 0 && fraction(quantity) > 0);
        further -= extra;
        quantity * percent / 100 + extra
    };
    let mut back: Vec<_> =
        materials.iter().map(|held| Good::Material(held.id, share(held.quantity))).collect();
    back.retain(|good| !matches!(good, Good::Material(_, 0)));
    back.extend(terms.items.iter().filter(|_| share(1) > 0).copied().map(Good::Item));
    back
}
