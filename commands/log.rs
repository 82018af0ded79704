//! The log, on standard error. Users' text goes into it only as `{:?}`, which escapes it.

use std::io::{self, IsTerminal};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub fn start(level: LevelFilter) {
    // Serenity's spans, and these two modules' warnings, quote requests and events with their tokens.
    let targets = Targets::new()
        .with_default(LevelFilter::WARN)
        .with_target("forgehand", level)
        .with_target("serenity::http", LevelFilter::OFF)
        .with_target("serenity::gateway::ws", LevelFilter::OFF);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .with_target(false);
    tracing_subscriber::registry().with(lines).with(targets).init();
    // A panic's message can quote the text that caused it.
    std::panic::set_hook(Box::new(|panic| tracing::error!("{:?}", panic.to_string())));
}
