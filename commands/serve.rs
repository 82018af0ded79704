//! `forgehand serve`: runs the bot until it is told to stop.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use forgehand::service::{Moment, Service};
use tokio::task::spawn_blocking;
use tracing::level_filters::LevelFilter;

use crate::bot::Running;
use crate::settings::Settings;

pub fn run() -> Result<()> {
    crate::log::start(LevelFilter::INFO);
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(serve());
    // An upgrade, a restore or a deletion may take minutes more, and each is safe to cut short.
    runtime.shutdown_timeout(Duration::from_millis(300));
    outcome
}

async fn serve() -> Result<()> {
    let mut told_to_stop = pin!(stop_signal()?);
    let settings = Settings::load()?;
    let access = settings.access()?;
    let open = move || Service::open(&settings.database(), Arc::new(wall_clock), None);
    let start = async { Running::start(&access, spawn_blocking(open).await??).await };
    let mut bot = tokio::select! {
        started = start => started?,
        () = &mut told_to_stop => return Ok(()),
    };
    let outcome = tokio::select! {
        error = bot.failure() => Err(error),
        () = told_to_stop => Ok(()),
    };
    tracing::info!("stopping, once the commands under way are answered");
    bot.stop().await;
    outcome
}

pub fn wall_clock() -> Moment {
    Moment(jiff::Timestamp::now().as_second())
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
