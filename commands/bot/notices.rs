//! Posts ordinary messages: above all the outbox's notices, each at least once.

use crate::draw::Drawn;
use forgehand::service::{Notice, Refresh, Service, Snowflake};
use serenity::all::{ChannelId, CreateMessage, GuildId, Http, InteractionId, MessageId, Role};
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::num::NonZeroU64;

use anyhow::Result;
use tokio::sync::Mutex;

use super::calls::{Attempts, Failure};
use crate::draw;

pub struct Courier {
    http: Http,
    /// Posted, but still in the outbox: while the disk is full they would ping every few minutes.
    /// The lock also keeps two rounds from posting the same notice.
    unrecorded: Mutex<HashSet<i64>>,
}

impl Courier {
    pub fn new(http: Http) -> Self {
        Self { http, unrecorded: Mutex::default() }
    }

    /// Returns when every job that is due has run, and every notice has been posted or put off.
    pub async fn deliver(&self, service: &Service) -> Result<()> {
        let mut unrecorded = self.unrecorded.lock().await;
        if let Err(fault) = service.run_jobs().await {
            tracing::error!("cannot run the jobs that are due: {fault:#}");
        }
        self.refresh_cards(service).await?;
        loop {
            let due = service.due_notices().await?;
            if due.is_empty() {
                return Ok(());
            }
            for notice in due {
                if !unrecorded.contains(&notice.id)
                    && let Err(failure) = self.post_notice(&notice).await
                {
                    tracing::warn!("a notice for {:?} must wait: {failure}", notice.channels);
                    service.notice_failed(notice.id).await?;
                    continue;
                }
                unrecorded.insert(notice.id);
                service.notice_sent(notice.id).await?;
                unrecorded.remove(&notice.id);
            }
        }
    }

    /// Edits each card once. One that changes meanwhile, or that Discord does not answer for, waits
    /// for the next round, so that busy projects cannot hold up the notices.
    async fn refresh_cards(&self, service: &Service) -> Result<()> {
        for card in service.cards_behind().await? {
            // A finished item's card is posted before its project's is edited.
            while let Some(refresh) = service.due_refresh(card).await? {
                let message = match self.refresh(&refresh).await {
                    Ok(message) => Some(Snowflake(message.get())),
                    Err(Failure::Refused { .. }) => None,
                    Err(failure) => {
                        tracing::warn!("a project's card must wait: {failure}");
                        break;
                    }
                };
                service.refresh_done(&refresh, message).await?;
                if refresh.message.is_some() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Edits the card where it is, or else posts it anew.
    async fn refresh(&self, refresh: &Refresh) -> Result<MessageId, Failure> {
        let (channel, drawn) = (ChannelId::new(refresh.channel.0), Drawn::from(&refresh.card));
        if let Some(message) = refresh.message.map(|it| MessageId::new(it.0)) {
            let edit = || channel.edit_message(&self.http, message, drawn.clone().message_edit());
            match Attempts::BRIEF.make(edit).await {
                Err(Failure::Refused { .. }) => {}
                edited => return edited.map(|_| message),
            }
        }
        let which =
            (refresh.campaign, refresh.project, refresh.entry, refresh.channel, refresh.message);
        let nonce = BuildHasherDefault::<DefaultHasher>::new().hash_one(which);
        self.post(channel, &drawn.message(nonce.to_string()), Attempts::BRIEF).await
    }

    /// Only a channel's refusal moves the notice on to the next one.
    async fn post_notice(&self, notice: &Notice) -> Result<(), Failure> {
        let message = draw::notice(notice);
        let mut refusal = Failure::Refused { code: None, told: "it has no channel".to_owned() };
        for channel in notice.channels.iter().filter_map(|channel| NonZeroU64::new(channel.0)) {
            match self.post(channel.into(), &message, Attempts::BRIEF).await {
                Err(failure @ Failure::Refused { .. }) => refusal = failure,
                outcome => return outcome.map(drop),
            }
        }
        Err(refusal)
    }

    pub async fn roles(&self, guild: GuildId) -> Result<Vec<Role>, Failure> {
        Attempts::BRIEF.make(|| self.http.get_guild_roles(guild)).await
    }

    /// Posts a message and takes it down again, which is the only sure test of a channel.
    pub async fn try_channel(&self, channel: ChannelId, by: InteractionId) -> Result<(), Failure> {
        let post = || channel.send_message(&self.http, draw::trial(by));
        let posted = Attempts::BRIEF.make(post).await?.id;
        let delete = || self.http.delete_message(channel, posted, None);
        if let Err(failure) = Attempts::BRIEF.make(delete).await {
            tracing::warn!("a test message stays in {channel}: {failure}");
        }
        Ok(())
    }

    pub async fn post(
        &self,
        channel: ChannelId,
        message: &CreateMessage,
        attempts: Attempts,
    ) -> Result<MessageId, Failure> {
        Ok(attempts.make(|| channel.send_message(&self.http, message.clone())).await?.id)
    }
}
