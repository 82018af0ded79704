//! `forgehand doctor`: checks the settings and the database, with no network.

use std::fs::OpenOptions;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use forgehand::{name, upkeep};

use crate::settings::Settings;

const MOST_SHOWN: usize = 20;

pub fn run() -> Result<()> {
    let settings = Settings::load()?;
    let database = settings.database();
    let mut problems = report("Settings", settings.access().map(|_| Vec::new()));
    let damage = check_file(&database);
    let is_readable = damage.is_ok();
    problems += report(&format!("Database {}", database.display()), damage);
    if is_readable {
        problems += report("Tables and rows", upkeep::unreadable_parts(&database));
        problems += report("Ledger sums", upkeep::ledger_faults(&database));
    }
    ensure!(problems == 0, "{} found", name::counted(problems as i64, "problem"));
    Ok(())
}

fn check_file(database: &Path) -> Result<Vec<String>> {
    let mut problems = upkeep::damage(database)?;
    let opened =
        OpenOptions::new().append(true).open(database).context("this user cannot write to it");
    problems.extend(opened.err().map(|error| format!("{error:#}")));
    Ok(problems)
}

/// Returns the number of problems.
fn report(subject: &str, found: Result<Vec<String>>) -> usize {
    let problems = found.unwrap_or_else(|error| vec![format!("{error:#}")]);
    println!("{subject}: {}", if problems.is_empty() { "ok" } else { "FAILED" });
    for line in problems.iter().take(MOST_SHOWN).flat_map(|problem| problem.lines()) {
        println!("  {}", name::one_line(line));
    }
    if problems.len() > MOST_SHOWN {
        println!("  and {} more", problems.len() - MOST_SHOWN);
    }
    problems.len()
}
