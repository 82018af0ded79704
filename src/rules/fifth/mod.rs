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

use std::sync::LazyLock;

use super::srd::{self, SrdRuleset, making};
use super::{AnyProcedure, Book};
use crate::catalogue::Entry;
use crate::item::Item;
use crate::money::Coins;

static BOOK: LazyLock<Book> =
    LazyLock::new(|| srd::book(include_str!("../../../data/5e/ruleset.toml")));

pub struct Fifth;

impl SrdRuleset for Fifth {
    const STORY: &str = include_str!("../../../data/play/5e.play");
    const MAKING: &dyn AnyProcedure = &project::Project;
    const REPAIR: &dyn AnyProcedure = &repair::Repair;

    fn book() -> &'static Book {
        &BOOK
    }

    fn enchanting_cost(enchantment: &Entry) -> Coins {
        job::magic_cost(enchantment)
    }

    fn describe(item: &Item) -> Vec<String> {
        [making::describe(item), scroll::describe(item)].concat()
    }
}
