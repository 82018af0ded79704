//! Whole campaigns, from their making to their deletion.

pub mod bind;
pub mod create;
pub mod delete;
pub mod files;
pub mod list;
pub mod report;
pub mod schedule;
pub mod settings;
