//! What only a GM can do. `routes` has checked the role before any of it runs, save for a
//! crafter's answer to a curse and the inbox's own bookkeeping.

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
