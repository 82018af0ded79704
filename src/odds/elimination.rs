//! The mean number of visits to each state of a chain, by eliminating the states one at a time.
//!
//! The chance of leaving a state is summed from its ways out, never taken from 1 (as in the
//! Grassmann–Taksar–Heyman algorithm). With no subtraction, no digits cancel and 0 is exact.

use std::collections::BTreeMap;

use super::chain::Chain;
use super::game::Target;
use super::{Deadline, MOST_ENTRIES, Unsolved};

#[derive(Debug, Clone, Copy, Default)]
pub struct Visits {
    pub mean: f64,
    /// Nothing leads on from here: the chain was cut, or this is the last state of a cycle with no
    /// way out. `mean` is then the chance of arriving.
    pub is_dead_end: bool,
}

pub fn visits(chain: &Chain, deadline: Deadline) -> Result<Vec<Visits>, Unsolved> {
    let count = chain.states.len();
    // `returning[to]` holds the moves into `to` from later states; `onward[from]`, those to later
    // states. A move to the same state is in neither: it only delays leaving.
    let mut onward = vec![BTreeMap::<usize, f64>::new(); count];
    let mut returning = onward.clone();
    let mut ending = vec![0.0; count];
    for (from, moves) in chain.states.iter().enumerate() {
        for one in moves {
            match one.to {
                Target::State(to) => link(&mut onward, &mut returning, from, to, one.chance),
                Target::Ending(_) => ending[from] += one.chance,
            }
        }
    }

    let (mut arriving, mut leaving) = (vec![0.0; count], vec![0.0; count]);
    arriving[0] = 1.0;
    let mut entries = 0;
    for state in 0..count {
        let ways_on = std::mem::take(&mut onward[state]);
        let ways_in = std::mem::take(&mut returning[state]);
        entries += ways_in.len() * ways_on.len();
        if entries > MOST_ENTRIES {
            return Err(Unsolved::TooLarge);
        }
        deadline.check()?;
        let leave = ending[state] + ways_on.values().sum::<f64>();
        for (&to, chance) in &ways_on {
            arriving[to] += arriving[state] * chance / leave;
        }
        for (&from, enter) in &ways_in {
            ending[from] += if leave > 0.0 { enter * ending[state] / leave } else { *enter };
            for (&to, chance) in &ways_on {
                link(&mut onward, &mut returning, from, to, enter * chance / leave);
            }
        }
        (leaving[state], returning[state]) = (leave, ways_in);
    }

    let mut visits = vec![Visits::default(); count];
    for state in (0..count).rev() {
        let returns = returning[state].iter().map(|(&from, enter)| visits[from].mean * enter);
        let arrivals = arriving[state] + returns.sum::<f64>();
        let is_dead_end = leaving[state] == 0.0;
        let mean = if is_dead_end { arrivals } else { arrivals / leaving[state] };
        visits[state] = Visits { mean, is_dead_end };
    }
    Ok(visits)
}

fn link(
    onward: &mut [BTreeMap<usize, f64>],
    returning: &mut [BTreeMap<usize, f64>],
    from: usize,
    to: usize,
    chance: f64,
) {
    if from < to {
        *onward[from].entry(to).or_default() += chance;
    } else if from > to {
        *returning[to].entry(from).or_default() += chance;
    }
}
