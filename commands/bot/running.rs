//! Starting the bot, and stopping it without cutting anything short.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use forgehand::service::Service;
use serenity::all::{
    ClientBuilder, Command, GatewayError, GatewayIntents, Permissions, ShardManager, UserId,
};
use tokio_util::task::{AbortOnDropHandle, TaskTracker};

use super::calls::{Access, Attempts, Failure};
use super::events::{Dispatcher, Unreadable};
use super::notices::Courier;
use super::{Bot, arrivals, chores, guilds};
use crate::slash;

const PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES);
const LONGEST_DRAIN: Duration = Duration::from_secs(20);

pub struct Running {
    bot: Arc<Bot>,
    shards: Arc<ShardManager>,
    gateway: AbortOnDropHandle<serenity::Result<()>>,
    chores: AbortOnDropHandle<()>,
}

impl Running {
    /// Checks the token and registers the commands, then connects in the background.
    pub async fn start(access: &Access, service: Service) -> Result<Self> {
        Self::offering(slash::commands(), access, service).await
    }

    pub(super) async fn offering(
        commands: Vec<slash::Command>,
        access: &Access,
        service: Service,
    ) -> Result<Self> {
        let (metered, unmetered) = (access.metered()?, access.unmetered()?);
        let application = Attempts::BRIEF.make(|| metered.get_current_application_info());
        let application = application.await.context("cannot sign in")?.id;
        metered.set_application_id(application);
        unmetered.set_application_id(application);

        let definitions = poise::builtins::create_application_commands(&commands);
        let register = || Command::set_global_commands(&metered, definitions.clone());
        Attempts::BRIEF.make(register).await.context("cannot register the commands")?;
        let advice = Attempts::BRIEF.make(|| metered.get_bot_gateway());
        let advice = advice.await.context("cannot find the gateway")?;
        tracing::info!(
            "invite the bot with https://discord.com/oauth2/authorize?client_id={application}\
            &scope=bot%20applications.commands&permissions={}",
            PERMISSIONS.bits()
        );

        let bot = Arc::new(Bot {
            service,
            http: access.unmetered().inspect(|http| http.set_application_id(application))?,
            arrivals: arrivals::Arrivals::default(),
            categories: guilds::Categories::default(),
            roster: guilds::Roster::default(),
            courier: Courier::new(metered),
            tasks: TaskTracker::new(),
        });
        let mut client = ClientBuilder::new_with_http(unmetered, GatewayIntents::GUILDS)
            .framework(Dispatcher::new(bot.clone(), commands, UserId::new(application.get())))
            .raw_event_handler(Unreadable)
            .await
            .map_err(Failure::from)?;
        // Had its own look-up failed, serenity would have fallen back on Discord's gateway.
        *client.ws_url.lock().await = advice.url;

        let shards = client.shard_manager.clone();
        let gateway = tokio::spawn(async move { client.start_shards(advice.shards.max(1)).await });
        let chores = tokio::spawn(chores::keep_doing(bot.clone()));
        Ok(Self {
            bot,
            shards,
            gateway: AbortOnDropHandle::new(gateway),
            chores: AbortOnDropHandle::new(chores),
        })
    }

    /// Waits for the gateway to end for good. Serenity reconnects after anything less.
    pub async fn failure(&mut self) -> anyhow::Error {
        match (&mut self.gateway).await {
            Ok(Err(serenity::Error::Gateway(GatewayError::InvalidAuthentication))) => {
                Failure::WrongToken.into()
            }
            Ok(Err(error)) => anyhow!("the gateway closed: {error}"),
            Ok(Ok(())) => anyhow!("the gateway closed"),
            Err(panic) => panic.into(),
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

    /// The hourly chore, for a clock that has jumped.
    pub async fn tidy(&self) -> Result<()> {
        self.bot.roster.tidy(&self.bot.service).await
    }

    pub async fn stop(&self) {
        self.shards.shutdown_all().await;
        self.gateway.abort();
        match tokio::time::timeout(LONGEST_DRAIN, self.settle()).await {
            Ok(Ok(())) => {}
            Ok(Err(error)) => tracing::warn!("notices wait for the next start: {error:#}"),
            Err(_) => tracing::warn!("stopped with answers or notices still unsent"),
        }
        self.chores.abort();
    }
}
