//! Where each project's public card is, and which of them must be drawn again.

use super::column::column;
use super::record::record;
use super::{CampaignStore, Host, Project, Result, UNCLAIMED};
use crate::campaign::{CampaignId, Snowflake};
use crate::catalogue::Id;

#[derive(Debug, Clone, Copy, Default)]
pub struct ProjectCard {
    /// The project's or, for the card of the item that it made, [`Self::of_item`].
    pub id: Id,
    pub channel: Snowflake,
    pub message: Option<Snowflake>,
    /// The ledger entry that it has yet to show.
    pub behind: Option<Id>,
    /// The item's own card is still to be posted.
    pub announces: bool,
}
record!(ProjectCard, "project_cards", id channel message behind announces);

impl ProjectCard {
    /// An item has the id of the project that made it, so its card is kept under the negative.
    pub fn of_item(item: Id) -> Id {
        Id(-item.0)
    }

    /// The item whose card this is, if it is not a project's.
    pub fn item(&self) -> Option<Id> {
        (self.id.0 < 0).then_some(Id(-self.id.0))
    }
}

/// Where to find a [`ProjectCard`] that must be drawn again.
#[derive(Clone, Copy)]
pub struct CardBehind {
    pub guild: Snowflake,
    pub campaign: CampaignId,
    pub id: Id,
}

impl Host<'_> {
    pub fn cards_behind(self) -> Result<Vec<CardBehind>> {
        let sql = "SELECT guild, campaign, project_cards.id FROM project_cards CROSS JOIN campaigns ON campaign = campaigns.id
            WHERE behind NOT NULL AND guild != ?1 AND guild NOT IN (SELECT guild FROM removed_guilds)";
        let read = |row: &rusqlite::Row<'_>| {
            Ok(CardBehind {
                guild: column(row, 0)?,
                campaign: column(row, 1)?,
                id: column(row, 2)?,
            })
        };
        self.0.prepare_cached(sql)?.query_map([UNCLAIMED], read)?.collect()
    }
}

impl CampaignStore<'_> {
    pub fn save_project_card(&self, card: &ProjectCard) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO project_cards VALUES (?1, ?2, ?3, ?4, ?5, ?6)";
        self.execute(sql, &[&card.id, &card.channel, &card.message, &card.behind, &card.announces])
            .map(drop)
    }

    pub fn drop_project_card(&self, project: Id) -> Result<()> {
        self.delete::<ProjectCard>(project)
    }

    /// The projects that have worked on an item in private.
    pub fn private_projects_on(&self, item: Id) -> Result<Vec<Project>> {
        self.select("item = ?2 AND private", &[&item])
    }

    /// Says whether any of the projects has a card.
    pub fn leave_cards_behind(&self, projects: &[Id], entry: Id) -> Result<bool> {
        let sql = "UPDATE project_cards SET behind = ?2 WHERE campaign = ?1 AND id IN (SELECT value FROM json_each(?3))";
        Ok(self.execute(sql, &[&entry, &serde_json::json!(projects)])? > 0)
    }
}
