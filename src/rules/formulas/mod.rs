//! The arithmetic that a GM writes, for a crafting rule and for a gathering site.

pub mod formula;
pub mod grammar;
pub mod names;
pub mod settings;
