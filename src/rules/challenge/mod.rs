//! The challenge ruleset: half the time, three successes before three failures, then the rest.

mod abandon;
mod fields;
mod job;
mod masterwork;
mod plan;
mod project;
mod rating;
mod requirements;
mod score;
#[cfg(test)]
mod tests;
mod training;

use std::sync::LazyLock;

use self::fields::{House, Recipe, Stats, Subject};
use super::shared::{QuickJob, Research};
use super::typed::Includes;
use super::{AnyProcedure, Book, HeldItems, Onlooker, Ruleset, Task, Terms};
use crate::catalogue::{Entry, EntryKind};
use crate::dice::Die;
use crate::fields::{Field, Fields};
use crate::item::Item;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::refuse;

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    Book::load(
        include_str!("../../../data/challenge/ruleset.toml"),
        include_str!("../../../data/challenge/starters.toml"),
    )
});

static REPAIR: QuickJob = QuickJob {
    die: Die::D20,
    bonus: |scene, item| {
        training::bonus(&scene.crafter, Recipe::of(item).tool_set(), House::of(scene))
    },
    difficulty: |scene, item| rating::dc(&item.face.recipe, House::of(scene)),
    tool_lacks: |scene, item| {
        let tool_set = Recipe::of(item).tool_set();
        Vec::from_iter(requirements::tool_lack(&scene.crafter, tool_set))
    },
};

pub struct Challenge;

impl Ruleset for Challenge {
    fn book(&self) -> &'static Book {
        &BOOK
    }

    fn story(&self) -> &'static str {
        include_str!("../../../data/play/challenge.play")
    }

    fn procedure(&self, task: Task) -> Option<&'static dyn AnyProcedure> {
        match task {
            Task::Craft | Task::Enchant => Some(&project::Project),
            Task::Repair => Some(&REPAIR),
            Task::Learn => Some(&Research),
            Task::Identify => None,
        }
    }

    fn items_consulted(&self, terms: &Terms, item: Option<&Item>) -> HeldItems {
        let recipe = match (terms.task, item) {
            (Task::Learn | Task::Identify, _) => return HeldItems::NONE,
            (Task::Enchant | Task::Repair, Some(item)) => &item.face.recipe,
            _ => &terms.subject,
        };
        HeldItems::Matching {
            names: vec![requirements::basic_tools(Recipe::of(recipe).tool_set())],
            categories: vec![training::TOOL.to_owned()],
        }
    }

    /// Knowing of an item is not having its formula, so every recipe shows.
    fn is_public(&self, _: &Entry) -> bool {
        true
    }

    fn enchanting_cost(&self, enchantment: &Entry, house: &Fields) -> Coins {
        let (subject, house) = (enchantment.clone(), house.clone());
        super::shared::raw_cost(&Terms { subject, house, quantity: 1, ..Default::default() }, 0)
    }

    fn describe(&self, item: &Item, _: Onlooker<'_>, house: &Fields) -> Vec<String> {
        let recipe = Subject::of(item);
        let (level, rarity) = (recipe.level(), recipe.rarity());
        let mut phrases = vec![format!("Level {level} {rarity} {}", item.category())];
        phrases.extend(masterwork::properties(item, House::of(house)));
        phrases
    }

    fn stats(&self, house: &Fields) -> Vec<Field> {
        let mut stats = BOOK.stat.clone();
        for training in stats.iter_mut().filter(|field| field.bare) {
            training.options = House::of(house).tool_sets().to_vec();
            training.options.extend(training::TALENTS.map(String::from));
        }
        stats
    }

    fn check_stats(&self, stats: &Fields, _: &Fields) -> Result<(), Refusal> {
        training::check_tool_sets(Stats::of(stats))
    }

    fn check_entry(&self, entry: &Entry, house: &Fields) -> Result<(), Refusal> {
        let house = House::of(house);
        if entry.kind == EntryKind::Recipe {
            training::check_recipe(entry, house)?;
            if training::is_magic(entry) && !job::is_used_up(entry) {
                refuse!(
                    "{} would be a permanent magic item, which needs a Masterwork base. Add it with /gm enchantment, or make its category consumable.",
                    entry.name
                );
            }
        }
        rating::check_time(entry, house)
    }

    fn check_house(&self, house: &Fields) -> Result<(), Refusal> {
        let house = House::of(house);
        if let Some(talent) = training::TALENTS.iter().find(|name| house.tool_sets().includes(name))
        {
            refuse!("{talent} is a talent. Give the tool set another name.");
        }
        rating::check_ranges(house)
    }
}
