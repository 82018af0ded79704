//! `forgehand serve`: runs the bot until it is told to stop.

use std::io;
use std::pin::pin;
use std::sync::Arc;

use anyhow::Result;
use forgehand::service::{Moment, Service};
use tracing::level_filters::LevelFilter;

use crate::bot::Running;
use crate::settings::Settings;

#[tokio::main]
pub async fn run() -> Result<()> {
    crate::log::start(LevelFilter::INFO);
    let mut told_to_stop = pin!(stop_signal()?);
    let settings = Settings::load()?;
    let access = settings.access()?;
    let service = Service::open(&settings.database(), Arc::new(wall_clock), None)?;
    let mut bot = tokio::select! {
        started = Running::start(&access, service) => started?,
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
