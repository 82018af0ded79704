//! Queries that span campaigns: finding them, posted cards, stored replies and the outbox.

use rusqlite::{Connection, OptionalExtension, Params, params, params_from_iter};

use super::column::column;
use super::record::{Columns, select, update};
use super::{CampaignStore, Outgoing, Record, Result, StoredCard};
use crate::campaign::{Campaign, CampaignId, Moment, Snowflake};

/// The guild of a campaign that is still being restored, or is being deleted.
pub const UNCLAIMED: Snowflake = Snowflake(0);

#[derive(Clone, Copy)]
pub struct Host<'a>(pub(super) &'a Connection);

impl<'a> Host<'a> {
    pub fn store(self, campaign: CampaignId) -> CampaignStore<'a> {
        CampaignStore { connection: self.0, campaign }
    }

    pub(super) fn execute(self, sql: &str, values: impl Params) -> Result<()> {
        self.0.prepare_cached(sql)?.execute(values).map(drop)
    }

    /// Runs `work`, and takes back whatever it wrote if it fails.
    pub fn attempt<T, E>(
        self,
        work: impl FnOnce() -> std::result::Result<T, E>,
    ) -> Result<std::result::Result<T, E>> {
        self.execute("SAVEPOINT attempt", [])?;
        let outcome = work();
        // A full disk has already rolled the whole transaction back.
        if !self.0.is_autocommit() {
            if outcome.is_err() {
                self.execute("ROLLBACK TO attempt", [])?;
            }
            self.execute("RELEASE attempt", [])?;
        }
        Ok(outcome)
    }

    pub fn campaigns(self, guild: Snowflake) -> Result<Vec<Campaign>> {
        select(self.0, "guild = ?1 ORDER BY id", &[&guild])
    }

    pub fn campaign(self, id: CampaignId) -> Result<Option<Campaign>> {
        Ok(select(self.0, "id = ?1 AND id NOT IN (SELECT campaign FROM deletions)", &[&id])?.pop())
    }

    /// Gives the campaign a number that has never been used.
    pub fn add_campaign(self, campaign: &mut Campaign) -> Result<()> {
        let columns = &Campaign::COLUMNS[1..];
        let (names, marks) = (columns.join(", "), vec!["?"; columns.len()].join(", "));
        let sql = format!("INSERT INTO campaigns ({names}) VALUES ({marks})");
        self.execute(&sql, params_from_iter(&campaign.values()?[1..]))?;
        campaign.id = CampaignId(self.0.last_insert_rowid());
        Ok(())
    }

    /// Adds a campaign that no guild sees. Unless it is saved with a guild within a day, it is tidied away.
    pub fn add_unclaimed_campaign(self, like: &Campaign, now: Moment) -> Result<CampaignId> {
        let mut campaign = Campaign { guild: UNCLAIMED, anchor: now, ..like.clone() };
        self.add_campaign(&mut campaign).map(|()| campaign.id)
    }

    pub fn save_campaign(self, campaign: &Campaign) -> Result<()> {
        let old = self.campaign(campaign.id)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
        let assigned = old.differences(campaign)?.into_iter().map(|it| (it.column, it.stored));
        update(self.0, Campaign::TABLE, assigned.collect(), "id = ?", vec![campaign.id.0.into()])
    }

    pub fn bound_to(self, place: Snowflake) -> Result<Option<CampaignId>> {
        self.0
            .prepare_cached("SELECT campaign FROM bindings WHERE place = ?1")?
            .query_row([place], |row| column(row, 0))
            .optional()
    }

    pub fn add_card(self, card: &StoredCard) -> Result<()> {
        let sql = "INSERT INTO cards VALUES (?, ?, ?, ?, ?, ?, pack(?), ?, ?, ?)";
        self.execute(sql, params_from_iter(card.values()?))
    }

    pub fn card(self, id: i64) -> Result<Option<StoredCard>> {
        let sql = "SELECT id, guild, campaign, owner, gm_only, drawn, unpack(controls), spent_by, spent_at, trail FROM cards WHERE id = ?1";
        self.0.prepare_cached(sql)?.query_row([id], StoredCard::from_row).optional()
    }

    /// Keeps only a member's latest private cards.
    pub fn trim_private_cards(self, guild: Snowflake, owner: Snowflake, most: i64) -> Result<()> {
        let sql = "DELETE FROM cards WHERE guild = ?1 AND owner = ?2 AND drawn < (
        SELECT drawn FROM cards WHERE guild = ?1 AND owner = ?2 ORDER BY drawn DESC LIMIT 1 OFFSET ?3)";
        self.execute(sql, params![guild, owner, most - 1])
    }

    pub fn spend_card(self, id: i64, by: Snowflake, at: Moment) -> Result<()> {
        self.execute(
            "UPDATE cards SET spent_by = ?2, spent_at = ?3 WHERE id = ?1",
            params![id, by, at],
        )
    }

    pub fn reply_to(self, interaction: Snowflake, member: Snowflake) -> Result<Option<String>> {
        let mut query = self.0.prepare_cached(
            "SELECT unpack(reply) FROM interactions WHERE id = ?1 AND member = ?2",
        )?;
        query.query_row([interaction, member], |row| row.get(0)).optional()
    }

    pub fn keep_reply(
        self,
        interaction: Snowflake,
        member: Snowflake,
        campaign: Option<CampaignId>,
        at: Moment,
        reply: &str,
    ) -> Result<()> {
        self.execute(
            "INSERT INTO interactions VALUES (?1, ?2, ?3, pack(?4), ?5)",
            params![interaction, member, at, reply, campaign],
        )
    }

    /// A notice that waits longer than its failures explain was queued by a clock that ran ahead.
    pub fn due_notices(self, now: Moment, most: i64) -> Result<Vec<(CampaignId, Outgoing)>> {
        let sql = format!(
            "SELECT {}, campaign FROM outbox WHERE rowid IN (
                SELECT rowid FROM outbox WHERE due <= ?1
                UNION ALL SELECT rowid FROM outbox WHERE (reminder IS NULL OR failures > 0)
                AND due > ?1 AND due - ?1 > iif(failures, 30 << min(failures - 1, 9), 0)
             ) AND NOT EXISTS
             (SELECT 1 FROM campaigns JOIN removed_guilds USING (guild) WHERE campaigns.id = campaign)
             ORDER BY +due, rowid LIMIT ?2",
            Outgoing::COLUMNS.join(", ")
        );
        let read = |row: &rusqlite::Row<'_>| {
            Ok((column(row, Outgoing::COLUMNS.len())?, Outgoing::from_row(row)?))
        };
        self.0.prepare_cached(&sql)?.query_map(params![now, most], read)?.collect()
    }

    pub fn drop_notice(self, id: i64) -> Result<()> {
        self.execute("DELETE FROM outbox WHERE id = ?1", [id])
    }

    /// Waits twice as long after each failure, from 30 seconds up to about 4 hours.
    pub fn postpone_notice(self, id: i64, now: Moment) -> Result<()> {
        self.execute("UPDATE outbox SET due = ?2 + (30 << min(failures, 9)), failures = failures + 1 WHERE id = ?1", params![id, now])
    }

    pub fn guilds(self) -> Result<Vec<Snowflake>> {
        self.0
            .prepare("SELECT DISTINCT guild FROM campaigns WHERE guild != ?1")?
            .query_map([UNCLAIMED], |row| column(row, 0))?
            .collect()
    }

    pub fn guild_present(self, guild: Snowflake) -> Result<()> {
        self.execute("DELETE FROM removed_guilds WHERE guild = ?1", [guild])
    }

    pub fn guild_removed(self, guild: Snowflake, now: Moment) -> Result<()> {
        self.execute("INSERT OR IGNORE INTO removed_guilds VALUES (?1, ?2)", params![guild, now])
    }
}
