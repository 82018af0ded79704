//! A scratch database in which a campaign from a file is held until it has been checked.

use std::time::Instant;

use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};

use super::database::{REST, STINT, migrate, prepare};
use super::{CampaignStore, Database, Host};
use crate::campaign::CampaignId;

pub struct Staging(Connection);

impl Staging {
    pub fn new() -> anyhow::Result<Self> {
        // With no name, SQLite spills to a temporary file that even a crash does not leave behind.
        let mut connection = Connection::open("")?;
        migrate(&mut connection)?;
        prepare(&mut connection)?;
        // Tables may arrive in any order, so references are checked afterwards.
        connection.execute_batch("PRAGMA foreign_keys = OFF; BEGIN")?;
        Ok(Self(connection))
    }

    pub fn host(&self) -> Host<'_> {
        Host(&self.0)
    }

    /// Those of the first campaign that is added.
    pub fn store(&self) -> CampaignStore<'_> {
        self.host().store(CampaignId(1))
    }

    /// Copies a table's rows in many short transactions. It blocks its thread.
    pub fn copy(
        &self,
        table: &str,
        columns: &[&str],
        live: &Database,
        campaign: CampaignId,
    ) -> anyhow::Result<()> {
        let (names, marks) = (columns.join(", "), vec!["?"; columns.len()].join(", "));
        let insert =
            format!("INSERT INTO {table} (campaign, {names}) VALUES ({}, {marks})", campaign.0);
        let mut select = self.0.prepare(&format!("SELECT {names} FROM {table}"))?;
        let values = |row: &rusqlite::Row<'_>| {
            (0..columns.len()).map(|at| row.get(at)).collect::<rusqlite::Result<Vec<Value>>>()
        };
        let mut rows = select.query_map([], values)?.peekable();
        while rows.peek().is_some() {
            live.write_blocking(|host| {
                let (mut insert, began) = (host.0.prepare(&insert)?, Instant::now());
                while began.elapsed() < STINT
                    && let Some(row) = rows.next()
                {
                    insert.execute(params_from_iter(row?))?;
                }
                Ok(())
            })?;
            if rows.peek().is_some() {
                std::thread::sleep(REST);
            }
        }
        Ok(())
    }
}
