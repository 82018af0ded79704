//! Where materials come from, besides the shop and a GM.

pub mod gather;
pub mod salvage;
