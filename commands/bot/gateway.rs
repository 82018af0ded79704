//! Keeps every shard connected, within Discord's limits on identifying.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use forgehand::service::IDENTIFY_EVERY;
use serenity::all::{GatewayError, GatewayIntents, Http, Shard, ShardId, ShardInfo};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use super::Timing;
use super::calls::Failure;
use super::connection::{Connection, Ending, SILENT_TICKS};
use super::events::Dispatcher;

pub struct Gateway {
    pub url: String,
    pub shards: u32,
    pub http: Arc<Http>,
    pub dispatcher: Arc<Dispatcher>,
    pub timing: Timing,
    pub stopping: CancellationToken,
    /// When any shard last identified. Holding it is a shard's turn to do so.
    pub identified: Mutex<Option<Instant>>,
}

impl Gateway {
    /// Returns when the bot is stopping, or with a refusal that no retry would cure.
    pub async fn keep_connected(self: Arc<Self>, id: ShardId) -> Result<()> {
        let (mut pause, mut failures) = (Duration::ZERO, 0);
        loop {
            let opening = async {
                sleep(pause).await;
                self.open(id).await
            };
            let cause = match self.stopping.run_until_cancelled(opening).await {
                None => return Ok(()),
                Some(Err(error)) => format!("{error:#}"),
                Some(Ok(mut connection)) => {
                    let began = Instant::now();
                    let ending = self.stopping.run_until_cancelled(connection.watch()).await;
                    connection.hang_up().await;
                    // A session that is accepted and then soon dropped is still a failure.
                    if began.elapsed() > 2 * self.timing.longest_pause {
                        failures = 0;
                    }
                    match ending {
                        None => return Ok(()),
                        Some(Ending::Silent) => "Discord has gone silent".to_owned(),
                        Some(Ending::Lost) => "its session has ended".to_owned(),
                        Some(Ending::Refused(serenity::Error::Gateway(
                            GatewayError::InvalidAuthentication,
                        ))) => return Err(Failure::WrongToken.into()),
                        Some(Ending::Refused(error)) => {
                            return Err(anyhow!("the gateway closed: {error}"));
                        }
                    }
                }
            };
            (pause, failures) = (self.timing.pause_after(failures), failures + 1);
            tracing::warn!("shard {} will connect again in {pause:?}: {cause}", id.0 + 1);
        }
    }

    /// The budget is spent only once there is a socket, so that an outage costs none of it.
    async fn open(&self, id: ShardId) -> Result<Connection> {
        let mut identified = self.identified.lock().await;
        if let Some(last) = *identified {
            sleep_until(last + self.timing.between_identifies).await;
        }
        loop {
            let (url, info) =
                (Arc::new(self.url.clone().into()), ShardInfo { id, total: self.shards });
            let dialling = Shard::new(url, self.http.token(), info, GatewayIntents::GUILDS, None);
            let shard = timeout(self.timing.tick * SILENT_TICKS, Box::pin(dialling)).await;
            let shard = shard.map_err(|_| anyhow!("the gateway does not answer"))??;
            let Some(wait) = self.spend_identify(*identified).await else {
                *identified = Some(Instant::now());
                return Connection::start(shard, &self.dispatcher, &self.http, self.timing.tick);
            };
            drop(shard);
            tracing::warn!(
                "waiting {} s to connect, to keep within Discord's daily limit",
                wait.as_secs()
            );
            sleep(wait).await;
        }
    }

    /// A full disk must not keep the bot away, so without a budget it goes at the budget's own pace.
    async fn spend_identify(&self, last: Option<Instant>) -> Option<Duration> {
        self.dispatcher.bot.service.spend_identify().await.unwrap_or_else(|error| {
            tracing::error!("cannot count this connection: {error:#}");
            IDENTIFY_EVERY.checked_sub(last?.elapsed())
        })
    }
}
