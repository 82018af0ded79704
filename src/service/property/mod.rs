//! How goods change hands.

pub mod market;
pub mod range;
pub mod trade;
