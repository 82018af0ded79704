//! A small Discord on loopback, and a terminal client for it.
//!
//! The sandbox learns commands from the bot's own registration and refuses what Discord would
//! refuse. It knows nothing of the rest of the library.

mod definition;
mod guild;
mod id;
mod member;
mod message;
mod options;
mod running;
mod server;
mod terminal;
#[cfg(test)]
mod tests;
mod typed_line;
mod world;

pub use guild::{Channel, Guild};
pub use id::Id;
pub use member::Member;
pub use message::{
    Audience, Control, ControlKind, Embed, Field, File, Form, Message, Origin, Reply, SelectOption,
    Suggestion,
};
pub use running::{Options, Sandbox};
pub use server::{GatewayFault, RestFault};
pub use terminal::{Host, Terminal};

/// The only bot token that the sandbox accepts.
pub const TOKEN: &str = "c2FuZGJveA.loopback.not-a-real-token";

/// Why a member's action, or a wait, came to nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Discord's own client would not have let the member do this.
    #[error("{0}")]
    Impossible(String),
    #[error("the bot is not connected")]
    Disconnected,
    #[error("the bot did not respond within 3 seconds")]
    Unanswered,
    #[error("gave up waiting for {0}")]
    TimedOut(&'static str),
}

type Result<T, E = Error> = std::result::Result<T, E>;

fn impossible(why: impl Into<String>) -> Error {
    Error::Impossible(why.into())
}
