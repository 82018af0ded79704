//! The command line.

mod bot;
mod draw;
mod log;
mod play;
mod serve;
mod settings;
mod slash;

use std::process::ExitCode;

use clap::Parser;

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
}

fn main() -> ExitCode {
    let outcome = match Cli::parse() {
        Cli::Serve => serve::run(),
        Cli::Play(play) => play.run(),
        Cli::Demo(demo) => demo.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("forgehand: {error:#}");
            ExitCode::FAILURE
        }
    }
}
