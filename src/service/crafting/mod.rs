//! Projects, from the plan to the ending.

pub mod assist;
pub mod draft;
pub mod effects;
mod filling;
mod gather;
pub mod odds;
pub mod plan;
pub mod project_card;
pub mod projects;
pub mod running;
pub mod start;
pub mod work;
