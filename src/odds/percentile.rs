//! The times by which a project has ended with given chances, by moving probability forward in time.

use std::collections::BTreeMap;

use super::chain::Chain;
use super::game::{Move, Target};
use super::{Deadline, MOST_ENTRIES, Unsolved};
use crate::time::Minutes;

/// Probability too small to follow, which is what ends a cycle of steps that take no time.
const NEGLIGIBLE: f64 = 1e-17;
/// So that a chance of exactly a half counts as a half after rounding.
const ROUNDING: f64 = 1e-10;

/// Time is counted in parts of a minute, such that a calendar day weighs exactly one workday.
fn ticks(one: &Move, workday: Minutes) -> i64 {
    one.downtime.times(Minutes::DAY.0).0.saturating_add(one.calendar.times(workday.0).0)
}

/// `shares` ascend. The chain must have no cycle without a way out.
pub fn times(
    chain: &Chain,
    shares: &[f64],
    workday: Minutes,
    deadline: Deadline,
) -> Result<Vec<Minutes>, Unsolved> {
    let mut later = BTreeMap::from([(0_i64, vec![(Target::State(0), 1.0)])]);
    let (mut pending, mut ended, mut times) = (1, 0.0, Vec::new());
    let mut present = vec![0.0; chain.states.len()];
    while times.len() < shares.len() {
        let (now, mut arrivals) = later.pop_first().ok_or(Unsolved::TooLarge)?;
        pending -= arrivals.len();
        // Each sweep follows the free moves forward; those that lead back wait for the next.
        while !arrivals.is_empty() {
            deadline.check()?;
            let (mut state, mut last) = (usize::MAX, 0);
            for (to, mass) in arrivals.drain(..) {
                match to {
                    Target::Ending(_) => ended += mass,
                    Target::State(to) => {
                        present[to] += mass;
                        (state, last) = (state.min(to), last.max(to));
                    }
                }
            }
            while state <= last {
                let mass = std::mem::take(&mut present[state]);
                let moves = if mass > NEGLIGIBLE { &chain.states[state][..] } else { &[] };
                for one in moves {
                    let mass = mass * one.chance;
                    match (ticks(one, workday), one.to) {
                        (0, Target::State(to)) if to > state => {
                            present[to] += mass;
                            last = last.max(to);
                        }
                        (0, to) => arrivals.push((to, mass)),
                        (wait, to) => {
                            later.entry(now.saturating_add(wait)).or_default().push((to, mass));
                            pending += 1;
                        }
                    }
                }
                state += 1;
            }
            if pending > MOST_ENTRIES {
                return Err(Unsolved::TooLarge);
            }
        }
        while shares.get(times.len()).is_some_and(|share| ended + ROUNDING >= *share) {
            times.push(Minutes(now.saturating_add(Minutes::DAY.0 - 1) / Minutes::DAY.0));
        }
    }
    Ok(times)
}
