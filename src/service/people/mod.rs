//! Members and their characters.

pub mod claims;
pub mod erase;
pub mod manage;
pub mod sheet;
