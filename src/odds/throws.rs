//! Dice that show every combination of values in turn, however many rolls a step makes.

use std::ops::Range;

use crate::dice::{Dice, Die, Roll};
use crate::refusal::Refusal;

/// A step that rolls more often than this, such as one that rerolls without limit, is not solved.
const MOST_ROLLS: usize = 8;

/// Run a step with these dice, then [`Throws::advance`], until that returns false.
#[derive(Default)]
pub struct Throws {
    tables: Vec<(Die, Vec<(Roll, f64)>)>,
    /// For each roll of this run, its table and the rows that it stands for. It shows the first.
    script: Vec<(usize, Range<usize>)>,
    rolled: usize,
}

impl Throws {
    /// The chance of the run just made, unless it rolled too often.
    pub fn chance(&self) -> Option<f64> {
        let of_roll = |(table, rows): &(usize, Range<usize>)| -> f64 {
            self.tables[*table].1[rows.clone()].iter().map(|(_, chance)| chance).sum()
        };
        (self.rolled <= MOST_ROLLS).then(|| self.script.iter().map(of_roll).product())
    }

    /// Turns the last roll to its next value, carrying like an odometer.
    pub fn advance(&mut self) -> bool {
        self.rolled = 0;
        while let Some((table, rows)) = self.script.pop() {
            if rows.end < self.tables[table].1.len() {
                self.script.push((table, rows.end..rows.end + 1));
                return true;
            }
        }
        false
    }

    pub fn rewind(&mut self) {
        self.script.clear();
        self.rolled = 0;
    }

    fn table_of(&mut self, die: Die) -> usize {
        self.tables.iter().position(|(known, _)| *known == die).unwrap_or_else(|| {
            self.tables.push((die, die.chances()));
            self.tables.len() - 1
        })
    }

    fn throw(&mut self, die: Die, are_alike: &dyn Fn(i64, i64) -> bool) -> Roll {
        if self.rolled == self.script.len() {
            let table = self.table_of(die);
            // Past the limit the values vary, so that a step which rerolls can return.
            let row = self.rolled.saturating_sub(MOST_ROLLS) % self.tables[table].1.len();
            self.script.push((table, row..row + 1));
        }
        let (table, rows) = &mut self.script[self.rolled];
        self.rolled += 1;
        let table = &self.tables[*table].1;
        let shown = &table[rows.start].0;
        let later = table[rows.end..].iter();
        rows.end += later.take_while(|(roll, _)| are_alike(shown.value(), roll.value())).count();
        shown.clone()
    }
}

impl Dice for Throws {
    fn roll(&mut self, die: Die) -> Result<Roll, Refusal> {
        Ok(self.roll_hidden(die))
    }

    fn roll_grouped(
        &mut self,
        die: Die,
        are_alike: &dyn Fn(i64, i64) -> bool,
    ) -> Result<Roll, Refusal> {
        Ok(self.throw(die, are_alike))
    }

    fn roll_hidden(&mut self, die: Die) -> Roll {
        self.throw(die, &|_, _| false)
    }
}
