//! Buying designs with Revelations.

use std::collections::BTreeSet;

use super::*;
use crate::rules::testing::edited;
use crate::rules::{Audience, Task};

fn learning(mut table: Table, category: &str, rarity: &str) -> Table {
    let options = format!("category={category}, rarity={rarity}");
    table.scene.terms.task = Task::Learn;
    table.scene.terms.options = edited(&Smithing.book().option, &Default::default(), &options);
    table
}

fn inspired(revelations: i64) -> Table {
    let mut table = smith();
    table.scene.crafter.tallies.insert("Revelation".into(), revelations);
    table
}

#[test]
fn each_design_raises_the_cost_of_its_own_cell_until_none_is_left() {
    let mut table = inspired(1_000);
    for category in ["weapon", "armor", "utility"] {
        for (rarity, base) in [("exotic", 1), ("magical", 2), ("divine", 3)] {
            table = learning(table, category, rarity);
            for bought in 0..3 {
                let before = table.scene.crafter.tally("Revelation");
                table = table.started();
                table.take("learn", "");
                assert_eq!(before - table.scene.crafter.tally("Revelation"), base * (1 + bought));
            }
            assert!(words(&table.plan().lacks).contains("design is left"));
            assert!(words(&table.action("learn").lacks).contains("design is left"));
        }
    }
    assert_eq!(table.scene.crafter.taught.len(), 27);
}

#[test]
fn the_design_is_random_and_named_only_to_the_smith_who_paid() {
    let mut table = learning(inspired(1), "armour", "exotic").started();
    let (fresh, plan) = (table.scene.clone(), format!("{:?}", table.plan()));
    let mut drawn = BTreeSet::new();
    for _ in 0..30 {
        table.scene = fresh.clone();
        let step = table.take("learn", "");
        let taught = &table.scene.crafter.taught;
        let design = fresh.catalogue.iter().find(|entry| taught.contains(&entry.id)).unwrap();
        let told = step.facts.iter().filter(|fact| fact.text.contains(&design.name));
        assert_eq!(told.map(|fact| fact.audience).collect::<Vec<_>>(), [Audience::Crafter]);
        assert!(!plan.contains(&design.name) && !Smithing.is_public(design));
        drawn.insert(design.name.as_str());
    }
    assert_eq!(drawn, BTreeSet::from(["Drakescale Coat", "Lantern Buckler", "Spiked Harness"]));
}

#[test]
fn a_design_that_was_taught_is_neither_drawn_nor_counted_as_bought() {
    let mut table = learning(inspired(1), "weapon", "exotic");
    let id = |name| smith().starter(EntryKind::Recipe, name).id;
    table.scene.crafter.taught.extend([id("Hook Sword"), id("Thorn Rapier")]);
    assert!(
        table.started().take("learn", "").effects.contains(&Effect::Teach(id("Meteor Hammer")))
    );
}

#[test]
fn learning_needs_a_whole_choice_and_enough_revelations() {
    let mut table = learning(inspired(2), "weapon", "divine");
    assert!(words(&table.plan().lacks).contains("costs 3, and Brenna has 2"));
    table.scene.terms.options.remove("rarity");
    assert!(words(&table.plan().lacks).contains("choose both"));
}

#[test]
fn a_whole_choice_is_learnt_in_one_step() {
    let mut table = learning(inspired(1), "weapon", "exotic");
    assert!(table.plan().at_once);
    table.scene.terms.options.remove("rarity");
    assert!(!table.plan().at_once);
}
