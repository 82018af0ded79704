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

use std::sync::LazyLock;

use self::fields::Made;
use self::rule::Rule;
use super::srd::{self, SrdRuleset, making};
use super::{AnyProcedure, Book};
use crate::catalogue::{Entry, EntryKind};
use crate::fields::Fields;
use crate::item::Item;
use crate::money::Coins;
use crate::refusal::Refusal;

static BOOK: LazyLock<Book> =
    LazyLock::new(|| srd::book(include_str!("../../../data/custom/ruleset.toml")));

pub struct Custom;

impl SrdRuleset for Custom {
    const STORY: &str = include_str!("../../../data/play/custom.play");
    const MAKING: &dyn AnyProcedure = &project::Project;
    const REPAIR: &dyn AnyProcedure = &srd::REPAIR;

    fn book() -> &'static Book {
        &BOOK
    }

    /// The cost can depend on the crafter and the item, so only a plan gives it.
    fn enchanting_cost(_: &Entry) -> Coins {
        Coins::NONE
    }

    fn describe(item: &Item) -> Vec<String> {
        let mark = Some(Made::of(item).mark()).filter(|mark| !mark.is_empty());
        mark.map(str::to_owned).into_iter().chain(making::describe(item)).collect()
    }

    fn check_entry(entry: &Entry, house: &Fields) -> Result<(), Refusal> {
        if entry.kind != EntryKind::Material {
            Rule::of(house, &entry.fields)?;
        }
        Ok(())
    }

    fn check_house(house: &Fields) -> Result<(), Refusal> {
        Rule::of(house, &Fields::default()).map(drop)
    }
}
