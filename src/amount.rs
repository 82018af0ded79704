//! A count that may be rolled, as in `2 Iron` or `1d4+1 Leather`.

use std::fmt;

use crate::dice::{Dice, DiceSum};
use crate::refusal::Refusal;
use crate::{name, refuse, typed};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Amount {
    Fixed(i64),
    Rolled(DiceSum),
}

impl Amount {
    /// A piece of a list, as its amount and its name.
    pub fn with_name(piece: &str) -> Result<(Self, String), Refusal> {
        if let Some((first, rest)) = piece.split_once(' ')
            && let Some(dice) = DiceSum::read(first)
        {
            return Ok((Self::Rolled(dice?), name::checked(&typed::unquoted(rest))?));
        }
        if DiceSum::read(piece).is_some() {
            refuse!("“{piece}” is dice of nothing. Say what they count, as in 1d4 Leather.");
        }
        let typed::Counted { count, name } = typed::counted(piece)?;
        Ok((Self::Fixed(count.unwrap_or(1)), name::checked(&name)?))
    }

    pub fn most(self) -> i64 {
        match self {
            Self::Fixed(count) => count,
            Self::Rolled(sum) => *sum.totals().end(),
        }
    }

    /// Never typed, and never below nothing.
    pub fn roll(self, dice: &mut dyn Dice) -> i64 {
        match self {
            Self::Fixed(count) => count,
            Self::Rolled(sum) => sum.total(&dice.roll_hidden(sum.die())).max(0),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(count) => count.fmt(out),
            Self::Rolled(sum) => sum.fmt(out),
        }
    }
}
