//! How goods change hands.

pub mod market;
pub mod trade;
