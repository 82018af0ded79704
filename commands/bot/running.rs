//! Starting the bot, and stopping it promptly.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use forgehand::service::Service;
use serenity::all::{ShardId, UserId};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};

use super::calls::Access;
use super::events::Dispatcher;
use super::gateway::Gateway;
use super::notices::Courier;
use super::sign_in::{invite_link, sign_in};
use super::{Bot, Timing, arrivals, chores, guilds, responder};
use crate::slash;

/// Leaves the process time to end within 5 seconds of being told to.
const LONGEST_STOP: Duration = Duration::from_secs(4);

pub struct Running {
    bot: Arc<Bot>,
    shards: JoinSet<Result<()>>,
    stopping: CancellationToken,
    chores: AbortOnDropHandle<()>,
}

impl Running {
    /// Waits until Discord has taken the token and the commands, then connects in the background.
    pub async fn start(access: &Access, service: Service) -> Result<Self> {
        Self::offering(slash::commands(), access, service, Timing::REAL).await
    }

    pub(super) async fn offering(
        commands: Vec<slash::Command>,
        access: &Access,
        service: Service,
        timing: Timing,
    ) -> Result<Self> {
        let (metered, unmetered) = (access.metered()?, Arc::new(access.unmetered()?));
        let (application, advice) = sign_in(&metered, &commands, timing).await?;
        unmetered.set_application_id(application);
        let invite = invite_link(application);
        tracing::info!("invite the bot with {invite}");

        let bot = Arc::new(Bot {
            service,
            http: unmetered.clone(),
            invite,
            lag: responder::Lag::default(),
            arrivals: arrivals::Arrivals::default(),
            categories: guilds::Categories::default(),
            roster: guilds::Roster::default(),
            courier: Courier::new(metered),
            tasks: TaskTracker::new(),
        });
        let stopping = CancellationToken::new();
        let gateway = Arc::new(Gateway {
            url: advice.url,
            shards: advice.shards.max(1),
            http: unmetered,
            dispatcher: Dispatcher::new(bot.clone(), commands, UserId::new(application.get()))
                .into(),
            timing,
            stopping: stopping.clone(),
            identified: None.into(),
        });
        let shards = (0..gateway.shards).map(|id| gateway.clone().keep_connected(ShardId(id)));
        let chores = tokio::spawn(chores::keep_doing(bot.clone(), timing.between_tidies));
        Ok(Self { bot, shards: shards.collect(), stopping, chores: AbortOnDropHandle::new(chores) })
    }

    /// Waits for Discord to turn the bot away for good. It reconnects after anything less.
    pub async fn failure(&mut self) -> anyhow::Error {
        match self.shards.join_next().await {
            Some(Ok(Err(error))) => error,
            Some(Err(panic)) => panic.into(),
            Some(Ok(Ok(()))) | None => anyhow!("the gateway closed"),
        }
    }

    /// Waits for the handlers under way, then delivers the notices that are due.
    pub async fn settle(&self) -> Result<()> {
        let Bot { tasks, courier, service, .. } = &*self.bot;
        tasks.close();
        tasks.wait().await;
        tasks.reopen();
        courier.deliver(service).await
    }

    /// The hourly chore, for a clock that has been moved on and is to be believed.
    pub async fn tidy(&self) -> Result<()> {
        chores::tidy(&self.bot).await
    }

    pub async fn stop(&mut self) {
        self.stopping.cancel();
        let drain = async {
            while self.shards.join_next().await.is_some() {}
            self.settle().await
        };
        match tokio::time::timeout(LONGEST_STOP, drain).await {
            Ok(Ok(())) => {}
            Ok(Err(error)) => tracing::warn!("notices wait for the next start: {error:#}"),
            Err(_) => tracing::warn!("stopped with answers or notices still unsent"),
        }
        self.chores.abort();
    }
}
