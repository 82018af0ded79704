//! Members and their characters.

pub mod acting;
pub mod claims;
pub mod erase;
pub mod manage;
mod purses;
pub mod sheet;
