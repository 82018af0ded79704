//! The rise ruleset: hours pile up, faster for a better check, and not every item is what it seems.

mod deception;
mod fields;
mod identify;
mod job;
mod plan;
mod rank;
mod rulings;
mod skill;
#[cfg(test)]
mod tests;
mod work;

use std::sync::LazyLock;

use self::fields::{House, Recipe};
use super::shared::{QuickJob, Research};
use super::{AnyProcedure, Book, HeldItems, Onlooker, Ruleset, Task, Terms};
use crate::catalogue::{Entry, EntryKind};
use crate::dice::Die;
use crate::fields::{Field, Fields};
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::refuse;

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    Book::load(
        include_str!("../../../data/rise/ruleset.toml"),
        include_str!("../../../data/rise/starters.toml"),
    )
});

static ENCHANT: QuickJob = QuickJob {
    die: Die::D10,
    bonus: |scene, item| skill::with_tools(&scene.crafter, &item.face.recipe),
    difficulty: |scene, item| {
        let recipe = &item.face.recipe;
        rank::difficulty(recipe, rank::Rank::of(recipe), House::of(scene))
    },
    tool_lacks: |scene, item| skill::tool_lacks(&scene.crafter, &item.face.recipe),
};

pub struct Rise;

impl Ruleset for Rise {
    fn book(&self) -> &'static Book {
        &BOOK
    }

    fn story(&self) -> &'static str {
        include_str!("../../../data/play/rise.play")
    }

    fn procedure(&self, task: Task) -> Option<&'static dyn AnyProcedure> {
        Some(match task {
            Task::Craft | Task::Repair => &work::Work,
            Task::Enchant => &ENCHANT,
            Task::Learn => &Research,
            Task::Identify => &identify::Identify,
        })
    }

    fn items_consulted(&self, terms: &Terms, item: Option<&Item>) -> HeldItems {
        let recipe = match (terms.task, item) {
            (Task::Craft | Task::Repair, _) => &terms.subject,
            (Task::Enchant, Some(item)) => &item.face.recipe,
            (Task::Enchant, None) | (Task::Learn | Task::Identify, _) => return HeldItems::NONE,
        };
        HeldItems::named([Recipe::of(recipe).tool()])
    }

    fn is_public(&self, recipe: &Entry) -> bool {
        !Recipe::of(recipe).rare()
    }

    fn worth(&self, nature: &Nature, house: &Fields) -> Coins {
        rank::worth(nature, House::of(house))
    }

    fn cheapest_fake(&self, recipe: &Entry, house: &Fields) -> Option<Coins> {
        Some(deception::cheapest_fake(recipe, House::of(house)))
    }

    fn describe(&self, item: &Item, onlooker: Onlooker<'_>, house: &Fields) -> Vec<String> {
        identify::describe(item, onlooker, House::of(house))
    }

    fn stats(&self, house: &Fields) -> Vec<Field> {
        BOOK.stat.iter().cloned().chain(skill::extra_stats(House::of(house))).collect()
    }

    fn check_entry(&self, entry: &Entry, house: &Fields) -> Result<(), Refusal> {
        if entry.kind != EntryKind::Recipe {
            return Ok(());
        }
        if Recipe::of(entry).common() == 1 {
            refuse!(
                "A common item is at least 2 easier to identify. Set common to 0, or 2 or more."
            );
        }
        skill::check_recipe(entry, House::of(house))
    }

    fn check_house(&self, house: &Fields) -> Result<(), Refusal> {
        skill::check_extra_skills(House::of(house))
    }
}
