//! What commands, presses and submitted forms have in common: who asked, and how to answer.

use forgehand::service::{Caller, Snowflake};
use serde::Deserialize;
use serde_json::Value;
use serenity::all::InteractionType::{Autocomplete, Command, Component, Modal};
use serenity::all::{
    ChannelId, ChannelType, CommandInteraction, ComponentInteraction, GuildId, InteractionId,
    InteractionType, Member, Message, MessageFlags, MessageId, ModalInteraction, PartialChannel,
    Permissions,
};

use super::Bot;

#[derive(Clone, Copy)]
pub struct Exchange<'a> {
    pub(super) id: InteractionId,
    pub(super) token: &'a str,
    kind: InteractionType,
    pub(super) guild: Option<GuildId>,
    member: Option<&'a Member>,
    pub(super) channel_id: ChannelId,
    channel: Option<&'a PartialChannel>,
    bot_may: Option<Permissions>,
    /// The message whose control was used.
    source: Option<&'a Message>,
}

/// Serenity's three kinds of interaction share these fields, but no trait.
macro_rules! exchange_from {
    ($type:ty, |$it:ident| $kind:expr, $member:expr, $source:expr) => {
        impl<'a> From<&'a $type> for Exchange<'a> {
            fn from($it: &'a $type) -> Self {
                Self {
                    id: $it.id,
                    token: &$it.token,
                    kind: $kind,
                    guild: $it.guild_id,
                    member: $member,
                    channel_id: $it.channel_id,
                    channel: $it.channel.as_ref(),
                    bot_may: $it.app_permissions,
                    source: $source,
                }
            }
        }
    };
}

exchange_from!(
    CommandInteraction,
    |it| it.data.autocomplete().map_or(Command, |_| Autocomplete),
    it.member.as_deref(),
    None
);
exchange_from!(ComponentInteraction, |it| Component, it.member.as_ref(), Some(&it.message));
exchange_from!(ModalInteraction, |it| Modal, it.member.as_ref(), it.message.as_deref());

impl<'a> Exchange<'a> {
    /// As much as it takes to answer an interaction that serenity could not parse.
    pub(super) fn unreadable(raw: &'a Value) -> Option<Self> {
        Some(Self {
            id: InteractionId::deserialize(&raw["id"]).ok()?,
            token: raw["token"].as_str()?,
            kind: InteractionType::deserialize(&raw["type"]).ok()?,
            guild: GuildId::deserialize(&raw["guild_id"]).ok(),
            member: None,
            channel_id: ChannelId::deserialize(&raw["channel_id"]).unwrap_or_default(),
            channel: None,
            bot_may: None,
            source: None,
        })
    }

    pub(super) fn wants_suggestions(&self) -> bool {
        self.kind == Autocomplete
    }

    pub(super) fn may_mention_any_role(&self) -> bool {
        allows(self.bot_may, Permissions::MENTION_EVERYONE)
    }

    pub(super) fn can_open_form(&self) -> bool {
        self.kind != Modal
    }

    pub(super) fn public_source(&self) -> Option<MessageId> {
        self.source.filter(|_| !self.can_redraw()).map(|message| message.id)
    }

    /// A redrawn card may hold a secret, so it never replaces a public message.
    pub(super) fn can_redraw(&self) -> bool {
        let flags = self.source.and_then(|message| message.flags);
        flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL))
    }
}

impl Bot {
    /// Outside a guild there is none.
    pub fn caller(&self, exchange: Exchange<'_>) -> Option<Caller> {
        use ChannelType::{NewsThread, PrivateThread, PublicThread};
        let (guild, member) = (exchange.guild?, exchange.member?);
        let category = |channel| self.categories.of(guild, channel);
        let (parents, posting) = match exchange.channel {
            Some(&PartialChannel {
                kind: PublicThread | PrivateThread | NewsThread,
                parent_id,
                ..
            }) => {
                ([parent_id, parent_id.and_then(category)], Permissions::SEND_MESSAGES_IN_THREADS)
            }
            Some(channel) => ([channel.parent_id, None], Permissions::SEND_MESSAGES),
            None => ([category(exchange.channel_id), None], Permissions::SEND_MESSAGES),
        };
        let roles = member.roles.iter().map(|role| role.get()).chain([guild.get()]);
        Some(Caller {
            interaction: Snowflake(exchange.id.get()),
            guild: Snowflake(guild.get()),
            member: Snowflake(member.user.id.get()),
            username: member.user.name.clone(),
            roles: roles.map(Snowflake).collect(),
            manages_server: allows(member.permissions, Permissions::MANAGE_GUILD),
            channel: Snowflake(exchange.channel_id.get()),
            parents: parents.into_iter().flatten().map(|id| Snowflake(id.get())).collect(),
            public_message: exchange.public_source().map(|message| Snowflake(message.get())),
            can_post: allows(exchange.bot_may, Permissions::VIEW_CHANNEL | posting),
        })
    }
}

fn allows(held: Option<Permissions>, needed: Permissions) -> bool {
    held.is_some_and(|held| held.administrator() || held.contains(needed))
}
