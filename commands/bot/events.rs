//! Routes each gateway event: commands to poise, presses to the service, the rest to `guilds`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use forgehand::service::Press;
use jiff::Timestamp;
use poise::FrameworkError;
use serenity::all::{
    ActionRowComponent, ComponentInteraction, ComponentInteractionDataKind, Context, Event,
    FullEvent, GuildId, Interaction, ModalInteraction, RawEventHandler, ShardManager, UnknownEvent,
    UserId,
};
use serenity::async_trait;

use super::{Bot, Exchange};
use crate::slash::Command;

/// In place of poise's own framework, which a shutdown cannot wait for.
pub struct Dispatcher {
    pub bot: Arc<Bot>,
    id: UserId,
    options: poise::FrameworkOptions<Arc<Bot>, anyhow::Error>,
}

impl Dispatcher {
    pub fn new(bot: Arc<Bot>, mut commands: Vec<Command>, id: UserId) -> Self {
        poise::set_qualified_names(&mut commands);
        let options = poise::FrameworkOptions::<Arc<Bot>, _> {
            commands,
            event_handler: |framework, event| Box::pin(hear(framework.user_data, event)),
            on_error: |error| Box::pin(report(error)),
            allowed_mentions: None,
            // There are none, and poise would remember every member for them.
            manual_cooldowns: true,
            ..Default::default()
        };
        Self { bot, id, options }
    }
}

/// Takes the events of one gateway session.
pub struct Listener {
    pub dispatcher: Arc<Dispatcher>,
    pub manager: Arc<ShardManager>,
    /// How many have come, which is also the number of the last.
    pub heard: Arc<AtomicU64>,
}

#[async_trait]
impl serenity::framework::Framework for Listener {
    async fn dispatch(&self, context: Context, event: FullEvent) {
        let Dispatcher { bot, id, options } = &*self.dispatcher;
        let framework = poise::FrameworkContext {
            serenity_context: &context,
            bot_id: *id,
            options,
            user_data: bot,
            shard_manager: &self.manager,
        };
        bot.tasks.track_future(poise::dispatch_event(framework, event)).await;
    }
}

#[async_trait]
impl RawEventHandler for Listener {
    async fn raw_event(&self, _: Context, event: Event) {
        self.heard.fetch_add(1, Ordering::Relaxed);
        let bot = &self.dispatcher.bot;
        match event {
            Event::InteractionCreate(event) => {
                bot.tasks.track_future(note_use(bot, event.interaction.guild_id())).await;
            }
            Event::Unknown(event) => bot.tasks.track_future(unreadable(bot, &event)).await,
            _ => {}
        }
    }
}

async fn note_use(bot: &Bot, guild: Option<GuildId>) {
    if let Some(guild) = guild
        && let Err(error) = bot.roster.used(&bot.service, guild).await
    {
        tracing::error!("cannot record that server {guild} is in use: {error:#}");
    }
}

async fn hear(bot: &Bot, event: &FullEvent) -> Result<()> {
    match event {
        FullEvent::InteractionCreate { interaction: Interaction::Component(used) } => {
            bot.press(used.into(), pressed(used)).await;
        }
        FullEvent::InteractionCreate { interaction: Interaction::Modal(form) } => {
            bot.press(form.into(), submitted(form)).await;
        }
        FullEvent::Ready { data_about_bot: ready } => {
            bot.roster.reconcile(&bot.service, ready).await?;
        }
        FullEvent::GuildCreate { guild, .. } => {
            bot.categories.learn_guild(guild);
            bot.roster.joined(&bot.service, guild.id).await?;
        }
        // An unavailable guild is having an outage, and has not removed the bot.
        FullEvent::GuildDelete { incomplete: guild, .. } if !guild.unavailable => {
            bot.categories.forget_guild(guild.id);
            bot.roster.left(&bot.service, guild.id).await?;
        }
        FullEvent::ChannelCreate { channel } | FullEvent::ChannelUpdate { new: channel, .. } => {
            bot.categories.place(channel, channel.parent_id);
        }
        FullEvent::ChannelDelete { channel, .. } => bot.categories.place(channel, None),
        _ => {}
    }
    Ok(())
}

fn pressed(used: &ComponentInteraction) -> Press {
    let chosen = match &used.data.kind {
        ComponentInteractionDataKind::StringSelect { values } => values.first(),
        _ => None,
    };
    Press { id: chosen.unwrap_or(&used.data.custom_id).clone(), answers: None }
}

fn submitted(form: &ModalInteraction) -> Press {
    let inputs = form.data.components.iter().flat_map(|row| &row.components);
    let answers = inputs.filter_map(|input| match input {
        ActionRowComponent::InputText(input) => Some(input.value.clone().unwrap_or_default()),
        _ => None,
    });
    Press { id: form.data.custom_id.clone(), answers: Some(answers.collect()) }
}

async fn report(error: FrameworkError<'_, Arc<Bot>, anyhow::Error>) {
    let cause = match &error {
        FrameworkError::Command { error: cause, .. }
        | FrameworkError::EventHandler { error: cause, .. } => format!("{error}: {cause:#}"),
        _ => error.to_string(),
    };
    let (bot, interaction) = match (error.ctx(), &error) {
        (Some(poise::Context::Application(context)), _) => (context.data(), context.interaction),
        (_, FrameworkError::UnknownInteraction { framework, interaction, .. }) => {
            (framework.user_data, *interaction)
        }
        _ => return tracing::error!("{cause:?}"),
    };
    bot.apologise(Exchange::from(interaction), &cause).await;
}

/// Serenity drops an event that it cannot parse without a word.
async fn unreadable(bot: &Bot, UnknownEvent { kind, value, .. }: &UnknownEvent) {
    const NEEDED: [&str; 7] = [
        "READY",
        "INTERACTION_CREATE",
        "GUILD_CREATE",
        "GUILD_DELETE",
        "CHANNEL_CREATE",
        "CHANNEL_UPDATE",
        "CHANNEL_DELETE",
    ];
    if kind == "INTERACTION_CREATE"
        && let Some(exchange) = Exchange::unreadable(value)
    {
        if bot.arrivals.admit(exchange.id, Timestamp::now()).is_some() {
            let why = serde_json::from_value::<Interaction>(value.clone()).err();
            let why = why.map(|why| why.to_string()).unwrap_or_default();
            let cause = format!("cannot read an interaction from Discord: {why}");
            tokio::join!(bot.apologise(exchange, &cause), note_use(bot, exchange.guild));
        }
    } else if NEEDED.contains(&kind.as_str()) {
        tracing::warn!("cannot read a {kind} event from Discord");
    }
}
