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

/// Follows one strategy outwards from the start.
pub struct Survey {
    strategy: usize,
    /// The game's number for each state, in the order found.
    found: Vec<usize>,
    places: HashMap<usize, usize, RandomState>,
    followed: Vec<Vec<Move>>,
}

impl Survey {
    pub fn of(strategy: usize) -> Self {
        Self {
            strategy,
            found: vec![0],
            places: HashMap::from_iter([(0, 0)]),
            followed: Vec::new(),
        }
    }

    /// Goes on from where it stopped, and cuts the chain after `limit` states.
    pub fn follow(
        &mut self,
        game: &mut dyn Game,
        limit: usize,
        deadline: Deadline,
    ) -> Result<Chain, Unsolved> {
        let Self { strategy, found, places, followed } = self;
        while followed.len() < found.len().min(limit) {
            let mut moves = game.moves(*strategy, found[followed.len()], deadline)?.to_vec();
            renumber(&mut moves, |number| {
                *places.entry(number).or_insert_with(|| {
                    found.push(number);
                    found.len() - 1
                })
            });
            followed.push(moves);
        }
        let mut states = followed.clone();
        states.resize(found.len(), Vec::new());
        Ok(Chain::sorted(states))
    }
}

impl Chain {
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
