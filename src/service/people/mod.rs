//! Members and their characters.

pub mod acting;
pub mod erase;
pub mod manage;
pub mod sheet;
