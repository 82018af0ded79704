//! What the bot does once a reply has been delivered.

use anyhow::Result;
use forgehand::service::{Reply, Sequel, Snowflake};
use serenity::all::MessageId;

use super::Bot;
use super::calls::Attempts;
use super::exchange::Exchange;

impl Bot {
    /// `message` is the one that the reply became, if that is known.
    pub(super) async fn go_on(
        &self,
        exchange: Exchange<'_>,
        reply: &Reply,
        message: Option<MessageId>,
    ) {
        if let Some(sequel) = &reply.sequel
            && let Err(error) = self.follow(exchange, sequel, message).await
        {
            tracing::warn!("cannot follow up the answer to {}: {error:#}", exchange.id);
        }
    }

    async fn follow(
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
        }
    }
}
