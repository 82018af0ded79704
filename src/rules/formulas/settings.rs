//! The settings that are more than one formula, as the grammar reads them.

use super::formula::{Formula, Values};
use crate::dice::{DiceSum, Die};
use crate::refusal::Refusal;
use crate::time::Minutes;

const LARGEST_POOL: i128 = 6;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Test {
    /// As the GM wrote it.
    pub text: String,
    pub value: Formula,
    /// Without one, the value must be above 0.
    pub against: Option<(Comparison, Formula)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    AtLeast,
    AtMost,
}

impl Test {
    pub fn passes(&self, values: &dyn Values) -> Result<bool, Refusal> {
        let value = self.value.result(values)?;
        Ok(match &self.against {
            None => value > 0.into(),
            Some((Comparison::Equal, other)) => value == other.result(values)?,
            Some((Comparison::AtLeast, other)) => value >= other.result(values)?,
            Some((Comparison::AtMost, other)) => value <= other.result(values)?,
        })
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        [&self.value].into_iter().chain(self.against.iter().map(|(_, other)| other))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StepTime {
    pub count: Formula,
    pub unit: Minutes,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Roll {
    pub throw: Throw,
    pub bonus: Option<Formula>,
    pub edges: Vec<(Edge, Test)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Throw {
    Dice(DiceSum),
    /// So many d6.
    Pool(Formula),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Advantage,
    Disadvantage,
}

impl Roll {
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let size = if let Throw::Pool(size) = &self.throw { Some(size) } else { None };
        let tests = self.edges.iter().flat_map(|(_, test)| test.formulas());
        size.into_iter().chain(&self.bonus).chain(tests)
    }

    pub fn die(&self, values: &dyn Values) -> Result<Die, Refusal> {
        let dice = match &self.throw {
            Throw::Dice(dice) => dice,
            Throw::Pool(size) => {
                return Ok(match size.result(values)?.floor().to_integer().min(LARGEST_POOL) {
                    ..1 => Die::Lower(6),
                    size => Die::Pool(size as u8),
                });
            }
        };
        let mut edges = Vec::new();
        for (edge, test) in &self.edges {
            edges.extend(test.passes(values)?.then_some(*edge));
        }
        Ok(match (edges.contains(&Edge::Advantage), edges.contains(&Edge::Disadvantage)) {
            (true, false) => Die::Higher(dice.sides),
            (false, true) => Die::Lower(dice.sides),
            _ => dice.die(),
        })
    }

    /// What the dice alone can come to.
    pub fn faces(&self) -> std::ops::RangeInclusive<i64> {
        match self.throw {
            Throw::Dice(dice) => dice.totals(),
            Throw::Pool(_) => 1..=7,
        }
    }
}

/// One row of `bands`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Band {
    pub when: When,
    pub outcomes: Vec<Outcome>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum When {
    Natural(i64),
    AtLeast(Formula),
    Else,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    Progress(Formula),
    Strike,
    Clear,
    Pay(Formula),
    Mark(String),
}

impl Band {
    pub fn progress(&self) -> impl Iterator<Item = &Formula> {
        self.outcomes
            .iter()
            .filter_map(|it| if let Outcome::Progress(by) = it { Some(by) } else { None })
    }

    pub fn payments(&self) -> impl Iterator<Item = &Formula> {
        self.outcomes
            .iter()
            .filter_map(|it| if let Outcome::Pay(gold) = it { Some(gold) } else { None })
    }

    /// All but those of its progress.
    pub fn formulas_before_roll(&self) -> impl Iterator<Item = &Formula> {
        let least = if let When::AtLeast(least) = &self.when { Some(least) } else { None };
        least.into_iter().chain(self.payments())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Strikes {
    pub limit: Formula,
    pub refund_percent: i64,
}
