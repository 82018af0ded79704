//! The budget for new gateway sessions. Discord resets the token of a bot that identifies over 1,000
//! times in a day, however often its process restarts.

use std::time::Duration;

use rusqlite::{OptionalExtension, params};

use super::{Host, Result};
use crate::campaign::Moment;

/// One is earned in this time. With those saved up, that is at most 970 in any day.
pub const IDENTIFY_EVERY: Duration = Duration::from_secs(120);
const MOST_SAVED: i64 = 250;

impl Host<'_> {
    /// Spends one, or else says how long it is until there is one to spend.
    pub fn spend_identify(self, now: Moment) -> Result<Option<Duration>> {
        let price = IDENTIFY_EVERY.as_secs().cast_signed();
        let full = MOST_SAVED * price;
        let stored =
            self.0.query_row("SELECT credit, at FROM identifies", [], |row| row.try_into());
        let (credit, at): (i64, i64) = stored.optional()?.unwrap_or((full, now.0));
        // A clock that was put back earns nothing for the jump, and owes nothing either.
        let credit = (credit + (now.0 - at).max(0)).min(full);
        let wait = (credit < price).then(|| Duration::from_secs(price.abs_diff(credit)));
        let left = if wait.is_some() { credit } else { credit - price };
        self.execute("INSERT OR REPLACE INTO identifies VALUES (1, ?1, ?2)", params![left, now])?;
        Ok(wait)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Staging;

    const DAY: i64 = 86_400;

    #[test]
    fn a_day_of_trying_stays_under_discords_limit_and_never_waits_long() {
        let staging = Staging::new().unwrap();
        let tries = (0..=DAY).step_by(5).map(|at| staging.host().spend_identify(Moment(at)));
        let waits: Vec<_> = tries.map(Result::unwrap).collect();
        assert_eq!(waits.iter().filter(|wait| wait.is_none()).count(), 970);
        assert!(waits.iter().flatten().all(|wait| *wait < IDENTIFY_EVERY));
    }

    #[test]
    fn a_budget_spent_in_the_future_recovers_from_now() {
        let staging = Staging::new().unwrap();
        let spend = |at| staging.host().spend_identify(Moment(at)).unwrap();
        while spend(365 * DAY).is_none() {}
        assert_eq!([spend(0), spend(120)], [Some(IDENTIFY_EVERY), None]);
    }
}
