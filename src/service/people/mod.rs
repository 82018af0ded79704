//! Members and their characters.

pub mod claim;
pub mod create;
pub mod edit;
pub mod erase;
pub mod reminders;
pub mod retire;
pub mod switch;
