//! What the bot does once a reply has been delivered.

use crate::draw::Drawn;
use anyhow::Result;
use forgehand::service::{Card, Reply, Sequel, Snowflake, Tone};
use serenity::all::{Builder, MessageId};

use super::Bot;
use super::calls::Attempts;
use super::exchange::Exchange;

impl Bot {
    /// `message` is the one that the reply became, if that is known.
    pub(super) async fn follow_up(
        &self,
        exchange: Exchange<'_>,
        reply: &Reply,
        message: Option<MessageId>,
    ) {
        if let Some(sequel) = &reply.sequel
            && let Err(error) = self.carry_out(exchange, sequel, message).await
        {
            tracing::warn!("cannot follow up the answer to {}: {error:#}", exchange.id);
        }
    }

    async fn tell_privately(&self, exchange: Exchange<'_>, card: &Card) -> Result<()> {
        let message = Drawn::from(card).follow_up().ephemeral(true);
        Attempts::PATIENT
            .make(|| message.clone().execute(&self.http, (None, exchange.token)))
            .await?;
        Ok(())
    }

    async fn carry_out(
        &self,
        exchange: Exchange<'_>,
        sequel: &Sequel,
        message: Option<MessageId>,
    ) -> Result<()> {
        match sequel {
            Sequel::ProjectCard(campaign, project) => {
                let original = || self.http.get_original_interaction_response(exchange.token);
                let message = match message {
                    Some(message) => message,
                    None => Attempts::BRIEF.make(original).await?.id,
                };
                let [channel, message] = [exchange.channel_id.get(), message.get()].map(Snowflake);
                self.service.card_posted(*campaign, *project, channel, message).await
            }
            Sequel::Aside(card) => self.tell_privately(exchange, card).await,
            Sequel::CheckReach { role, channel } => {
                let lines = self.out_of_reach(exchange, *role, *channel).await;
                if lines.is_empty() {
                    return Ok(());
                }
                let card =
                    Card { lines, tone: Tone::Bad, ..Card::titled("That will not work yet") };
                self.tell_privately(exchange, &card).await
            }
        }
    }
}
