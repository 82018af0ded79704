//! Which projects wait for a GM before they begin.

use crate::campaign::Approval;
use crate::fields::find_field;
use crate::item::Nature;
use crate::money::Coins;
use crate::rules::{Book, Plan, StoredState, Task, Terms};
use crate::world::{Result, World, appraisal};
use crate::{name, refuse};

enum Threshold {
    Price(Coins),
    /// A place among the ruleset's rarities.
    Rarity(usize),
}

fn rarities(book: &Book) -> &[String] {
    find_field(&book.recipe, "rarity").map_or(&[], |field| &field.options)
}

fn rank(book: &Book, rarity: &str) -> Option<usize> {
    rarities(book).iter().position(|each| name::same(each, rarity))
}

fn threshold(book: &Book, text: &str) -> Option<Threshold> {
    rank(book, text).map(Threshold::Rarity).or_else(|| Coins::read(text).ok().map(Threshold::Price))
}

/// The setting, as it is stored.
pub fn spelt(book: &Book, typed: &str) -> Result<String> {
    match (threshold(book, typed), rarities(book)) {
        (Some(Threshold::Price(price)), _) => Ok(price.to_string()),
        (Some(Threshold::Rarity(at)), all) => Ok(all[at].clone()),
        (None, []) => refuse!(
            "These rules have no rarities, so approve_over takes a price such as 100 gp, or off."
        ),
        (None, all) => refuse!(
            "approve_over takes a price such as 100 gp, off, or a rarity: {}.",
            all.join(", ")
        ),
    }
}

/// A single test never waits.
pub fn is_needed(world: &World<'_>, terms: &Terms, plan: &Plan<StoredState>) -> bool {
    let over =
        world.campaign.approve_over.as_deref().and_then(|text| threshold(world.rulebook, text));
    match over {
        _ if plan.at_once => false,
        None => world.campaign.approval == Approval::All,
        Some(_) if !matches!(terms.task, Task::Craft | Task::Enchant) => false,
        Some(Threshold::Rarity(most)) => {
            let rarity = find_field(world.rulebook.fields_of(terms.subject.kind), "rarity");
            rarity.and_then(|field| rank(world.rulebook, terms.subject.fields.text(&field.key)))
                > Some(most)
        }
        // What has no price of its own is worth at least what goes into it.
        Some(Threshold::Price(most)) => {
            let worth =
                world.rules.worth(&Nature::of(&terms.subject), &world.house).times(terms.quantity);
            worth.max(appraisal::with_materials(plan.coins, &terms.materials)) > most
        }
    }
}
