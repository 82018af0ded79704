//! Etching, upgrading, transferring and swapping runes.

use super::*;
use crate::rules::pf2e::runes::dormant;

const MASTER: &str = "level=12, crafting=master, Magical Crafting";

fn runes_of(item: &Item) -> Vec<&str> {
    item.enchantments.iter().map(|rune| rune.name.as_str()).collect()
}

fn transfer(rune: &str, from: (&str, &[&str]), to: (&str, &[&str]), more: &str) -> Table {
    let mut table = etching(MASTER, rune, to.0, to.1);
    hold(&mut table, from.0, from.1);
    choose(&mut table, &format!("from={}{more}", from.0));
    table
}

#[test]
fn a_stronger_rune_replaces_the_weaker_and_raises_the_value() {
    let step = paid_for(etching(MASTER, "Striking (Greater)", "Longsword", &["Striking"]));
    let sword = items(&step)[0];
    assert_eq!(
        (runes_of(sword), sword.face.value),
        (vec!["Striking (Greater)"], Coins::gold(1 + 1_065))
    );
}

#[test]
fn etching_refuses_an_unfit_item_and_a_rune_that_is_no_stronger() {
    assert!(refusal(&etching(MASTER, "Striking", "Chain Mail", &[])).contains("weapon"));
    assert!(
        refusal(&etching(MASTER, "Striking", "Dagger", &["Striking (Greater)"]))
            .contains("already has")
    );
    assert!(
        refusal(&etching(MASTER, "Flaming", "Runestone", &["Striking"])).contains("already has")
    );
    assert_eq!(lacks(&etching("level=5, crafting=expert", "Striking", "Dagger", &[])), ["Feat"]);
}

#[test]
fn property_runes_beyond_the_potency_lie_dormant() {
    let flaming = etching(MASTER, "Flaming", "Dagger", &["Weapon Potency (+1)", "Ghost Touch"]);
    assert!(flaming.plan().warnings[0].starts_with("Flaming will lie dormant"));
    assert_eq!(dormant(items(&paid_for(flaming))[0]), ["Flaming"]);
    let held = ["Weapon Potency (+1)", "Ghost Touch", "Flaming"];
    let raised = paid_for(etching(MASTER, "Weapon Potency (+2)", "Dagger", &held));
    assert!(dormant(items(&raised)[0]).is_empty());
}

#[test]
fn a_transfer_takes_a_day_and_moves_the_rune_with_its_value() {
    let table = transfer("Striking", ("Dagger", &["Striking"]), ("Longsword", &[]), "");
    assert_eq!(planned(&table).job.days, 1);
    let step = paid_for(table);
    let after = items(&step).into_iter().map(|item| (runes_of(item), item.face.value.0));
    assert_eq!(Vec::from_iter(after), [(vec!["Striking"], 6_600), (vec![], 20)]);
}

#[test]
fn a_transfer_from_a_runestone_is_free_and_breaks_it() {
    let table = transfer("Striking", ("Runestone", &["Striking"]), ("Longsword", &[]), "");
    assert_eq!(table.plan().coins, Coins::NONE);
    let step = at_the_check(table).take("roll", "10");
    let [sword, stone] = items(&step)[..] else { panic!("{step:?}") };
    assert_eq!((runes_of(sword), stone.ruined), (vec!["Striking"], true));
}

#[test]
fn a_swap_goes_by_the_higher_level_and_price() {
    let table = transfer(
        "Ghost Touch",
        ("Dagger", &["Ghost Touch"]),
        ("Longsword", &["Flaming"]),
        ", swap=Flaming",
    );
    // Flaming is level 8 and 500 gp.
    assert_eq!((planned(&table).job.dc, table.plan().coins), (24, Coins::gold(25)));
    let step = paid_for(table);
    assert_eq!(
        Vec::from_iter(items(&step).into_iter().map(runes_of)),
        [["Ghost Touch"], ["Flaming"]]
    );

    let mixed = transfer(
        "Striking",
        ("Dagger", &["Striking"]),
        ("Longsword", &["Flaming"]),
        ", swap=Flaming",
    );
    assert!(refusal(&mixed).contains("swapped"));
}

#[test]
fn two_versions_of_one_rune_change_places() {
    let table =
        transfer("Striking", ("Dagger", &["Striking"]), ("Longsword", &["Striking (Greater)"]), "");
    let step = paid_for(table);
    assert_eq!(
        Vec::from_iter(items(&step).into_iter().map(runes_of)),
        [["Striking"], ["Striking (Greater)"]]
    );
}

#[test]
fn a_transfer_to_an_unfit_target_is_a_critical_failure() {
    let armor = transfer("Striking", ("Dagger", &["Striking"]), ("Chain Mail", &[]), "");
    assert_eq!(at_the_check(armor).take("roll", "20").ending.unwrap().label, "Critical failure");

    let mut bow = transfer("Shifting", ("Dagger", &["Shifting"]), ("Longbow", &[]), "").started();
    bow.take("decline", "");
    bow.take("prepare", "");
    assert_eq!(bow.take("roll", "20").ending.unwrap().label, "Critical failure");
}

#[test]
fn one_rune_cannot_be_transferred_twice() {
    let mut table =
        rolled(transfer("Striking", ("Dagger", &["Striking"]), ("Longsword", &[]), ""), "10");
    table.scene.crafter.items[1].enchantments.clear();
    assert!(table.actions().iter().all(|action| !action.lacks.is_empty()));
}

#[test]
fn an_item_keeps_its_own_price_when_it_loses_a_rune_that_a_gm_wrote_in() {
    let mut table = transfer("Striking", ("Dagger", &["Striking"]), ("Longsword", &[]), "");
    table.scene.crafter.items[1].face.value = Coins(20);
    assert_eq!(items(&paid_for(table))[1].face.value, Coins(20));
}

#[test]
fn a_shoddy_item_is_worth_no_more_after_a_rune_has_come_and_gone() {
    let mut table = transfer("Striking", ("Dagger", &["Striking"]), ("Longsword", &[]), "");
    let dagger = &mut table.scene.crafter.items[1].face;
    dagger.fields.set("shoddy", true);
    dagger.value = Coins(5 + 6_500);
    assert_eq!(items(&paid_for(table))[1].face.value, Coins(5));
}

#[test]
fn a_shield_without_hit_points_neither_takes_a_rune_nor_gives_one_up() {
    let rune = "Reinforcing Rune (Minor)";
    let mut table = transfer(rune, ("Steel Shield", &[rune]), ("Buckler", &[]), "");
    table.scene.crafter.items[1].damage = 20;
    assert!(refusal(&table).contains("with that rune"));
    table.scene.item.as_mut().unwrap().damage = 20;
    assert!(refusal(&table).contains("destroyed"));
}
