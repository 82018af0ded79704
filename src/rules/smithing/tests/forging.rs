//! Work checks, the Craft check, Revelations and materials.

use serde_json::json;

use super::*;
use crate::money::Coins;
use crate::rules::{Cost, Onlooker, Role};
use crate::time::Minutes;

fn with_successes(mut table: Table, successes: u32) -> Table {
    table.state = json!({ "successes": successes });
    table
}

fn revelations(table: &Table) -> i64 {
    table.scene.crafter.tally("Revelation")
}

/// What comes of a Craft check of this face, with just the successes that are needed.
fn finished(recipe: &str, material: &str, face: &str) -> Option<Item> {
    let table = smith().crafting(recipe, &[(1, material)], "").started();
    let needed = table.scene.terms.subject.fields.number("work checks");
    made(&with_successes(table, needed as u32).take("finish", face)).cloned()
}

fn described(item: &Item) -> String {
    Smithing.describe(item, Onlooker::Anyone, &smith().scene.terms.house).join("; ")
}

#[test]
fn a_plan_names_the_missing_tools_forge_and_design_together() {
    let mut table = Table::new(&Smithing, PLUS_FIVE).crafting("Hook Sword", &[(1, "Mithril")], "");
    table.scene.crafter.stock.clear();
    let lacks = table.plan().lacks;
    assert_eq!(lacks[0], Lack::Goods("Smith's Tools".into(), 1));
    assert!(words(&lacks[1..2]).contains("Mithril takes a master's forge"));
    assert!(words(&lacks[2..]).contains("Design"));
}

#[test]
fn rare_materials_need_a_masters_forge_and_very_rare_ones_a_magical_forge() {
    for (metal, needed) in [("Steel", 1), ("Silvered Steel", 1), ("Ferrotia", 2), ("Adamantine", 3)]
    {
        for forge in 0..=3 {
            let table = Table::new(&Smithing, &format!("forge={forge}"));
            let plan = table.crafting("Breastplate", &[(1, metal)], "").plan();
            assert_eq!(plan.lacks.is_empty(), forge >= needed, "{metal} at forge {forge}");
        }
    }
}

#[test]
fn a_design_asks_for_its_slots() {
    let table = smith().crafting("Longsword", &[], "");
    let slots = table.procedure().needs(&table.scene.terms).slots;
    assert_eq!(slots, [(1, "metal".to_owned()), (1, "Leather".to_owned())]);
}

#[test]
fn a_check_adds_the_higher_ability_and_proficiency() {
    for stats in ["strength=4, intelligence=-1", "strength=1, intelligence=4"] {
        let table = Table::new(&Smithing, &format!("{stats}, proficiency=3, Smith's Tools"));
        let mut table = table.crafting("Breastplate", &[(1, "Steel")], "").started();
        assert_eq!(table.take("work", "10").checks[0].total(), 17);
    }
}

#[test]
fn a_natural_1_or_20_is_nothing_special() {
    let mut table = breastplate("Steel");
    table.scene.crafter.stats.set("strength", 9);
    assert_eq!(table.take("work", "1").state["successes"], 1);
    let mut table = breastplate("Adamantine");
    table.scene.crafter.stats.set("strength", -1);
    table.scene.crafter.stats.set("intelligence", -1);
    assert_eq!(table.take("work", "20").state["successes"], 0);
}

#[test]
fn a_work_check_costs_160_minutes_and_a_failure_nothing_more() {
    let mut table = with_successes(breastplate("Steel"), 2);
    assert_eq!(table.action("work").cost, Cost::Downtime(Minutes(160)));
    let step = table.take("work", "1");
    assert_eq!((step.state, step.effects, step.ending), (json!({ "successes": 2 }), vec![], None));
}

#[test]
fn the_craft_check_needs_the_successes_tools_and_forge_and_is_never_the_default() {
    let mut table = with_successes(breastplate("Mithril"), 3);
    assert!(words(&table.action("finish").lacks).contains("1 more success."));
    assert!(table.take("work", "7").decision);
    let finish = table.action("finish");
    assert_eq!((finish.role, finish.cost, finish.lacks), (Role::Choice, Cost::Free, vec![]));
    assert_eq!(table.action("work").role, Role::Default);
    table.scene.crafter.stock.clear();
    table.scene.crafter.stats.set("forge", 1);
    assert_eq!(table.action("finish").lacks.len(), 2);
}

#[test]
fn further_successes_lower_the_craft_dc_and_not_the_threshold() {
    let step = with_successes(breastplate("Steel"), 7).take("finish", "19");
    assert_eq!(step.checks[0].target, 12);
    assert_eq!(described(made(&step).unwrap()), "");
}

#[test]
fn a_failed_craft_check_leaves_slag_and_returns_nothing() {
    let step = with_successes(breastplate("Steel"), 4).take("finish", "9");
    assert_eq!((step.ending.unwrap().label, step.effects), ("Slag", vec![]));
}

#[test]
fn difficulty_adds_up_over_different_materials_whatever_their_quantity() {
    let materials = [(3, "Iron"), (1, "Iron"), (1, "Wood"), (1, "Elemental Core")];
    let mut table = with_successes(smith().crafting("Breastplate", &materials, "").started(), 4);
    assert_eq!(table.take("work", "1").checks[0].target, 22);
    assert_eq!(table.take("finish", "1").checks[0].target, 25);
}

#[test]
fn the_first_revelation_comes_10_lower_and_a_design_gives_one_for_each_work_check() {
    let mut table = breastplate("Steel");
    for (face, held) in [(9, 0), (10, 1), (19, 1), (20, 2), (20, 3), (20, 4), (20, 4)] {
        table.take("work", &face.to_string());
        assert_eq!(revelations(&table), held, "after {face}");
    }
    let mut table = table.crafting("Longsword", &[(1, "Steel"), (1, "Leather")], "").started();
    table.take("work", "9");
    assert_eq!(revelations(&table), 5);
}

#[test]
fn a_design_with_no_threshold_gives_no_revelation_and_no_master_craft() {
    let mut table = smith().crafting("Horseshoes", &[(1, "Steel")], "").started();
    table.take("work", "20");
    assert_eq!(revelations(&table), 0);
    assert!(table.take("finish", "20").ending.unwrap().marks.is_empty());
}

#[test]
fn received_revelations_do_not_count_as_had_from_a_design() {
    assert_eq!(Smithing.book().tokens, ["Revelation"]);
    let mut table = breastplate("Steel");
    table.scene.crafter.tallies.insert("Revelation".into(), 6);
    table.take("work", "10");
    assert_eq!(revelations(&table), 7);
}

#[test]
fn a_master_craft_betters_each_category_in_its_own_way() {
    let master = |recipe| finished(recipe, "Steel", "20").unwrap();
    assert_eq!(described(&master("Longsword")), "Master Craft (+1 to attack and damage)");
    assert_eq!(described(&master("Breastplate")), "Master Craft (+1 AC)");
    assert_eq!(master("Breastplate").face.value, Coins::gold(400));
    assert_eq!(master("Grappling Hook").face.value, Coins::gold(24));
    assert_eq!(finished("Grappling Hook", "Steel", "16").unwrap().face.value, Coins::gold(12));
    assert_eq!(described(&finished("Breastplate", "Iron", "20").unwrap()), "");
}

#[test]
fn meeting_the_threshold_does_not_save_a_failed_craft_check() {
    let mut table = with_successes(breastplate("Steel"), 4);
    table.scene.terms.subject.fields.set("threshold", 10);
    assert_eq!(table.take("finish", "9").ending.unwrap().label, "Slag");
}

#[test]
fn an_item_carries_its_materials_effects_for_its_category() {
    let effects = |recipe, material| described(&finished(recipe, material, "20").unwrap());
    let armor = "Nearly double weight; The wearer is immune to critical hits";
    assert_eq!(effects("Breastplate", "Adamantine"), armor);
    assert!(effects("Dagger", "Adamantine").contains("object is a critical hit"));
    assert!(effects("Dagger", "Silvered Steel").contains("lycans"));
    assert_eq!(effects("Breastplate", "Silvered Steel"), "");
    assert!(effects("Breastplate", "Gold Plated Steel").contains("−2 to Stealth"));
    assert!(effects("Breastplate", "Mithril").contains("no disadvantage on Stealth"));
    assert!(effects("Breastplate", "Ferrotia").contains("Magic Resistance"));
    assert!(effects("Dagger", "Ferrotia").contains("Concentration"));
    assert!(effects("Grappling Hook", "Ferrotia").contains("spell slots"));
    assert!(effects("Dagger", "Living Wood").contains("magical"));
}

#[test]
fn the_materials_have_the_texts_difficulties() {
    let easy = ["Steel", "Mithril", "Leather", "Black Dragon Heart"].map(|name| (name, 0));
    let stubborn = ["Iron", "Bronze", "Wood", "Silvered Steel", "Gold Plated Steel", "Living Wood"];
    let hard = [("Adamantine", 2), ("Ferrotia", 2)];
    for (name, level) in easy.into_iter().chain(stubborn.map(|name| (name, 1))).chain(hard) {
        assert_eq!(smith().starter(EntryKind::Material, name).fields.number("difficulty"), level);
    }
}

#[test]
fn the_worked_steel_breastplate() {
    let mut table = breastplate("Steel");
    for (face, done, held) in [("7", 1, 0), ("6", 1, 0), ("10", 2, 1), ("7", 3, 1), ("7", 4, 1)] {
        assert_eq!(table.take("work", face).state["successes"], done);
        assert_eq!(revelations(&table), held);
    }
    assert_eq!(made(&table.take("finish", "10")).unwrap().face.name, "Breastplate");
}

#[test]
fn the_worked_adamantine_breastplate() {
    let mut table = breastplate("Adamantine");
    let status = table.procedure().status(&table.shown(), &table.state).unwrap();
    assert_eq!(status.facts[0].text, "Work DC 22 · Revelation on 15 (4 left)");
    assert_eq!(status.facts[1].text, "Craft DC 25 · Master Craft on 35");
    assert_eq!(table.take("work", "10").state["successes"], 0);
    assert_eq!(revelations(&table), 1);
}

#[test]
fn a_hidden_material_bends_the_roll_and_shows_nothing_once_veiled() {
    let mut table = breastplate("Adamantine");
    table.scene.terms.materials[0].fields.set("secret", "It sings at dawn.");
    let step = table.take("work", "9");
    assert_eq!((step.checks[0].target, step.facts), (22, vec![]));
    table.scene.terms.materials[0].veil(&Smithing.book().material);
    assert_eq!(table.plan().lines, breastplate("Steel").plan().lines);
    assert_eq!(described(made(&with_successes(table, 4).take("finish", "10")).unwrap()), "");
}

#[test]
fn the_most_successes_that_a_gm_can_set_still_play() {
    let mut table = with_successes(breastplate("Steel"), u32::MAX);
    table.take("work", "20");
    assert!(made(&table.take("finish", "1")).is_some());
}

/// At +5 a 1 passes DC 6, which is nine successes below the Breastplate's 15.
#[test]
fn a_run_stops_once_the_craft_check_cannot_fail_as_far_as_anyone_can_see() {
    let mut hidden = breastplate("Adamantine");
    hidden.scene.terms.materials[0].fields.set("secret", "It sings at dawn.");
    for table in [breastplate("Steel"), hidden] {
        let mut table = with_successes(table, 4 + 7);
        assert!(!table.take("work", "20").decision);
        assert!(table.take("work", "20").decision);
    }
}

#[test]
fn the_plan_names_the_materials_that_the_craft_check_stakes() {
    let plan = breastplate("Steel").plan();
    assert_eq!(plan.risk.as_deref(), Some("The Steel, on the last roll"));
    assert!(plan.warnings.is_empty());
}
