//! Requests that only look. None spends anything, and each answers in private.

pub mod changes;
mod complete;
pub mod help;
pub mod history;
pub mod inspect;
pub mod inventory;
pub mod recipes;
pub mod suggest;
