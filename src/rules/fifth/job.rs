//! What a project's terms come to: which rule it falls under, its cost and its time.

use super::fields::{House, Overrides};
use crate::catalogue::Entry;
use crate::money::Coins;
use crate::rules::srd::base::{Base, Source};
use crate::rules::srd::fields::Recipe;
use crate::rules::srd::{DAY, rarity};
use crate::rules::{Scene, Terms};
use crate::time::Minutes;

const PRICE_PER_DAY: Coins = Coins::gold(10);
const PRICE_PER_DAY_IN_2014: Coins = Coins::gold(5);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Nonmagical,
    /// The Potion of Healing's own rule.
    Brewing,
    Scribing,
    Magic,
}

pub fn is_2014(scene: &Scene) -> bool {
    House::of(scene).edition() == "2014"
}

pub fn method(scene: &Scene) -> Method {
    let subject = &scene.terms.subject;
    match Recipe::of(subject) {
        recipe if recipe.brewed() && is_2014(scene) => Method::Nonmagical,
        recipe if recipe.brewed() => Method::Brewing,
        recipe if recipe.spell_level().is_some() => Method::Scribing,
        _ if rarity::is_magic(subject) => Method::Magic,
        _ => Method::Nonmagical,
    }
}

/// Nobody can make an artifact, or under the 2014 rules any magic item.
pub fn can_be_made(scene: &Scene) -> bool {
    rarity::tier(&scene.terms.subject).is_some()
        && (!is_2014(scene) || method(scene) == Method::Nonmagical)
}

fn nonmagical_cost(terms: &Terms) -> Coins {
    let (recipe, quantity) = (&terms.subject, terms.quantity);
    match Overrides::of(recipe).cost() {
        Some(cost) => cost.times(quantity),
        None if terms.names_ingredients() => Coins::NONE,
        None => rarity::price(recipe).times(quantity).refund(50),
    }
}

pub fn magic_cost(subject: &Entry) -> Coins {
    Overrides::of(subject).cost().unwrap_or_else(|| rarity::rates(subject).unwrap_or_default().cost)
}

/// What is paid at the start, with any base item.
pub fn cost(scene: &Scene) -> Coins {
    let own = match method(scene) {
        Method::Nonmagical | Method::Brewing => nonmagical_cost(&scene.terms),
        Method::Scribing | Method::Magic => magic_cost(&scene.terms.subject),
    };
    own.plus(Base::of(scene).map_or(Coins::NONE, |base| base_cost(&base)))
}

pub fn base_cost(base: &Base<'_>) -> Coins {
    match base.source {
        Source::Bought => base.price(),
        Source::Crafted => {
            Overrides::of(base.recipe).cost().unwrap_or(base.recipe.price().refund(50))
        }
        Source::Held => Coins::NONE,
    }
}

fn days_for(price: Coins, each_day: Coins) -> Minutes {
    DAY.times(price.0.unsigned_abs().div_ceil(each_day.0.unsigned_abs()).max(1) as i64)
}

pub fn base_time(base: &Base<'_>) -> Minutes {
    let usual = days_for(base.recipe.price(), PRICE_PER_DAY);
    match base.source {
        Source::Crafted => Overrides::of(base.recipe).time().unwrap_or(usual),
        Source::Bought | Source::Held => Minutes::NONE,
    }
}

/// How long all of it takes one worker.
pub fn time(scene: &Scene) -> Minutes {
    let (subject, quantity) = (&scene.terms.subject, scene.terms.quantity);
    let usual = || match method(scene) {
        Method::Nonmagical if is_2014(scene) => {
            days_for(rarity::price(subject).times(quantity), PRICE_PER_DAY_IN_2014)
        }
        Method::Nonmagical => days_for(subject.price(), PRICE_PER_DAY),
        Method::Brewing => DAY,
        Method::Scribing | Method::Magic => rarity::rates(subject).unwrap_or_default().time,
    };
    let own = Overrides::of(subject).time().map_or_else(usual, |time| time.times(quantity));
    Minutes(own.0.saturating_add(Base::of(scene).map_or(0, |base| base_time(&base).0)))
}

/// What each worker spends on this much work.
pub fn share(scene: &Scene, work: Minutes, workers: i64) -> Minutes {
    match is_2014(scene) {
        true => {
            DAY.times(work.0.unsigned_abs().div_ceil(DAY.times(workers).0.unsigned_abs()) as i64)
        }
        false => Minutes(work.0 / workers),
    }
}
