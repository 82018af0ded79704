//! How goods change hands.

pub mod buy;
pub mod discard;
pub mod handle;
pub mod inscribe;
pub mod sell;
pub mod trade;
