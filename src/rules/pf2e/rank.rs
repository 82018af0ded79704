//! Proficiency ranks, and the skills that a check can use.

use std::fmt;

use super::fields::Stats;
use crate::rules::Modifier;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Untrained,
    Trained,
    Expert,
    Master,
    Legendary,
}

impl Rank {
    pub fn named(word: &str) -> Self {
        match word {
            "trained" => Self::Trained,
            "expert" => Self::Expert,
            "master" => Self::Master,
            "legendary" => Self::Legendary,
            _ => Self::Untrained,
        }
    }

    /// The least that can Craft an item of this level.
    pub fn for_level(level: i64) -> Self {
        match level {
            17.. => Self::Legendary,
            9.. => Self::Master,
            _ => Self::Trained,
        }
    }

    /// How far it is above untrained.
    pub fn steps(self) -> i64 {
        self as i64
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// One character's standing in one skill.
#[derive(Clone, Copy)]
pub struct Skill {
    pub name: &'static str,
    pub rank: Rank,
    pub level: i64,
    attribute: (&'static str, i64),
}

impl Skill {
    pub fn crafting(stats: Stats<'_>) -> Self {
        Self::of(stats, "Crafting", stats.crafting(), ("Intelligence", stats.intelligence()))
    }

    pub fn survival(stats: Stats<'_>) -> Self {
        Self::of(stats, "Survival", stats.survival(), ("Wisdom", stats.wisdom()))
    }

    /// Crafting, unless a GM has judged that another skill fits.
    pub fn helping(stats: Stats<'_>) -> Self {
        match stats.helping_rank() {
            "" => Self::crafting(stats),
            rank => Self::of(stats, "skill", rank, ("Attribute", stats.helping_modifier())),
        }
    }

    fn of(
        stats: Stats<'_>,
        name: &'static str,
        rank: &str,
        attribute: (&'static str, i64),
    ) -> Self {
        Self { name, rank: Rank::named(rank), level: stats.level(), attribute }
    }

    pub fn proficiency(self) -> i64 {
        if self.rank == Rank::Untrained { 0 } else { self.level + 2 * self.rank.steps() }
    }

    pub fn modifiers(self) -> Vec<Modifier> {
        let (attribute, amount) = self.attribute;
        vec![Modifier::new(attribute, amount), Modifier::new("Proficiency", self.proficiency())]
    }
}
