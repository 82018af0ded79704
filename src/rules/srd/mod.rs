//! What the 5e and custom rulesets share: the SRD's items, and its tools, base items and helpers.

pub mod base;
pub mod catalogue;
pub mod fields;
pub mod helpers;
pub mod making;
pub mod rarity;
mod ruleset;
#[cfg(test)]
pub mod testing;
pub mod tools;

use self::fields::House;
pub use self::ruleset::SrdRuleset;
use super::book::Starters;
use super::shared::QuickJob;
use super::{Book, Lack, Scene};
use crate::dice::Die;
use crate::time::Minutes;

pub const DAY: Minutes = Minutes::hours(8);
const REPAIR_DC_PER_TIER: i64 = 2;

pub static REPAIR: QuickJob = QuickJob {
    die: Die::D20,
    bonus: |scene, item| {
        let best = tools::best(&scene.crafter, &tools::for_item(item));
        best.map(|tool| tools::modifiers(&scene.crafter, tool)).unwrap_or_default()
    },
    difficulty: |scene, item| {
        let tier = rarity::tier(making::magic_of(item)).unwrap_or(rarity::HIGHEST_TIER + 1);
        House::of(scene).repair_dc() + REPAIR_DC_PER_TIER * tier
    },
    tool_lacks: |scene, item| {
        let best = tools::best(&scene.crafter, &tools::for_item(item));
        Vec::from_iter(best.and_then(|tool| scene.crafter.tool_lack(tool)))
    },
};

/// A ruleset's own declarations, over the shared ones and the SRD's catalogue.
pub fn book(own: &str) -> Book {
    let mut book = Book::declared(&[own, include_str!("../../../data/srd/ruleset.toml")]);
    // Forms ask in this order, and everyone has the shared stats, which begin with training.
    let own_stats = book.stat.iter().take_while(|field| field.key != "training").count();
    book.stat.rotate_left(own_stats);
    let fields = book.stat.iter_mut().chain(&mut book.recipe).chain(&mut book.enchantment);
    for field in fields.filter(|field| ["training", "expertise", "tools"].contains(&&*field.key)) {
        field.options.extend(tools::ALL.iter().map(|tool| tool.name.clone()));
    }
    book.kit = tools::ALL.iter().filter(|tool| tool.crafts).map(|tool| tool.name.clone()).collect();
    book.starters = Starters::Shared(&catalogue::STARTERS);
    book
}

/// What stands in the way whatever the crafter has: only a choice or a GM can settle it.
pub fn unsettled(scene: &Scene) -> Option<Lack> {
    let subject = &scene.terms.subject;
    if rarity::tier(subject).is_none() {
        let why = format!("Rarity: {} is an artifact, and those cannot be made.", subject.name);
        return Some(Lack::Other(why));
    }
    base::lack(scene).or_else(|| tools::unnamed(scene))
}
