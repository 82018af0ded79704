//! Exact odds, found by running a procedure's own step over every throw of the dice and solving
//! the Markov chain that results. `docs/odds.md` gives the method.

mod answer;
mod chain;
mod elimination;
mod figures;
mod game;
#[cfg(test)]
pub mod longhand;
mod percentile;
mod solver;
#[cfg(test)]
mod tests;
mod throws;

use std::time::{Duration, Instant};

pub use game::Game;
pub(crate) use game::explore;
pub use percentile::Spread;
pub use solver::{Chance, MeanTime, Odds, Solver};

use crate::refusal::Refusal;
use crate::rules::{AnyProcedure, Scene, StoredState};
use crate::time::Minutes;

/// A project as it stands or would start, seen with the asker's knowledge.
#[derive(Debug, Clone)]
pub struct Prospect {
    pub label: String,
    pub scene: Scene,
    pub state: StoredState,
    pub under_way: Option<UnderWay>,
}

/// An action whose calendar time is running.
#[derive(Debug, Clone)]
pub struct UnderWay {
    pub action: String,
    pub left: Minutes,
}

/// What a plan or `/odds` asks. [`Question::answer`] may take up to a second.
pub struct Question {
    pub procedure: &'static dyn AnyProcedure,
    pub workday: Minutes,
    pub main: Prospect,
    /// Other ways to start, under headings.
    pub comparisons: Vec<(String, Vec<Prospect>)>,
    /// Only the chance of success and the average time are wanted.
    pub is_brief: bool,
}

/// Why there are no odds, as a line for the person who asked.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    #[error("No odds: this project is too large to solve within a second. It plays as usual.")]
    TooLarge,
    #[error("No odds: this rests on a decision, not on the dice.")]
    Undecided,
    #[error("No odds: {0}")]
    Refused(#[from] Refusal),
}

/// When to give up.
#[derive(Debug, Clone, Copy)]
pub struct Deadline(Instant);

impl Deadline {
    pub fn after(patience: Duration) -> Self {
        Self(Instant::now() + patience)
    }

    /// For work that must leave time for what follows.
    fn halfway(self) -> Self {
        Self::after(self.0.saturating_duration_since(Instant::now()) / 2)
    }

    fn check(self) -> Result<(), Unsolved> {
        if Instant::now() < self.0 { Ok(()) } else { Err(Unsolved::TooLarge) }
    }
}

/// The most moves, matrix entries or pending arrivals that one stage may hold.
const MOST_ENTRIES: usize = 1_000_000;
