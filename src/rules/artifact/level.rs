//! An artifact's level, and the figures that follow from it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::fields::Outline;
use super::tables::{LevelRow, TABLES};
use crate::fields::Fields;

/// 1 to 5, or 6 for N/A.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "u8")]
pub struct Level(u8);

impl From<u8> for Level {
    fn from(number: u8) -> Self {
        Self(number.clamp(1, Self::NOT_APPLICABLE.0))
    }
}

impl Default for Level {
    fn default() -> Self {
        Self(1)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.row().name)
    }
}

impl Level {
    pub const MARVEL: Self = Self(5);
    pub const NOT_APPLICABLE: Self = Self(6);

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::NOT_APPLICABLE.0).map(Self)
    }

    pub fn of(fields: &Fields) -> Self {
        let stated = Outline::of(fields).level();
        Self::all().find(|level| level.row().name == stated).unwrap_or_default()
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn row(self) -> &'static LevelRow {
        &TABLES.level[usize::from(self.0 - 1)]
    }

    pub fn below(self) -> Option<Self> {
        (self.0 > 1).then(|| Self(self.0 - 1))
    }

    /// What a designer can bring it down to with a flaw.
    pub fn lowered(self) -> Option<Self> {
        self.below().filter(|_| self != Self::NOT_APPLICABLE)
    }

    /// The rating of the flaw that a major cost adds.
    pub fn major_flaw(self) -> u8 {
        self.0.div_ceil(2)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Figures {
    pub scale: u8,
    pub rolls: u8,
    pub minimum: u8,
    pub resources: u8,
    pub exotics: u8,
}

impl Figures {
    pub const KEYS: [&str; 5] = ["scale", "rolls", "minimum", "resources", "exotics"];

    pub fn any_in(fields: &Fields) -> bool {
        Self::KEYS.iter().any(|key| fields.get(key).is_some())
    }

    /// A GM's figures for an N/A artifact, which are never below the table's.
    pub fn chosen(fields: &Fields) -> Self {
        let table = Level::NOT_APPLICABLE.row().figures;
        let read = |key, least: u8| u8::try_from(fields.number(key)).unwrap_or(least).max(least);
        Self {
            scale: read("scale", table.scale),
            rolls: read("rolls", table.rolls),
            minimum: read("minimum", table.minimum),
            resources: read("resources", table.resources),
            exotics: read("exotics", table.exotics),
        }
    }

    pub fn write(self, fields: &mut Fields) {
        let values = [self.scale, self.rolls, self.minimum, self.resources, self.exotics];
        for (key, value) in Self::KEYS.into_iter().zip(values) {
            fields.set(key, i64::from(value));
        }
    }
}
