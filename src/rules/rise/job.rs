//! The five jobs done by piling up hours, and the rank that each is treated as.
//!
//! A repair or rebuild reads only the recipe on the item's face, so it cannot betray a fake.

use super::fields::{House, Options};
use super::rank::{self, Rank};
use crate::money::Coins;
use crate::rules::{Task, Terms};
use crate::time::Minutes;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Create,
    Disguise,
    Forge,
    Repair,
    Rebuild,
}

impl Job {
    pub fn of(terms: &Terms, destroyed: bool) -> Self {
        match (terms.task, terms.style()) {
            (Task::Repair, _) if destroyed => Self::Rebuild,
            (Task::Repair, _) => Self::Repair,
            (_, "disguised") => Self::Disguise,
            (_, "forgery") => Self::Forge,
            _ => Self::Create,
        }
    }

    pub fn is_deception(self) -> bool {
        matches!(self, Self::Disguise | Self::Forge)
    }

    pub fn rank(self, terms: &Terms) -> Rank {
        let own = Rank::of(&terms.subject);
        match self {
            Self::Create => own,
            Self::Disguise => own.higher(),
            Self::Forge | Self::Rebuild => own.lower(1),
            Self::Repair => own.lower(2),
        }
    }

    pub fn difficulty(self, terms: &Terms) -> i64 {
        let rank = if self == Self::Repair { Rank::of(&terms.subject) } else { self.rank(terms) };
        rank::difficulty(&terms.subject, rank, House::of(terms))
    }

    pub fn time(self, terms: &Terms) -> Minutes {
        rank::time(&terms.subject, self.rank(terms), House::of(terms))
    }

    pub fn raw_materials(self, terms: &Terms) -> Coins {
        rank::raw_materials(&terms.subject, self.rank(terms), House::of(terms))
    }

    /// Whether its raw materials are bought with coin, not taken from stock.
    pub fn buys_materials(self, terms: &Terms) -> bool {
        match self {
            Self::Repair => false,
            Self::Rebuild => true,
            _ => !terms.names_ingredients(),
        }
    }

    pub fn is_ill_suited(self, terms: &Terms) -> bool {
        terms.materials.iter().any(|held| held.substitute)
            || (self.buys_materials(terms) && Options::of(terms).ill_suited())
    }

    pub fn coins(self, terms: &Terms) -> Coins {
        match (self.buys_materials(terms), self) {
            (true, _) if self.is_ill_suited(terms) => Coins::NONE,
            (true, _) => self.raw_materials(terms),
            // The named materials cover the item itself, and coin covers its extra rank.
            (false, Self::Disguise) => {
                Coins(0.max(self.raw_materials(terms).0 - Self::Create.raw_materials(terms).0))
            }
            (false, _) => Coins::NONE,
        }
    }
}
