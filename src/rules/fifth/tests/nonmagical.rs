//! Tools, assistants, hirelings, selling, repair and the 2014 variant.

use super::{MAKER, finished, table, table_for, work_out};
use crate::catalogue::EntryKind;
use crate::good::Good;
use crate::money::Coins;
use crate::rules::fifth::Fifth;
use crate::rules::srd::DAY;
use crate::rules::srd::testing::{gold, made};
use crate::rules::testing::Table;
use crate::rules::{Cost, Effect, Ruleset, Task};
use crate::time::Minutes;

#[test]
fn rule_1_a_day_is_eight_hours_and_abandoning_returns_the_materials() {
    let mut sword = table("Longsword").started();
    assert_eq!(sword.action("work").cost, Cost::Downtime(Minutes::hours(8)));
    assert!(sword.take("work", "").ending.is_none());
    let given_up = sword.procedure().abandon(&sword.scene, &sword.state, true).unwrap();
    assert_eq!(given_up.effects, [Effect::Return(Good::Coins(gold(7.5)))]);
}

#[test]
fn rule_2_it_takes_a_listed_tool_and_proficiency_with_that_tool() {
    assert_eq!(table_for("Arcana", "Longsword").lacking(), ["Proficiency"]);
    assert!(table_for("Smith's Tools", "Shield").lacking().is_empty());
    for stats in ["Carpenter's Tools", "Woodcarver's Tools"] {
        let mut club = table_for(stats, "Club");
        assert!(club.lacking().is_empty());
        club.scene.crafter.stock.retain(|tool| tool.name != stats);
        assert_eq!(club.lacking(), [stats]);
    }
}

#[test]
fn rule_2_a_gm_names_the_tool_for_an_unlisted_item() {
    assert_eq!(table("Wagon").lacking(), ["Tool"]);
    assert!(table("Wagon").subject("tools=Woodcarver's Tools").lacking().is_empty());
}

#[test]
fn rule_3_the_cost_rounds_down_even_to_nothing_and_there_are_no_batches() {
    let candle = table("Candle");
    assert_eq!((candle.plan().coins, candle.plan().batch), (Coins::NONE, 1));
    assert_eq!(finished(table("Longsword").subject("price=10 gp 1 cp")).days, 2.0);
}

#[test]
fn named_materials_replace_the_coins_and_a_gm_can_set_the_figures() {
    let named = || table("Longsword").subject("materials=3 metal");
    assert_eq!(named().plan().coins, Coins::NONE);
    let done = finished(named().subject("cost=1 gp, time=4 h"));
    assert_eq!((done.cost, done.days), (gold(1.0), 0.5));
}

#[test]
fn rule_4_one_proficient_assistant_unless_the_gm_allows_more() {
    let plate = table("Plate Armor").started();
    assert_eq!(plate.joining("Smith's Tools"), Some(Vec::new()));
    assert!(plate.joining("Arcana").unwrap()[0].contains("Corin needs Smith's Tools"));
    let plate = plate.helped_by(1);
    assert!(plate.joining("Smith's Tools").unwrap()[0].contains("1 assistant"));
    let plate = plate.stats("assistants=2");
    assert_eq!(plate.joining("Smith's Tools"), Some(Vec::new()));
    assert_eq!(plate.helped_by(3).action("work").lacks.len(), 1);
}

#[test]
fn rule_4_an_assistant_who_joins_midway_shares_what_is_left() {
    let mut crossbow = table("Heavy Crossbow").started();
    crossbow.take("work", "");
    crossbow.take("work", "");
    assert_eq!(work_out(crossbow.helped_by(1)).days, 1.5);
}

#[test]
fn rule_5_shared_time_rounds_down_to_the_minute() {
    let dart = table("Dart").stats("assistants=6").helped_by(6).started();
    assert_eq!(dart.action("work").cost, Cost::Downtime(Minutes(68)));
    assert!(work_out(dart).last.ending.unwrap().succeeded);
}

#[test]
fn rule_14_only_gems_art_and_trade_goods_sell_in_full() {
    let sells = |name| Fifth.sells_in_full(&table("Dart").starter(EntryKind::Material, name));
    assert_eq!(["Garnet", "Silk", "Smith's Tools"].map(sells), [true, true, false]);
}

#[test]
fn rule_15_a_hireling_assists_for_two_gold_a_day_if_the_gm_agrees() {
    let alone = table("Heavy Crossbow").started();
    assert_eq!(alone.actions().len(), 1);
    let mut hiring = alone.stats("hirelings=3");
    hiring.take("hire", "");
    assert!(hiring.actions().iter().all(|action| action.id != "hire"));
    assert!(!hiring.joining(MAKER).unwrap().is_empty());
    hiring.scene.crafter.coins = gold(1.0);
    assert_eq!(hiring.action("work").lacks.len(), 1);
    hiring.scene.crafter.coins = gold(6.0);
    let done = work_out(hiring);
    assert_eq!((done.cost, done.days), (gold(31.0), 2.5));
}

#[test]
fn rule_15_wages_do_not_come_back() {
    let mut crossbow = table("Heavy Crossbow").stats("hirelings=1").started();
    crossbow.take("hire", "");
    crossbow.take("work", "");
    crossbow.scene.terms.coins = gold(27.0);
    let given_up = crossbow.procedure().abandon(&crossbow.scene, &crossbow.state, false).unwrap();
    assert_eq!(given_up.effects, [Effect::Return(Good::Coins(gold(25.0)))]);
}

fn damaged(stats: &str, item: &str, damage: i64) -> Table {
    let mut table = Table::new(&Fifth, stats).about(Task::Repair, item);
    table.scene.item.as_mut().unwrap().damage = damage;
    table
}

#[test]
fn rule_16_a_ship_takes_a_day_and_twenty_gold_for_each_hit_point() {
    for (stats, days, cost) in [("", 10, 200.0), ("shipyard", 5, 100.0)] {
        let mut galley = damaged(stats, "Galley", 10).started();
        assert_eq!(galley.scene.terms.coins, gold(cost));
        assert_eq!(galley.action("mend").cost, Cost::Downtime(DAY.times(days)));
        assert_eq!(made(&galley.take("mend", ""))[0].0.damage, 0);
    }
    assert!(damaged("", "Galley", 0).refusal().contains("no Hit Points"));
}

#[test]
fn rule_16_anything_else_takes_one_check() {
    for (item, face, is_mended) in [
        ("Longsword", "5", true),
        ("Longsword", "4", false),
        ("Sun Blade", "10", false),
        ("Sun Blade", "11", true),
    ] {
        let mut repair = damaged("Smith's Tools, str=3", item, 2).started();
        assert_eq!(
            repair.take("attempt", face).ending.unwrap().succeeded,
            is_mended,
            "{item} {face}"
        );
    }
}

#[test]
fn the_2014_variant_makes_no_magic() {
    for recipe in ["Wand of Fireballs", "Scroll of Fireball", "Potion of Climbing"] {
        assert_eq!(table(recipe).house("edition=2014").lacking(), ["Edition"]);
    }
}

#[test]
fn in_2014_any_number_may_help_who_are_proficient_and_in_the_same_place() {
    let plate = table("Plate Armor").house("edition=2014").helped_by(9).started();
    assert_eq!(plate.joining("Smith's Tools"), Some(Vec::new()));
    assert_eq!(plate.joining("Arcana, settlement=wilds").unwrap().len(), 2);
}

#[test]
fn some_work_needs_a_site() {
    let plate = table("Plate Armor").house("edition=2014").subject("site=forge");
    assert_eq!(plate.lacking(), ["Site"]);
    assert!(plate.stats("sites=Forge").lacking().is_empty());
}
