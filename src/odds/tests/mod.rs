//! The solver against closed forms, the games' worked figures, and real play.

mod chains;
mod play;
mod wording;
mod worked;

use std::time::Duration;

use super::{Deadline, Odds, Prospect, Question, Solver};
use crate::rules::named;
use crate::rules::testing::Table;

/// Long enough that a busy machine never decides a test.
fn unhurried() -> Deadline {
    Deadline::after(Duration::from_secs(600))
}

fn table(ruleset: &str, stats: &str) -> Table {
    Table::new(named(ruleset).unwrap(), stats)
}

fn solver(table: &Table) -> Solver<'_> {
    Solver::new(table.procedure(), &table.scene, &table.state, unhurried()).unwrap()
}

fn odds(table: &Table) -> Odds {
    solver(table).solve(0).unwrap()
}

fn prospect(label: &str, table: Table) -> Prospect {
    Prospect { label: label.to_owned(), scene: table.scene, state: table.state, under_way: None }
}

fn question(label: &str, table: Table) -> Question {
    Question {
        is_brief: false,
        procedure: table.procedure(),
        workday: table.rules.book().workday(),
        main: prospect(label, table),
        comparisons: Vec::new(),
    }
}

fn breastplate(stats: &str, metal: &str) -> Table {
    let smith = table("smithing", &format!("{stats}, forge=3"));
    smith.crafting("Breastplate", &[(1, metal)], "").started()
}

#[track_caller]
fn assert_exact(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
}
