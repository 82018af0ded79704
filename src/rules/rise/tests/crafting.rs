//! Costs, hours, tools, materials and mending.

use super::{Rise, blade, disguising, figures, finished, holding, status, table};
use crate::catalogue::EntryKind;
use crate::fields::Fields;
use crate::good::Good;
use crate::item::Item;
use crate::money::Coins;
use crate::rules::rise::fields::House;
use crate::rules::rise::rank::{self, Rank};
use crate::rules::testing::{Table, edited};
use crate::rules::{Effect, Lack, Ruleset, Task};
use crate::time::Minutes;

fn hours_after(mut table: Table, face: &str) -> i64 {
    table.take("work", face);
    status(&table).bars[0].done
}

fn total(table: Table) -> i64 {
    table.started().take("work", "5").checks[0].total()
}

fn driftwood_bow() -> Table {
    let mut table = Table::new(&Rise, "wood=6").crafting("Longbow", &[(5, "Driftwood")], "");
    table.scene.terms.materials[0].substitute = true;
    table.started()
}

#[test]
fn rule_1_cost_difficulty_and_time_follow_kind_and_rank() {
    for (recipe, expected) in [
        ("Broadsword", (10, 5, 12)),
        ("Mirror Shield", (40, 9, 48)),
        ("Chain Whip", (0, 12, 24)),
        ("Buff Coat", (0, 10, 120)),
        ("Breastplate", (10, 12, 240)),
        ("Potion of Mist", (40, 11, 8)),
        ("Sleeping Venom", (10, 9, 8)),
    ] {
        assert_eq!(figures(table("", recipe, "")), expected, "{recipe}");
    }
}

#[test]
fn worked_example_a_runed_blade() {
    let plain = || table("metal=6", "Runed Blade", "");
    assert_eq!(figures(plain()), (40, 9, 48));
    assert_eq!(["2", "3", "8"].map(|face| hours_after(plain().started(), face)), [0, 8, 16]);
    assert_eq!(figures(disguising("Runed Blade", &[], "Broadsword")), (200, 11, 72));
    assert_eq!(figures(table("metal=6", "Runed Blade", "style=forgery")), (10, 7, 24));
    assert_eq!(figures(holding("", Task::Repair, Item { damage: 1, ..blade("") })), (0, 9, 12));
}

#[test]
fn rule_2_each_five_over_doubles_unless_the_house_says_otherwise() {
    for (doubling, expected) in [(true, [8, 16, 32, 64]), (false, [8, 16, 24, 32])] {
        let hours = [6, 7, 12, 17].map(|skill| {
            let mut table = table(&format!("metal={skill}"), "Breastplate", "");
            table.scene.terms.house.set("doubling", doubling);
            hours_after(table.started(), "10")
        });
        assert_eq!(hours, expected);
    }
}

#[test]
fn rule_2_the_last_success_spends_only_what_it_needs() {
    let mut table = table("metal=2", "Broadsword", "").started();
    assert_eq!(table.take("work", "3").unspent, Minutes::NONE);
    assert_eq!(table.take("work", "2").unspent, Minutes::NONE);
    let last = table.take("work", "8");
    assert_eq!((last.unspent, last.ending.unwrap().label), (Minutes::hours(6), "Made"));
}

#[test]
fn the_untrained_use_intelligence_and_a_gm_can_add_skills() {
    assert_eq!(total(table("wood=6, intelligence=2", "Broadsword", "")), 7);
    assert_eq!(total(table("metal=0, intelligence=2", "Broadsword", "")), 5);
    let house = |text| edited(&Rise.book().house, &Fields::default(), text);
    let mut table = table("", "Broadsword", "");
    table.scene.terms.subject.fields.set("skill", "Wax Work");
    assert!(Rise.check_entry(&table.scene.terms.subject, &house("")).is_err());
    let waxy = house("extra skills=Wax work");
    Rise.check_house(&waxy).unwrap();
    Rise.check_entry(&table.scene.terms.subject, &waxy).unwrap();
    table.scene.crafter.stats = edited(&Rise.stats(&waxy), &Fields::default(), "wax work=4");
    assert_eq!(total(table), 9);
    assert!(Rise.check_house(&house("extra skills=Tools")).is_err());
}

#[test]
fn rule_3_improvised_tools_are_a_penalty_or_a_bar() {
    let toolless = |recipe| {
        let mut table = table("", recipe, "");
        table.scene.crafter.stock.clear();
        total(table)
    };
    assert_eq!((toolless("Longbow"), toolless("Spyglass")), (0, -5));
    assert_eq!(total(table("tools=improvised, improvised penalty=7", "Longbow", "")), -2);
    assert_eq!(table("tools=impossible", "Longbow", "").plan().lacks.len(), 1);
    let lacks = table("", "Cut Diamond", "").plan().lacks;
    assert_eq!(lacks, [Lack::Goods("Gemcutter's Tools".into(), 1)]);
}

#[test]
fn rule_3_a_complex_structure_needs_engineering() {
    assert_eq!(table("", "Ballista", "").plan().lacks.len(), 1);
    assert_eq!(table("engineering", "Ballista", "").plan().lacks, []);
}

#[test]
fn rule_3_ill_suited_materials_wait_for_a_gm_and_may_mar_the_item() {
    let mut table = driftwood_bow();
    assert!(table.actions().iter().all(|action| action.is_for_gm()));
    table.take("allow", "");
    assert_eq!(table.take("work", "1").checks[0].target, 10);
    let mut table = driftwood_bow();
    table.try_take("allow with terms", "", "extra difficulty=8, flaw=It warps in rain").unwrap();
    assert_eq!(table.take("work", "1").checks[0].target, 13);
    assert_eq!(finished(table).face.fields.text("flaw"), "It warps in rain");
}

#[test]
fn rule_3_ill_suited_materials_can_replace_bought_ones() {
    let trap = Table::new(&Rise, "").crafting("Arrow Trap", &[(2, "Driftwood")], "ill-suited");
    assert_eq!(trap.plan().coins, Coins::NONE);
    assert!(trap.started().action("allow").is_for_gm());
    assert_eq!(table("", "Arrow Trap", "ill-suited").plan().lacks.len(), 1);
}

#[test]
fn a_denial_or_abandoning_returns_the_materials_and_closes_the_question() {
    let mut table = driftwood_bow();
    let returned = Effect::Return(Good::Material(table.scene.terms.materials[0].id, 5));
    let abandoned = table.procedure().abandon(&table.shown(), &table.state, false).unwrap();
    for step in [abandoned, table.take("deny", "")] {
        assert!(step.effects.contains(&returned));
        table.state = step.state;
        assert_eq!(table.actions(), []);
    }
}

#[test]
fn rule_9_a_rebuild_is_one_rank_lower_and_both_restore_fully() {
    let broken = |ruined| holding("metal=6", Task::Repair, Item { damage: 3, ruined, ..blade("") });
    assert_eq!(figures(broken(true)), (10, 7, 24));
    for ruined in [false, true] {
        let item = finished(broken(ruined).started());
        assert_eq!((item.damage, item.ruined), (0, false));
    }
}

#[test]
fn rule_9_what_is_whole_or_used_up_cannot_be_repaired() {
    let mut table = holding("", Task::Repair, blade(""));
    assert!(table.procedure().plan(&table.shown()).unwrap_err().0.contains("not damaged"));
    table.scene.item = Some(Item { owner: None, ruined: true, ..blade("") });
    assert!(table.procedure().plan(&table.shown()).unwrap_err().0.contains("used up"));
}

#[test]
fn a_hidden_modifier_bends_the_check_and_is_marked_as_the_materials() {
    let table = Table::new(&Rise, "").crafting("Broadsword", &[(1, "Star Iron")], "");
    let check = table.started().take("work", "5").checks.remove(0);
    assert_eq!(check.total(), 7);
    assert!(check.modifiers.last().unwrap().from_materials);
}

#[test]
fn any_progress_that_a_gm_sets_can_be_finished() {
    for minutes in [i64::MIN, i64::MAX] {
        let mut table = table("metal=50", "Broadsword", "").started();
        table.state["minutes"] = minutes.into();
        table.state["extra_difficulty"] = minutes.into();
        assert_eq!(finished(table).face.name, "Broadsword");
    }
}

#[test]
fn enchanting_is_one_check_with_the_items_skill() {
    let mut table = holding("metal=6", Task::Enchant, blade(""));
    table.scene.terms.subject = table.starter(EntryKind::Enchantment, "Watchful");
    assert_eq!(table.started().take("attempt", "3").ending.unwrap().label, "Enchanted");
}

#[test]
fn rule_3_impossible_tools_stop_enchanting_too() {
    let mut table = holding("metal=6, tools=impossible", Task::Enchant, blade(""));
    table.scene.terms.subject = table.starter(EntryKind::Enchantment, "Watchful");
    let plan = table.plan();
    assert!(format!("{:?}", plan.lacks).contains("Tools:"));
    table.state = plan.state;
    assert_eq!(table.action("attempt").lacks, plan.lacks);
}

#[test]
fn every_starter_is_valid_and_costs_what_its_rank_says() {
    let book = Rise.book();
    let house = Table::new(&Rise, &book.example_stats).scene.terms.house;
    for entry in &book.starters {
        Rise.check_entry(entry, &house).unwrap();
        if entry.kind != EntryKind::Recipe {
            continue;
        }
        let (table, rank) = (table("", &entry.name, ""), Rank::of(entry));
        let mut cost = table.plan().coins;
        for (count, slot) in table.procedure().needs(&table.scene.terms).slots {
            let usual = book.starters.iter().find(|each| each.fields.text("kind") == slot);
            cost = cost.plus(usual.unwrap().price().times(count));
        }
        let house = House::of(&house);
        let expected = (rank::price(entry, rank, house), rank::raw_materials(entry, rank, house));
        assert_eq!((entry.price(), cost), expected, "{}", entry.name);
    }
}
