//! The command line.

mod bot;
mod check;
mod copies;
mod doctor;
mod download;
mod draw;
mod log;
mod play;
mod serve;
mod settings;
mod slash;

use std::process::ExitCode;

use clap::Parser;

/// With the system's, a quarter of the time of a command or of its odds goes on allocation.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(version, about)]
enum Cli {
    /// Run the bot on Discord
    #[command(after_help = settings::HELP)]
    Serve,
    /// Try the bot in this terminal, with no token and no network
    Play(play::Play),
    /// Watch a short story, from an empty campaign to a finished item
    Demo(play::Demo),
    /// Check the settings, the database and the ledger's sums, with no network
    #[command(after_help = settings::HELP)]
    Doctor,
    /// Copy the whole database, even while the bot runs
    Backup(copies::Backup),
    /// Write one campaign to a file, with its history and secrets
    Export(copies::Export),
    /// Make a new campaign from an exported file
    Restore(copies::Restore),
    /// Show what a spreadsheet would import, and any errors in it
    Check(check::Check),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse() {
        Cli::Serve => serve::run(),
        Cli::Play(play) => play.run(),
        Cli::Demo(demo) => demo.run(),
        Cli::Doctor => doctor::run(),
        Cli::Backup(backup) => backup.run(),
        Cli::Export(export) => export.run(),
        Cli::Restore(restore) => restore.run(),
        Cli::Check(check) => check.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("forgehand: {error:#}");
            ExitCode::FAILURE
        }
    }
}
