//! The states that one strategy can reach, as a Markov chain.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::game::{Game, Move, Target};
use super::{Deadline, Unsolved};

#[derive(Debug, Clone)]
pub struct Chain {
    /// The moves out of each state. The start comes first, and every move leads to a later state
    /// unless it closes a cycle. A state where the chain was cut has no moves.
    pub states: Vec<Vec<Move>>,
}

impl Chain {
    /// Follows a strategy outwards from the start, cutting the chain after `limit` states.
    pub fn follow(
        game: &mut dyn Game,
        strategy: usize,
        limit: usize,
        deadline: Deadline,
    ) -> Result<Self, Unsolved> {
        let (mut found, mut places) = (vec![0], HashMap::<_, _, RandomState>::from_iter([(0, 0)]));
        let mut states = Vec::new();
        while states.len() < found.len().min(limit) {
            let mut moves = game.moves(strategy, found[states.len()], deadline)?.to_vec();
            renumber(&mut moves, |number| {
                *places.entry(number).or_insert_with(|| {
                    found.push(number);
                    found.len() - 1
                })
            });
            states.push(moves);
        }
        states.resize(found.len(), Vec::new());
        Ok(Self::sorted(states))
    }

    /// Puts the states in reverse postorder.
    fn sorted(mut states: Vec<Vec<Move>>) -> Self {
        let mut seen = vec![false; states.len()];
        seen[0] = true;
        let (mut order, mut path) = (Vec::new(), vec![(0, 0)]);
        while let Some((state, tried)) = path.pop() {
            let Some(next) = states[state].get(tried) else {
                order.push(state);
                continue;
            };
            path.push((state, tried + 1));
            if let Target::State(next) = next.to
                && !std::mem::replace(&mut seen[next], true)
            {
                path.push((next, 0));
            }
        }
        order.reverse();
        let mut places = vec![0; order.len()];
        for (place, &state) in order.iter().enumerate() {
            places[state] = place;
        }
        for moves in &mut states {
            renumber(moves, |state| places[state]);
        }
        Self { states: order.iter().map(|&state| std::mem::take(&mut states[state])).collect() }
    }
}

fn renumber(moves: &mut [Move], mut place_of: impl FnMut(usize) -> usize) {
    for one in moves {
        if let Target::State(state) = &mut one.to {
            *state = place_of(*state);
        }
    }
}
