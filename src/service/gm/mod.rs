//! What only a GM can do. Each use case takes the proof of the role, save for a crafter's answer
//! to a curse.

pub mod catalogue;
pub mod curse;
pub mod grants;
pub mod house;
pub mod inbox;
pub mod items;
pub mod overview;
pub mod projects;
pub mod reveal;
pub mod undo;
