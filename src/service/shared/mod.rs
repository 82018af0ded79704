//! What several use cases stand on. Nothing here imports a use case.

pub mod acting;
mod interaction;
pub mod naming;
pub mod notices;
mod order;
pub mod range;
mod transaction;

pub use interaction::{Interaction, RequestState, custom_id};
pub use transaction::{AsGm, Transaction};
