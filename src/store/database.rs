//! The database file: opening it, migrating it, and using it off the async threads.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, TransactionBehavior};
use rusqlite_migration::{M, Migrations};
use tokio::sync::{Mutex, Semaphore};
use tokio::task::spawn_blocking;

use super::writer::Writer;
use super::{Host, Snapshot, add_functions};

/// Released migrations never change; a new format is a new file.
const MIGRATIONS: &[M<'static>] =
    &[M::up(include_str!("migrations/001.sql")), M::up(include_str!("migrations/002.sql"))];
pub(super) const FORMAT: usize = MIGRATIONS.len();
/// How long a command waits for another program to let go of the file.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);
/// Programs do not queue for the file, but look this often for a gap.
const LOCK_POLL: Duration = Duration::from_millis(2);
/// How long a long job keeps the database to itself.
pub(super) const STINT: Duration = Duration::from_millis(25);
/// The gap that it then leaves for a bot in another process.
pub(super) const REST: Duration = LOCK_POLL.saturating_mul(2);
/// Each has a connection, a thread and perhaps a whole catalogue in memory.
const LONG_READS_AT_ONCE: usize = 3;
const NOT_WRITABLE: &str = "this user cannot write to it, or to the -wal and -shm files beside it. Check their owner and mode";

#[derive(Clone)]
pub struct Database {
    path: Arc<Path>,
    jobs: Writer,
    /// One pass over the file serves every deletion that came before it.
    pub(super) wiping: Arc<Mutex<()>>,
    long_reads: Arc<Semaphore>,
    /// In WAL mode a second connection reads without waiting for the writer.
    reader: Arc<Mutex<Connection>>,
    /// Closed after the reader, which could not fold the log back into the file.
    writer: Arc<Mutex<Connection>>,
}

impl Database {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let opened = Self::connect(path).map_err(|fault| with_cause(path, fault));
        opened.with_context(|| format!("cannot open the database {}", path.display()))
    }

    fn connect(path: &Path) -> anyhow::Result<Self> {
        create_private(path);
        let mut writer = Connection::open(path)?;
        ensure!(!writer.is_readonly(MAIN_DB)?, NOT_WRITABLE);
        let format = format_of(&writer)?;
        writer.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")?;
        // A longer log is folded into the file less often, and a busy page once for many changes.
        writer.pragma_update(None, "wal_autocheckpoint", 4_000)?;
        // In kilobytes. The default of 2 MB holds the busy pages of only a few dozen guilds.
        writer.pragma_update(None, "cache_size", -4_000)?;
        if format == 1 {
            // Format 1 left deleted text in free pages. This comes first, so that a kill repeats it.
            writer
                .execute_batch("VACUUM")
                .context("upgrading rewrites the file, which needs free disk of twice its size")?;
        }
        migrate(&mut writer)?;
        // A savepoint's copy of its pages would otherwise go to a new temporary file at most commits.
        writer.pragma_update(None, "temp_store", "MEMORY")?;
        let mut reader = Connection::open_with_flags(
            path,
            OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )?;
        for connection in [&mut writer, &mut reader] {
            prepare(connection)?;
        }
        let (reader, writer) = (Arc::new(Mutex::new(reader)), Arc::new(Mutex::new(writer)));
        Ok(Self {
            path: path.into(),
            jobs: Writer::start(&writer)?,
            wiping: Arc::default(),
            long_reads: Semaphore::new(LONG_READS_AT_ONCE).into(),
            reader,
            writer,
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
        self.jobs.run(work).await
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
        let mut reader = self.reader.clone().lock_owned().await;
        spawn_blocking(move || in_transaction(&mut reader, TransactionBehavior::Deferred, work))
            .await?
    }

    /// For a long read, on a connection of its own, which neither writes nor short reads wait for.
    pub async fn read_apart<T: Send + 'static>(
        &self,
        work: impl FnOnce(Host<'_>) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let (path, _place) = (self.path.clone(), self.long_reads.acquire().await?);
        spawn_blocking(move || work(Snapshot::open(&path)?.host()?)).await?
    }

    /// Folds the log into the file and cuts it to nothing. False if a reader still needs it.
    pub(super) fn empty_log(&self) -> rusqlite::Result<bool> {
        let connection = Connection::open(&self.path)?;
        connection.busy_timeout(STINT)?;
        // This does most of the copying, and keeps no writer waiting.
        connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)")?;
        let _no_writes = self.writer.blocking_lock();
        connection
            .query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| Ok(!row.get::<_, bool>(0)?))
    }
}

/// SQLite has one code for every reason why a file cannot be opened.
pub(super) fn with_cause(path: &Path, fault: anyhow::Error) -> anyhow::Error {
    let code = fault.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
    if !matches!(code, Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly)) {
        return fault;
    }
    let Ok(path) = std::path::absolute(path) else { return fault };
    let folder = path.parent().unwrap_or(&path);
    match tempfile::tempfile_in(folder).map_err(|error| error.kind()) {
        _ if path.is_dir() => anyhow!("it is a folder. Set DATABASE_PATH to a file in it"),
        Err(ErrorKind::NotFound) => anyhow!("its folder {} does not exist", folder.display()),
        Err(why) => anyhow!(
            "this user cannot write to its folder {} ({why}). Allow that, or set DATABASE_PATH to a file elsewhere",
            folder.display()
        ),
        Ok(_) => fault.context(NOT_WRITABLE),
    }
}

/// SQLite would let everyone read a new file, and gives its log the file's own permissions.
fn create_private(path: &Path) {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // If it exists, or cannot be made, opening it says what there is to say.
    options.write(true).create_new(true).open(path).ok();
}

pub(super) fn prepare(connection: &mut Connection) -> rusqlite::Result<()> {
    connection.set_prepared_statement_cache_capacity(128);
    // Otherwise SQLite compiles a cached statement again whenever its values change.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    add_functions(connection)?;
    // SQLite's own handler slows to one try in 100 ms, and would miss every gap.
    connection.busy_handler(Some(|tries: i32| {
        std::thread::sleep(LOCK_POLL);
        LOCK_POLL * tries.unsigned_abs() < LOCK_PATIENCE
    }))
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

/// Refuses another program's file, and a format that is newer than this version's.
pub(super) fn format_of(connection: &Connection) -> anyhow::Result<usize> {
    // Two of these tables are enough, so that a damaged file is still known as ours.
    let sql = "SELECT user_version, (SELECT count(*) > 0 FROM sqlite_schema),
        (SELECT count(*) > 1 FROM sqlite_schema WHERE name IN ('removed_guilds', 'matters', 'holdings'))
        FROM pragma_user_version";
    let (format, is_used, is_ours): (i64, bool, bool) =
        connection.query_row(sql, [], |row| row.try_into())?;
    if is_used && (format < 1 || !is_ours) {
        bail!("Forgehand did not make it. Set DATABASE_PATH to another file");
    }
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

/// An empty database of one format, in memory.
pub(super) fn blank(format: usize) -> anyhow::Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    Migrations::from_slice(MIGRATIONS).to_version(&mut connection, format)?;
    Ok(connection)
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
