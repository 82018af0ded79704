//! Members and their characters.

pub mod ask;
pub mod claim;
pub mod create;
pub mod draft;
pub mod edit;
pub mod erase;
pub mod reminders;
pub mod retire;
pub mod switch;
