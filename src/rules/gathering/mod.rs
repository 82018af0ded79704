//! Gathering, which is the same in every ruleset: spend the time, roll, and draw from a site's table.

mod table;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use self::table::{Find, check_table, keep_unchanged_stock, read_table};
use super::formulas::formula::{Exact, Formula, Values, whole};
use super::formulas::grammar::{self, Parser, setting};
use super::formulas::names::{Known, Name};
use super::formulas::settings::{Roll, StepTime};
use super::{Book, Check, Crafter, Modifier, Ruleset};
use crate::dice::{Dice, DiceSum, Die};
use crate::fields::{Field, Fields};
use crate::refusal::Refusal;
use crate::time::Minutes;
use crate::{limits, name, refuse, typed};

const MOST_DRAWS: i64 = 10;

/// A site's own fields.
pub static FIELDS: LazyLock<Vec<Field>> = LazyLock::new(|| {
    #[derive(serde::Deserialize)]
    struct Declared {
        field: Vec<Field>,
    }
    toml::from_str::<Declared>(include_str!("../../../data/sites.toml")).expect("site data").field
});

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    None,
    /// For each character, by game day.
    ADay(i64),
    InAll(i64),
}

/// A site's fields, read and checked.
pub struct SiteRule {
    rules: &'static dyn Ruleset,
    roll: Roll,
    dc: Formula,
    step: StepTime,
    /// How many draws, or with `None` each open entry once.
    finds: Option<Formula>,
    pub limit: Limit,
}

/// What the names in a site's formulas stand for.
#[derive(Clone, Copy)]
struct Try<'a> {
    rules: &'static dyn Ruleset,
    crafter: &'a Crafter,
    dc: i64,
    total: i64,
}

impl Values for Try<'_> {
    fn number(&self, name: Name) -> Exact {
        whole(match name {
            Name::Ability(stat) => self.rules.stat(self.crafter, stat),
            Name::Dc => self.dc,
            Name::Total => self.total,
            _ => self.total - self.dc,
        })
    }

    fn word(&self, _: Name) -> &str {
        ""
    }
}

impl Try<'_> {
    fn whole_number(&self, formula: &Formula) -> Result<i64, Refusal> {
        Ok(formula.result(self)?.floor().to_integer() as i64)
    }

    /// Nothing may be refused once the die is cast, so what cannot be worked out is nothing.
    fn count(&self, formula: &Formula, most: i64, dice: &mut dyn Dice) -> i64 {
        let mut throw = |sum: DiceSum| sum.total(&dice.roll_hidden(sum.die()));
        formula
            .value(self, &mut throw)
            .map_or(0, |it| it.floor().to_integer().clamp(0, most.into()) as i64)
    }
}

fn read<T>(book: &'static Book, key: &str, parser: Parser<T>, text: &str) -> Result<T, Refusal> {
    grammar::read_over(Some(&book.stat), parser, text)
        .map_err(|why| Refusal(format!("{key}: {why}")))
}

fn formula(book: &'static Book, key: &str, text: &str, when: Known) -> Result<Formula, Refusal> {
    let formula = read(book, key, setting::formula, text)?;
    formula.check(when).map_err(|why| Refusal(format!("{key}: {why}"))).map(|()| formula)
}

fn read_limit(text: &str) -> Result<Limit, Refusal> {
    let (count, period) = text.split_once(' ').unwrap_or((text, ""));
    let count = || typed::whole_number(count, 1, limits::QUANTITY);
    match name::key(period).as_str() {
        "" if text.is_empty() || name::same(text, "none") => Ok(Limit::None),
        "aday" | "perday" | "daily" => count().map(Limit::ADay),
        "inall" | "total" => count().map(Limit::InAll),
        _ => refuse!("limit: Type it like 2 a day, 1 in all or none."),
    }
}

impl SiteRule {
    pub fn of(rules: &'static dyn Ruleset, fields: &Fields) -> Result<Self, Refusal> {
        let (book, fields) = (rules.book(), fields.clone().or_defaults(&FIELDS));
        let roll =
            [fields.text("roll"), &book.gathering_roll].into_iter().find(|it| !it.is_empty());
        let (roll, step) = (
            read(book, "roll", setting::roll, roll.unwrap_or("d20"))?,
            read(book, "step", setting::step, fields.text("step"))?,
        );
        if roll.formulas().chain([&step.count]).any(|it| it.check(Known::AtEachStep).is_err()) {
            refuse!(
                "The roll and the step can use only numbers and stats, besides the roll's own dice."
            );
        }
        let finds = Some(fields.text("finds")).filter(|text| !name::same(text, "all"));
        Ok(Self {
            rules,
            roll,
            step,
            dc: formula(book, "dc", fields.text("dc"), Known::AtEachStep)?,
            finds: finds.map(|text| formula(book, "finds", text, Known::AfterRoll)).transpose()?,
            limit: read_limit(fields.text("limit"))?,
        })
    }

    fn before_roll<'a>(&self, crafter: &'a Crafter) -> Result<Try<'a>, Refusal> {
        let values = Try { rules: self.rules, crafter, dc: 0, total: 0 };
        Ok(Try { dc: values.whole_number(&self.dc)?, ..values })
    }

    fn bonus(&self, values: &Try<'_>) -> Result<i64, Refusal> {
        self.roll.bonus.as_ref().map_or(Ok(0), |bonus| values.whole_number(bonus))
    }

    /// Of one try.
    pub fn time(&self, crafter: &Crafter) -> Result<Minutes, Refusal> {
        // The grammar's day is 8 hours, and a site's is its ruleset's workday.
        let unit = if self.step.unit > Minutes::hours(1) {
            self.rules.book().workday()
        } else {
            self.step.unit
        };
        let minutes = self.step.count.result(&self.before_roll(crafter)?)? * whole(unit.0);
        Ok(Minutes(minutes.ceil().to_integer().max(0) as i64))
    }

    /// The check in words, and the chance that it meets the DC.
    pub fn outlook(&self, crafter: &Crafter) -> Result<(String, f64), Refusal> {
        let values = self.before_roll(crafter)?;
        let (die, bonus) = (self.roll.die(&values)?, self.bonus(&values)?);
        let meeting =
            die.chances().into_iter().filter(|(roll, _)| roll.value() + bonus >= values.dc);
        Ok((
            format!("{die} {bonus:+} against {}", values.dc),
            meeting.fold(0.0, |sum, (_, chance)| sum + chance),
        ))
    }

    /// One try. It returns the check, and each find by its place in the table, whose stock it lowers.
    pub fn attempt(
        &self,
        crafter: &Crafter,
        table: &mut [Find],
        dice: &mut dyn Dice,
    ) -> Result<(Check, Vec<(usize, i64)>), Refusal> {
        let values = self.before_roll(crafter)?;
        let (die, bonus) = (self.roll.die(&values)?, self.bonus(&values)?);
        let check = Check::new(
            "Gathering",
            dice.roll(die)?,
            vec![Modifier::new("bonus", bonus)],
            values.dc,
        );
        let values = Try { total: check.total(), ..values };
        let mut found = Vec::new();
        match &self.finds {
            None => {
                for at in open_entries(table, values.total) {
                    found.push((at, self.take(&mut table[at], &values, dice)));
                }
            }
            Some(draws) => {
                for _ in 0..values.count(draws, MOST_DRAWS, dice) {
                    if let Some(at) = draw(table, values.total, dice) {
                        found.push((at, self.take(&mut table[at], &values, dice)));
                    }
                }
            }
        }
        found.retain(|(at, count)| table[*at].entry.is_some() && *count > 0);
        Ok((check, found))
    }

    fn take(&self, find: &mut Find, values: &Try<'_>, dice: &mut dyn Dice) -> i64 {
        let quantity = find.formula(self.rules.book());
        let count = quantity
            .map_or(0, |it| values.count(&it, find.stock.unwrap_or(limits::QUANTITY), dice));
        find.stock = find.stock.map(|stock| stock - count);
        count
    }
}

fn open_entries(table: &[Find], total: i64) -> Vec<usize> {
    let is_open = |find: &Find| find.stock != Some(0) && find.dc.is_none_or(|dc| total >= dc);
    (0..table.len()).filter(|at| is_open(&table[*at])).collect()
}

/// One die with as many sides as the open weights, read down the list.
fn draw(table: &[Find], total: i64, dice: &mut dyn Dice) -> Option<usize> {
    let open = open_entries(table, total);
    let sides = u16::try_from(open.iter().map(|at| table[*at].weight).sum::<i64>())
        .ok()
        .filter(|it| *it > 0)?;
    let mut face = dice.roll_hidden(Die::Plain(sides)).value();
    open.into_iter().find(|at| {
        face -= table[*at].weight;
        face <= 0
    })
}
