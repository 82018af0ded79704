//! A scratch copy of one campaign, on which long work runs while the writer serves other guilds.
//! Only the rows that came out different are then written to the real database.

use std::path::Path;

use anyhow::Context;
use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};

use super::database::{migrate, prepare};
use super::{Host, Result};
use crate::campaign::{CampaignId, Snowflake};

/// The rows of each table that are copied, parents first. The history is left out, but for the
/// entries that say when the campaign began and what the next number is.
const COPIED: [(&str, &str); 22] = [
    ("campaigns", "guild = {guild}"),
    ("bindings", "campaign IN (SELECT id FROM main.campaigns)"),
    ("members", OWN),
    ("catalogue", OWN),
    ("characters", OWN),
    ("holdings", OWN),
    ("items", OWN),
    ("projects", OWN),
    ("knowledge", OWN),
    ("matters", OWN),
    (
        "ledger",
        "campaign = {campaign} AND id IN (1, (SELECT max(id) FROM live.ledger WHERE campaign = {campaign}))",
    ),
    ("moves", "false"),
    ("mentions", "false"),
    ("cards", "guild = {guild} AND campaign = {campaign} AND owner = {member}"),
    ("outbox", OWN),
    ("wares", OWN),
    ("sites", OWN),
    ("offers", OWN),
    ("jobs", OWN),
    ("project_cards", OWN),
    ("uploads", OWN),
    ("corrections", OWN),
];
const OWN: &str = "campaign = {campaign}";

pub struct Rehearsal {
    connection: Connection,
    campaign: CampaignId,
    filters: Vec<(&'static str, String)>,
    last_entry: i64,
}

/// What a rehearsal changed, ready to be written.
pub struct Rehearsed {
    campaign: CampaignId,
    last_entry: i64,
    /// Each statement, with the rows to run it for.
    writes: Vec<(String, Vec<Vec<Value>>)>,
}

impl Rehearsal {
    /// It blocks its thread, and sees the live file as it was at this moment until it is dropped.
    pub fn of(
        live: &Path,
        guild: Snowflake,
        campaign: CampaignId,
        member: Snowflake,
    ) -> anyhow::Result<Self> {
        let mut connection = Connection::open("")?;
        migrate(&mut connection)?;
        prepare(&mut connection)?;
        connection
            .execute("ATTACH ?1 AS live", [live.to_str().context("the path is not UTF-8")?])?;
        connection.execute_batch("PRAGMA foreign_keys = OFF; BEGIN")?;
        let filled = |filter: &str| {
            filter
                .replace("{guild}", &guild.0.cast_signed().to_string())
                .replace("{campaign}", &campaign.0.to_string())
                .replace("{member}", &member.0.cast_signed().to_string())
        };
        let filters: Vec<_> =
            COPIED.iter().map(|(table, filter)| (*table, filled(filter))).collect();
        for (table, filter) in &filters {
            connection.execute(
                &format!("INSERT INTO main.{table} SELECT * FROM live.{table} WHERE {filter}"),
                [],
            )?;
        }
        let last_entry = Host(&connection).store(campaign).last_entry()?;
        Ok(Self { connection, campaign, filters, last_entry })
    }

    /// SQLite finds the copy's tables before the live file's.
    pub fn host(&self) -> Host<'_> {
        Host(&self.connection)
    }

    pub fn finish(self) -> Result<Rehearsed> {
        let mut writes = Vec::new();
        for (table, filter) in &self.filters {
            let (columns, keys) = (self.columns(table, "true")?, self.columns(table, "pk")?);
            let old = format!("live.{table} WHERE {filter}");
            let gone = self.rows(&format!(
                "SELECT {0} FROM {old} EXCEPT SELECT {0} FROM main.{table}",
                keys.join(", ")
            ))?;
            writes
                .push((format!("DELETE FROM {table} WHERE {} = ?", keys.join(" = ? AND ")), gone));

            let marks = vec!["?"; columns.len()].join(", ");
            let others = columns.iter().filter(|column| !keys.contains(column));
            let others: Vec<_> =
                others.map(|column| format!("{column} = excluded.{column}")).collect();
            let upsert = match others.is_empty() {
                true => String::new(),
                false => {
                    format!("ON CONFLICT ({}) DO UPDATE SET {}", keys.join(", "), others.join(", "))
                }
            };
            let changed =
                self.rows(&format!("SELECT * FROM main.{table} EXCEPT SELECT * FROM {old}"))?;
            writes.push((format!("INSERT INTO {table} VALUES ({marks}) {upsert}"), changed));
        }
        writes.retain(|(_, rows)| !rows.is_empty());
        Ok(Rehearsed { campaign: self.campaign, last_entry: self.last_entry, writes })
    }

    fn columns(&self, table: &str, filter: &str) -> Result<Vec<String>> {
        let sql = format!("SELECT name FROM pragma_table_info(?1, 'main') WHERE {filter}");
        self.connection.prepare(&sql)?.query_map([table], |row| row.get(0))?.collect()
    }

    fn rows(&self, sql: &str) -> Result<Vec<Vec<Value>>> {
        let mut query = self.connection.prepare(sql)?;
        let width = query.column_count();
        query.query_map([], |row| (0..width).map(|at| row.get(at)).collect())?.collect()
    }
}

impl Rehearsed {
    /// False, with nothing written, if the campaign has changed since it was copied.
    pub fn perform(&self, live: Host<'_>) -> Result<bool> {
        if live.campaign(self.campaign)?.is_none()
            || live.store(self.campaign).last_entry()? != self.last_entry
        {
            return Ok(false);
        }
        for (sql, rows) in &self.writes {
            let mut statement = live.0.prepare(sql)?;
            rows.iter().try_for_each(|row| statement.execute(params_from_iter(row)).map(drop))?;
        }
        Ok(true)
    }
}
