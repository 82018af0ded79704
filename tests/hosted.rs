//! `forgehand serve` as a process of its own, connected to a sandbox.

use std::fs::File;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use forgehand::sandbox::{Member, Options, Sandbox, TOKEN};
use rusqlite::Connection;
use tempfile::TempDir;
use tokio::process::{Child, Command};
use tokio::time::{sleep, timeout};

pub struct Hosted {
    pub sandbox: Sandbox,
    pub folder: TempDir,
}

impl Hosted {
    pub async fn new() -> Self {
        let sandbox = Sandbox::start(Options::default()).await.unwrap();
        Self { sandbox, folder: tempfile::tempdir().unwrap() }
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("forgehand.db")
    }

    pub fn sql(&self) -> Connection {
        forgehand::upkeep::connect(&self.database()).unwrap()
    }

    pub fn count(&self, rows: &str) -> i64 {
        self.sql().query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0)).unwrap()
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    pub fn member(&self, name: &str) -> Member {
        self.sandbox.home().member(name)
    }

    /// With the right settings, for a test to spoil.
    pub fn command(&self) -> Command {
        self.command_through(Command::new(env!("CARGO_BIN_EXE_forgehand")))
    }

    /// Like `command`, with another way to launch the binary.
    pub fn command_through(&self, mut command: Command) -> Command {
        let log = File::options().create(true).append(true).open(self.folder.path().join("log"));
        command
            .arg("serve")
            .current_dir(&self.folder)
            .env("DISCORD_TOKEN", TOKEN)
            .env("DISCORD_API_URL", self.sandbox.url())
            .env_remove("DATABASE_PATH")
            .stderr(log.unwrap())
            .kill_on_drop(true);
        command
    }

    /// Returns once the bot is connected. Dropping the process kills it.
    pub async fn start(&self, command: &mut Command) -> Child {
        let earlier = self.sandbox.connections();
        let process = command.spawn().unwrap();
        let connected = self.sandbox.connected_after(earlier).await;
        connected.unwrap_or_else(|error| panic!("{error}: {}", self.log()));
        process
    }

    /// Starts the bot with a smithing campaign, in which ann's Brenna has 100 gp and bob has Corin.
    pub async fn start_campaign(&self) -> Child {
        let process = self.start(&mut self.command()).await;
        for (member, line) in [
            (
                "gm",
                "/campaign create name:Marches rules:smithing gm_role:@GM gm_channel:#gm clock:manual",
            ),
            ("ann", "/character create name:Brenna stats:strength=3"),
            ("bob", "/character create name:Corin stats:strength=3"),
            // On top of the 50 gp that a character starts with.
            ("gm", "/gm grant character:Brenna what:50 gp"),
        ] {
            self.member(member).command(line).await.unwrap();
        }
        // The grant's notice must not pass for part of what comes next.
        eventually("an empty outbox", || self.count("outbox") == 0).await;
        process
    }

    /// Keeps every other writer out of the database until it is dropped.
    pub fn lock_database(&self) -> Connection {
        let connection = Connection::open(self.database()).unwrap();
        connection.execute_batch("BEGIN IMMEDIATE").unwrap();
        connection
    }
}

#[cfg(unix)]
pub async fn signal(process: &Child, name: &str) {
    let line = format!("kill -{name} {}", process.id().unwrap());
    assert!(Command::new("sh").args(["-c", &line]).status().await.unwrap().success());
}

pub async fn exit_of(process: &mut Child) -> ExitStatus {
    timeout(Duration::from_secs(30), process.wait()).await.unwrap().unwrap()
}

pub async fn eventually(what: &str, holds: impl Fn() -> bool) {
    let watch = async {
        while !holds() {
            sleep(Duration::from_millis(10)).await;
        }
    };
    timeout(Duration::from_secs(60), watch).await.unwrap_or_else(|_| panic!("never saw {what}"));
}
