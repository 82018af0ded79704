//! The thread that writes. The jobs that are waiting share one commit, and so one sync of the disk.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Weak, mpsc};
use std::time::{Duration, Instant};
use std::{io, iter, thread};

use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::{Connection, ffi};
use tokio::sync::{Mutex, oneshot};

use super::Host;

/// A group takes no more jobs once it is this old, since its first is still waiting for an answer.
const GATHERING: Duration = Duration::from_millis(3);

type Value = Box<dyn Any + Send>;
type Work = Box<dyn FnOnce(Host<'_>) -> Result<Value> + Send>;
type Answer = oneshot::Sender<Result<Value>>;

#[derive(Clone)]
pub struct Writer(mpsc::Sender<(Work, Answer)>);

impl Writer {
    /// The thread does not keep the connection open.
    pub fn start(connection: &Arc<Mutex<Connection>>) -> io::Result<Self> {
        let (connection, (jobs, waiting)) = (Arc::downgrade(connection), mpsc::channel());
        thread::Builder::new().name("writer".into()).spawn(move || serve(&connection, &waiting))?;
        Ok(Self(jobs))
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(Host<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let work: Work = Box::new(|host| Ok(Box::new(work(host)?)));
        let (answer, answered) = oneshot::channel();
        // A job that cannot be sent is dropped, which `answered` then reports.
        self.0.send((work, answer)).ok();
        let value = answered.await.context("the writer has stopped")??;
        Ok(*value.downcast().expect("each job has an answer of its own"))
    }
}

fn serve(connection: &Weak<Mutex<Connection>>, waiting: &mpsc::Receiver<(Work, Answer)>) {
    for first in waiting {
        let Some(connection) = connection.upgrade() else { return };
        let (connection, opened) = (connection.blocking_lock_owned(), Instant::now());
        let more =
            iter::from_fn(|| (opened.elapsed() < GATHERING).then(|| waiting.try_recv().ok())?);
        let mut answers = Vec::new();
        let works = iter::once(first).chain(more).map(|(work, answer)| {
            answers.push(answer);
            work
        });
        let outcomes = commit_together(&connection, works)
            .unwrap_or_else(|fault| answers.iter().map(|_| Err(copy_of(&fault))).collect());
        drop(connection);
        for (answer, outcome) in answers.into_iter().zip(outcomes) {
            answer.send(outcome).ok();
        }
    }
}

/// Each job's own outcome, or else the fault that undid them all.
fn commit_together(
    connection: &Connection,
    works: impl Iterator<Item = Work>,
) -> Result<Vec<Result<Value>>> {
    let host = Host(connection);
    let transact = || {
        let mut outcomes = Vec::new();
        for work in works {
            if outcomes.is_empty() {
                host.execute("BEGIN IMMEDIATE", [])?;
            }
            let outcome = host.attempt(|| contained(host, work))?;
            // A full disk rolls the whole transaction back.
            if connection.is_autocommit() {
                return Err(outcome.err().unwrap_or_else(|| anyhow!("the transaction was lost")));
            }
            outcomes.push(outcome);
        }
        host.execute("COMMIT", [])?;
        Ok(outcomes)
    };
    let outcomes = transact();
    if !connection.is_autocommit() {
        host.execute("ROLLBACK", [])?;
    }
    outcomes
}

/// Turns whatever would harm the rest of the group into this job's own error.
fn contained(host: Host<'_>, work: Work) -> Result<Value> {
    // The panic hook has logged the message.
    let outcome = catch_unwind(AssertUnwindSafe(|| work(host)));
    let value = outcome.map_err(|_| anyhow!("the transaction panicked"))??;
    ensure!(!has_dangling_keys(host.0), "a FOREIGN KEY constraint failed");
    Ok(value)
}

/// Deferred foreign keys are otherwise checked only by the commit. Rusqlite does not wrap this call.
fn has_dangling_keys(connection: &Connection) -> bool {
    let (mut dangling, mut most) = (0, 0);
    let question = ffi::SQLITE_DBSTATUS_DEFERRED_FKS;
    // SAFETY: the borrow keeps the handle open and on this thread, and the call only sets two integers.
    unsafe { ffi::sqlite3_db_status(connection.handle(), question, &mut dangling, &mut most, 0) };
    dangling != 0
}

/// Keeps SQLite's code, by which [`super::trouble`] tells a full disk from a bug.
fn copy_of(fault: &anyhow::Error) -> anyhow::Error {
    let words = format!("{fault:#}");
    match fault.downcast_ref().and_then(rusqlite::Error::sqlite_error) {
        Some(code) => rusqlite::Error::SqliteFailure(*code, Some(words)).into(),
        None => anyhow!(words),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Trouble, trouble};

    fn smithy() -> Connection {
        let connection = Connection::open_in_memory().unwrap();
        let schema = "CREATE TABLE smiths (name PRIMARY KEY, master REFERENCES smiths DEFERRABLE INITIALLY DEFERRED)";
        connection.execute(schema, []).unwrap();
        connection
    }

    fn adding(name: &'static str, then: fn(Host<'_>) -> Result<()>) -> Work {
        Box::new(move |host| {
            host.execute("INSERT INTO smiths (name) VALUES (?1)", [name])?;
            Ok(Box::new(then(host)?))
        })
    }

    fn names(connection: &Connection) -> Option<String> {
        let sql = "SELECT group_concat(name, ' ' ORDER BY name) FROM smiths";
        connection.query_row(sql, [], |row| row.get(0)).unwrap()
    }

    #[test]
    fn an_error_a_panic_or_a_dangling_key_undoes_only_its_own_job() {
        let connection = smithy();
        let group = [
            adding("Ann", |_| Ok(())),
            adding("Bob", |_| Err(anyhow!("no"))),
            adding("Cai", |_| panic!("no")),
            adding("Dag", |host| Ok(host.execute("UPDATE smiths SET master = 'Nobody'", [])?)),
            adding("Eva", |_| Ok(())),
        ];
        let outcomes = commit_together(&connection, group.into_iter()).unwrap();
        let succeeded: Vec<_> = outcomes.iter().map(Result::is_ok).collect();
        assert_eq!(succeeded, [true, false, false, false, true]);
        assert!(connection.is_autocommit());
        assert_eq!(names(&connection).as_deref(), Some("Ann Eva"));
    }

    #[test]
    fn a_full_disk_fails_the_whole_group_and_not_the_next() {
        let connection = smithy();
        connection.pragma_update(None, "max_page_count", 10).unwrap();
        let group = [
            adding("Ann", |_| Ok(())),
            adding("Bob", |host| {
                Ok(host.execute("INSERT INTO smiths (name) VALUES (zeroblob(1e6))", [])?)
            }),
        ];
        let fault = commit_together(&connection, group.into_iter()).unwrap_err();
        assert!(matches!(trouble(&copy_of(&fault)), Some(Trouble::Full)));
        commit_together(&connection, iter::once(adding("Cai", |_| Ok(())))).unwrap();
        assert_eq!(names(&connection).as_deref(), Some("Cai"));
    }
}
