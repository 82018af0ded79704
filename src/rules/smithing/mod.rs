//! Arvendon's Smithing System: Work checks, one Craft check, and Revelations that buy designs.

mod design;
mod fields;
mod forging;
mod learning;
mod smith;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use self::design::Design;
use self::fields::{House, Made, Material};
use super::shared::QuickJob;
use super::{AnyProcedure, Book, HeldItems, Onlooker, Ruleset, Task, Terms};
use crate::catalogue::Entry;
use crate::dice::Die;
use crate::fields::Fields;
use crate::item::Item;
use crate::refusal::Refusal;
use crate::refuse;

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    Book::load(
        include_str!("../../../data/smithing/ruleset.toml"),
        include_str!("../../../data/smithing/starters.toml"),
    )
});

static QUICK_JOB: QuickJob = QuickJob {
    die: Die::D20,
    bonus: |scene, _| smith::modifiers(&scene.crafter),
    difficulty: |_, item| Design::new(&item.face.recipe, &item.materials).craft_dc(0),
    tool_lacks: |scene, _| Vec::from_iter(scene.crafter.tool_lack(smith::TOOLS)),
};

pub struct Smithing;

impl Ruleset for Smithing {
    fn book(&self) -> &'static Book {
        &BOOK
    }

    fn story(&self) -> &'static str {
        include_str!("../../../data/play/smithing.play")
    }

    fn procedure(&self, task: Task) -> Option<&'static dyn AnyProcedure> {
        match task {
            Task::Craft => Some(&forging::Forging),
            Task::Enchant | Task::Repair => Some(&QUICK_JOB),
            Task::Learn => Some(&learning::Learning),
            Task::Identify => None,
        }
    }

    fn items_consulted(&self, terms: &Terms, _: Option<&Item>) -> HeldItems {
        match terms.task {
            Task::Craft | Task::Enchant | Task::Repair => HeldItems::named([smith::TOOLS]),
            Task::Learn | Task::Identify => HeldItems::NONE,
        }
    }

    fn is_public(&self, recipe: &Entry) -> bool {
        design::is_common(recipe)
    }

    fn describe(&self, item: &Item, _: Onlooker<'_>, _: &Fields) -> Vec<String> {
        let mut phrases = Vec::new();
        if Made::of(item).master_craft() {
            phrases.push(format!("Master Craft ({})", design::master_benefit(&item.face)));
        }
        let own_effect = format!("{} effect", item.category());
        let mut effects: Vec<_> = (item.materials.iter())
            .flat_map(|material| {
                [material.fields.text(&own_effect), Material::of(material).effect()]
            })
            .filter(|effect| !effect.is_empty())
            .collect();
        // Items of the same materials stack, in whatever order those were named.
        effects.sort_unstable();
        effects.dedup();
        phrases.extend(effects.into_iter().map(str::to_owned));
        phrases
    }

    fn check_house(&self, house: &Fields) -> Result<(), Refusal> {
        let house = House::of(house);
        if house.rare_forge() > house.very_rare_forge() {
            refuse!(
                "A rare material cannot need a better forge than a very rare one. Lower rare forge, or raise very rare forge."
            );
        }
        Ok(())
    }
}
