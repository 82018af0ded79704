//! The database as it was at one moment, for long reading that holds nobody up.

use std::cell::OnceCell;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use rusqlite::backup::Backup;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::database::{FORMAT, blank, format_of, migrate, prepare, with_cause};
use super::{Host, Result};

/// Never creates, upgrades or changes the file.
pub struct Snapshot {
    connection: Connection,
    format: usize,
    /// An older format is read through a scratch copy.
    upgraded: OnceCell<Connection>,
}

impl Snapshot {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let opened = Self::connect(path).map_err(|fault| with_cause(path, fault));
        opened.with_context(|| format!("cannot read the database {}", path.display()))
    }

    fn connect(path: &Path) -> anyhow::Result<Self> {
        ensure!(
            path.try_exists()?,
            "there is no such file. Set DATABASE_PATH, or let `forgehand serve` make it"
        );
        // On a read-only connection, the integrity check would skip every CHECK.
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let mut connection = Connection::open_with_flags(path, flags)?;
        prepare(&mut connection)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        // In kilobytes. Several may be open at once, and each reads most of its pages only once.
        connection.pragma_update(None, "cache_size", -256)?;
        connection.execute_batch("BEGIN")?;
        let format = format_of(&connection)?;
        ensure!(format > 0, "Forgehand did not make it");
        Ok(Self { connection, format, upgraded: OnceCell::new() })
    }

    pub fn host(&self) -> anyhow::Result<Host<'_>> {
        if self.format == FORMAT {
            return Ok(Host(&self.connection));
        }
        if let Some(copy) = self.upgraded.get() {
            return Ok(Host(copy));
        }
        let mut copy = Connection::open("")?;
        Backup::new(&self.connection, &mut copy)?.run_to_completion(
            i32::MAX,
            Duration::ZERO,
            None,
        )?;
        migrate(&mut copy)?;
        prepare(&mut copy)?;
        Ok(Host(self.upgraded.get_or_init(|| copy)))
    }

    /// What SQLite finds wrong with the file's pages, indexes, checks and foreign keys.
    pub fn damage(&self) -> Result<Vec<String>> {
        let mut query = self.connection.prepare(
            "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'
             UNION ALL
             SELECT format('%s has rows that point to nothing in %s: %d', \"table\", parent, count(*))
             FROM pragma_foreign_key_check GROUP BY \"table\", parent",
        )?;
        query.query_map([], |row| row.get(0))?.collect()
    }

    /// The tables that a new database of its format has and this one lacks.
    pub fn missing_tables(&self) -> anyhow::Result<Vec<String>> {
        let tables = |connection: &Connection| -> Result<Vec<String>> {
            let sql = "SELECT format('the table %s is missing', name) FROM sqlite_schema WHERE type = 'table'";
            connection.prepare(sql)?.query_map([], |row| row.get(0))?.collect()
        };
        let (mut missing, present) = (tables(&blank(self.format)?)?, tables(&self.connection)?);
        missing.retain(|table| !present.contains(table));
        Ok(missing)
    }

    /// Fills an empty file with a whole database that needs no other file beside it.
    pub fn copy_to(self, empty: &Path) -> anyhow::Result<()> {
        let empty = std::path::absolute(empty)?;
        // A vacuum is a transaction of its own.
        self.connection.execute_batch("COMMIT")?;
        self.connection
            .execute("VACUUM INTO ?1", [empty.to_str().context("the path is not UTF-8")?])?;
        Ok(())
    }
}
