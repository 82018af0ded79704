//! Repair, and Quick Repair.

use super::*;
use crate::time::Minutes;

fn after(stats: &str, recipe: &str, damage: i64, faces: &str) -> Item {
    let mut table = repairing(stats, recipe, damage).started();
    table.take("roll", faces);
    table.scene.item.unwrap()
}

#[test]
fn each_rank_restores_five_more_hit_points() {
    // At level 1, a 19 is a plain success against DC 23 at every rank.
    let restored = |(rank, face)| {
        70 - after(&format!("crafting={rank}"), "Sturdy Shield (Lesser)", 70, face).damage
    };
    let rolls = [
        ("untrained", "19"),
        ("trained", "19"),
        ("expert", "19"),
        ("master", "19"),
        ("legendary", "19"),
        ("legendary", "20"),
    ];
    assert_eq!(rolls.map(restored), [5, 10, 15, 20, 25, 50]);
}

#[test]
fn a_critical_failure_deals_two_dice_less_hardness_and_can_destroy() {
    assert_eq!(after(NOVICE, "Steel Shield", 10, "1 2 2").damage, 10);
    assert_eq!(after(NOVICE, "Steel Shield", 10, "1 4 4").damage, 13);
    assert!(after(NOVICE, "Steel Shield", 16, "1 4 5").ruined);
    assert!(refusal(&repairing(NOVICE, "Steel Shield", 20)).contains("destroyed"));
}

#[test]
fn the_dc_ignores_rarity_and_the_toolkit_is_needed() {
    let mut table = repairing(EXPERT, "Force Shield", 5);
    assert!(table.plan().lines[0].ends_with("DC 26."));
    table.scene.crafter.stock.clear();
    assert_eq!(lacks(&table), ["Repair Toolkit"]);
}

#[test]
fn quick_repair_takes_a_minute_or_less() {
    let time = |stats| repairing(stats, "Steel Shield", 5).started().action("roll").cost;
    assert_eq!(
        ["level=1", "Quick Repair", "crafting=master, Quick Repair"].map(time),
        [Cost::Downtime(Minutes(10)), Cost::Downtime(Minutes(1)), Cost::Free]
    );
}
