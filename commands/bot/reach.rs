//! Tells whoever sets a campaign up where the bot cannot post, and what it lacks there.

use std::sync::Arc;

use forgehand::service::{Caller, Line, Reply, Snowflake, Span, Tone};
use serenity::all::{ChannelId, GuildId, InteractionId};

use super::Bot;
use super::calls::Failure;
use super::exchange::Exchange;

const UNKNOWN_CHANNEL: isize = 10003;
const MISSING_ACCESS: isize = 50001;
const MISSING_PERMISSIONS: isize = 50013;
const ARCHIVED_THREAD: isize = 50083;
const LOCKED_THREAD: isize = 160005;

const GMS_MEANWHILE: &str =
    "Until that is mended, GMs are called in the channel where a command ran.";

impl Bot {
    /// What stops the bot from pinging a role or from keeping its log in a channel.
    pub(super) async fn out_of_reach(
        &self,
        exchange: Exchange<'_>,
        role: Option<Snowflake>,
        log: Option<Snowflake>,
    ) -> Vec<Line> {
        let mut lines = Vec::new();
        if let Some((role, guild)) =
            role.zip(exchange.guild).filter(|_| !exchange.may_mention_any_role())
        {
            let roles = self.courier.roles(guild).await.unwrap_or_default();
            if !roles.iter().any(|each| each.id.get() == role.0 && each.mentionable) {
                lines.push(
                    Line::strong("Discord will not let the bot ping ")
                        .then(Span::Role(role))
                        .text("."),
                );
                lines.push("Turn on “Allow anyone to mention this role” in the role's settings, or give the bot the permission to mention all roles.".into());
            }
        }
        if let Some(log) = log
            && let Err(failure) = self.courier.try_channel(ChannelId::new(log.0), exchange.id).await
        {
            lines.extend(shut_out_of(log, &failure, "Until that is mended, the log's lines wait."));
        }
        lines
    }

    /// Adds to the reply to a command that made a campaign or set its GM channel.
    pub async fn with_warnings(
        self: Arc<Self>,
        caller: &Caller,
        gm_channel: Option<Snowflake>,
        mut reply: Reply,
    ) -> Reply {
        if reply.card.tone == Tone::Bad {
            return reply;
        }
        let warning = match gm_channel {
            _ if self.roster.lacks_bot(GuildId::new(caller.guild.0)).await => vec![
                Line::strong("This server has the bot's commands, but not the bot itself."),
                "It cannot post reminders or call the GMs, and it cannot tell if it is removed, so campaigns here are deleted after 30 days without a command. To mend both, have an admin open this link:".into(),
                Line::GAP.then(Span::Link(self.invite.clone())),
            ],
            Some(channel) => {
                let by = InteractionId::new(caller.interaction.0);
                let tried = self.courier.try_channel(ChannelId::new(channel.0), by).await;
                tried.map_or_else(|failure| shut_out_of(channel, &failure, GMS_MEANWHILE), |()| Vec::new())
            }
            None => Vec::new(),
        };
        if !warning.is_empty() {
            reply.card.lines.splice(..0, warning.into_iter().chain([Line::GAP]));
        }
        reply
    }
}

fn shut_out_of(channel: Snowflake, failure: &Failure, meanwhile: &str) -> Vec<Line> {
    let naming = |words| Line::strong(words).text(" ").then(Span::Channel(channel)).text(".");
    let Failure::Refused { code, .. } = failure else {
        let again = "Set it again with /campaign settings to try once more.";
        return vec![naming("Discord did not answer, so the bot could not test"), again.into()];
    };
    let remedy = match *code {
        Some(MISSING_ACCESS) => {
            "It needs the View Channel permission there, and to be added if that is a private thread."
        }
        Some(MISSING_PERMISSIONS) => {
            "It needs the Send Messages permission there, or Send Messages in Threads for a thread."
        }
        Some(ARCHIVED_THREAD | LOCKED_THREAD) => "That thread is locked, and needs unlocking.",
        Some(UNKNOWN_CHANNEL) => "That channel no longer exists.",
        _ => "Discord refused its message. Check the channel's permissions and AutoMod.",
    };
    vec![naming("The bot cannot post in"), format!("{remedy} {meanwhile}").into()]
}
