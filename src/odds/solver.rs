//! The numbers: each ending's chance and the time it all takes, under one strategy.

use super::chain::{Chain, Survey};
use super::game::{Game, Target};
use super::{Deadline, Spread, UnderWay, Unsolved, elimination, percentile};
use crate::rules::{AnyProcedure, Ending, Scene, StoredState};
use crate::time::Minutes;

/// How many states to follow, and the chance of running past them that is then good enough.
const CUTS: [(usize, f64); 5] =
    [(512, 1e-16), (2_048, 1e-16), (8_192, 1e-4), (32_768, 1e-4), (131_072, 1e-4)];

/// With at least two slices of time to a mean step too, steps of equal length never share one.
const FEWEST_SLICES: f64 = 256.0;

/// A probability that knows the other side too, since 1 − 10⁻²⁰ is 1 in floating point.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Chance {
    pub value: f64,
    pub is_possible: bool,
    pub is_certain: bool,
}

/// In minutes.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct MeanTime {
    pub downtime: f64,
    pub calendar: f64,
}

impl MeanTime {
    /// Both together, with a calendar day counted as a workday.
    pub fn total(self, workday: Minutes) -> f64 {
        self.downtime + self.calendar * workday.0 as f64 / Minutes::DAY.0 as f64
    }
}

#[derive(Debug, Clone)]
pub struct Odds {
    /// Every ending that can come, successes first.
    pub endings: Vec<(Ending, f64)>,
    /// The chance of going on for ever, if that can happen.
    pub never: Option<f64>,
    /// The chance of running past where the chain was cut, if it was. Always below 0.01%.
    pub cut: Option<f64>,
    /// Until any ending. There is none if the project may never end.
    pub mean: Option<MeanTime>,
    /// How many actions that take time are made until then.
    pub mean_steps: Option<f64>,
    chain: Chain,
}

impl Odds {
    /// Whether nothing in it is left to the dice.
    pub fn is_certain(&self) -> bool {
        self.chain.states.iter().all(|moves| moves.len() <= 1)
    }

    fn of(chain: Chain, endings: &[Ending], deadline: Deadline) -> Result<Self, Unsolved> {
        let add = |total: &mut Option<f64>, chance| *total.get_or_insert(0.0) += chance;
        let (mut chances, mut mean) = (vec![None; endings.len()], MeanTime::default());
        let (mut never, mut cut, mut steps) = (None, None, 0.0);
        for (moves, visits) in chain.states.iter().zip(elimination::visits(&chain, deadline)?) {
            if visits.is_dead_end {
                add(if moves.is_empty() { &mut cut } else { &mut never }, visits.mean);
            }
            for one in moves {
                let taken = visits.mean * one.chance;
                if one.downtime > Minutes::NONE || one.calendar > Minutes::NONE {
                    steps += taken;
                }
                mean.downtime += taken * one.downtime.0 as f64;
                mean.calendar += taken * one.calendar.0 as f64;
                if let Target::Ending(ending) = one.to {
                    add(&mut chances[ending], taken);
                }
            }
        }
        let reached = endings.iter().zip(chances);
        let mut endings: Vec<_> =
            reached.filter_map(|(ending, chance)| Some((ending.clone(), chance?))).collect();
        endings.sort_by_key(|(ending, _)| !ending.succeeded);
        let (mean, mean_steps) = never.is_none().then_some((mean, steps)).unzip();
        Ok(Self { endings, never, cut, mean, mean_steps, chain })
    }

    pub fn chance(&self, counts: impl Fn(&Ending) -> bool) -> Chance {
        let counted: Vec<_> = self.endings.iter().filter(|(ending, _)| counts(ending)).collect();
        let always_ends = self.never.is_none() && self.cut.is_none();
        Chance {
            value: counted.iter().map(|(_, chance)| chance).sum(),
            is_possible: !counted.is_empty() || self.cut.is_some(),
            is_certain: always_ends && counted.len() == self.endings.len(),
        }
    }

    pub fn success(&self) -> Chance {
        self.chance(|ending| ending.succeeded)
    }

    /// Of an ending with this label or mark.
    pub fn chance_of(&self, name: &str) -> Chance {
        self.chance(|ending| ending.label == name || ending.marks.iter().any(|it| it == name))
    }

    #[cfg(test)]
    pub fn state_count(&self) -> usize {
        self.chain.states.len()
    }

    /// There is none if the project may never end.
    pub fn spread(&self, workday: Minutes, deadline: Deadline) -> Result<Option<Spread>, Unsolved> {
        let slices = self.mean_steps.map(|steps| (2.0 * steps).max(FEWEST_SLICES));
        slices.map_or(Ok(None), |slices| self.spread_in(slices, workday, deadline))
    }

    /// Cuts the mean time into this many slices.
    pub(super) fn spread_in(
        &self,
        slices: f64,
        workday: Minutes,
        deadline: Deadline,
    ) -> Result<Option<Spread>, Unsolved> {
        let solve = |mean: MeanTime| {
            percentile::spread(&self.chain, mean.total(workday), slices, workday, deadline)
        };
        self.mean.map(solve).transpose()
    }
}

/// Solves one project under each of its strategies, running no step twice.
pub struct Solver<'a> {
    game: Box<dyn Game + 'a>,
    deadline: Deadline,
}

impl<'a> Solver<'a> {
    pub fn new(
        procedure: &'a dyn AnyProcedure,
        scene: &'a Scene,
        state: &StoredState,
        deadline: Deadline,
    ) -> Result<Self, Unsolved> {
        Ok(Self { game: procedure.explore(scene, state)?, deadline })
    }

    /// Has every strategy see this action through first.
    pub fn resuming(mut self, under_way: Option<UnderWay>) -> Self {
        if let Some(under_way) = under_way {
            self.game.resume(under_way);
        }
        self
    }

    /// Each strategy's label, and what it assumes. The first gives the headline figures.
    pub fn strategies(&self) -> Vec<(String, String)> {
        let owned = |(label, assumes): (&str, &str)| (label.to_owned(), assumes.to_owned());
        self.game.strategies().into_iter().map(owned).collect()
    }

    pub fn solve(&mut self, strategy: usize) -> Result<Odds, Unsolved> {
        let mut survey = Survey::of(strategy);
        for (limit, tolerance) in CUTS {
            let chain = survey.follow(&mut *self.game, limit, self.deadline)?;
            let odds = Odds::of(chain, self.game.endings(), self.deadline)?;
            if odds.cut.is_none_or(|cut| cut < tolerance) {
                return Ok(odds);
            }
        }
        Err(Unsolved::TooLarge)
    }
}
