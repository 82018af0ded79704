//! What only a GM can do. Each use case takes the proof of the role.

pub mod advance;
pub mod catalogue;
pub mod character;
pub mod claims;
pub mod curse;
pub mod damage;
pub mod grants;
pub mod harvest;
pub mod house;
pub mod inbox;
pub mod item;
pub mod ledger;
pub mod project;
pub mod remove;
pub mod reveal;
pub mod rule;
pub mod ruling;
pub mod settle;
pub mod shop;
pub mod site;
pub mod starters;
pub mod take;
pub mod undo;
