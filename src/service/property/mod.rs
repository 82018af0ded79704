//! How goods change hands.

pub mod bequeath;
pub mod buy;
pub mod commission;
pub mod discard;
pub mod handle;
pub mod inscribe;
pub mod sell;
pub mod stash;
pub mod trade;
