//! Artifacts in a Fate hack of Exalted: a design, then its construction, with flaws as the price
//! of a bought success.

mod actions;
mod craft;
mod document;
mod exotics;
mod fields;
mod flaws;
mod level;
mod magical;
mod outcome;
mod pace;
mod period;
mod plan;
mod project;
mod resources;
mod roll;
mod rulings;
mod scale;
mod status;
mod strategies;
mod supplies;
mod tables;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use self::fields::Stats;
use super::shared::{QuickJob, Research};
use super::{AnyProcedure, Book, HeldItems, Onlooker, Ruleset, Task, Terms};
use crate::catalogue::{Entry, EntryKind};
use crate::dice::Die;
use crate::fields::Fields;
use crate::item::Item;
use crate::refusal::Refusal;

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    Book::load(
        include_str!("../../../data/artifact/ruleset.toml"),
        include_str!("../../../data/artifact/starters.toml"),
    )
});

static QUICK_JOB: QuickJob = QuickJob {
    die: Die::Fate,
    bonus: roll::quick_job_bonus,
    difficulty: |_, _| roll::DIFFICULTY,
    tool_lacks: |scene, _| roll::tool_lacks(scene).collect(),
};

pub struct Artifact;

impl Ruleset for Artifact {
    fn book(&self) -> &'static Book {
        &BOOK
    }

    fn story(&self) -> &'static str {
        include_str!("../../../data/play/artifact.play")
    }

    fn procedure(&self, task: Task) -> Option<&'static dyn AnyProcedure> {
        match task {
            Task::Craft => Some(&craft::Craft),
            Task::Enchant | Task::Repair => Some(&QUICK_JOB),
            Task::Learn => Some(&Research),
            Task::Identify => None,
        }
    }

    fn items_consulted(&self, terms: &Terms, _: Option<&Item>) -> HeldItems {
        match terms.task {
            // Any item may stand in for an exotic material: that depends on its level and the project's.
            Task::Craft => HeldItems::All,
            Task::Enchant | Task::Repair => HeldItems::named(&BOOK.kit),
            Task::Learn | Task::Identify => HeldItems::NONE,
        }
    }

    fn is_public(&self, recipe: &Entry) -> bool {
        !document::is_design(recipe)
    }

    fn is_document(&self, recipe: &Entry) -> bool {
        document::is_design(recipe)
    }

    fn looks_up_materials(&self) -> bool {
        true
    }

    fn describe(&self, item: &Item, _: Onlooker<'_>, _: &Fields) -> Vec<String> {
        document::describe(item)
    }

    fn check_stats(&self, stats: &Fields, _: &Fields) -> Result<(), Refusal> {
        scale::check_assistants(Stats::of(stats))
    }

    fn check_entry(&self, entry: &Entry, _: &Fields) -> Result<(), Refusal> {
        match entry.kind {
            EntryKind::Recipe => document::check_recipe(entry),
            EntryKind::Material => exotics::check_material(entry),
            EntryKind::Enchantment => Ok(()),
        }
    }

    fn check_house(&self, house: &Fields) -> Result<(), Refusal> {
        pace::check_ladder(house)?;
        scale::check_groups(house)
    }
}
