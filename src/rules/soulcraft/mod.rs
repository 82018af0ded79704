//! Soulcraft: d20 tests towards a Progress Goal, with hidden materials, Awakenings and Curses.

mod awakening;
mod bench;
mod craft;
mod dormant;
mod enchant;
mod experiment;
mod fields;
mod first_spell;
mod gemstones;
mod magic;
mod materials;
mod properties;
mod repair;
#[cfg(test)]
mod tests;
mod tools;
mod trait_test;

use std::sync::LazyLock;

use self::fields::{House, Recipe};
use super::{AnyProcedure, Book, HeldItems, Onlooker, Ruleset, Task, Terms, shared};
use crate::catalogue::Entry;
use crate::fields::Fields;
use crate::item::Item;
use crate::refusal::Refusal;

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    Book::load(
        include_str!("../../../data/soulcraft/ruleset.toml"),
        include_str!("../../../data/soulcraft/starters.toml"),
    )
});

pub struct Soulcraft;

impl Ruleset for Soulcraft {
    fn book(&self) -> &'static Book {
        &BOOK
    }

    fn story(&self) -> &'static str {
        include_str!("../../../data/play/soulcraft.play")
    }

    fn procedure(&self, task: Task) -> Option<&'static dyn AnyProcedure> {
        match task {
            Task::Craft => Some(&craft::Craft),
            Task::Enchant => Some(&enchant::Enchant),
            Task::Repair => Some(&repair::Repair),
            Task::Learn => Some(&shared::Research),
            Task::Identify => None,
        }
    }

    /// An item of any name and category may count as a tool, so work that takes tools needs all.
    fn items_consulted(&self, terms: &Terms, item: Option<&Item>) -> HeldItems {
        let names_tools = |recipe: &Entry| !Recipe::of(recipe).tools().is_empty();
        let takes_tools = match terms.task {
            Task::Craft => experiment::is_chosen(&terms.options) || names_tools(&terms.subject),
            Task::Repair => item.is_some_and(|item| names_tools(&item.face.recipe)),
            Task::Enchant | Task::Learn | Task::Identify => false,
        };
        if takes_tools { HeldItems::All } else { HeldItems::NONE }
    }

    fn is_public(&self, recipe: &Entry) -> bool {
        !Recipe::of(recipe).rare()
    }

    fn describe(&self, item: &Item, _: Onlooker<'_>, _: &Fields) -> Vec<String> {
        properties::describe(item)
    }

    fn check_entry(&self, entry: &Entry, _: &Fields) -> Result<(), Refusal> {
        materials::check_suitability(entry)?;
        enchant::check_variants(entry)
    }

    fn check_item(&self, item: &Item) -> Result<(), Refusal> {
        magic::check_item(item)
    }

    fn check_house(&self, house: &Fields) -> Result<(), Refusal> {
        awakening::check_lists(House::of(house))
    }
}
