//! The game's tables: difficulty, time and price by an item's kind and rank.

use std::fmt;

use super::fields::{House, Recipe};
use crate::catalogue::Entry;
use crate::item::Nature;
use crate::money::Coins;
use crate::time::Minutes;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rank(i64);

impl Rank {
    pub fn of(recipe: &Entry) -> Self {
        Self(Recipe::of(recipe).rank())
    }

    pub fn lower(self, steps: i64) -> Self {
        Self(0.max(self.0 - steps))
    }

    pub fn higher(self) -> Self {
        Self(self.0 + 1)
    }

    /// What it adds to a difficulty.
    pub fn twice(self) -> i64 {
        2 * self.0
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "rank {}", self.0)
    }
}

fn is_brewed(recipe: &Entry) -> bool {
    matches!(recipe.category(), "alchemical item" | "poison")
}

pub fn difficulty(recipe: &Entry, rank: Rank, house: House<'_>) -> i64 {
    let is_hard = matches!(recipe.category(), "exotic weapon" | "body armor");
    rank.twice() + if is_hard { house.hard_difficulty() } else { house.base_difficulty() }
}

pub fn time(recipe: &Entry, rank: Rank, house: House<'_>) -> Minutes {
    if is_brewed(recipe) {
        return house.alchemy_time();
    }
    let each =
        if recipe.category() == "body armor" { house.armor_time() } else { house.item_time() };
    if rank.0 == 0 { Minutes(each.0 / 2) } else { each.times(rank.0) }
}

pub fn price(recipe: &Entry, rank: Rank, house: House<'_>) -> Coins {
    let is_consumable = Recipe::of(recipe).consumable().unwrap_or_else(|| is_brewed(recipe));
    house
        .fields
        .coins(&format!("{rank} {}", if is_consumable { "consumable price" } else { "price" }))
}

/// An item whose recipe has no price is worth what its rank says.
pub fn worth(nature: &Nature, house: House<'_>) -> Coins {
    let recipe = &nature.recipe;
    let is_priced = Recipe::of(recipe).price().is_some() || nature.value > Coins::NONE;
    if is_priced { nature.value } else { price(recipe, Rank::of(recipe), house) }
}

pub fn raw_materials(recipe: &Entry, rank: Rank, house: House<'_>) -> Coins {
    price(recipe, rank.lower(1), house)
}
