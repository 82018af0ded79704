//! Money, counted in whole copper.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;
use crate::{limits, name, refuse, typed};

const AMOUNT_UNITS: [(&str, i64); 3] = [("gp", 100), ("sp", 10), ("cp", 1)];

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Coins(pub i64);

impl Coins {
    pub const NONE: Self = Self(0);
    /// A sum that has overflowed. It stays so, and is never shown as a number.
    pub const COUNTLESS: Self = Self(i64::MAX);

    pub const fn gold(pieces: i64) -> Self {
        Self(pieces * 100)
    }

    pub fn times(self, count: i64) -> Self {
        Self(self.0.saturating_mul(count))
    }

    /// What to paste for Avrae to make this change to a purse, such as `!game coins -7gp -5sp`.
    pub fn for_avrae(self) -> String {
        let (sign, copper) = (if self.0 < 0 { '-' } else { '+' }, self.0.unsigned_abs());
        let parts = [(copper / 100, "gp"), (copper / 10 % 10, "sp"), (copper % 10, "cp")];
        let parts = parts.into_iter().filter(|(count, _)| *count > 0);
        parts.fold("!game coins".to_owned(), |line, (count, unit)| {
            format!("{line} {sign}{count}{unit}")
        })
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// A share to be paid, which rounds up.
    pub fn cost(self, percent: i64) -> Self {
        self.share(percent, 99)
    }

    /// A share to be paid back, which rounds down.
    pub fn refund(self, percent: i64) -> Self {
        self.share(percent, 0)
    }

    fn share(self, percent: i64, rounding: i128) -> Self {
        if self == Self::COUNTLESS && percent > 0 {
            return self;
        }
        let share = (i128::from(self.0) * i128::from(percent) + rounding) / 100;
        i64::try_from(share).map_or(Self::COUNTLESS, Self)
    }

    /// A price, in which a bare number is gold.
    pub fn read(text: &str) -> Result<Self, Refusal> {
        match Self::measured(text, Some(100)) {
            Some(coins) => coins,
            None => refuse!(
                "“{}” is not an amount of money. Type it like 15 gp or 2 gp 5 sp.",
                name::clipped(text, 40)
            ),
        }
    }

    /// A piece of a list, if it names coins.
    pub fn in_list(piece: &str) -> Option<Result<Self, Refusal>> {
        Self::measured(piece, None)
    }

    /// The coins that one of a recipe's amounts stands for, if it is coins.
    pub fn in_amounts(count: i64, unit: &str) -> Option<Self> {
        let (_, copper) = AMOUNT_UNITS.iter().find(|(each, _)| *each == unit)?;
        Some(Self(*copper).times(count))
    }

    /// Undoes [`Self::in_amounts`], in the largest coin that is exact.
    pub fn as_amount(self) -> Result<(i64, String), Refusal> {
        match AMOUNT_UNITS.iter().find(|(_, copper)| self.0 % copper == 0) {
            Some((unit, copper)) if self.0 / copper <= limits::QUANTITY => {
                Ok((self.0 / copper, (*unit).to_owned()))
            }
            _ => refuse!(
                "{self} is too much. A list holds at most {} coins of one kind.",
                name::grouped(limits::QUANTITY)
            ),
        }
    }

    fn measured(text: &str, bare: Option<i64>) -> Option<Result<Self, Refusal>> {
        let thousandths = typed::measure(text, |unit| match unit {
            "" => bare,
            "pp" | "platinum" => Some(1000),
            "gp" | "gold" => Some(100),
            "ep" | "electrum" => Some(50),
            "sp" | "silver" => Some(10),
            "cp" | "copper" => Some(1),
            _ => None,
        })?;
        Some(thousandths.and_then(|thousandths| match i64::try_from(thousandths / 1000) {
            _ if thousandths % 1000 != 0 => {
                refuse!("{text} is not a whole number of copper. Round it.")
            }
            Ok(copper @ 0..=limits::COINS) => Ok(Self(copper)),
            _ => refuse!("{text} is out of range: use 0 to {}.", Self(limits::COINS)),
        }))
    }
}

impl fmt::Display for Coins {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::COUNTLESS {
            return write!(out, "more than can be counted");
        }
        let copper = self.0.unsigned_abs();
        let gold = crate::name::grouped((self.0 / 100).abs());
        let parts = [
            (copper >= 100 || copper == 0).then(|| format!("{gold} gp")),
            (copper % 100 >= 10).then(|| format!("{} sp", copper / 10 % 10)),
            (!copper.is_multiple_of(10)).then(|| format!("{} cp", copper % 10)),
        ];
        let sign = if self.0 < 0 { "−" } else { "" };
        write!(out, "{sign}{}", parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prices_are_read_in_any_coin() {
        for (text, copper) in [
            ("1 pp", 1000),
            ("1,500 gp", 150_000),
            ("2.5", 250),
            ("2gp 5sp 1cp", 251),
            ("20 ep", 1000),
            ("1k gp", 100_000),
            ("2.5k", 250_000),
        ] {
            assert_eq!(Coins::read(text), Ok(Coins(copper)), "{text}");
        }
        for text in ["-5 gp", "0.5 cp", "1000000000000000000 gp", "cheap", "2 5", "2 5 sp"] {
            assert!(Coins::read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn what_is_shown_can_be_typed_back() {
        assert_eq!(Coins(123_456_789).to_string(), "1,234,567 gp 8 sp 9 cp");
        for copper in [0, 7, 100, 100_001, 123_456_789] {
            assert_eq!(Coins::read(&Coins(copper).to_string()), Ok(Coins(copper)));
        }
    }

    #[test]
    fn a_sum_that_overflows_never_passes_for_a_number() {
        let huge = Coins(limits::COINS).times(limits::QUANTITY);
        assert_eq!(huge.refund(50), Coins(500_000_000_000_000_000));
        assert_eq!(huge.times(100).refund(50).to_string(), "more than can be counted");
    }

    #[test]
    fn costs_round_up_and_refunds_down() {
        assert_eq!((Coins(5).cost(50), Coins(5).refund(50)), (Coins(3), Coins(2)));
    }
}
