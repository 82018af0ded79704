//! Posts ordinary messages: above all the outbox's notices, each at least once.

use std::collections::HashSet;
use std::num::NonZeroU64;

use anyhow::Result;
use forgehand::service::{Notice, Service};
use serenity::all::{ChannelId, CreateMessage, Http, InteractionId};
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

    /// Only a channel's refusal moves the notice on to the next one.
    async fn post_notice(&self, notice: &Notice) -> Result<(), Failure> {
        let message = draw::notice(notice);
        let mut refusal = Failure::Refused { code: None, told: "it has no channel".to_owned() };
        for channel in notice.channels.iter().filter_map(|channel| NonZeroU64::new(channel.0)) {
            match self.post(channel.into(), &message, Attempts::BRIEF).await {
                Err(failure @ Failure::Refused { .. }) => refusal = failure,
                outcome => return outcome,
            }
        }
        Err(refusal)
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
    ) -> Result<(), Failure> {
        attempts.make(|| channel.send_message(&self.http, message.clone())).await.map(drop)
    }
}
