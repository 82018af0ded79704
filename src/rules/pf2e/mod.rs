//! The pf2e ruleset: supply half the Price, make one check, then pay the rest or work it off.

mod check;
mod degree;
mod feats;
mod fields;
mod formulas;
mod helpers;
mod items;
mod job;
mod learning;
mod odds;
mod plan;
mod project;
mod questions;
mod rank;
mod raw_materials;
mod repair;
mod requirements;
mod runes;
mod tables;
#[cfg(test)]
mod tests;
mod tools;
mod transfer;

use std::sync::LazyLock;

use self::feats::Feat;
use self::fields::{Made, Recipe, Stats};
use self::rank::Skill;
use super::{AnyProcedure, Book, Crafter, HeldItems, Onlooker, Ruleset, Starters, Task, Terms};
use crate::catalogue::{Entry, EntryKind};
use crate::fields::Fields;
use crate::item::Item;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::time::Minutes;

const DAY: Minutes = Minutes::hours(8);

static BOOK: LazyLock<Book> = LazyLock::new(|| Book {
    starters: Starters::Shared(&STARTERS),
    ..Book::declared(&[include_str!("../../../data/pf2e/ruleset.toml")])
});

static STARTERS: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let files = [
        (EntryKind::Material, include_str!("../../../data/pf2e/materials.csv")),
        (EntryKind::Recipe, include_str!("../../../data/pf2e/items.csv")),
        (EntryKind::Enchantment, include_str!("../../../data/pf2e/runes.csv")),
    ];
    files.into_iter().flat_map(|(kind, file)| BOOK.starters_in_csv(kind, file)).collect()
});

pub struct Pf2e;

impl Ruleset for Pf2e {
    fn book(&self) -> &'static Book {
        &BOOK
    }

    fn story(&self) -> &'static str {
        include_str!("../../../data/play/pf2e.play")
    }

    fn procedure(&self, task: Task) -> Option<&'static dyn AnyProcedure> {
        match task {
            Task::Craft | Task::Enchant => Some(&project::Project),
            Task::Repair => Some(&repair::Repair),
            Task::Learn => Some(&learning::Learning),
            Task::Identify => None,
        }
    }

    fn items_consulted(&self, terms: &Terms, _: Option<&Item>) -> HeldItems {
        let mut categories = vec![tools::CATEGORY];
        match terms.task {
            // Any item might be one to derive a formula from, or to take a rune from.
            Task::Learn | Task::Enchant => return HeldItems::All,
            Task::Craft if items::has_versions(&terms.subject) => {
                categories.push(terms.subject.category())
            }
            _ => {}
        }
        let categories = categories.into_iter().map(String::from).collect();
        HeldItems::Matching { names: BOOK.kit.clone(), categories }
    }

    fn is_public(&self, recipe: &Entry) -> bool {
        !Recipe::of(recipe).hidden()
    }

    fn looks_up_taught(&self) -> bool {
        true
    }

    fn is_destroyed(&self, item: &Item) -> bool {
        items::is_destroyed(item)
    }

    /// A skill's name stands for its proficiency bonus.
    fn stat(&self, crafter: &Crafter, key: &str) -> i64 {
        match key {
            "crafting" => Skill::crafting(Stats::of(crafter)).proficiency(),
            "survival" => Skill::survival(Stats::of(crafter)).proficiency(),
            _ => crafter.stats.number(key),
        }
    }

    fn starts_with(&self, tool: &str, stats: &Fields) -> bool {
        tool != tools::LAB || Feat::ALCHEMICAL.is_in(Stats::of(stats))
    }

    fn sells_in_full(&self, material: &Entry) -> bool {
        !tools::is_tool(&material.times(1))
    }

    fn paid_to_enchant(&self, item: &Item) -> Coins {
        let added = Made::of(item).upgrades().unwrap_or_default();
        item.enchantments.iter().map(Entry::price).fold(added, Coins::plus).cost(50)
    }

    fn describe(&self, item: &Item, _: Onlooker<'_>, _: &Fields) -> Vec<String> {
        [items::describe(item), runes::describe(item)].concat()
    }

    fn check_stats(&self, stats: &Fields, _: &Fields) -> Result<(), Refusal> {
        feats::check_prerequisites(Stats::of(stats))
    }
}
