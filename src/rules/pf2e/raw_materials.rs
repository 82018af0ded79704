//! The first half of the Price: what supplies it, and what a critical failure ruins of it.

use super::job::{Aim, Job};
use super::tools;
use crate::catalogue::Ingredient;
use crate::good::Good;
use crate::money::Coins;
use crate::rules::shared::dearness;
use crate::rules::{Effect, Terms};

const RUINED_PERCENT: i64 = 10;

fn price(material: &Ingredient) -> Coins {
    material.fields.coins("price")
}

fn worth<'a>(materials: impl IntoIterator<Item = &'a Ingredient>) -> Coins {
    let each = materials.into_iter().map(|held| price(held).times(held.quantity));
    each.fold(Coins::NONE, Coins::plus)
}

fn supplied(terms: &Terms) -> Coins {
    worth(terms.materials.iter().filter(|held| !tools::is_tool(held)))
}

/// Whether the recipe's own list is the whole first half.
fn is_listed(terms: &Terms, job: &Job) -> bool {
    job.aim != Aim::Transfer && terms.names_ingredients()
}

/// The coins that make up the first half, after the materials that the crafter named.
pub fn coins(terms: &Terms, job: &Job) -> Coins {
    if is_listed(terms, job) {
        return Coins::NONE;
    }
    Coins((job.first_half().0 - supplied(terms).0).max(0))
}

pub fn surplus(terms: &Terms, job: &Job) -> Option<String> {
    let excess = Coins(supplied(terms).0 - job.first_half().0);
    (excess > Coins::NONE && !is_listed(terms, job)).then(|| {
        format!("Your materials are worth {excess} more than the first half, and all of them go into the item.")
    })
}

/// A tenth of all that was supplied. It comes out of the coins, and then out of the cheapest materials.
pub fn ruined(terms: &Terms, paid: Coins) -> (Coins, Vec<Ingredient>) {
    let loss = paid.plus(worth(&terms.materials)).cost(RUINED_PERCENT);
    let mut short = (loss.0 - paid.0).max(0);
    let mut materials: Vec<_> = terms.materials.iter().filter(|held| price(held).0 > 0).collect();
    materials.sort_by_key(|held| dearness(held));
    let mut lost = Vec::new();
    for held in materials {
        if short > 0 {
            let quantity = ((short - 1) / price(held).0 + 1).min(held.quantity);
            short -= price(held).times(quantity).0;
            lost.push(Ingredient { quantity, ..held.clone() });
        }
    }
    (loss.min(paid), lost)
}

pub fn ruined_in_words(terms: &Terms, paid: Coins) -> Option<String> {
    let (coins, materials) = ruined(terms, paid);
    let materials = materials.iter().map(|held| format!("{} {}", held.quantity, held.name));
    let all: Vec<_> = materials.chain((coins > Coins::NONE).then(|| coins.to_string())).collect();
    (!all.is_empty()).then(|| crate::name::some_of(all, "and"))
}

pub fn all_back(terms: &Terms) -> impl Iterator<Item = Effect> {
    terms.goods().map(Effect::Return)
}

pub fn unruined_back(terms: &Terms) -> impl Iterator<Item = Effect> {
    let (coins, materials) = ruined(terms, terms.coins);
    let left = move |good| match good {
        Good::Coins(paid) => Good::Coins(Coins(paid.0 - coins.0)),
        Good::Material(id, count) => {
            let lost = materials.iter().find(|held| held.id == id).map_or(0, |held| held.quantity);
            Good::Material(id, count - lost)
        }
        other => other,
    };
    terms.goods().map(left).filter(|good| !matches!(good, Good::Material(_, 0))).map(Effect::Return)
}
