//! Requests that only look. None spends anything, and each answers in private.

pub mod help;
pub mod history;
pub mod home;
pub mod inspect;
pub mod suggest;
