//! A scratch database in which a campaign from a file is held until it has been checked.

use std::collections::VecDeque;
use std::time::Instant;

use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, params_from_iter};

use super::database::{REST, STINT, migrate, prepare};
use super::{CampaignStore, Database, Host, Result};
use crate::campaign::CampaignId;

/// Starting a statement costs more than inserting a short row.
const ROWS_AT_ONCE: usize = 32;

pub struct Staging(Connection);

impl Staging {
    pub fn new() -> anyhow::Result<Self> {
        // With no name, SQLite spills to a temporary file that even a crash does not leave behind.
        let mut connection = Connection::open("")?;
        migrate(&mut connection)?;
        prepare(&mut connection)?;
        // Tables may arrive in any order, so references are checked afterwards. Nothing is ever rolled
        // back, since the first error throws it all away.
        connection.execute_batch("PRAGMA foreign_keys = OFF; PRAGMA journal_mode = OFF; BEGIN")?;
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
        let insert = |rows| {
            let rows = vec![format!("({}, {marks})", campaign.0); rows].join(", ");
            format!("INSERT INTO {table} (campaign, {names}) VALUES {rows}")
        };
        let mut select = self.0.prepare(&format!("SELECT {names} FROM {table}"))?;
        let values = |row: &rusqlite::Row<'_>| {
            (0..columns.len()).map(|at| row.get(at)).collect::<Result<Vec<Value>>>()
        };
        let (mut rows, mut ahead) = (select.query_map([], values)?.fuse(), ReadAhead::default());
        ahead.fill(&mut rows)?;
        while !ahead.rows.is_empty() {
            live.write_blocking(|host| {
                let (mut full, began) = (host.0.prepare(&insert(ROWS_AT_ONCE))?, Instant::now());
                while began.elapsed() < STINT && !ahead.rows.is_empty() {
                    let rows = ahead.take(ROWS_AT_ONCE);
                    let values = params_from_iter(rows.iter().flatten());
                    match rows.len() {
                        ROWS_AT_ONCE => full.execute(values)?,
                        fewer => host.0.execute(&insert(fewer), values)?,
                    };
                }
                Ok(())
            })?;
            let rest_ends = Instant::now() + REST;
            ahead.fill(&mut rows)?;
            if !ahead.rows.is_empty() {
                std::thread::sleep(rest_ends.saturating_duration_since(Instant::now()));
            }
        }
        Ok(())
    }
}

/// Rows that are read while the live database rests, so that a stint only writes.
#[derive(Default)]
struct ReadAhead {
    rows: VecDeque<Vec<Value>>,
    bytes: usize,
}

impl ReadAhead {
    const MOST_BYTES: usize = 4 << 20;

    fn fill(&mut self, rows: &mut impl Iterator<Item = Result<Vec<Value>>>) -> Result<()> {
        while self.bytes < Self::MOST_BYTES
            && let Some(row) = rows.next().transpose()?
        {
            self.bytes += bytes_of(&row);
            self.rows.push_back(row);
        }
        Ok(())
    }

    fn take(&mut self, most: usize) -> Vec<Vec<Value>> {
        let rows = self.rows.drain(..most.min(self.rows.len()));
        rows.inspect(|row| self.bytes -= bytes_of(row)).collect()
    }
}

fn bytes_of(row: &[Value]) -> usize {
    let held = row.iter().map(|value| ValueRef::from(value).as_bytes().map_or(0, <[u8]>::len));
    size_of_val(row) + held.sum::<usize>()
}
