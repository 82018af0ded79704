//! The times by which a project has ended with given chances, by moving probability forward in time.
//!
//! Time is cut into slices, and arrivals at one state within a slice go on together from their mean
//! time. That bounds the work, and loses nothing unless their times differ.

use std::collections::VecDeque;

use super::chain::Chain;
use super::game::{Move, Target};
use super::{Deadline, MOST_ENTRIES, MeanTime, Unsolved};
use crate::time::Minutes;

/// Probability too small to follow, which is what ends a cycle of steps that take no time.
const NEGLIGIBLE: f64 = 1e-14;
/// The same, once the times are only good to two figures.
const ROUGHLY_NEGLIGIBLE: f64 = 1e-9;
/// So that a chance of exactly a half counts as a half, and equal times as equal, after rounding.
const ROUNDING: f64 = 1e-9;
/// By Markov's inequality, more than nine in ten have ended within this many mean times.
const HORIZON: f64 = 11.0;
/// Of one state in one sweep, so that the deadline is still looked at.
const MOST_RETRIES: usize = 256;

/// The least times by which a project has ended half the time and nine times in ten, with a
/// calendar day counted as a workday.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Spread {
    pub median: Minutes,
    pub ninetieth: Minutes,
    /// No two different times were merged.
    pub is_exact: bool,
}

/// Some probability, and the minute at which it arrives.
#[derive(Clone, Copy, Default)]
struct Parcel {
    mass: f64,
    time: f64,
}

struct Flow {
    /// For each state: where each move leads, with its chance and its length.
    moves: Vec<Vec<(Target, Parcel)>>,
    slice_length: f64,
    horizon: f64,
    slice: usize,
    /// The arrivals of the present slice, then of each later one.
    due: VecDeque<Vec<(Target, Parcel)>>,
    pending: usize,
    at_state: Vec<Parcel>,
    is_exact: bool,
}

impl Flow {
    fn merge(&mut self, state: usize, parcel: Parcel) {
        let held = &mut self.at_state[state];
        if held.mass == 0.0 {
            *held = parcel;
            return;
        }
        held.mass += parcel.mass;
        if (held.time - parcel.time).abs() > ROUNDING * parcel.time {
            self.is_exact = false;
            held.time += (parcel.time - held.time) * parcel.mass / held.mass;
        }
    }

    /// Moves on all that is due in this slice. What leads back within it waits for the next sweep.
    fn sweep(&mut self, endings: &mut Vec<Parcel>) {
        let mut arrivals = std::mem::take(&mut self.due[0]);
        self.pending -= arrivals.len();
        let (mut state, mut last) = (usize::MAX, 0);
        for (to, parcel) in arrivals.drain(..) {
            match to {
                Target::Ending(_) => endings.push(parcel),
                Target::State(to) => {
                    self.merge(to, parcel);
                    (state, last) = (state.min(to), last.max(to));
                }
            }
        }
        self.due[0] = arrivals;
        let negligible = if self.is_exact { NEGLIGIBLE } else { ROUGHLY_NEGLIGIBLE };
        while state <= last {
            // A quick step that is tried again and again is seen through here, not once a sweep.
            for _ in 0..MOST_RETRIES {
                let here = std::mem::take(&mut self.at_state[state]);
                if here.mass <= negligible {
                    break;
                }
                last = last.max(self.move_on(state, here));
            }
            let left = std::mem::take(&mut self.at_state[state]);
            if left.mass > 0.0 {
                self.postpone(0, Target::State(state), left);
            }
            state += 1;
        }
    }

    /// Makes every move out of a state, and gives the last state that it reaches within the slice.
    fn move_on(&mut self, state: usize, here: Parcel) -> usize {
        let mut last = state;
        for way in 0..self.moves[state].len() {
            let (to, step) = self.moves[state][way];
            let parcel = Parcel { mass: here.mass * step.mass, time: here.time + step.time };
            let ahead = ((parcel.time / self.slice_length) as usize).saturating_sub(self.slice);
            match to {
                Target::State(to) if ahead == 0 && to >= state => {
                    self.merge(to, parcel);
                    last = last.max(to);
                }
                _ if parcel.time > self.horizon => {}
                _ => self.postpone(ahead, to, parcel),
            }
        }
        last
    }

    fn postpone(&mut self, slices: usize, to: Target, parcel: Parcel) {
        if slices >= self.due.len() {
            self.due.resize_with(slices + 1, Vec::new);
        }
        self.due[slices].push((to, parcel));
        self.pending += 1;
    }
}

/// Where a move leads once any steps that are certain and take no time have been made.
fn landing(chain: &Chain, mut to: Target) -> Target {
    while let Target::State(state) = to
        && let [only] = chain.states[state][..]
        && (only.downtime, only.calendar) == (Minutes::NONE, Minutes::NONE)
    {
        to = only.to;
    }
    to
}

/// The chain must have no cycle without a way out. Its `mean` time is cut into `slices`.
pub fn spread(
    chain: &Chain,
    mean: f64,
    slices: f64,
    workday: Minutes,
    deadline: Deadline,
) -> Result<Spread, Unsolved> {
    if slices * HORIZON > MOST_ENTRIES as f64 {
        return Err(Unsolved::TooLarge);
    }
    let timed = |one: &Move| {
        let length = MeanTime { downtime: one.downtime.0 as f64, calendar: one.calendar.0 as f64 };
        (landing(chain, one.to), Parcel { mass: one.chance, time: length.total(workday) })
    };
    let mut flow = Flow {
        moves: chain.states.iter().map(|moves| moves.iter().map(timed).collect()).collect(),
        slice_length: mean.max(1.0) / slices,
        horizon: mean * HORIZON,
        slice: 0,
        due: VecDeque::from([vec![(Target::State(0), Parcel { mass: 1.0, time: 0.0 })]]),
        pending: 1,
        at_state: vec![Parcel::default(); chain.states.len()],
        is_exact: true,
    };
    let (mut ended, mut median) = (0.0, None);
    while flow.pending > 0 {
        let mut endings = Vec::new();
        while !flow.due[0].is_empty() {
            deadline.check()?;
            flow.sweep(&mut endings);
            if flow.pending + endings.len() > MOST_ENTRIES {
                return Err(Unsolved::TooLarge);
            }
        }
        endings.sort_by(|one, other| one.time.total_cmp(&other.time));
        for Parcel { mass, time } in endings {
            ended += mass;
            let now = Minutes(time.round() as i64);
            if ended + ROUNDING >= 0.5 {
                let median = *median.get_or_insert(now);
                if ended + ROUNDING >= 0.9 {
                    return Ok(Spread { median, ninetieth: now, is_exact: flow.is_exact });
                }
            }
        }
        // The spent slice is empty, and its room serves a later one.
        flow.due.rotate_left(1);
        flow.slice += 1;
    }
    Err(Unsolved::TooLarge)
}
