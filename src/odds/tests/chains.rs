//! Small games with known answers: cycles, traps, endless counters and steps of several rolls.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use super::*;
use crate::dice::{Dice, Die};
use crate::fields::Fields;
use crate::odds::Unsolved;
use crate::refusal::Refusal;
use crate::rules::{Action, Cost, Ending, Plan, Procedure, Role, Scene, Status, Step};
use crate::time::Minutes;

const HOUR: Minutes = Minutes::hours(1);
const COIN: Die = Die::Plain(2);

/// A game whose state is one number.
struct Toy {
    cost: fn(i64) -> Cost,
    rule: fn(i64, &mut dyn Dice) -> Step<i64>,
}

impl Procedure for Toy {
    type State = i64;

    fn plan(&self, _: &Scene) -> Result<Plan<i64>, Refusal> {
        Ok(Plan::new(0))
    }

    fn actions(&self, _: &Scene, state: &i64) -> Vec<Action> {
        vec![Action::new("go", "Go", Role::Default).costing((self.cost)(*state))]
    }

    fn step(
        &self,
        _: &Scene,
        state: &i64,
        _: &str,
        _: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<i64>, Refusal> {
        Ok((self.rule)(*state, dice))
    }

    fn status(&self, _: &Scene, _: &i64) -> Status {
        Status::default()
    }

    fn conceal(&self, state: &i64) -> i64 {
        *state
    }
}

impl Toy {
    fn hourly(rule: fn(i64, &mut dyn Dice) -> Step<i64>) -> Self {
        Self { cost: |_| Cost::Downtime(HOUR), rule }
    }

    fn solved(&self) -> Result<Odds, Unsolved> {
        Solver::new(self, &Scene::default(), &json!(0), unhurried())?.solve(0)
    }
}

fn ended(won: bool) -> Step<i64> {
    let ending = if won { Ending::success("Won") } else { Ending::failure("Lost") };
    Step { ending: Some(ending), ..Step::to(0) }
}

fn heads(dice: &mut dyn Dice) -> bool {
    dice.roll_hidden(COIN).value() == 2
}

/// A fair walk from 0 that wins at 7 and loses at −3.
fn walk(at: i64, dice: &mut dyn Dice) -> Step<i64> {
    match at + if heads(dice) { 1 } else { -1 } {
        end @ (7 | -3) => ended(end == 7),
        next => Step::to(next),
    }
}

fn spread(odds: &Odds) -> Option<(Minutes, Minutes)> {
    let spread = odds.spread(Minutes::hours(8), unhurried()).unwrap()?;
    assert!(spread.is_exact);
    Some((spread.median, spread.ninetieth))
}

#[test]
fn a_cyclic_chain_gives_the_gamblers_ruin() {
    let odds = Toy::hourly(walk).solved().unwrap();
    assert_exact(odds.success().value, 3.0 / 10.0);
    assert_exact(odds.mean.unwrap().downtime / 60.0, 3.0 * 7.0);
}

#[test]
fn time_is_followed_through_cycles_that_take_none() {
    // A free walk, then 1 hour after a loss (70%) or 5 after a win.
    let toy = Toy {
        cost: |at| if at > 100 { Cost::Downtime(HOUR.times(at - 100)) } else { Cost::Free },
        rule: |at, dice| match (at > 100, walk(at, dice)) {
            (true, _) => ended(true),
            (_, Step { ending: Some(end), .. }) => Step::to(if end.succeeded { 105 } else { 101 }),
            (_, step) => step,
        },
    };
    assert_eq!(spread(&toy.solved().unwrap()), Some((HOUR, HOUR.times(5))));
}

#[test]
fn an_endless_counter_is_cut_and_never_called_certain() {
    let toy =
        Toy::hourly(|tries, dice| if heads(dice) { ended(true) } else { Step::to(tries + 1) });
    let odds = toy.solved().unwrap();
    assert!(odds.cut.unwrap() < 1e-4 && !odds.success().is_certain);
    assert_exact(odds.mean.unwrap().downtime, 120.0);
    // Exactly half are done after one try, and 15 in 16 after four.
    assert_eq!(spread(&odds), Some((HOUR, HOUR.times(4))));
}

#[test]
fn a_counter_that_never_ends_is_too_large() {
    assert_eq!(Toy::hourly(|at, _| Step::to(at + 1)).solved().unwrap_err(), Unsolved::TooLarge);
}

#[test]
fn a_cycle_with_no_way_out_never_finishes_and_has_no_mean() {
    let toy = Toy::hourly(|at, dice| match (at, heads(dice)) {
        (0, true) => ended(true),
        (0, false) | (3, _) => Step::to(1),
        (_, forward) => Step::to(at + i64::from(forward)),
    });
    let odds = toy.solved().unwrap();
    assert_exact(odds.never.unwrap(), 0.5);
    assert_exact(odds.success().value, 0.5);
    assert_eq!((odds.mean, spread(&odds)), (None, None));
}

#[test]
fn a_steps_later_rolls_may_depend_on_its_first() {
    let toy = Toy::hourly(|_, dice| match dice.roll(Die::Higher(20)).unwrap().value() {
        20 => ended(dice.roll_hidden(Die::Fate).value() == 0),
        1 => ended(dice.roll_hidden(Die::Lower(20)).value() > 10 && heads(dice)),
        _ => ended(false),
    });
    let expected = 39.0 / 400.0 * 19.0 / 81.0 + 1.0 / 400.0 / 4.0 / 2.0;
    assert_exact(toy.solved().unwrap().success().value, expected);
}

#[test]
fn a_grouped_roll_runs_once_for_each_run_of_like_values() {
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    let toy = Toy::hourly(|_, dice| {
        RUNS.fetch_add(1, Ordering::Relaxed);
        let is_middling = |value: i64| value.abs() <= 1;
        let are_alike = |one, other| is_middling(one) == is_middling(other);
        ended(is_middling(dice.roll_grouped(Die::Fate, &are_alike).unwrap().value()) && heads(dice))
    });
    assert_exact(toy.solved().unwrap().success().value, (16.0 + 19.0 + 16.0) / 81.0 / 2.0);
    // Low, middling with each side of the coin, and high.
    assert_eq!(RUNS.load(Ordering::Relaxed), 4);
}

#[test]
fn a_quick_step_retried_within_one_slice_keeps_its_share_of_the_time() {
    // A minute's try that works once in 1,000, and then a wait far longer than all the tries.
    let toy = Toy {
        cost: |at| Cost::Downtime(Minutes([1, 100_000][at as usize])),
        rule: |at, dice| match at {
            0 => Step::to((dice.roll_hidden(Die::Plain(1_000)).value() == 1).into()),
            _ => ended(true),
        },
    };
    let spread = toy.solved().unwrap().spread(Minutes::hours(8), unhurried()).unwrap().unwrap();
    // Half are through by try 693 and nine tenths by 2,302. A slice is 395 minutes.
    assert!((spread.median.0 - 100_693).abs() < 395, "{spread:?}");
    assert!((spread.ninetieth.0 - 102_302).abs() < 395, "{spread:?}");
}

#[test]
fn a_step_that_rerolls_without_limit_is_refused_and_does_not_hang() {
    let toy = Toy::hourly(|_, dice| {
        while heads(dice) == heads(dice) {}
        ended(true)
    });
    assert_eq!(toy.solved().unwrap_err(), Unsolved::TooLarge);
}

#[test]
fn unspent_downtime_is_not_counted_and_a_calendar_day_weighs_a_workday() {
    let toy = Toy {
        cost: |at| [Cost::Calendar(Minutes::DAY), Cost::Downtime(HOUR.times(4))][at as usize],
        rule: |at, dice| match at {
            0 => Step::to(1),
            _ => Step { unspent: HOUR.times(heads(dice).into()), ..ended(true) },
        },
    };
    let odds = toy.solved().unwrap();
    assert_exact(odds.mean.unwrap().downtime, 3.5 * 60.0);
    assert_exact(odds.mean.unwrap().calendar, 24.0 * 60.0);
    assert_eq!(spread(&odds), Some((HOUR.times(8 + 3), HOUR.times(8 + 4))));
}

#[test]
fn times_too_many_to_follow_are_merged_and_stay_within_one_percent() {
    // Twelve stages of unlike lengths, each tried until a d4 shows 4.
    let toy = Toy {
        cost: |at| Cost::Downtime(Minutes([7, 31, 365][at as usize % 3])),
        rule: |at, dice| match at + i64::from(dice.roll_hidden(Die::Plain(4)).value() == 4) {
            12 => ended(true),
            next => Step::to(next),
        },
    };
    let (odds, workday) = (toy.solved().unwrap(), Minutes::hours(8));
    let merged = odds.spread(workday, unhurried()).unwrap().unwrap();
    let exact = odds.spread_in(10_000.0, workday, unhurried()).unwrap().unwrap();
    assert!(exact.is_exact && !merged.is_exact);
    assert!((merged.median.0 - exact.median.0).abs() * 100 < exact.median.0);
    assert!((merged.ninetieth.0 - exact.ninetieth.0).abs() * 100 < exact.ninetieth.0);
    assert_eq!(crate::odds::figures::roughly(workday.times(25_975), workday), "about 26,000 days");
}

#[test]
fn a_chance_too_small_for_floating_point_is_still_possible() {
    let toy = Toy::hourly(|run, dice| match dice.roll_hidden(Die::D20).value() {
        20 if run == 400 => ended(true),
        20 => Step::to(run + 1),
        _ => ended(false),
    });
    let odds = toy.solved().unwrap();
    assert!(odds.success().is_possible && !odds.chance_of("Lost").is_certain);
}
