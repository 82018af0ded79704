//! Projects, from the plan to the ending.

pub mod assist;
pub mod odds;
pub mod plan;
pub mod project_card;
pub mod projects;
pub mod start;
pub mod work;
