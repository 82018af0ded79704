//! The bot's side of Discord: the connection, events, answers and notices.

mod arrivals;
mod calls;
mod chores;
mod connection;
mod events;
mod exchange;
mod gateway;
mod guilds;
mod notices;
mod reach;
mod responder;
mod running;
mod sequels;
mod sign_in;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use forgehand::service::Service;
use tokio_util::task::TaskTracker;

pub use self::calls::Access;
pub use self::exchange::Exchange;
pub use self::running::Running;

/// What every handler shares.
pub struct Bot {
    pub service: Service,
    /// For answering interactions.
    http: Arc<serenity::http::Http>,
    /// The link that adds the bot to a guild.
    invite: String,
    lag: responder::Lag,
    arrivals: arrivals::Arrivals,
    categories: guilds::Categories,
    roster: guilds::Roster,
    courier: notices::Courier,
    /// All work under way, which a shutdown waits for.
    tasks: TaskTracker,
}

/// The intervals of all that the bot does unasked, which tests shorten.
#[derive(Clone, Copy)]
struct Timing {
    /// How often a connection is looked at. The watchdog counts these, and not the time itself, so
    /// that a stall of this process is not blamed on Discord.
    tick: Duration,
    /// Before trying Discord again. It doubles with each failure, up to the longest.
    first_pause: Duration,
    longest_pause: Duration,
    /// Discord takes one identify at a time.
    between_identifies: Duration,
    between_tidies: Duration,
}

impl Timing {
    const REAL: Self = Self {
        tick: Duration::from_secs(1),
        first_pause: Duration::from_secs(1),
        longest_pause: Duration::from_secs(25),
        between_identifies: Duration::from_secs(5),
        between_tidies: Duration::from_secs(60 * 60),
    };

    fn pause_after(&self, failures: u32) -> Duration {
        self.first_pause.saturating_mul(2_u32.saturating_pow(failures)).min(self.longest_pause)
    }
}
