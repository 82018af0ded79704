//! The challenge's two tallies, how a check moves them, and what they come to.

use super::fields::House;
use crate::rules::Check;
use crate::time::Minutes;

pub const GOAL: i64 = 3;
const WIDE_MARGIN: i64 = 15;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Degree {
    CriticalSuccess,
    Success,
    Failure,
    CriticalFailure,
}

impl Degree {
    pub fn of(check: &Check) -> Self {
        match (check.roll.value(), check.margin()) {
            (20, _) => Self::CriticalSuccess,
            (1, _) => Self::CriticalFailure,
            (_, WIDE_MARGIN..) => Self::CriticalSuccess,
            (_, 0..) => Self::Success,
            (_, margin) if margin <= -WIDE_MARGIN => Self::CriticalFailure,
            _ => Self::Failure,
        }
    }

    /// Moves the tallies, and says how.
    pub fn score(self, successes: &mut i64, failures: &mut i64) -> &'static str {
        (*successes, *failures) = ((*successes).clamp(0, GOAL), (*failures).clamp(0, GOAL));
        let (gained, lost, verdict) = match self {
            Self::Success => (1, 0, "Success"),
            Self::Failure => (0, 1, "Failure"),
            Self::CriticalSuccess if *failures > 0 => (1, -1, "Success, and a failure is erased"),
            Self::CriticalSuccess => (2, 0, "Two successes"),
            Self::CriticalFailure if *successes > 0 => (-1, 1, "Failure, and a success is erased"),
            Self::CriticalFailure => (0, 2, "Two failures"),
        };
        (*successes, *failures) = (GOAL.min(*successes + gained), GOAL.min(*failures + lost));
        verdict
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Critical,
    Won,
    /// Lost with a success standing.
    Setback,
    /// Lost with none.
    Botch,
}

impl Outcome {
    pub fn is_win(self) -> bool {
        matches!(self, Self::Critical | Self::Won)
    }

    /// The work still to do once the challenge is over.
    pub fn time_left(self, full: Minutes, house: House<'_>) -> Minutes {
        let rest = Minutes(full.0 - first_half(full).0);
        let share = |of: Minutes, percent| of.times(percent).0.saturating_add(99) / 100;
        Minutes(match self {
            Self::Critical => share(rest, house.critical_time()),
            Self::Won => rest.0,
            Self::Setback => rest.0 + share(full, house.setback_time()),
            Self::Botch => rest.0 + share(full, house.botch_time()),
        })
    }
}

pub fn first_half(full: Minutes) -> Minutes {
    Minutes(full.0 - full.0 / 2)
}
