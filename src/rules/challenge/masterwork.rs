//! Masterworks: what can be one, what it costs, and what it gives.

use std::collections::BTreeMap;

use super::fields::{House, Made, Recipe, Subject};
use super::{job, training};
use crate::catalogue::Entry;
use crate::fields::Fields;
use crate::good::Good;
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::name;
use crate::rules::shared::{dearness, raw_cost};
use crate::rules::{Effect, Lack, Scene, Task, Terms};

pub const EXTRA_DC: i64 = 5;
pub const EXTRA_MATERIALS_PERCENT: i64 = 50;

pub fn is_masterwork(item: &Item) -> bool {
    Made::of(item).masterwork()
}

pub fn is_eligible(terms: &Terms) -> bool {
    terms.task == Task::Craft
        && matches!(terms.subject.category(), "weapon" | "armor" | "shield" | "tool" | "vessel")
}

pub fn is_declared(terms: &Terms) -> bool {
    terms.task == Task::Craft && terms.style() == "masterwork"
}

/// Whether a critical would let the crafter have one that they did not declare.
pub fn is_within_reach(scene: &Scene) -> bool {
    is_eligible(&scene.terms)
        && !is_declared(&scene.terms)
        && training::is_trained(&scene.crafter, job::tool_set(scene))
}

/// How many more of a counted material it takes. Costs round up.
pub fn extra_of(count: i64) -> i64 {
    (count * EXTRA_MATERIALS_PERCENT + 99) / 100
}

pub fn nature(recipe: &Entry, house: House<'_>) -> Nature {
    Nature {
        value: recipe.price().refund(house.masterwork_value()),
        fields: Fields::default().with(Made::MASTERWORK, true),
        ..Nature::of(recipe)
    }
}

/// The extra raw materials for an undeclared Masterwork: more of what is already in the work.
pub struct Surcharge<'a> {
    coins: Coins,
    materials: BTreeMap<&'a str, i64>,
}

impl<'a> Surcharge<'a> {
    pub fn of(terms: &'a Terms) -> Self {
        let mut materials = BTreeMap::new();
        for (count, slot) in Subject::of(&terms.subject).materials() {
            let used = terms.materials.iter().filter(|held| held.fits(slot));
            let name = used.min_by_key(|held| dearness(held)).map_or(slot, |held| &held.name);
            *materials.entry(name.as_str()).or_default() += extra_of(count * terms.quantity);
        }
        // It brings the total to that of a declared Masterwork, which is rounded once.
        let coins = Coins(raw_cost(terms, EXTRA_MATERIALS_PERCENT).0 - raw_cost(terms, 0).0);
        Self { coins, materials }
    }

    pub fn words(&self) -> String {
        if self.materials.is_empty() {
            return self.coins.to_string();
        }
        name::some_of(self.materials.iter().map(|(name, count)| format!("{count} {name}")), "and")
    }

    pub fn lacks(&self, scene: &Scene) -> Vec<Lack> {
        let (price, purse) = (self.coins, scene.crafter.coins);
        let coins = (price > purse).then(|| {
            Lack::Other(format!(
                "Coins: the extra materials cost {price}. Raise it, or finish plain."
            ))
        });
        let goods = self.materials.iter().filter_map(|(name, count)| {
            let short = count - scene.crafter.stock_of(name);
            (short > 0).then(|| Lack::Goods((*name).to_owned(), short))
        });
        coins.into_iter().chain(goods).collect()
    }

    pub fn effects(&self) -> Vec<Effect> {
        let goods = self.materials.iter();
        let goods = goods.map(|(name, count)| Effect::Consume((*name).to_owned(), *count));
        goods
            .chain((self.coins > Coins::NONE).then_some(Effect::Spend(Good::Coins(self.coins))))
            .collect()
    }
}

/// An item's toughness and, for a Masterwork, its benefit.
pub fn properties(item: &Item, house: House<'_>) -> Vec<String> {
    let mut phrases = Vec::new();
    let factor = if is_masterwork(item) { 2 } else { 1 };
    if is_masterwork(item) {
        phrases.push("Masterwork".to_owned());
        phrases.extend(benefit(item.category(), house));
    }
    let recipe = Recipe::of(item);
    for (word, usual) in
        [("Durability", recipe.durability()), ("Broken Threshold", recipe.broken_threshold())]
    {
        phrases.extend(match usual {
            Some(usual) => Some(format!("{word} {}", usual * factor)),
            None => is_masterwork(item).then(|| format!("double {word}")),
        });
    }
    phrases
}

fn benefit(category: &str, house: House<'_>) -> Option<String> {
    Some(match category {
        "weapon" => "+1 to attack and damage".to_owned(),
        "armor" => "+1 Soak, +1 MD, −1 CP, +1 Hardness".to_owned(),
        "shield" => "+1 shield bonus, +1 Hardness".to_owned(),
        "tool" => format!("1 level of Advantage (+{}) at its own work", house.advantage()),
        _ => return None,
    })
}
