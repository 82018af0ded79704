//! What the bot does unasked: delivering notices and tidying the database.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use futures_util::FutureExt;
use tokio::time::sleep;

use super::Bot;

const TIDY_EVERY: Duration = Duration::from_secs(60 * 60);
/// Reminders and retries fall due with no commit to announce them.
const LOOK_EVERY: Duration = Duration::from_secs(20);

pub async fn keep_doing(bot: Arc<Bot>) {
    let Bot { service, roster, courier, .. } = &*bot;
    let tidying = async {
        loop {
            sleep(TIDY_EVERY).await;
            attempt("tidy the database", roster.tidy(service)).await;
        }
    };
    let delivering = async {
        loop {
            attempt("work through the outbox", courier.deliver(service)).await;
            tokio::select! {
                () = service.outbox_changed() => {}
                () = sleep(LOOK_EVERY) => {}
            }
        }
    };
    tokio::join!(tidying, delivering);
}

/// Neither an error nor a panic, which the panic hook logs, stops the later rounds.
async fn attempt(chore: &str, round: impl Future<Output = Result<()>>) {
    if let Ok(Err(error)) = AssertUnwindSafe(round).catch_unwind().await {
        tracing::error!("cannot {chore}: {error:#}");
    }
}
