//! Routes each gateway event: commands to poise, presses to the service, the rest to `guilds`.

use std::sync::Arc;

use anyhow::Result;
use forgehand::service::Press;
use poise::FrameworkError;
use serenity::all::{
    ActionRowComponent, Client, ComponentInteraction, ComponentInteractionDataKind, Context, Event,
    FullEvent, Interaction, ModalInteraction, RawEventHandler, ShardManager, UserId,
};
use serenity::async_trait;

use super::{Bot, Exchange};
use crate::slash::Command;

/// In place of poise's own framework, which a shutdown cannot wait for.
pub struct Dispatcher {
    bot: Arc<Bot>,
    id: UserId,
    options: poise::FrameworkOptions<Bot, anyhow::Error>,
    shards: Option<Arc<ShardManager>>,
}

impl Dispatcher {
    pub fn new(bot: Arc<Bot>, mut commands: Vec<Command>, id: UserId) -> Self {
        poise::set_qualified_names(&mut commands);
        let options = poise::FrameworkOptions {
            commands,
            event_handler: |framework, event| Box::pin(hear(framework.user_data, event)),
            on_error: |error| Box::pin(report(error)),
            allowed_mentions: None,
            // There are none, and poise would remember every member for them.
            manual_cooldowns: true,
            ..Default::default()
        };
        Self { bot, id, options, shards: None }
    }
}

#[async_trait]
impl serenity::framework::Framework for Dispatcher {
    async fn init(&mut self, client: &Client) {
        self.shards = Some(client.shard_manager.clone());
    }

    async fn dispatch(&self, context: Context, event: FullEvent) {
        let framework = poise::FrameworkContext {
            serenity_context: &context,
            bot_id: self.id,
            options: &self.options,
            user_data: &*self.bot,
            shard_manager: self.shards.as_ref().expect("serenity calls init before any event"),
        };
        self.bot.tasks.track_future(poise::dispatch_event(framework, event)).await;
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

async fn report(error: FrameworkError<'_, Bot, anyhow::Error>) {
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
pub struct Unreadable;

#[async_trait]
impl RawEventHandler for Unreadable {
    async fn raw_event(&self, _: Context, event: Event) {
        const NEEDED: [&str; 7] = [
            "READY",
            "INTERACTION_CREATE",
            "GUILD_CREATE",
            "GUILD_DELETE",
            "CHANNEL_CREATE",
            "CHANNEL_UPDATE",
            "CHANNEL_DELETE",
        ];
        if let Event::Unknown(event) = event
            && NEEDED.contains(&event.kind.as_str())
        {
            tracing::warn!("cannot read a {} event from Discord", event.kind);
        }
    }
}
