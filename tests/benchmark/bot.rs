//! A bot in a process of its own, connected to a sandbox of its own.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use forgehand::sandbox::{Guild, Member, Options, Reply, Sandbox, TOKEN};
use tempfile::TempDir;
use tokio::process::{Child, Command};

/// Where a bot will run.
pub struct Site {
    sandbox: Sandbox,
    pub folder: TempDir,
}

pub struct Bot {
    process: Child,
    pub site: Site,
}

impl Site {
    pub async fn with_guilds(count: usize) -> Result<Self> {
        let site = Self {
            // It must remember a slow command for as long as another guild keeps sending quick ones.
            sandbox: Sandbox::start(Options { history: 20_000, ..Options::default() }).await?,
            // The system's temporary folder may be in memory, where nothing is durable.
            folder: tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?,
        };
        (0..count).for_each(|number| drop(site.guild(number)));
        Ok(site)
    }

    pub fn guild(&self, number: usize) -> Guild {
        match number {
            0 => self.sandbox.home(),
            _ => self.sandbox.guild(&format!("Guild {number}")),
        }
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("forgehand.db")
    }

    pub async fn start_forgehand(self) -> Result<Bot> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_forgehand"));
        command.arg("serve").env("DATABASE_PATH", self.database());
        command.env("DISCORD_TOKEN", TOKEN).env("DISCORD_API_URL", self.sandbox.url());
        self.start(command).await
    }

    pub async fn start_baseline(self) -> Result<Bot> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("--baseline").arg(self.sandbox.url());
        self.start(command).await
    }

    async fn start(self, mut command: Command) -> Result<Bot> {
        let log = self.folder.path().join("log");
        command.current_dir(&self.folder).stderr(std::fs::File::create(&log)?).kill_on_drop(true);
        let process = command.spawn()?;
        let connected = self.sandbox.connected().await;
        connected.with_context(|| std::fs::read_to_string(log).unwrap_or_default())?;
        Ok(Bot { process, site: self })
    }
}

impl Bot {
    /// The most that it has had resident. Only Linux tells.
    pub fn peak_megabytes(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()?));
        let status = status.ok()?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(peak.trim().strip_suffix(" kB")?.parse::<f64>().ok()? * 1024.0 / 1e6)
    }
}

/// Runs a command and checks its answer, since a refusal would be quick and prove nothing.
pub async fn run(member: &Member, line: &str, expected: &str) -> Result<Reply> {
    saying(member.command(line).await?, expected).with_context(|| line.to_owned())
}

pub async fn press(member: &Member, card: &Reply, label: &str, expected: &str) -> Result<Reply> {
    let pressed = member.press(&card.messages[0], label).await.with_context(|| card.text())?;
    saying(pressed, expected)
}

fn saying(reply: Reply, expected: &str) -> Result<Reply> {
    let text = reply.text();
    ensure!(text.contains(expected), "the answer lacks “{expected}”:\n{text}");
    Ok(reply)
}
