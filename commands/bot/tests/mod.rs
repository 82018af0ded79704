//! The bot in the test's own process, where its intervals, its clock and its commands can be swapped.

mod clock;
mod gateway;
mod panics;

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use forgehand::sandbox::{Options, Sandbox, TOKEN};
use forgehand::service::{Moment, Service};
use tempfile::TempDir;
use tokio::time::{sleep, timeout};

use super::{Access, Running, Timing};

const DAY: i64 = 86_400;
const QUICK: Timing = Timing {
    tick: Duration::from_millis(100),
    first_pause: Duration::from_millis(10),
    longest_pause: Duration::from_millis(50),
    between_identifies: Duration::from_millis(10),
    ..Timing::REAL
};

struct Rig {
    sandbox: Sandbox,
    folder: TempDir,
    /// How many seconds the host's clock is ahead.
    lead: Arc<AtomicI64>,
}

impl Rig {
    async fn new() -> Self {
        let sandbox = Sandbox::start(Options::default()).await.unwrap();
        Self { sandbox, folder: tempfile::tempdir().unwrap(), lead: Arc::default() }
    }

    fn service(&self) -> Service {
        let lead = self.lead.clone();
        let clock = move || Moment(crate::serve::wall_clock().0 + lead.load(Ordering::SeqCst));
        Service::open(&self.folder.path().join("game.db"), Arc::new(clock), None).unwrap()
    }

    async fn start(&self, timing: Timing) -> Running {
        let access = Access { token: TOKEN.to_owned(), api_url: Some(self.sandbox.url()) };
        Running::offering(crate::slash::commands(), &access, self.service(), timing).await.unwrap()
    }

    fn set_lead(&self, seconds: i64) {
        self.lead.store(seconds, Ordering::SeqCst);
    }

    fn sql(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder.path().join("game.db")).unwrap()
    }

    fn count(&self, rows: &str) -> i64 {
        self.sql().query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0)).unwrap()
    }

    async fn wait_for(&self, count: i64, rows: &str) {
        let watch = async {
            while self.count(rows) != count {
                sleep(Duration::from_millis(10)).await;
            }
        };
        timeout(Duration::from_secs(30), watch).await.expect(rows);
    }

    async fn assert_answers_after(&self, connections: u64) {
        self.sandbox.connected_after(connections).await.unwrap();
        let help = self.sandbox.home().member("ann").command("/help").await.unwrap();
        assert!(help.text().contains("Crafting with Forgehand"), "{}", help.text());
        assert_eq!(self.sandbox.violations(), [""; 0]);
    }
}
