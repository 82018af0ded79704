//! Getting formulas.

use super::*;
use crate::time::Minutes;

fn knows(table: &Table, kind: EntryKind, name: &str) -> bool {
    table.scene.crafter.taught.contains(&table.starter(kind, name).id)
}

#[test]
fn a_bought_formula_takes_an_hour() {
    let mut table = learning(EXPERT, "Healing Potion (Lesser)", "").started();
    assert_eq!(table.scene.terms.coins, Coins::gold(3));
    assert_eq!(table.action("copy").cost, Cost::Downtime(Minutes::hours(1)));
    table.take("copy", "");
    assert!(knows(&table, EntryKind::Recipe, "Healing Potion (Lesser)"));
}

fn teach(table: &mut Table, kind: EntryKind, name: &str) {
    let entry = table.starter(kind, name);
    table.scene.crafter.taught.insert(entry.id);
    table.scene.crafter.taught_entries = [entry].into();
}

#[test]
fn a_formula_covers_higher_versions_and_no_lower_one() {
    let days = |grade| {
        let mut table = crafting(EXPERT, &format!("Healing Potion ({grade})"), "");
        teach(&mut table, EntryKind::Recipe, "Healing Potion (Lesser)");
        planned(&table).job.days
    };
    assert_eq!(["Minor", "Lesser", "Major"].map(days), [2, 1, 1]);
    assert_eq!(planned(&crafting(EXPERT, "Artisan's Toolkit (Sterling)", "")).job.days, 1);

    let mut table = learning(EXPERT, "Striking (Greater)", "");
    teach(&mut table, EntryKind::Enchantment, "Striking");
    assert!(refusal(&table).contains("already has a formula"));
}

#[test]
fn a_formula_that_arrives_meanwhile_is_not_paid_for_twice() {
    let mut table = learning(EXPERT, "Striking (Greater)", "").started();
    teach(&mut table, EntryKind::Enchantment, "Striking");
    assert_eq!(table.action("copy").lacks.len(), 1);
}

#[test]
fn the_example_must_be_held_until_the_check() {
    let mut table = learning(EXPERT, "Aeon Stone (Preserving)", "way=derive");
    hold(&mut table, "Aeon Stone (Preserving)", &[]);
    let mut table = at_the_check(table);
    table.scene.crafter.items.clear();
    assert_eq!(table.action("roll").lacks.len(), 1);
}

#[test]
fn an_uncommon_formula_waits_for_a_gm_and_unlike_kinds_do_not_share_it() {
    let mut table = learning(EXPERT, "Aeon Stone (Consumed)", "").started();
    assert!(table.actions().iter().all(|action| action.is_for_gm()));
    table.take("allow", "");
    table.take("copy", "");
    assert_eq!(table.scene.crafter.taught.len(), 1);
    assert!(lacks(&table.crafting("Aeon Stone (Consumed)", &[], "")).is_empty());
}

#[test]
fn a_formula_is_derived_from_a_held_item_which_survives() {
    let mut table = learning(EXPERT, "Aeon Stone (Preserving)", "way=derive");
    assert!(refusal(&table).contains("Set way to buy"));
    hold(&mut table, "Aeon Stone (Preserving)", &[]);
    // It is level 5 and uncommon, so its formula is 8 gp.
    assert_eq!((table.plan().coins, planned(&table).job.dc), (Coins::gold(4), 22));
    let mut table = rolled(table, "9");
    assert!(items(&table.take("pay", "")).is_empty());
    assert!(knows(&table, EntryKind::Recipe, "Aeon Stone (Preserving)"));
}

#[test]
fn an_inventor_invents_only_common_formulas() {
    let table = learning(&format!("{EXPERT}, Inventor"), "Aeon Stone (Consumed)", "way=invent");
    assert!(refusal(&table).contains("Set way to buy"));
}

#[test]
fn a_feat_comes_with_four_formulas() {
    let mut table = learning(NOVICE, "", "");
    let wanted = ["Acid Flask", "Alchemist's Fire", "Frost Vial", "Glue Bomb", "Antidote"];
    let costs = wanted.map(|name| {
        table.scene.terms.subject.name = format!("{name} (Lesser)");
        let plan = table.plan();
        table.state = plan.state;
        table.take("copy", "");
        plan.coins.0
    });
    assert_eq!(costs, [0, 0, 0, 0, 100]);
    assert_eq!(learning(NOVICE, "Acid Flask (Moderate)", "").plan().coins, Coins::gold(3));
}

#[test]
fn a_hidden_recipe_plans_just_like_one_that_does_not_exist() {
    let (mut hidden, mut absent) =
        (learning(EXPERT, "Longsword", ""), learning(EXPERT, "Longsword", ""));
    let sword = hidden.scene.catalogue.iter_mut().find(|entry| entry.name == "Longsword");
    sword.unwrap().fields.set("hidden", true);
    absent.scene.catalogue.retain(|entry| entry.name != "Longsword");
    assert_eq!(format!("{:?}", hidden.plan()), format!("{:?}", absent.plan()));
}

#[test]
fn a_familys_name_means_its_lowest_version() {
    let table = learning(EXPERT, "healing potion", "");
    let minor = table.starter(EntryKind::Recipe, "Healing Potion (Minor)").id;
    assert_eq!(table.plan().state["gift"]["job"]["source"], minor.0);
}
