//! The database file: opening it, migrating it, and using it off the async threads.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use rusqlite_migration::{M, Migrations};
use tokio::sync::Mutex;

use super::Host;

/// Released migrations never change; a new format is a new file.
const MIGRATIONS: &[M<'static>] = &[M::up(include_str!("migrations/001.sql"))];
pub(super) const FORMAT: usize = MIGRATIONS.len();
/// How long a command waits for another program to let go of the file.
pub(super) const LOCK_PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Database {
    path: Arc<Path>,
    /// Tokio's lock is fair, so transactions run in the order in which they were asked for.
    writer: Arc<Mutex<Connection>>,
    /// In WAL mode a second connection reads without waiting for the writer.
    reader: Arc<Mutex<Connection>>,
}

impl Database {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        Self::connect(path).with_context(|| format!("cannot open the database {}", path.display()))
    }

    fn connect(path: &Path) -> anyhow::Result<Self> {
        let mut writer = Connection::open(path)?;
        format_of(&writer)?;
        writer.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST")?;
        migrate(&mut writer)?;
        let reader = Connection::open_with_flags(
            path,
            OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )?;
        for connection in [&writer, &reader] {
            connection.busy_timeout(LOCK_PATIENCE)?;
            connection.set_prepared_statement_cache_capacity(128);
        }
        Ok(Self {
            path: path.into(),
            writer: Arc::new(Mutex::new(writer)),
            reader: Arc::new(Mutex::new(reader)),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// One transaction, durable by the time that it returns. An error or a panic rolls it back.
    pub async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(Host<'_>) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        transact(&self.writer, TransactionBehavior::Immediate, work).await
    }

    /// [`Self::write`], from a thread that may block.
    pub fn write_blocking<T>(
        &self,
        work: impl FnOnce(Host<'_>) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        in_transaction(&mut self.writer.blocking_lock(), TransactionBehavior::Immediate, work)
    }

    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(Host<'_>) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        transact(&self.reader, TransactionBehavior::Deferred, work).await
    }
}

async fn transact<T: Send + 'static>(
    connection: &Arc<Mutex<Connection>>,
    behaviour: TransactionBehavior,
    work: impl FnOnce(Host<'_>) -> anyhow::Result<T> + Send + 'static,
) -> anyhow::Result<T> {
    let mut connection = connection.clone().lock_owned().await;
    tokio::task::spawn_blocking(move || in_transaction(&mut connection, behaviour, work)).await?
}

fn in_transaction<T>(
    connection: &mut Connection,
    behaviour: TransactionBehavior,
    work: impl FnOnce(Host<'_>) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let transaction = connection.transaction_with_behavior(behaviour)?;
    let value = work(Host(&transaction))?;
    transaction.commit()?;
    Ok(value)
}

/// Refuses a format that is newer than this version's.
pub(super) fn format_of(connection: &Connection) -> anyhow::Result<usize> {
    let format: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if format as usize > FORMAT {
        bail!(
            "a newer version of Forgehand wrote it (format {format}; this one reads up to {FORMAT}). Upgrade Forgehand"
        );
    }
    Ok(format as usize)
}

pub(super) fn migrate(connection: &mut Connection) -> anyhow::Result<()> {
    Ok(Migrations::from_slice(MIGRATIONS).to_latest(connection)?)
}

/// A fault that the host can cure, as opposed to a bug.
pub enum Trouble {
    Locked,
    Full,
}

pub fn trouble(fault: &anyhow::Error) -> Option<Trouble> {
    match fault.downcast_ref::<rusqlite::Error>()?.sqlite_error_code()? {
        ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked => Some(Trouble::Locked),
        ErrorCode::DiskFull | ErrorCode::SystemIoFailure => Some(Trouble::Full),
        _ => None,
    }
}

pub fn breaks_constraint(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::ConstraintViolation)
}
