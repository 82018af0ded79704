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

/// What the named materials are worth beyond the first half. It counts towards the second.
pub fn surplus(terms: &Terms, job: &Job) -> Coins {
    if is_listed(terms, job) {
        return Coins::NONE;
    }
    Coins((supplied(terms).0 - job.first_half().0).max(0))
}

/// Warnings of whatever would be used up for nothing.
pub fn waste(terms: &Terms, job: &Job) -> Vec<String> {
    let tools = terms.materials.iter().filter(|held| tools::is_tool(held));
    let tools = tools.filter(|_| !is_listed(terms, job)).map(|tool| {
        format!("{} is a tool. Named as a material, it is used up and pays for nothing.", tool.name)
    });
    let excess = Coins(surplus(terms, job).0 - job.second_half().0);
    let excess = (excess > Coins::NONE).then(|| {
        format!("Your materials are worth {excess} more than the whole Price, and all of them go into the item.")
    });
    tools.chain(excess).collect()
}

pub fn all_back(terms: &Terms) -> impl Iterator<Item = Effect> {
    terms.goods().map(Effect::Return)
}

/// What a critical failure ruins: a tenth of all that was supplied.
pub struct Loss {
    of_coins_paid: Coins,
    materials: Vec<Ingredient>,
    /// What makes good the part of a material that cannot be divided.
    from_purse: Coins,
}

impl Loss {
    /// It comes out of the coins paid, then out of whole materials, and then out of the purse. If
    /// that is short, the cheapest material that is left goes instead.
    pub fn of(terms: &Terms, paid: Coins, purse: Coins) -> Self {
        let loss = paid.plus(worth(&terms.materials)).cost(RUINED_PERCENT);
        let mut short = (loss.0 - paid.0).max(0);
        let mut supplied = Vec::from_iter(terms.materials.iter().filter(|it| price(it).0 > 0));
        supplied.sort_by_key(|held| dearness(held));
        let mut materials = Vec::new();
        for held in supplied {
            let mut quantity = (short / price(held).0).min(held.quantity);
            short -= price(held).times(quantity).0;
            if quantity < held.quantity && short > purse.0.max(0) {
                (quantity, short) = (quantity + 1, 0);
            }
            materials.extend((quantity > 0).then(|| Ingredient { quantity, ..held.clone() }));
        }
        Self { of_coins_paid: loss.min(paid), materials, from_purse: Coins(short) }
    }

    pub fn in_words(&self) -> Option<String> {
        let coins = self.of_coins_paid.plus(self.from_purse);
        let materials = self.materials.iter().map(|it| format!("{} {}", it.quantity, it.name));
        let all = Vec::from_iter(materials.chain((coins > Coins::NONE).then(|| coins.to_string())));
        (!all.is_empty()).then(|| crate::name::some_of(all, "and"))
    }

    /// Hands back all that is not ruined.
    pub fn effects(&self, terms: &Terms) -> Vec<Effect> {
        let left = |good| match good {
            Good::Coins(paid) => Good::Coins(Coins(paid.0 - self.of_coins_paid.0)),
            Good::Material(id, count) => {
                let lost = self.materials.iter().find(|held| held.id == id);
                Good::Material(id, count - lost.map_or(0, |held| held.quantity))
            }
            other => other,
        };
        let back = terms.goods().map(left).filter(|good| !matches!(good, Good::Material(_, 0)));
        let due = (self.from_purse > Coins::NONE).then_some(Good::Coins(self.from_purse));
        back.map(Effect::Return).chain(due.map(Effect::Spend)).collect()
    }
}
