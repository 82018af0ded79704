//! A campaign: its settings, and the calendar that turns real time into downtime.

use crate::defaults::is_default;
use crate::schedule::Schedule;
use serde::{Deserialize, Serialize};

use crate::fields::Fields;
use crate::time::Minutes;

/// A guild, channel, role, member or interaction, as the chat platform numbers it.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Snowflake(pub u64);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CampaignId(pub i64);

/// Real time, in seconds since 1970.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(pub i64);

impl Moment {
    pub const NEVER: Self = Self(i64::MAX);

    pub fn days_earlier(self, days: i64) -> Self {
        Self(self.0 - days * 86_400)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock {
    #[default]
    Realtime,
    Manual,
    Free,
}

/// What waits for a GM, beyond what the rules leave to one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Approval {
    #[default]
    None,
    Sheets,
    All,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    pub id: CampaignId,
    pub guild: Snowflake,
    pub name: String,
    pub ruleset: String,
    pub gm_role: Option<Snowflake>,
    pub gm_channel: Option<Snowflake>,
    pub typed_dice: bool,
    pub approval: Approval,
    /// Off for a table that keeps its gold elsewhere: costs are stated, and no coins move.
    pub purse: bool,
    pub sell_percent: i64,
    /// Whether a made item can sell for more than its materials cost.
    pub craft_profit: bool,
    pub cap_days: i64,
    pub characters_each: i64,
    /// Only the house numbers that a GM has changed.
    pub house: Fields,
    /// Stats for characters who have none of their own, such as the forge.
    pub surroundings: Fields,

    pub clock: Clock,
    /// Thousandths of a game day to a real day.
    pub pace: i64,
    /// Game seconds that had flowed in real time by `anchor`.
    pub flowed: i64,
    pub anchor: Moment,
    /// Game time skipped by a GM, or by a free clock.
    pub skipped: Minutes,
    /// As [`crate::schedule::Schedule`] writes it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub schedule: Option<String>,
    /// The schedule has given all that was due by then.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scheduled: Moment,
    /// Each turn of the schedule replaces what is left, and does not add to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resets_downtime: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub log_channel: Option<Snowflake>,
    /// A price or a rarity. With one, only projects above it wait for a GM.
    #[serde(default, skip_serializing_if = "is_default")]
    pub approve_over: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ping_gms: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gms_pinged: Moment,
    /// A GM may not approve their own character while the campaign has another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub second_gm: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stash_approval: bool,
}

/// Proof that a member holds a campaign's GM role, which only [`Campaign::check_gm`] can make.
#[derive(Debug, Clone, Copy)]
pub struct GmProof(());

impl Campaign {
    /// With no GM role set, the GMs are those who manage the server.
    pub fn check_gm(&self, roles: &[Snowflake], manages_server: bool) -> Option<GmProof> {
        self.gm_role.map_or(manages_server, |role| roles.contains(&role)).then_some(GmProof(()))
    }

    fn flowed_by(&self, now: Moment) -> i64 {
        match self.clock {
            Clock::Realtime => self.flowed + (now.0 - self.anchor.0).max(0) * self.pace / 1000,
            Clock::Manual | Clock::Free => self.flowed,
        }
    }

    /// Must come before a change of clock or pace, so that the past keeps its old rate.
    pub fn re_anchor(&mut self, now: Moment) {
        self.flowed = self.flowed_by(now);
        self.anchor = now;
    }

    /// Game time since the campaign began.
    pub fn calendar(&self, now: Moment) -> Minutes {
        Minutes(self.flowed_by(now) / 60 + self.skipped.0)
    }

    /// The game day, from 0.
    pub fn day(&self, now: Moment) -> i64 {
        self.calendar(now).0 / Minutes::DAY.0
    }

    /// All the downtime that real time has given since the campaign began, before any cap.
    pub fn earned(&self, now: Moment, workday: Minutes) -> Minutes {
        Minutes(self.flowed_by(now) * workday.0 / 86_400)
    }

    /// When [`Self::earned`] will have grown by `more`.
    pub fn when_earned(&self, now: Moment, workday: Minutes, more: Minutes) -> Moment {
        if self.clock == Clock::Manual {
            return self.when_scheduled(now, rounded_up(more.0, workday.0));
        }
        let goal = self.earned(now, workday).0 + more.0;
        self.when_flowed(rounded_up(goal.saturating_mul(86_400), workday.0))
    }

    /// When [`Self::calendar`] will reach `date`.
    pub fn when_dated(&self, now: Moment, date: Minutes) -> Moment {
        if self.clock == Clock::Manual {
            return self
                .when_scheduled(now, rounded_up(date.0 - self.calendar(now).0, Minutes::DAY.0));
        }
        self.when_flowed((date.0 - self.skipped.0).saturating_mul(60))
    }

    /// When the schedule, if there is one, will have given this many more days.
    fn when_scheduled(&self, now: Moment, days: i64) -> Moment {
        let Some(schedule) = self.schedule.as_deref().and_then(|it| Schedule::read(it).ok()) else {
            return Moment::NEVER;
        };
        match rounded_up(days, schedule.days) {
            turns @ ..=MOST_TURNS_FORESEEN => {
                (0..turns.max(1)).fold(now, |after, _| schedule.next_after(after))
            }
            _ => Moment::NEVER,
        }
    }

    fn when_flowed(&self, seconds: i64) -> Moment {
        match self.clock {
            Clock::Realtime => Moment(
                self.anchor.0 + rounded_up((seconds - self.flowed).saturating_mul(1000), self.pace),
            ),
            Clock::Manual | Clock::Free => Moment::NEVER,
        }
    }
}

const MOST_TURNS_FORESEEN: i64 = 1_000;

fn rounded_up(amount: i64, divisor: i64) -> i64 {
    amount.saturating_add(divisor - 1) / divisor
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORKDAY: Minutes = Minutes::hours(8);

    #[test]
    fn downtime_comes_steadily_at_the_pace() {
        let campaign = Campaign { pace: 2000, ..Campaign::default() };
        assert_eq!(campaign.earned(Moment(6 * 3600), WORKDAY), Minutes::hours(4));
        assert_eq!(campaign.when_earned(Moment(0), WORKDAY, Minutes(160)), Moment(4 * 3600));
    }

    #[test]
    fn a_change_of_clock_leaves_the_past_alone() {
        let mut campaign = Campaign { pace: 1000, ..Campaign::default() };
        campaign.re_anchor(Moment(86_400));
        campaign.clock = Clock::Manual;
        assert_eq!(campaign.calendar(Moment(9 * 86_400)), Minutes::DAY);
        assert_eq!(campaign.when_dated(Moment(0), Minutes::DAY.times(2)), Moment::NEVER);
    }
}
