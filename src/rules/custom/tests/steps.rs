//! Starting, each part of a step, helpers and ruin.

use super::{MAKER, played, table};
use crate::catalogue::EntryKind;
use crate::good::Good;
use crate::rules::custom::Custom;
use crate::rules::srd::DAY;
use crate::rules::srd::testing::{gold, made};
use crate::rules::testing::Table;
use crate::rules::{Effect, Lack};

#[test]
fn every_failed_test_is_listed_and_the_tool_must_always_be_owned() {
    let novice = || {
        table("Longsword", "needs=proficient, level >= 3, tier = 0, rank <= 0")
            .stats("training=none")
    };
    assert_eq!(novice().lacking(), ["Proficiency", "Needs"]);
    let mut anyone = novice().house("needs=none");
    assert!(anyone.lacking().is_empty());
    anyone.scene.crafter.stock.clear();
    assert_eq!(anyone.lacking(), ["Smith's Tools"]);
}

#[test]
fn the_best_tool_is_one_that_passes_the_tests() {
    let club = |needs| table("Club", &format!("cost=tool, needs={needs}")).stats("str=7").plan();
    assert_eq!([club("none").coins, club("proficient").coins], [gold(7.0), gold(5.0)]);
}

#[test]
fn a_recipes_own_settings_outrank_the_rules() {
    let dart = table("Dart", "roll=d20").subject("cost=3, step=2 days, goal=2, dc=19");
    let run = played(dart, &["18", "19", "19"]);
    assert_eq!((run.ending(), run.paid, run.days), ("Made", gold(3.0), 6.0));
}

#[test]
fn step_fee_and_dc_are_worked_out_afresh_and_the_goal_is_not() {
    let dart = || table("Dart", "cost=0, goal=2 + level, fee=progress, step=1 + progress days");
    let started = dart().started();
    let stretch = started.procedure().stretch(&started.scene, &started.state).unwrap().unwrap();
    let run = played(dart(), &["", "", ""]);
    assert_eq!(
        (run.ending(), run.paid, run.days, stretch.downtime),
        ("Made", gold(3.0), 6.0, DAY.times(6))
    );
    let mut promoted = started.stats("level=9");
    assert!((0..3).map(|_| promoted.take("work", "")).last().unwrap().ending.is_some());
    let rising = table("Dart", "goal=9, roll=d20, dc=10 + 5 * progress");
    assert_eq!(played(rising, &["10", "14", "15"]).progress, [1, 1, 2]);
}

#[test]
fn the_purse_must_cover_the_fee_and_the_largest_payment() {
    let mut dart =
        table("Dart", "fee=2, roll=d20, bands=nat 1: pay 5; 5: 1; else: pay 3").started();
    for (purse, lacks) in [(6.99, 1), (7.0, 0)] {
        dart.scene.crafter.coins = gold(purse);
        assert_eq!(dart.action("work").lacks.len(), lacks);
    }
    assert_eq!(dart.procedure().stretch(&dart.scene, &dart.state), Ok(None));
}

#[test]
fn a_step_that_cannot_be_worked_out_is_refused_before_any_die() {
    let mut dart =
        table("Dart", "goal=5, roll=d20, bands=nat 20: 1 / (1 - progress); else: 1").started();
    dart.take("work", "3");
    assert!(
        matches!(&dart.action("work").lacks[..], [Lack::Other(why)] if why.contains("divides by zero"))
    );
}

#[test]
fn the_first_row_that_fits_is_taken_and_naturals_matter_only_in_their_rows() {
    let rows = |bands| table("Dart", &format!("goal=99, roll=d20 + 5, safe=20, bands={bands}"));
    assert_eq!(played(rows("6: 1; nat 20: 9; else: 0"), &["1", "20"]).progress, [1, 2]);
    assert_eq!(
        played(rows("nat 20: 9; 25: margin; else: 0"), &["20", "safe", "19"]).progress,
        [9, 24, 24]
    );
}

#[test]
fn dice_in_a_row_are_rolled_and_never_typed() {
    let run =
        played(table("Dart", "goal=99, roll=2d6 - 1, bands=7: 10 + 2d4; else: 0"), &["3 4", "4 4"]);
    assert!(run.progress[0] == 0 && (12..=18).contains(&run.progress[1]), "{:?}", run.progress);
}

#[test]
fn a_pool_has_at_most_six_dice_and_below_one_is_the_lower_of_two() {
    let pool = |size, faces| {
        played(table("Dart", &format!("goal=99, roll=pool({size}), bands=else: total")), &[faces])
            .progress[0]
    };
    assert_eq!(
        [pool(9, "1 2 3 4 5 1"), pool(1, "6"), pool(0, "6 2"), pool(3, "6 1 6")],
        [5, 6, 2, 7]
    );
}

#[test]
fn advantage_cancels_disadvantage() {
    let kept = |edges, faces| {
        played(table("Dart", &format!("goal=99, roll=d20, {edges}, bands=else: total")), &[faces])
            .progress[0]
    };
    assert_eq!(kept("advantage if level", "3 9"), 9);
    assert_eq!(kept("advantage if helpers, disadvantage if level = 1", "3 9"), 3);
    assert_eq!(kept("advantage if 1, disadvantage if 1", "4"), 4);
}

#[test]
fn the_last_strike_ruins_it_even_at_the_goal_and_clear_zeroes_them() {
    let rule =
        || table("Dart", "goal=2, roll=d20, strikes=2, bands=nat 20: clear; else: 1, strike");
    assert_eq!(played(rule(), &["1", "1"]).ending(), "Ruined");
    assert_eq!(played(rule(), &["1", "20", "1"]).ending(), "Made");
}

#[test]
fn strikes_stop_at_a_hundred() {
    let mut dart = table("Dart", "roll=d20, bands=else: strike").started();
    dart.state["strikes"] = 100.into();
    assert_eq!(dart.take("work", "1").state["strikes"], 100);
}

#[test]
fn only_the_last_rows_mark_stays() {
    let run = played(
        table("Dart", "goal=2, roll=d20, bands=nat 20: 1, mark Fine; else: 1"),
        &["20", "5"],
    );
    assert_eq!(made(&run.last)[0].0.face.fields.get("mark"), None);
}

#[test]
fn a_ruin_refunds_a_share_of_cost_and_materials_and_no_fees() {
    let materials = [(3, "Silk"), (1, "Tanned Hide")];
    let rule = "cost=7.55, fee=10, roll=d20, bands=else: strike, strikes=2, refund 50%";
    let mut sword =
        Table::new(&Custom, MAKER).crafting("Longsword", &materials, "").house(rule).started();
    let abandoned = |table: &Table| {
        table.procedure().abandon(&table.scene, &table.state, false).unwrap().effects
    };
    assert_eq!(
        abandoned(&sword),
        sword.scene.terms.goods().map(Effect::Return).collect::<Vec<_>>()
    );
    sword.take("work", "1");
    let one = |name| Good::Material(sword.starter(EntryKind::Material, name).id, 1);
    let expected = [one("Tanned Hide"), one("Silk"), Good::Coins(gold(3.77))].map(Effect::Return);
    assert_eq!(abandoned(&sword), expected);
    assert_eq!(sword.take("work", "1").effects[1..], expected);
}

#[test]
fn a_ruined_enchantment_breaks_its_base() {
    let sword = Table::new(&Custom, MAKER).enchanting("Longsword", "Weapon +1");
    let run = played(sword.house("roll=d20, bands=else: strike, strikes=1"), &["1"]);
    assert!(made(&run.last)[0].0.ruined);
}

#[test]
fn helpers_join_only_if_a_setting_names_them() {
    assert_eq!(table("Longsword", "").started().joining(MAKER), None);
    let shared = table("Longsword", "fee=helpers").started();
    assert_eq!(shared.joining("Smith's Tools"), Some(Vec::new()));
    assert_eq!(shared.joining("").unwrap().len(), 1);
    assert_eq!(shared.helped_by(1).joining(MAKER).unwrap().len(), 1);
}
