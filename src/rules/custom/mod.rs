//! The custom ruleset: the SRD's items, under a rule that the GM writes in ten settings.

mod bands;
mod fields;
mod job;
mod plan;
mod project;
mod ruin;
mod rule;
#[cfg(test)]
mod tests;

use super::Crafter;
use super::formulas::{formula, grammar, names, settings};
use std::sync::LazyLock;

use self::fields::Made;
use self::rule::Rule;
use super::shared::Research;
use super::srd::{self, making, tools};
use super::{AnyProcedure, Book, HeldItems, Onlooker, Ruleset, Task, Terms};
use crate::catalogue::{Entry, EntryKind};
use crate::fields::Fields;
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::refusal::Refusal;

static BOOK: LazyLock<Book> =
    LazyLock::new(|| srd::book(include_str!("../../../data/custom/ruleset.toml")));

pub struct Custom;

impl Ruleset for Custom {
    fn book(&self) -> &'static Book {
        &BOOK
    }

    fn story(&self) -> &'static str {
        include_str!("../../../data/play/custom.play")
    }

    fn procedure(&self, task: Task) -> Option<&'static dyn AnyProcedure> {
        match task {
            Task::Craft | Task::Enchant => Some(&project::Project),
            Task::Repair => Some(&srd::REPAIR),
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

    /// The cost can depend on the crafter and the item, so only a plan gives it.
    fn enchanting_cost(&self, _: &Entry, _: &Fields) -> Coins {
        Coins::NONE
    }

    fn describe(&self, item: &Item, _: Onlooker<'_>, _: &Fields) -> Vec<String> {
        let mark = Some(Made::of(item).mark()).filter(|mark| !mark.is_empty());
        mark.map(str::to_owned).into_iter().chain(making::describe(item)).collect()
    }

    fn check_entry(&self, entry: &Entry, house: &Fields) -> Result<(), Refusal> {
        if entry.kind != EntryKind::Material {
            Rule::of(house, &entry.fields)?;
        }
        srd::check_entry(entry)
    }

    fn check_house(&self, house: &Fields) -> Result<(), Refusal> {
        Rule::of(house, &Fields::default()).map(drop)
    }
}
