//! Delivers the outbox's notices, each at least once.

use std::num::NonZeroU64;
use std::time::Duration;

use anyhow::Result;
use forgehand::service::{Notice, Service};
use serenity::all::{ChannelId, Http};
use tokio::sync::Mutex;

use super::calls::{Attempts, Failure};
use crate::draw;

/// Reminders and retries fall due with no commit to announce them.
const LOOK_EVERY: Duration = Duration::from_secs(20);

/// The lock keeps two rounds from posting the same notice.
pub struct Courier(Mutex<Http>);

impl Courier {
    pub fn new(http: Http) -> Self {
        Self(Mutex::new(http))
    }

    pub async fn keep_delivering(&self, service: &Service) {
        loop {
            if let Err(error) = self.deliver(service).await {
                tracing::error!("cannot work through the outbox: {error:#}");
            }
            tokio::select! {
                () = service.outbox_changed() => {}
                () = tokio::time::sleep(LOOK_EVERY) => {}
            }
        }
    }

    /// Returns when nothing that is due can be delivered.
    pub async fn deliver(&self, service: &Service) -> Result<()> {
        let http = self.0.lock().await;
        loop {
            let mut any_sent = false;
            for notice in service.due_notices().await? {
                match post(&http, &notice).await {
                    Ok(()) => {
                        service.notice_sent(notice.id).await?;
                        any_sent = true;
                    }
                    Err(failure) => {
                        tracing::warn!("a notice for {:?} must wait: {failure}", notice.channels);
                        service.notice_failed(notice.id).await?;
                    }
                }
            }
            if !any_sent {
                return Ok(());
            }
        }
    }
}

/// Only a channel's refusal moves the notice on to the next one.
async fn post(http: &Http, notice: &Notice) -> Result<(), Failure> {
    let message = draw::notice(notice);
    let mut refusal = Failure::Refused("it has no channel".to_owned());
    let channels = notice.channels.iter().filter_map(|channel| NonZeroU64::new(channel.0));
    for channel in channels {
        let send = || ChannelId::from(channel).send_message(http, message.clone());
        match Attempts::PATIENT.make(send).await {
            Err(failure @ Failure::Refused(_)) => refusal = failure,
            outcome => return outcome.map(drop),
        }
    }
    Err(refusal)
}
