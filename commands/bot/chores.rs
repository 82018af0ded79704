//! What the bot does unasked: delivering notices and tidying the database.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures_util::FutureExt;
use jiff::fmt::rfc2822::DateTimeParser;
use reqwest::header::DATE;
use serenity::all::{LightMethod, Request, Route};
use tokio::time::sleep;

use super::Bot;
use super::calls::Attempts;

/// How far the host's clock may be from Discord's for anything to expire by it.
const CLOCK_TOLERANCE: Duration = Duration::from_secs(24 * 60 * 60);
/// Reminders and retries fall due with no commit to announce them.
const LOOK_EVERY: Duration = Duration::from_secs(20);
/// Quick steps then share one edit of their project's card, which Discord would otherwise throttle.
const OUTBOX_REST: Duration = Duration::from_secs(1);

pub async fn keep_doing(bot: Arc<Bot>, between_tidies: Duration) {
    let Bot { service, courier, .. } = &*bot;
    let tidying = async {
        loop {
            sleep(between_tidies).await;
            let round = async {
                check_clock(&bot).await?;
                tidy(&bot).await
            };
            attempt("tidy the database", round).await;
        }
    };
    let deleting = async {
        loop {
            attempt("finish deleting", service.finish_deleting()).await;
            sleep(LOOK_EVERY).await;
        }
    };
    let delivering = async {
        loop {
            attempt("work through the outbox", courier.deliver(service)).await;
            sleep(OUTBOX_REST).await;
            tokio::select! {
                () = service.outbox_changed() => {}
                () = sleep(LOOK_EVERY) => {}
            }
        }
    };
    tokio::join!(tidying, deleting, delivering);
}

pub async fn tidy(Bot { service, roster, .. }: &Bot) -> Result<()> {
    roster.tidy(service).await?;
    service.finish_deleting().await
}

/// A clock that has jumped ahead would expire everything at once, so Discord is asked the date.
async fn check_clock(bot: &Bot) -> Result<()> {
    let ask = || bot.http.request(Request::new(Route::Gateway, LightMethod::Get));
    let answer = Attempts::BRIEF.make(ask).await?;
    // A proxy may not pass it on.
    let Some(date) = answer.headers().get(DATE) else { return Ok(()) };
    let date = DateTimeParser::new().parse_timestamp(date)?;
    ensure!(
        bot.service.now().0.abs_diff(date.as_second()) <= CLOCK_TOLERANCE.as_secs(),
        "this host's clock is wrong; by Discord's it is {date}. Nothing expires until it is put right"
    );
    Ok(())
}

/// Neither an error nor a panic, which the panic hook logs, stops the later rounds.
async fn attempt(chore: &str, round: impl Future<Output = Result<()>>) {
    if let Ok(Err(error)) = AssertUnwindSafe(round).catch_unwind().await {
        tracing::error!("cannot {chore}: {error:#}");
    }
}
