//! A GM's arithmetic as a tree, and its exact value.

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Signed, Zero};

use super::names::{Known, Name};
use crate::dice::DiceSum;
use crate::refusal::Refusal;
use crate::rules::srd::rarity;
use crate::{name, refuse};

pub type Exact = Ratio<i128>;

pub const LARGEST_RESULT: i128 = 1_000_000_000;
/// Keeps a fraction's parts so small that no sum, product or rounding of two can overflow.
const LARGEST_PART: i128 = 1 << 62;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Formula {
    Number(Exact),
    Name(Name),
    Dice(DiceSum),
    Binary(Operator, Box<Self>, Box<Self>),
    Floor(Box<Self>),
    Ceil(Box<Self>),
    Table(Name, Vec<(Key, Self)>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Key {
    Number(Exact),
    /// In lower case.
    Word(String),
    Else,
}

/// What the names stand for.
pub trait Values {
    fn number(&self, name: Name) -> Exact;
    fn word(&self, name: Name) -> &str;
}

pub fn whole(number: i64) -> Exact {
    Exact::from_integer(number.into())
}

/// Refuses a result that is too large to be meant.
pub fn within_limit(result: Exact) -> Result<Exact, Refusal> {
    if result.abs() > Exact::from_integer(LARGEST_RESULT) {
        refuse!("It comes to more than 1,000,000,000.");
    }
    Ok(result)
}

impl Operator {
    pub fn on(self, left: Formula, right: Formula) -> Formula {
        Formula::Binary(self, left.into(), right.into())
    }

    fn apply(self, left: Exact, right: Exact) -> Result<Exact, Refusal> {
        let result = match self {
            Self::Add => left.checked_add(&right),
            Self::Subtract => left.checked_sub(&right),
            Self::Multiply => left.checked_mul(&right),
            Self::Divide if right.is_zero() => refuse!("It divides by zero."),
            Self::Divide => left.checked_div(&right),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        };
        match result {
            Some(result) if result.numer().abs().max(*result.denom()) <= LARGEST_PART => Ok(result),
            _ => refuse!("Part of it is too large, or too fine a fraction, to work out exactly."),
        }
    }
}

impl Formula {
    fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Name(_) | Self::Dice(_) => Vec::new(),
            Self::Binary(_, left, right) => vec![left, right],
            Self::Floor(inner) | Self::Ceil(inner) => vec![inner],
            Self::Table(_, rows) => rows.iter().map(|(_, value)| value).collect(),
        }
    }

    fn has(&self, is_wanted: &dyn Fn(&Self) -> bool) -> bool {
        is_wanted(self) || self.parts().into_iter().any(|part| part.has(is_wanted))
    }

    pub fn names(&self, wanted: Name) -> bool {
        self.has(&|part| matches!(part, Self::Name(name) | Self::Table(name, _) if *name == wanted))
    }

    /// Of this part alone, without the parts inside it.
    fn known(&self) -> Known {
        match self {
            Self::Name(name) | Self::Table(name, _) => name.known(),
            Self::Dice(_) => Known::AfterRoll,
            _ => Known::AtStart,
        }
    }

    pub fn follows_the_roll(&self) -> bool {
        self.has(&|part| part.known() == Known::AfterRoll)
    }

    /// Refuses what is out of place in a formula that is worked out at this point.
    pub fn check(&self, when: Known) -> Result<(), Refusal> {
        let allowed = self.known().where_allowed();
        match self {
            Self::Dice(dice) if self.known() > when => {
                refuse!("“{dice}” is out of place. Besides the roll itself, use dice {allowed}.")
            }
            Self::Name(name) | Self::Table(name, _) if self.known() > when => {
                refuse!("“{}” is out of place. Use it {allowed}.", name.spelling())
            }
            Self::Name(name) if name.is_word() => refuse!(
                "“{0}” is a word and not a number. Put it in a table, such as {0}[{1}: 2, else: 1].",
                name.spelling(),
                if *name == Name::Rarity { "rare" } else { "potion" }
            ),
            Self::Binary(Operator::Divide, _, divisor) if divisor.follows_the_roll() => {
                refuse!(
                    "It divides by total, margin or dice, which could be zero. Multiply by them."
                )
            }
            Self::Table(name, rows) => check_keys(*name, rows)?,
            _ => {}
        }
        self.parts().into_iter().try_for_each(|part| part.check(when))
    }

    /// `throw` rolls any dice in it.
    pub fn value(
        &self,
        values: &dyn Values,
        throw: &mut dyn FnMut(DiceSum) -> i64,
    ) -> Result<Exact, Refusal> {
        Ok(match self {
            Self::Number(number) => *number,
            Self::Name(name) => values.number(*name),
            Self::Dice(dice) => whole(throw(*dice)),
            Self::Binary(operator, left, right) => {
                operator.apply(left.value(values, throw)?, right.value(values, throw)?)?
            }
            Self::Floor(inner) => inner.value(values, throw)?.floor(),
            Self::Ceil(inner) => inner.value(values, throw)?.ceil(),
            Self::Table(name, rows) => row(*name, rows, values)?.value(values, throw)?,
        })
    }

    /// The value of a whole formula that has no dice.
    pub fn result(&self, values: &dyn Values) -> Result<Exact, Refusal> {
        within_limit(self.value(values, &mut |dice| *dice.totals().start())?)
    }

    /// Two values between which it lies, for every roll between these two and all dice.
    pub fn bounds(&self, rolls: [&dyn Values; 2]) -> Result<[Exact; 2], Refusal> {
        let mut reached = Vec::new();
        match self {
            Self::Number(number) => reached.push(*number),
            Self::Name(name) => reached.extend(rolls.map(|values| values.number(*name))),
            Self::Dice(dice) => {
                reached.extend([*dice.totals().start(), *dice.totals().end()].map(whole))
            }
            Self::Binary(operator, left, right) => {
                let (lefts, rights) = (left.bounds(rolls)?, right.bounds(rolls)?);
                for (left, right) in
                    lefts.into_iter().flat_map(|left| rights.map(|right| (left, right)))
                {
                    reached.push(operator.apply(left, right)?);
                }
            }
            Self::Floor(inner) => reached.extend(inner.bounds(rolls)?.map(|end| end.floor())),
            Self::Ceil(inner) => reached.extend(inner.bounds(rolls)?.map(|end| end.ceil())),
            Self::Table(name, _) if name.known() == Known::AfterRoll => {
                for part in self.parts() {
                    reached.extend(part.bounds(rolls)?);
                }
            }
            Self::Table(name, rows) => reached.extend(row(*name, rows, rolls[0])?.bounds(rolls)?),
        }
        reached.sort();
        Ok([reached[0], reached[reached.len() - 1]])
    }
}

fn check_keys(name: Name, rows: &[(Key, Formula)]) -> Result<(), Refusal> {
    let of = name.spelling();
    for (at, (key, _)) in rows.iter().enumerate() {
        match key {
            _ if rows[..at].iter().any(|(earlier, _)| earlier == key) => {
                refuse!("The table on {of} has the same key twice. Keep one.")
            }
            Key::Word(word) if !name.is_word() => {
                refuse!(
                    "“{word}” cannot be a key of {of}, which is a number. Use numbers, or else."
                )
            }
            Key::Number(number) if name.is_word() => {
                refuse!("“{number}” cannot be a key of {of}, which is a word. Use words, or else.")
            }
            Key::Word(word)
                if name == Name::Rarity && !rarity::all().any(|it| name::same(it, word)) =>
            {
                refuse!("“{word}” is not a rarity. Use {}.", name::some_of(rarity::all(), "or"))
            }
            _ => {}
        }
    }
    if name.known() > Known::AtStart && rows.iter().all(|(key, _)| *key != Key::Else) {
        refuse!("The table on {of} could run out of rows midway. Add one such as else: 0.");
    }
    Ok(())
}

/// The matching word, or the greatest number that is not above the name's value, or `else`.
fn row<'a>(
    name: Name,
    rows: &'a [(Key, Formula)],
    values: &dyn Values,
) -> Result<&'a Formula, Refusal> {
    let fitting = rows.iter().filter_map(|(key, formula)| match key {
        Key::Word(word) => {
            name::same(word, values.word(name)).then_some((Some(Exact::zero()), formula))
        }
        Key::Number(least) => (*least <= values.number(name)).then_some((Some(*least), formula)),
        Key::Else => Some((None, formula)),
    });
    match fitting.max_by_key(|(key, _)| *key) {
        Some((_, formula)) => Ok(formula),
        None if name.is_word() => {
            refuse!("Its table has no row for the {} “{}”.", name.spelling(), values.word(name))
        }
        None => refuse!("Its table has no row for {} {}.", name.spelling(), values.number(name)),
    }
}
