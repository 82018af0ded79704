//! The worked examples of `docs/rules/pf2e.md`.

use super::*;

#[track_caller]
fn assert_terms(table: &Table, modifier: i64, dc: i64, up_front: i64) {
    assert_eq!(
        (bonus(table), planned(table).job.dc, table.plan().coins),
        (modifier, dc, Coins(up_front))
    );
}

fn back_after(table: Table, face: &str) -> Vec<Good> {
    returned(&at_the_check(table).take("roll", face))
}

#[test]
fn a_longsword_at_level_one() {
    let sword = || crafting(NOVICE, "Longsword", "");
    assert_terms(&sword(), 7, 14, 50);
    assert_eq!(["7", "17"].map(|face| days_worked(rolled(sword(), face))), [3, 2]);
    assert_eq!(back_after(sword(), "6"), [Good::Coins(Coins(50))]);
    assert_eq!(back_after(sword(), "1"), [Good::Coins(Coins(50 - 5))]);
}

#[test]
fn four_elixirs_of_life() {
    let elixirs = || {
        let mut table = crafting(NOVICE, "Elixir of Life (Minor)", "");
        table.scene.terms.quantity = 4;
        table
    };
    assert_terms(&elixirs(), 7, 15, 600);
    assert_eq!(["8", "18"].map(|face| days_worked(rolled(elixirs(), face))), [30, 20]);
    assert!(matches!(paid_for(elixirs()).effects[1], Effect::Make(_, 4)));
}

#[test]
fn a_striking_rune() {
    let striking = || etching(&format!("{EXPERT}, Assurance"), "Striking", "Longsword", &[]);
    assert_terms(&striking(), 13, 19, 3_250);
    assert_eq!(["6", "16"].map(|face| days_worked(rolled(striking(), face))), [33, 17]);

    let mut assured = at_the_check(striking());
    assured.take("assurance", "");
    assert_eq!(days_worked(assured), 33);

    let mut impatient = rolled(striking(), "6");
    (0..10).for_each(|_| drop(impatient.take("work", "")));
    assert_eq!(impatient.take("pay", "").effects[0], Effect::Spend(Good::Coins(Coins(2_250))));
}

#[test]
fn a_striking_rune_with_a_helper() {
    let mut table = etching(&format!("{EXPERT}, Communal Crafting"), "Striking", "Longsword", &[]);
    table.scene.assistants.push(crafter("level=5").scene.crafter);
    // The helper has +11, so an 8 meets DC 19.
    assert_eq!(days_worked(rolled(table, "6 8")), 20);
}

#[test]
fn transferring_a_striking_rune() {
    let mut table = etching(EXPERT, "Striking", "Longsword", &[]);
    hold(&mut table, "Dagger", &["Striking"]);
    choose(&mut table, "from=Dagger");
    assert_terms(&table, 13, 19, 325);
    assert_eq!(days_worked(rolled(table, "6")), 4);
}

#[test]
fn inventing_a_level_six_formula() {
    let stats = "level=6, crafting=expert, Magical Crafting, Inventor";
    let table = learning(stats, "Shifting", "way=invent");
    assert_terms(&table, 14, 22, 650);
    assert_eq!(days_worked(rolled(table, "8")), 4);
}

#[test]
fn an_impeccable_sturdy_shield() {
    let stats =
        "level=9, crafting=master, Magical Crafting, Specialty Crafting, Impeccable Crafting";
    let shield = || crafting(stats, "Sturdy Shield (Lesser)", "specialty=yes");
    assert_eq!((planned(&shield()).job.dc, shield().plan().coins), (23, Coins::gold(180)));
    assert_eq!(bonus(&shield()), 21);
    assert_eq!(days_worked(rolled(shield(), "2")), 30);
    assert_eq!(back_after(shield(), "1"), [Good::Coins(Coins::gold(180 - 18))]);
}

#[test]
fn raising_weapon_potency() {
    let stats = "level=10, crafting=master, Magical Crafting";
    let potency = || etching(stats, "Weapon Potency (+2)", "Longsword", &["Weapon Potency (+1)"]);
    assert_terms(&potency(), 20, 27, 45_000);
    assert_eq!(["7", "17"].map(|face| days_worked(rolled(potency(), face))), [75, 57]);
}

#[test]
fn a_vorpal_rune() {
    let stats = "level=17, crafting=legendary, access=Vorpal, Magical Crafting";
    let vorpal = || etching(stats, "Vorpal", "Longsword", &[]);
    assert_terms(&vorpal(), 29, 41, 750_000);
    assert_eq!(["19", "20"].map(|face| days_worked(rolled(vorpal(), face))), [137, 84]);
}

#[test]
fn repairing_a_steel_shield() {
    let hit_points_after = |face| {
        let mut table = repairing(EXPERT, "Steel Shield", 16).started();
        let check = table.take("roll", face).checks.remove(0);
        assert_eq!((check.total() - check.roll.value(), check.target), (13, 14));
        20 - table.scene.item.unwrap().damage
    };
    assert_eq!(["2", "11", "1"].map(hit_points_after), [19, 20, 4]);
}
