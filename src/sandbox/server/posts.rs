//! Makes, edits and deletes the bot's messages.

use std::sync::Arc;

use super::body::{Body, Draft};
use super::refusal::{Answer, Refusal};
use super::{State, limits};
use crate::sandbox::world::{ChannelKind, Condition, Presence};
use crate::sandbox::{Audience, Id, Message, Origin};

impl State {
    /// A message with nothing in it, not yet posted.
    pub(super) fn blank(&mut self, channel: Id, audience: Audience, origin: Origin) -> Message {
        Message {
            id: self.last_id.advance(),
            channel,
            audience,
            origin,
            content: String::new(),
            embeds: Vec::new(),
            rows: Vec::new(),
            files: Vec::new(),
            pinged: Vec::new(),
            deleted: false,
            thinking: false,
            written: Arc::default(),
        }
    }

    pub(super) fn message(&self, id: Id) -> Answer<&Message> {
        let found = self.messages.get(id).filter(|message| !message.deleted);
        found.ok_or(Refusal::UnknownMessage.into())
    }

    pub(super) fn keep(&mut self, message: Message) -> Id {
        let id = message.id;
        self.changes.insert(self.last_id.advance(), id);
        self.messages.insert(id, message);
        id
    }

    /// Writes a draft over a message. A refused draft changes nothing.
    pub(super) fn write(&mut self, mut message: Message, draft: Draft, body: Body) -> Answer<Id> {
        limits::mentions(&draft)?;
        message.thinking = false;
        message.content = draft.content.unwrap_or(message.content);
        message.embeds = draft.embeds.unwrap_or(message.embeds);
        if let Some(rows) = draft.components {
            message.rows = rows.into_iter().map(|row| row.components).collect();
        }
        if let Some(kept) = draft.attachments {
            message.files.retain(|file| kept.iter().any(|kept| kept.id == file.id));
        }
        message
            .files
            .extend(body.uploads.into_iter().map(|(name, data)| self.host_file(name, data)));
        limits::message(&message)?;

        let mut json = body.json;
        for part in ["embeds", "components"] {
            if let Some(value) = json.get_mut(part) {
                Arc::make_mut(&mut message.written).insert(part.to_owned(), value.take());
            }
        }
        // An edit notifies nobody.
        let allowed = draft.allowed_mentions.filter(|_| self.messages.get(message.id).is_none());
        let allowed = allowed.unwrap_or_default();
        let is_pinged = |role: &&Id| {
            self.world.mentionable.contains(role)
                && message.content.contains(&format!("<@&{role}>"))
        };
        let roles: Vec<_> = allowed.roles.iter().filter(is_pinged).collect();
        message.pinged = (allowed.users.iter())
            .filter(|user| {
                [format!("<@{user}>"), format!("<@!{user}>")]
                    .iter()
                    .any(|m| message.content.contains(m))
            })
            .chain(roles)
            .filter_map(|user| self.world.names.get(user).cloned())
            .collect();
        Ok(self.keep(message))
    }

    pub(super) fn edit(&mut self, id: Id, body: Body) -> Answer<Id> {
        self.write(self.message(id)?.clone(), body.draft()?, body)
    }

    pub(super) fn delete(&mut self, id: Id) -> Answer<()> {
        self.keep(Message { deleted: true, ..self.message(id)?.clone() });
        Ok(())
    }

    pub(super) fn post_notice(&mut self, channel: Id, body: Body) -> Answer<Id> {
        self.admit(channel)?;
        let draft = body.draft()?;
        let nonce =
            draft.nonce.as_ref().map(|n| n.as_str().map_or_else(|| n.to_string(), str::to_owned));
        nonce.as_deref().map_or(Ok(()), limits::nonce)?;
        let earlier =
            nonce.as_ref().filter(|_| draft.enforce_nonce).and_then(|nonce| self.nonces.get(nonce));
        if let Some(&earlier) = earlier.filter(|id| self.message(**id).is_ok()) {
            return Ok(earlier);
        }
        if draft.is_ephemeral() {
            self.record("a channel message was marked ephemeral, and everyone saw it".to_owned());
        }
        let blank = self.blank(channel, Audience::Channel, Origin::Notice);
        let id = self.write(blank, draft, body)?;
        self.nonces.extend(nonce.map(|nonce| (nonce, id)));
        if self.nonces.len() / 2 > self.messages.capacity {
            self.nonces.retain(|_, id| self.messages.get(*id).is_some());
        }
        Ok(id)
    }

    /// Only an interaction's token reaches an ephemeral message.
    pub(super) fn in_channel(&self, channel: Id, id: Id) -> Answer<Id> {
        self.admit(channel)?;
        let message = self.message(id)?;
        if message.is_private() || message.channel != channel {
            return Err(Refusal::UnknownMessage.into());
        }
        Ok(id)
    }

    /// Whether the bot may post in a channel. It cannot know beforehand, so a refusal is no violation.
    fn admit(&self, channel: Id) -> Result<(), Refusal> {
        let channel = self.world.channels.get(&channel).ok_or(Refusal::UnknownChannel)?;
        match (
            self.world.guilds[&channel.guild].presence,
            self.world.condition(channel),
            channel.kind,
        ) {
            (Presence::Removed | Presence::CommandsOnly, ..) | (_, Condition::Hidden, _) => {
                Err(Refusal::MissingAccess)
            }
            (Presence::Outage, ..) => Err(Refusal::Unavailable),
            (_, Condition::Deleted, _) => Err(Refusal::UnknownChannel),
            (_, Condition::Forbidden, _) => Err(Refusal::MissingPermissions),
            (_, Condition::Locked, _) => Err(Refusal::LockedThread),
            (.., ChannelKind::Category | ChannelKind::Forum) => Err(Refusal::NotTextChannel),
            _ => Ok(()),
        }
    }
}
