//! Exporting a campaign of 100,000 entries, and restoring it, from the command line.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rusqlite::Connection;

use crate::campaigns::{Played, count};
use crate::figures::{Target, Timings, judge, report};

const ENTRIES: usize = 100_000;
const TURNS: usize = 3;

pub async fn measure() -> Result<()> {
    let played = Played::at_length(ENTRIES).await?;
    let (original, folder) = (played.database(), played.folder());
    let entries = count(&Connection::open(&original)?, "ledger")?;
    let (mut exports, mut restores) = (Timings::default(), Timings::default());
    for turn in 0..TURNS {
        let (file, copy) = (format!("{turn}.json.gz"), folder.join(format!("{turn}.db")));
        exports.add(timed(folder, &original, &["export", &file])?);
        restores.add(timed(folder, &copy, &["restore", &file, "--guild", "1"])?);
        ensure!(count(&Connection::open(copy)?, "ledger")? == entries, "entries were lost");
    }
    report(&format!("export of {entries} entries"), exports.median(), "ms");
    report("restore", restores.median(), "ms");
    judge("restore ÷ export", restores.median() / exports.median(), "×", Target::AtMost(3.0));
    Ok(())
}

fn timed(folder: &Path, database: &Path, arguments: &[&str]) -> Result<Duration> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_forgehand"));
    command.args(arguments).current_dir(folder).env("DATABASE_PATH", database);
    let (started, output) = (Instant::now(), command.output()?);
    ensure!(output.status.success(), String::from_utf8(output.stderr)?);
    Ok(started.elapsed())
}
