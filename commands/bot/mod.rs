//! The bot's side of Discord: the connection, events, answers and notices.

mod arrivals;
mod calls;
mod chores;
mod events;
mod exchange;
mod guilds;
mod notices;
mod responder;
mod running;
#[cfg(test)]
mod tests;

use forgehand::service::Service;
use tokio_util::task::TaskTracker;

pub use self::calls::Access;
pub use self::exchange::Exchange;
pub use self::running::Running;

/// What every handler shares.
pub struct Bot {
    pub service: Service,
    /// For answering interactions.
    http: serenity::http::Http,
    arrivals: arrivals::Arrivals,
    categories: guilds::Categories,
    roster: guilds::Roster,
    courier: notices::Courier,
    /// All work under way, which a shutdown waits for.
    tasks: TaskTracker,
}
