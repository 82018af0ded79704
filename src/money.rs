//! Money, counted in whole copper.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;
use crate::{limits, name, refuse, typed};

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Coins(pub i64);

impl Coins {
    pub const NONE: Self = Self(0);

    pub const fn gold(pieces: i64) -> Self {
        Self(pieces * 100)
    }

    pub fn times(self, count: i64) -> Self {
        Self(self.0.saturating_mul(count))
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// A share to be paid, which rounds up.
    pub fn cost(self, percent: i64) -> Self {
        Self(self.0.saturating_mul(percent).saturating_add(99) / 100)
    }

    /// A share to be paid back, which rounds down.
    pub fn refund(self, percent: i64) -> Self {
        Self(self.0.saturating_mul(percent) / 100)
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

    fn measured(text: &str, bare: Option<i64>) -> Option<Result<Self, Refusal>> {
        let thousandths = typed::measure(text, |unit| match unit {
            "" => bare,
            "pp" | "platinum" => Some(1000),
            "gp" | "gold" => Some(100),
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
        for (text, copper) in
            [("1 pp", 1000), ("1,500 gp", 150_000), ("2.5", 250), ("2gp 5sp 1cp", 251)]
        {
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
    fn costs_round_up_and_refunds_down() {
        assert_eq!((Coins(5).cost(50), Coins(5).refund(50)), (Coins(3), Coins(2)));
    }
}
