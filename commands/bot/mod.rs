//! The bot's side of Discord: the connection, events, answers and notices.

mod calls;
mod events;
mod exchange;
mod guilds;
mod notices;
mod responder;
mod running;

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
    categories: guilds::Categories,
    roster: guilds::Roster,
    courier: notices::Courier,
    /// All work under way, which a shutdown waits for.
    tasks: TaskTracker,
}
