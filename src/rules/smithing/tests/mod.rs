//! The smithing rules, played at a table with typed dice.

mod forging;
mod learning;
mod shared;

use super::Smithing;
use crate::catalogue::{EntryKind, Ingredient};
use crate::item::Item;
use crate::rules::testing::Table;
use crate::rules::{Effect, Lack, Ruleset, Step, StoredState};

const PLUS_FIVE: &str = "strength=3, proficiency=2";

/// A smith at +5, with a magical forge.
fn smith() -> Table {
    Table::new(&Smithing, &format!("{PLUS_FIVE}, forge=3"))
}

fn breastplate(metal: &str) -> Table {
    smith().crafting("Breastplate", &[(1, metal)], "").started()
}

fn made(step: &Step<StoredState>) -> Option<&Item> {
    step.effects.iter().find_map(|effect| match effect {
        Effect::Make(item, 1) => Some(&**item),
        _ => None,
    })
}

fn words(lacks: &[Lack]) -> String {
    format!("{lacks:?}")
}

#[test]
fn every_starter_design_can_be_started_from_starter_materials() {
    let catalogue = smith().scene.catalogue;
    for entry in &catalogue {
        assert_eq!(Smithing.check_entry(entry, &smith().scene.terms.house), Ok(()));
    }
    for recipe in catalogue.iter().filter(|entry| entry.kind == EntryKind::Recipe) {
        let fill = |(count, slot): &(i64, String)| -> Ingredient {
            let mut materials = catalogue.iter().filter(|entry| entry.kind == EntryKind::Material);
            let fitting =
                materials.find(|entry| entry.name == *slot || entry.fields.text("kind") == slot);
            fitting.unwrap_or_else(|| panic!("nothing fills {slot}")).times(*count)
        };
        let mut table = Table::new(&Smithing, PLUS_FIVE).crafting(&recipe.name, &[], "");
        table.scene.terms.materials = recipe.fields.amounts("materials").iter().map(fill).collect();
        table.scene.crafter.taught.insert(recipe.id);
        assert_eq!(table.plan().lacks, [], "{}", recipe.name);
        assert!(recipe.price().0 > 0 && !recipe.fields.text("description").is_empty());
    }
}

#[test]
fn the_example_stats_and_the_default_house_rules_are_accepted() {
    let table = Table::new(&Smithing, &Smithing.book().example_stats);
    assert_eq!(super::smith::bonus(&table.scene.crafter), 5);
    let house = table.scene.terms.house;
    assert_eq!(Smithing.check_house(&house), Ok(()));
    assert!(Smithing.check_house(&house.with("very rare forge", 1)).is_err());
}
