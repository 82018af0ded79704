//! The shop's stock, gathering sites, and posted offers. Their JSON is a released format.

use serde::{Deserialize, Serialize};

use super::record::record;
use super::{CampaignStore, Result};
use crate::campaign::Snowflake;
use crate::catalogue::Id;
use crate::fields::Fields;
use crate::good::{Good, Offer};
use crate::money::Coins;
use crate::rules::gathering::Find;
use crate::time::Minutes;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ware {
    pub id: Id,
    /// A material, or the recipe of an item.
    pub entry: Id,
    /// In place of the catalogue's.
    pub price: Option<Coins>,
    /// What the shop pays for one, in place of the campaign's rate.
    pub pays: Option<Coins>,
    /// How many there are when it is full. With none, it never runs out.
    pub stock: Option<i64>,
    /// Since it was last filled.
    pub sold: i64,
    /// Game days between fillings.
    pub restock: Option<i64>,
    /// When it was last filled, by the calendar.
    pub stocked: Minutes,
    pub removed: bool,
}
record!(Ware, "wares", id entry price pays stock sold restock stocked removed);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Site {
    pub id: Id,
    pub name: String,
    /// Those of [`crate::rules::gathering::FIELDS`] that a GM has set.
    pub fields: Fields,
    pub finds: Vec<Find>,
    /// The only channel from which it can be reached.
    pub channel: Option<Snowflake>,
    pub creature: bool,
    /// The only characters who may try, if there are any.
    pub hunters: Vec<Id>,
    /// Counted only against a limit in all.
    pub tries: i64,
    pub removed: bool,
}
record!(Site, "sites", id name fields finds channel creature hunters tries removed);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deal {
    Trade(Offer),
    Commission(Commission),
}

/// It holds its price until it is closed, and its materials until it is accepted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Commission {
    pub recipe: Id,
    pub price: Coins,
    /// Whether the purse was on, so that the price is paid out wherever it was paid in.
    pub in_purse: bool,
    pub materials: Vec<Good>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OfferStage {
    Open,
    Accepted,
    Closed,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PostedOffer {
    pub id: Id,
    pub sender: Id,
    /// Nobody, while any crafter may accept a commission.
    pub receiver: Option<Id>,
    pub deal: Deal,
    pub stage: OfferStage,
    /// The side that has asked to end an accepted commission.
    pub wants_out: Option<Id>,
}
record!(PostedOffer, "offers", id sender receiver deal stage wants_out);

impl CampaignStore<'_> {
    pub fn wares(&self) -> Result<Vec<Ware>> {
        self.select("NOT removed ORDER BY id", &[])
    }

    /// Even one that is removed.
    pub fn ware_of(&self, entry: Id) -> Result<Option<Ware>> {
        Ok(self.select("entry = ?2", &[&entry])?.pop())
    }

    pub fn sites(&self) -> Result<Vec<Site>> {
        self.select("NOT removed ORDER BY id", &[])
    }

    pub fn count_sites(&self) -> Result<usize> {
        Ok(self.number("SELECT count(*) FROM sites WHERE campaign = ?1 AND NOT removed", &[])?
            as usize)
    }

    pub fn open_offers(&self) -> Result<Vec<PostedOffer>> {
        self.select("stage != 'closed' ORDER BY id", &[])
    }
}
