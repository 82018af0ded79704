//! The worked examples, and the tables.

use super::{MAKER, finished, table};
use crate::catalogue::EntryKind;
use crate::rules::Ruleset;
use crate::rules::fifth::Fifth;
use crate::rules::srd::testing::{gold, made};
use crate::rules::testing::Table;

#[track_caller]
fn check(table: Table, cost: f64, days: f64, value: f64) {
    let done = finished(table);
    let worth = done.item.face.value.times(made(&done.last)[0].1);
    assert_eq!(
        (done.cost, done.days, worth),
        (gold(cost), days, gold(value)),
        "{}",
        done.item.face.name
    );
}

#[test]
fn nonmagical_items() {
    check(table("Longsword"), 7.5, 2.0, 15.0);
    check(table("Plate Armor"), 750.0, 150.0, 1_500.0);
    check(table("Heavy Crossbow").helped_by(1), 25.0, 2.5, 50.0);
    check(table("Dart"), 0.02, 1.0, 0.05);
    check(table("Arrows"), 0.5, 1.0, 1.0);
}

#[test]
fn potions() {
    check(table("Potion of Healing"), 25.0, 1.0, 50.0);
    check(table("Potion of Climbing"), 25.0, 2.5, 50.0);
    check(table("Potion of Healing (supreme)"), 10_000.0, 62.5, 20_000.0);
}

#[test]
fn scrolls() {
    check(table("Scroll of Identify").holding("Identify Focus"), 25.0, 1.0, 50.0);
    check(table("Scroll of Revivify").holding("Revivify Component"), 450.0, 5.0, 300.0);
}

#[test]
fn magic_items() {
    check(table("Wand of Fireballs").helped_by(1), 2_000.0, 25.0, 4_000.0);
    check(table("Armor +1").based_on("Plate Armor"), 3_500.0, 50.0, 5_500.0);
    let crafted = Table::new(&Fifth, MAKER).crafting("Armor +1", &[], "base from=crafted");
    check(crafted.based_on("Plate Armor"), 2_750.0, 200.0, 5_500.0);
    check(table("Ammunition +1").based_on("Arrows"), 100.5, 5.0, 200.5);
}

#[test]
fn the_2014_variant() {
    let older = |recipe| table(recipe).house("edition=2014");
    check(older("Plate Armor").helped_by(2), 750.0, 100.0, 1_500.0);
    check(older("Longsword").helped_by(1), 7.5, 2.0, 15.0);
    let mut daggers = older("Dagger");
    daggers.scene.terms.quantity = 5;
    assert!(daggers.plan().batch >= 5);
    check(daggers, 5.0, 2.0, 10.0);
    check(older("Potion of Healing"), 25.0, 10.0, 50.0);
}

#[test]
fn the_table_of_rarities() {
    for (rarity, days, cost, value) in [
        ("common", 5.0, 50.0, 100.0),
        ("uncommon", 10.0, 200.0, 400.0),
        ("rare", 50.0, 2_000.0, 4_000.0),
        ("very rare", 125.0, 20_000.0, 40_000.0),
        ("legendary", 250.0, 100_000.0, 200_000.0),
    ] {
        let rod = || table("Immovable Rod").subject(&format!("price=, rarity={rarity}"));
        check(rod(), cost, days, value);
        check(rod().subject("consumable"), cost / 2.0, days / 2.0, value / 2.0);
    }
}

#[test]
fn the_table_of_scrolls() {
    let days = [1, 1, 3, 5, 10, 25, 40, 50, 60, 120];
    let costs = [15, 25, 100, 150, 1_000, 1_500, 10_000, 12_500, 15_000, 50_000];
    for (level, (days, cost)) in days.into_iter().zip(costs).enumerate() {
        let grade = if level == 0 { "cantrip".to_owned() } else { format!("level {level}") };
        let scribe = Table::new(&Fifth, "Arcana, prepared=Home Brew");
        let scroll = scribe.crafting(&format!("Spell Scroll ({grade})"), &[], "spell=Home Brew");
        check(scroll, cost.into(), days.into(), f64::from(cost) * 2.0);
    }
}

#[test]
fn the_starters_are_the_whole_srd() {
    let starters = &Fifth.book().starters;
    let count = |kind, start: &str| {
        starters.iter().filter(|it| it.kind == kind && it.name.starts_with(start)).count()
    };
    assert_eq!(count(EntryKind::Recipe, "Scroll of "), 339);
    assert_eq!(count(EntryKind::Recipe, ""), 208 + 322 + 339);
    assert_eq!(count(EntryKind::Enchantment, ""), 60);
    let names = starters.iter().map(|it| (it.kind, crate::name::key(&it.name)));
    assert_eq!(names.collect::<std::collections::HashSet<_>>().len(), starters.len());
}
