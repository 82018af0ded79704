//! A ruleset over the SRD's items, which has only to say how they are made and repaired.

use super::fields::{Made, Material, Recipe, Subject};
use super::{base, rarity, tools};
use crate::catalogue::{Entry, EntryKind};
use crate::fields::Fields;
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::shared::Research;
use crate::rules::{AnyProcedure, Book, Crafter, HeldItems, Onlooker, Ruleset, Task, Terms};

/// The parts of [`Ruleset`] in which such rulesets differ.
pub trait SrdRuleset: Sync {
    const STORY: &'static str;
    /// Both crafting and enchanting.
    const MAKING: &'static dyn AnyProcedure;
    const REPAIR: &'static dyn AnyProcedure;

    fn book() -> &'static Book;

    fn enchanting_cost(enchantment: &Entry) -> Coins;

    fn describe(item: &Item) -> Vec<String>;

    fn check_entry(_entry: &Entry, _house: &Fields) -> Result<(), Refusal> {
        Ok(())
    }

    fn check_house(_house: &Fields) -> Result<(), Refusal> {
        Ok(())
    }
}

impl<Rules: SrdRuleset> Ruleset for Rules {
    fn book(&self) -> &'static Book {
        <Rules as SrdRuleset>::book()
    }

    fn story(&self) -> &'static str {
        Rules::STORY
    }

    fn procedure(&self, task: Task) -> Option<&'static dyn AnyProcedure> {
        match task {
            Task::Craft | Task::Enchant => Some(Rules::MAKING),
            Task::Repair => Some(Rules::REPAIR),
            Task::Learn => Some(&Research),
            Task::Identify => None,
        }
    }

    /// A made tool serves as well as a bought one.
    fn items_consulted(&self, terms: &Terms, _: Option<&Item>) -> HeldItems {
        match terms.task {
            Task::Learn | Task::Identify => HeldItems::NONE,
            _ => HeldItems::named(tools::ALL.iter().map(|tool| &tool.name)),
        }
    }

    fn is_public(&self, recipe: &Entry) -> bool {
        !Recipe::of(recipe).hidden()
    }

    fn stat(&self, crafter: &Crafter, key: &str) -> i64 {
        match key {
            "proficiency" => tools::proficiency_bonus(crafter),
            _ => crafter.stats.number(key),
        }
    }

    fn starts_with(&self, tool: &str, stats: &Fields) -> bool {
        tools::proficient(stats, tool) > 0
    }

    fn is_whole(&self, item: &Item) -> bool {
        base::pieces(item) >= base::bundle(&item.face.recipe)
    }

    /// An item that a GM granted from a recipe with no price is worth what its rarity says.
    fn worth(&self, nature: &Nature, _: &Fields) -> Coins {
        if nature.value > Coins::NONE { nature.value } else { rarity::price(&nature.recipe) }
    }

    fn paid_to_enchant(&self, item: &Item) -> Coins {
        Made::of(item).enchanting_cost().unwrap_or_default()
    }

    fn sells_in_full(&self, material: &Entry) -> bool {
        Material::of(material).trade_good()
    }

    fn enchanting_cost(&self, enchantment: &Entry, _: &Fields) -> Coins {
        <Rules as SrdRuleset>::enchanting_cost(enchantment)
    }

    fn describe(&self, item: &Item, _: Onlooker<'_>, _: &Fields) -> Vec<String> {
        <Rules as SrdRuleset>::describe(item)
    }

    fn check_entry(&self, entry: &Entry, house: &Fields) -> Result<(), Refusal> {
        <Rules as SrdRuleset>::check_entry(entry, house)?;
        let has_base = !Subject::of(entry).base().is_empty();
        if entry.kind == EntryKind::Recipe && has_base && !rarity::is_magic(entry) {
            refuse!("{} has a base, and only a magic item can. Give it a rarity.", entry.name);
        }
        Ok(())
    }

    fn check_house(&self, house: &Fields) -> Result<(), Refusal> {
        <Rules as SrdRuleset>::check_house(house)
    }
}
