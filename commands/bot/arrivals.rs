//! Tells a fresh interaction from one that the gateway has repeated or held up.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use jiff::Timestamp;
use serenity::all::InteractionId;

const DISCORD_EPOCH_MS: i64 = 1_420_070_400_000;
/// Far more than can arrive in 3 seconds. Discord itself turns away an older repeat.
const REMEMBERED: usize = 10_000;

#[derive(Default)]
pub struct Arrivals(Mutex<Heard>);

#[derive(Default)]
struct Heard {
    recent: BTreeSet<InteractionId>,
    /// How far this host's clock seems to be ahead of Discord's.
    clock_lead_ms: i64,
}

impl Arrivals {
    /// How long ago the member sent it, or `None` for a repeat. The store knows only the
    /// interactions that changed something, and a refused one must not get a second chance.
    pub fn admit(&self, id: InteractionId, now: Timestamp) -> Option<Duration> {
        let mut heard = self.lock();
        if !heard.recent.insert(id) {
            return None;
        }
        if heard.recent.len() > REMEMBERED {
            heard.recent.pop_first();
        }
        let age = apparent_age_ms(id, now);
        heard.clock_lead_ms = heard.clock_lead_ms.min(age);
        Some(Duration::from_millis(age.abs_diff(heard.clock_lead_ms)))
    }

    /// Discord took an answer to an interaction that seemed late, so the clock may be to blame.
    pub fn was_in_time(&self, id: InteractionId, arrived: Timestamp) {
        self.lock().clock_lead_ms = apparent_age_ms(id, arrived);
    }

    fn lock(&self) -> MutexGuard<'_, Heard> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An id's upper bits are the time at which Discord made it.
fn apparent_age_ms(id: InteractionId, now: Timestamp) -> i64 {
    now.as_millisecond() - DISCORD_EPOCH_MS - (id.get() >> 22).cast_signed()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(second: u64) -> InteractionId {
        InteractionId::new((second * 1000) << 22)
    }

    fn at(second: i64) -> Timestamp {
        Timestamp::from_millisecond(DISCORD_EPOCH_MS + second * 1000).unwrap()
    }

    fn seconds(count: u64) -> Option<Duration> {
        Some(Duration::from_secs(count))
    }

    #[test]
    fn an_interaction_is_admitted_once_with_its_age() {
        let arrivals = Arrivals::default();
        assert_eq!(arrivals.admit(sent(100), at(102)), seconds(2));
        assert_eq!(arrivals.admit(sent(100), at(102)), None);
    }

    #[test]
    fn a_slow_clock_does_not_hide_a_delay() {
        let arrivals = Arrivals::default();
        assert_eq!(arrivals.admit(sent(100), at(40)), seconds(0));
        assert_eq!(arrivals.admit(sent(200), at(145)), seconds(5));
    }

    #[test]
    fn a_fast_clock_makes_only_one_interaction_seem_late() {
        let arrivals = Arrivals::default();
        assert_eq!(arrivals.admit(sent(100), at(160)), seconds(60));
        arrivals.was_in_time(sent(100), at(160));
        assert_eq!(arrivals.admit(sent(200), at(260)), seconds(0));
        assert_eq!(arrivals.admit(sent(300), at(365)), seconds(5));
    }
}
