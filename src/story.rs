//! What a ledger entry says happened. It is stored whole, and filtered for each reader.

use serde::{Deserialize, Serialize};

use crate::catalogue::{Id, Secret};
use crate::defaults::is_default;
use crate::rules::{Check, Fact};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Story {
    /// Holds no secret, unless the whole entry is for GMs only.
    pub title: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub beats: Vec<Beat>,
    /// A GM's reason, or a player's role-play.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    #[serde(skip_serializing_if = "is_default")]
    pub typed_dice: bool,
    /// The materials' secrets that bore on the checks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub secrets: Vec<Secret>,
    /// The kind of item that they were used for.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub category: String,
    /// Why coins came or went, where neither a project nor a GM accounts for it.
    #[serde(skip_serializing_if = "is_default")]
    pub cause: Cause,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Beat {
    Check(Check),
    Fact(Fact),
    /// For one of the several characters in an entry, and for the GM.
    Aside(Id, String),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Buying,
    Selling,
    Salvage,
    Starting,
    Orders,
    Crafting,
    Gm,
    #[default]
    Other,
}
