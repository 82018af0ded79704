//! The inside of the `forgehand` binary. This API is internal and may change in any release:
//! the product's interface is its commands, its command line and its files.

pub mod amount;
pub mod archive;
pub mod campaign;
mod cards;
pub mod catalogue;
pub mod curse;
mod defaults;
pub mod dice;
pub mod fields;
pub mod good;
pub mod item;
pub mod limits;
mod link;
pub mod money;
pub mod name;
pub mod odds;
pub mod refusal;
mod request;
pub mod rules;
pub mod sandbox;
pub mod schedule;
pub mod service;
pub mod sheets;
mod store;
pub mod story;
pub mod time;
pub mod typed;
pub mod upkeep;
mod world;
