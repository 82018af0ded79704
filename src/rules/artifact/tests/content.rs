//! The starter content, the catalogue's guards and the shared tasks.

use super::*;
use crate::rules::Task;

#[test]
fn every_starter_is_valid_and_every_recipe_can_be_planned_and_supplied() {
    let house = Fields::default().or_defaults(&BOOK.house);
    assert_eq!(Artifact.check_house(&house), Ok(()));
    for entry in &BOOK.starters {
        assert_eq!(Artifact.check_entry(entry, &house), Ok(()), "{}", entry.name);
    }
    for recipe in BOOK.starters.iter().filter(|entry| entry.kind == EntryKind::Recipe) {
        let table = planning("craft=8, magitech=8", &recipe.name, "").started();
        assert!(table.actions().iter().all(|action| action.label.chars().count() <= 80));
        for (_, material) in recipe.fields.amounts("materials") {
            assert!(table.starter(EntryKind::Material, material).is_for_sale());
        }
    }
}

#[test]
fn entries_and_house_numbers_that_break_a_rule_are_refused() {
    let house = Fields::default().or_defaults(&BOOK.house);
    for (kind, text) in [
        (EntryKind::Recipe, "level=2, rolls=6"),
        (EntryKind::Recipe, "level=2, flaws=It sings"),
        (EntryKind::Recipe, "level=2, design of=Daiklave, magical materials=Orichalcum"),
        (EntryKind::Material, "kind=exotic, for sale=yes"),
    ] {
        let entry =
            Entry::new(kind, "Oddity", edited(BOOK.fields_of(kind), &Fields::default(), text));
        assert!(Artifact.check_entry(&entry, &house).is_err(), "{text}");
    }
    for text in ["week=20", "large group=3"] {
        assert!(Artifact.check_house(&edited(&BOOK.house, &house, text)).is_err(), "{text}");
    }
}

#[test]
fn a_repair_is_one_craft_roll_against_4() {
    let mut table = Table::new(&Artifact, SOLAR);
    table.scene.terms.task = Task::Repair;
    table.scene.item = Some(Item { damage: 2, ..granted(&table, "Daiklave", 1) });
    let step = table.started().take("attempt", "+000");
    assert_eq!((step.checks[0].margin(), step.ending.unwrap().label), (0, "Repaired"));
}
