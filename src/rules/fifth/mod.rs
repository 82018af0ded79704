//! The 5e ruleset: pay for the materials and spend the days, as the SRD says.

mod fields;
mod hirelings;
mod job;
mod market;
mod plan;
mod project;
mod repair;
mod requirements;
mod scroll;
#[cfg(test)]
mod tests;

use super::Crafter;
use std::sync::LazyLock;

use super::shared::Research;
use super::srd::{self, making, tools};
use super::{AnyProcedure, Book, HeldItems, Onlooker, Ruleset, Task, Terms};
use crate::catalogue::Entry;
use crate::fields::Fields;
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::refusal::Refusal;

static BOOK: LazyLock<Book> =
    LazyLock::new(|| srd::book(include_str!("../../../data/5e/ruleset.toml")));

pub struct Fifth;

impl Ruleset for Fifth {
    fn book(&self) -> &'static Book {
        &BOOK
    }

    fn story(&self) -> &'static str {
        include_str!("../../../data/play/5e.play")
    }

    fn procedure(&self, task: Task) -> Option<&'static dyn AnyProcedure> {
        match task {
            Task::Craft | Task::Enchant => Some(&project::Project),
            Task::Repair => Some(&repair::Repair),
            Task::Learn => Some(&Research),
            Task::Identify => None,
        }
    }

    fn items_consulted(&self, terms: &Terms, _: Option<&Item>) -> HeldItems {
        tools::consulted(terms)
    }

    fn is_public(&self, recipe: &Entry) -> bool {
        srd::is_public(recipe)
    }

    fn stat(&self, crafter: &Crafter, key: &str) -> i64 {
        tools::stat(crafter, key)
    }

    fn starts_with(&self, tool: &str, stats: &Fields) -> bool {
        tools::proficient(stats, tool) > 0
    }

    fn is_whole(&self, item: &Item) -> bool {
        srd::base::is_whole(item)
    }

    fn worth(&self, nature: &Nature, _: &Fields) -> Coins {
        making::worth(nature)
    }

    fn paid_to_enchant(&self, item: &Item) -> Coins {
        making::paid_to_enchant(item)
    }

    fn sells_in_full(&self, material: &Entry) -> bool {
        srd::sells_in_full(material)
    }

    fn enchanting_cost(&self, enchantment: &Entry, _: &Fields) -> Coins {
        job::magic_cost(enchantment)
    }

    fn describe(&self, item: &Item, _: Onlooker<'_>, _: &Fields) -> Vec<String> {
        [making::describe(item), scroll::describe(item)].concat()
    }

    fn check_entry(&self, entry: &Entry, _: &Fields) -> Result<(), Refusal> {
        srd::check_entry(entry)
    }
}
