//! Chances: of one roll, and of a whole project with and without the solver's short cuts.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::json;

use super::*;
use crate::dice::{Dice, Die, Roll};
use crate::odds::longhand::{Longhand, assert_short_cuts_hold};
use crate::odds::{Deadline, Solver, UnderWay};
use crate::refusal::Refusal;
use crate::rules::Procedure;
use crate::rules::artifact::craft::Craft;

/// Each sum of four Fate dice, with how many of the 81 throws give it.
const THROWS: [(i64, u8); 9] =
    [(-4, 1), (-3, 4), (-2, 10), (-1, 16), (0, 19), (1, 16), (2, 10), (3, 4), (4, 1)];

struct Showing(i64);

impl Dice for Showing {
    fn roll(&mut self, die: Die) -> Result<Roll, Refusal> {
        Ok(self.roll_hidden(die))
    }

    fn roll_hidden(&mut self, die: Die) -> Roll {
        die.showing(vec![self.0])
    }
}

#[test]
fn a_solar_designing_an_orichalcum_daiklave_has_the_worked_chances() {
    let table = daiklave();
    let mut throws = BTreeMap::<String, u8>::new();
    for (sum, count) in THROWS {
        let step = Craft.step(
            &table.scene,
            &project(&table),
            "experiment",
            &Fields::default(),
            &mut Showing(sum),
        );
        *throws.entry(step.unwrap().checks.remove(0).verdict).or_default() += count;
    }
    assert_eq!(throws["Failure, or success at a major cost"], 15);
    assert_eq!((throws["Tie"], throws["Success"], throws["Success with style"]), (16, 35, 15));
}

#[test]
fn lumping_keeps_the_odds_and_sheds_states() {
    let table = mirror();
    let deadline = Deadline::after(Duration::from_secs(600));
    let longhand = Solver::new(&Longhand(Craft), &table.scene, &table.state, deadline).unwrap();
    let [(whole, many), (lumped, few)] = [longhand, solver(&table)].map(|mut solver| {
        let odds = solver.solve(position(&solver, "Taking costs").unwrap()).unwrap();
        (odds.chance_of("Flawed").value, odds.state_count())
    });
    assert!(whole > 0.0 && (whole - lumped).abs() < 1e-12, "{whole} {lumped}");
    assert!(few * 2 < many, "{few} {many}");
}

#[test]
fn the_short_cuts_keep_the_odds_from_the_start() {
    for table in [daiklave(), planning("craft=3, scale=1", "Mote Lantern", "")] {
        let state = table.plan().state;
        assert_short_cuts_hold(Craft, &Table { state, ..table });
    }
}

#[test]
fn the_short_cuts_keep_the_odds_of_a_marvel_that_is_nearly_built() {
    let stats = "craft=7, occult=7, exalt=Solar, scale=2, resources=6";
    for state in [
        json!({"successes": 4, "flaws": {"credit": 4}, "phase": "construction"}),
        json!({"successes": 3, "flaws": {"credit": 7}, "phase": "construction", "pace": -1}),
        json!({"successes": 3, "flaws": {"list": [{"rating": 2}]}, "phase": "construction"}),
    ] {
        let mut table = planning(stats, "Key of All Doors", "").started();
        table.state.as_object_mut().unwrap().extend(state.as_object().unwrap().clone());
        assert_short_cuts_hold(Craft, &table);
    }
}

#[test]
fn the_short_cuts_keep_the_odds_with_scale_held_back_or_a_roll_to_settle() {
    let mut table = planning("craft=3, scale=3, resources=3", "Daiklave", "").started();
    for (action, faces) in [("scale 1", ""), ("experiment", "----"), ("fail", "")] {
        table.take(action, faces);
        assert_short_cuts_hold(Craft, &table);
    }
}

#[test]
fn the_short_cuts_keep_a_pace_that_only_construction_has_room_for() {
    let mut table = daiklave();
    (table.state["slowed"], table.state["pace"]) = (1.into(), 4.into());
    assert_short_cuts_hold(Craft, &table);
}

#[test]
fn each_pace_that_needs_no_gm_has_a_strategy() {
    let table = daiklave();
    let strategies = Craft.strategies(&table.shown(), &project(&table));
    let picks: Vec<_> =
        strategies.iter().filter_map(|each| (each.pick)(&project(&table))).collect();
    let refusing_and_taking = ["pace -2", "pace -1", "pace +1"].map(|pace| [pace; 2]).concat();
    // From two rows slower, even −4 + 5 + 4 beats 4, so no cost can come up.
    assert_eq!(picks[0], "theorise");
    assert_eq!(picks[1..], [refusing_and_taking, vec!["pace +2", "pace +3", "pace +4"]].concat());
    assert!(picks.iter().all(|id| offers(&table, id)));
}

fn solver(table: &Table) -> Solver<'_> {
    let deadline = Deadline::after(Duration::from_secs(600));
    Solver::new(table.procedure(), &table.scene, &table.state, deadline).unwrap()
}

#[test]
fn taking_every_cost_makes_a_brush_in_two_rolls() {
    let table = planning("craft=3, exalt=Solar", "Scribe's Brush", "").started();
    let odds = solver(&table).solve(1).unwrap();
    assert!(odds.success().is_certain);
    assert!((odds.mean.unwrap().downtime / (12.0 * 60.0) - 28.0).abs() < 1e-12);
    // Of 81 throws, 31 cost a flaw rated 1, 35 leave things be, and 15 ease or forestall one.
    let flawed = f64::from(31 * (31 + 35) + 35 * 31) / (81.0 * 81.0);
    assert!((odds.chance_of("Flawed").value - flawed).abs() < 1e-12);
}

#[test]
fn the_odds_get_past_every_ruling_and_purchase() {
    for recipe in
        ["Daiklave", "Speaking Mirror", "Forest Seed", "Key of All Doors", "Loom of Seasons"]
    {
        let table = planning("craft=8, exalt=Solar, resources=6", recipe, "").started();
        let mut solver = solver(&table);
        assert!(solver.solve(0).unwrap().chance_of("Made").is_certain, "{recipe}");
        assert!(solver.solve(1).unwrap().chance_of("Made").is_certain, "{recipe}");
    }
}

fn position(solver: &Solver, label: &str) -> Option<usize> {
    solver.strategies().iter().position(|(each, _)| each == label)
}

#[test]
fn theorising_is_compared_and_a_roll_under_way_counts_only_its_time_left() {
    let table = daiklave();
    let days_waited = |left: Option<i64>, label: &str| {
        let under_way = left
            .map(|days| UnderWay { action: "theorise".to_owned(), left: Minutes::DAY.times(days) });
        let mut solver = solver(&table).resuming(under_way);
        let odds = solver.solve(position(&solver, label).unwrap()).unwrap();
        odds.mean.unwrap().calendar / Minutes::DAY.0 as f64
    };
    // 50 of 81 throws beat 4 at +5, and each try takes 30 days.
    let until_success = 30.0 * 81.0 / 50.0;
    for (left, label, expected) in [
        (None, "Refusing costs", 0.0),
        (None, "Theorising first", until_success),
        (Some(1), "Refusing costs", 1.0),
        (Some(1), "Theorising first", until_success - 29.0),
    ] {
        assert!((days_waited(left, label) - expected).abs() < 1e-9, "{left:?} {label}");
    }
    let unlearned = planning("craft=3, occult=2", "Daiklave", "").started();
    assert_eq!(position(&solver(&unlearned), "Theorising first"), None);
}

#[test]
fn a_pace_that_a_setback_puts_off_the_ladder_goes_as_far_as_it_can() {
    let mut table = daiklave();
    play(&mut table, &[("experiment", "----")]);
    let days = |label| mean_days(&table, label).round() as i64;
    // Design slows to a season, from which a generation is 3 rows. Construction starts at a month.
    assert_eq!(days("3 rows slower"), 2 * 7_665 + 2 * 3_650);
    assert_eq!(days("4 rows slower"), 4 * 7_665);
    table.take("fail", "");
    assert_eq!(position(&solver(&table), "4 rows slower"), None);
}

/// A Scribe's Brush at +5 against 4, with one construction roll of 14 days to go.
fn brush_to_build() -> Table {
    let mut table = planning("craft=3, exalt=Solar", "Scribe's Brush", "").started();
    table.state["phase"] = "construction".into();
    table
}

fn mean_days(table: &Table, label: &str) -> f64 {
    let mut solver = solver(table);
    let odds = solver.solve(position(&solver, label).unwrap()).unwrap();
    odds.mean.unwrap().downtime / (12.0 * 60.0)
}

fn assumed(table: &Table) -> String {
    solver(table).strategies().remove(0).1
}

#[test]
fn a_granted_reroll_is_used_before_a_failure_is_accepted() {
    let mut table = brush_to_build();
    table.state["decision"] = json!({"cost": {"work": "build", "margin": -1}});
    let after_failing = mean_days(&table, "Refusing costs");
    assert!(!assumed(&table).contains("reroll"));

    table.state["rerolls"] = 1.into();
    // The reroll takes no time, and 31 of its 81 throws fall short again.
    assert!((mean_days(&table, "Refusing costs") - after_failing * 31.0 / 81.0).abs() < 1e-9);
    assert!(assumed(&table).contains("reroll"));
    (table.state["rerolls"], table.state["pace"]) = (2.into(), (-1).into());
    assert_short_cuts_hold(Craft, &table);
}

#[test]
fn a_setback_in_construction_compares_facing_complications() {
    let label = "Complications, cleared at once";
    let mut table = brush_to_build();
    assert_eq!(position(&solver(&table), label), None);
    table.state["decision"] = "setback".into();
    // No roll is ever slowed, and 50 of 81 succeed.
    assert!((mean_days(&table, label) - 14.0 * 81.0 / 50.0).abs() < 1e-9);
    assert_short_cuts_hold(Craft, &table);
    table.take("complication", "");
    assert!(assumed(&table).contains("A GM clears the complication at once"));
}

#[test]
fn the_odds_say_when_they_roll_a_stat_below_its_minimum() {
    for (stats, recipe, is_said) in [
        ("craft=7, resources=5", "Key of All Doors", false),
        ("craft=7, resources=4", "Key of All Doors", true),
        ("craft=3, resources=5", "Key of All Doors", true),
        // Below level 5, Resources is never rolled.
        ("craft=3, resources=1", "Daiklave", false),
    ] {
        let table = planning(&format!("{stats}, exalt=Solar"), recipe, "");
        let table = Table { state: table.plan().state, ..table };
        assert_eq!(assumed(&table).contains("below its minimum"), is_said, "{stats}");
    }
}
