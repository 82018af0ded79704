//! Spans of game time: hours of downtime, and days on the calendar.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;
use crate::{limits, name, refuse, typed};

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Minutes(pub i64);

impl Minutes {
    pub const NONE: Self = Self(0);
    /// A day on the calendar, as opposed to a workday.
    pub const DAY: Self = Self::hours(24);

    pub const fn hours(hours: i64) -> Self {
        Self(hours.saturating_mul(60))
    }

    pub fn times(self, count: i64) -> Self {
        Self(self.0.saturating_mul(count))
    }

    /// A working time, in which a bare number is hours and a day is a `workday`.
    pub fn read(text: &str, workday: Option<Self>) -> Result<Self, Refusal> {
        match Self::measured(text, Some(60), workday.map(|day| day.0)) {
            Some(minutes) => minutes,
            None => refuse!(
                "“{}” is not a working time. Type it like 16 h or 90 min.",
                name::clipped(text, 40)
            ),
        }
    }

    /// A piece of a list, if it names downtime. Its days are workdays.
    pub fn in_list(piece: &str, workday: Self) -> Option<Result<Self, Refusal>> {
        Self::measured(piece, None, Some(workday.0))
    }

    fn measured(text: &str, bare: Option<i64>, day: Option<i64>) -> Option<Result<Self, Refusal>> {
        let thousandths = typed::measure(text, |unit| {
            match unit.trim_end_matches("downtime").trim_end_matches("of") {
                "" => bare,
                "min" | "mins" | "minute" | "minutes" => Some(1),
                "h" | "hr" | "hrs" | "hour" | "hours" => Some(60),
                "d" | "day" | "days" | "workday" | "workdays" => day,
                "week" | "weeks" => day.map(|day| day * 7),
                _ => None,
            }
        })?;
        let most = day.map_or(Self::DAY, Self).times(limits::DAYS);
        Some(thousandths.and_then(|thousandths| match i64::try_from(thousandths / 1000) {
            Ok(minutes) if (0..=most.0).contains(&minutes) => Ok(Self(minutes)),
            _ => refuse!(
                "{text} is out of range: use a time from nothing to {} days.",
                name::grouped(limits::DAYS)
            ),
        }))
    }

    /// "3 days 2 h", where a day is `day` long.
    pub fn in_days(self, day: Self) -> String {
        match (self.0 / day.0, Self(self.0 % day.0)) {
            (0, rest) => rest.to_string(),
            (days, Self::NONE) => name::counted(days, "day"),
            (days, rest) => format!("{} {rest}", name::counted(days, "day")),
        }
    }
}

impl fmt::Display for Minutes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 60, self.0 % 60) {
            (hours, 0) => write!(out, "{hours} h"),
            (0, minutes) => write!(out, "{minutes} min"),
            (hours, minutes) => write!(out, "{hours} h {minutes} min"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_of_downtime_are_workdays() {
        let workday = Minutes::hours(8);
        assert_eq!(Minutes::in_list("1.5 days", workday), Some(Ok(Minutes::hours(12))));
        assert_eq!(Minutes::in_list("2 days of downtime", workday), Some(Ok(Minutes::hours(16))));
        assert_eq!(Minutes::in_list("2 Steel", workday), None);
        assert_eq!(Minutes::read("150 days", Some(workday)), Ok(Minutes::hours(1_200)));
        assert_eq!(Minutes::in_list("36500 days", workday), Some(Ok(Minutes::hours(292_000))));
        assert!(Minutes::in_list("36501 days", workday).is_some_and(|time| time.is_err()));
        assert_eq!(Minutes(8 * 60 + 160).in_days(workday), "1 day 2 h 40 min");
    }
}
