//! Projects, from the plan to the ending.

pub mod abandon;
pub mod assist;
pub mod by_itself;
pub mod curse;
pub mod odds;
pub mod plan;
pub mod projects;
pub mod start;
pub mod work;
