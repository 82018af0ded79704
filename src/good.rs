//! Anything that can be held, paid, given or taught.

use serde::{Deserialize, Serialize};

use crate::catalogue::Id;
use crate::money::Coins;
use crate::time::Minutes;

/// One part of a list of goods. Buttons store it, so it is a released format.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Good {
    Coins(Coins),
    Downtime(Minutes),
    Material(Id, i64),
    Item(Id),
    /// Fresh items of a recipe, from a GM.
    NewItems(Id, i64),
    /// Knowledge of a recipe or an enchantment.
    Lore(Id),
    Token(String, i64),
}

/// What a plan said it would take. **Start** refuses to take anything else.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quote {
    pub coins: Coins,
    pub materials: Vec<(Id, i64)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Id>,
}

impl Good {
    /// This many of a good that is counted. Any other stays as it is.
    pub fn counted(self, count: i64) -> Self {
        match self {
            Self::Coins(_) => Self::Coins(Coins(count)),
            Self::Downtime(_) => Self::Downtime(Minutes(count)),
            Self::Material(id, _) => Self::Material(id, count),
            Self::NewItems(id, _) => Self::NewItems(id, count),
            Self::Token(token, _) => Self::Token(token, count),
            Self::Item(_) | Self::Lore(_) => self,
        }
    }

    /// In copper, minutes or pieces, for a good that is counted.
    pub fn count(&self) -> Option<i64> {
        match self {
            Self::Coins(Coins(count))
            | Self::Downtime(Minutes(count))
            | Self::Material(_, count)
            | Self::NewItems(_, count)
            | Self::Token(_, count) => Some(*count),
            Self::Item(_) | Self::Lore(_) => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub from: Id,
    pub to: Id,
    pub gives: Vec<Good>,
    /// As typed: it is looked up in the other's inventory only when they accept.
    pub asks: Option<String>,
    /// What the card said of the offered items.
    #[serde(default)]
    pub described: Vec<String>,
    /// Which of several items with one name the other side has chosen to give.
    #[serde(default)]
    pub picked: Vec<Id>,
    /// Its row, which an offer from format 1 lacks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
}
