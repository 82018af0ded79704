//! How goods change hands.

pub mod buy;
pub mod discard;
pub mod sell;
pub mod trade;
