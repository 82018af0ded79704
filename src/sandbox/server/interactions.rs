//! An interaction's life: its delivery, its first response, and the edits and follow-ups after it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::sync::oneshot;

use super::body::Body;
use super::refusal::{Answer, Refusal, Refused, invalid};
use super::{State, limits, wire};
use crate::sandbox::world::{ChannelKind, Condition, Presence};
use crate::sandbox::{Audience, Error, Form, Id, Message, Origin, Reply, Result, impossible};

pub const FIRST_RESPONSE: Duration = Duration::from_secs(3);
const TOKEN_LIFE: Duration = Duration::from_secs(15 * 60);

const MESSAGE: u64 = 4;
const DEFER: u64 = 5;
const DEFER_UPDATE: u64 = 6;
const UPDATE: u64 = 7;
const SUGGESTIONS: u64 = 8;
const FORM: u64 = 9;

/// Numbered as on the wire.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Command = 2,
    Control = 3,
    Autocomplete = 4,
    Submit = 5,
}

pub struct Interaction<'a> {
    pub action: Action,
    pub data: Value,
    pub user: Id,
    pub channel: Id,
    /// The message whose control was used.
    pub source: Option<&'a Message>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Unacknowledged,
    Acknowledged,
}

pub(super) struct Exchange {
    action: Action,
    user: Id,
    channel: Id,
    source: Option<Id>,
    payload: String,
    sent: Instant,
    stage: Stage,
    /// A digest of the first response.
    response: Option<u64>,
    /// A fault struck it, so a late or second response is not the bot's doing.
    excused: bool,
    original: Option<Id>,
    messages: Vec<Id>,
    waiter: Option<oneshot::Sender<Reply>>,
}

impl State {
    pub fn interact(&mut self, interaction: Interaction) -> Result<(Id, oneshot::Receiver<Reply>)> {
        self.check_place(&interaction)?;
        let Interaction { action, user, channel, source, .. } = interaction;
        let guild = self.world.channels[&channel].guild;
        // A bot may read from the id when the interaction was sent.
        self.last_id = self.last_id.max(Id::now());
        let id = self.last_id.advance();
        let mut payload = wire::interaction(self, id, interaction);
        if std::mem::take(&mut self.garbling) {
            payload["entitlements"] = "none".into();
        }
        let payload = payload.to_string();
        let linked = self.gateway.deliver(guild, &payload)?;
        let doubled = std::mem::take(&mut self.doubling);
        if doubled {
            self.gateway.deliver(guild, &payload)?;
        }
        let (waiter, answer) = oneshot::channel();
        let exchange = Exchange {
            action,
            user,
            channel,
            source: source.map(|message| message.id),
            payload,
            sent: Instant::now(),
            stage: Stage::Unacknowledged,
            response: None,
            excused: doubled || !linked,
            original: None,
            messages: Vec::new(),
            waiter: Some(waiter),
        };
        self.exchanges.insert(id, exchange);
        Ok((id, answer))
    }

    /// A control still works for someone who has lost sight of its channel, like a stale client's.
    fn check_place(&self, interaction: &Interaction) -> Result<()> {
        let channel = &self.world.channels[&interaction.channel];
        let typed = matches!(interaction.action, Action::Command | Action::Autocomplete);
        let name = &channel.name;
        let obstacle =
            match (self.world.guilds[&channel.guild].presence, self.world.condition(channel)) {
                (Presence::Removed, _) => "the bot is not in this guild".to_owned(),
                (Presence::Outage, _) => "this guild is having an outage".to_owned(),
                (_, Condition::Deleted) => format!("#{name} was deleted"),
                (_, Condition::Locked) => format!("#{name} is locked"),
                _ if matches!(channel.kind, ChannelKind::Category | ChannelKind::Forum) => {
                    format!("nobody can type in #{name} itself, only in what it holds")
                }
                _ if !self.world.guilds[&channel.guild].members.contains_key(&interaction.user)
                    || (typed && !self.world.can_see(interaction.user, channel.id)) =>
                {
                    format!("{} cannot see #{name}", self.world.names[&interaction.user])
                }
                _ => return Ok(()),
            };
        Err(impossible(obstacle))
    }

    pub fn deliver_again(&mut self, id: Id) -> Result<()> {
        self.excuse(id);
        let forgotten =
            || Error::Impossible("that interaction is older than the history".to_owned());
        let exchange = self.exchanges.get(id).ok_or_else(forgotten)?;
        self.gateway
            .deliver(self.world.channels[&exchange.channel].guild, &exchange.payload)
            .map(drop)
    }

    pub fn stage(&self, id: Id) -> Option<Stage> {
        self.exchanges.get(id).map(|exchange| exchange.stage)
    }

    pub fn messages_of(&self, id: Id) -> Vec<Message> {
        let ids = self.exchanges.get(id).into_iter().flat_map(|exchange| &exchange.messages);
        ids.filter_map(|id| self.messages.get(*id))
            .filter(|message| !message.thinking)
            .cloned()
            .collect()
    }

    pub(super) fn excuse(&mut self, id: Id) {
        if let Some(exchange) = self.exchanges.get_mut(id) {
            exchange.excused = true;
        }
    }

    pub(super) fn respond(&mut self, id: Id, mut body: Body) -> Answer<()> {
        let exchange = self.exchanges.get(id).ok_or(Refusal::UnknownInteraction)?;
        let kind = body.json["type"].as_u64().unwrap_or_default();
        let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one(&body.json);
        exchange.check_first_response(kind, digest)?;
        let Exchange { channel, source, .. } = *exchange;
        body.json = body.json.get_mut("data").map(Value::take).unwrap_or_default();
        let draft = body.draft()?;

        let mut reply = Reply::default();
        let original = match (kind, source) {
            (MESSAGE, _) => {
                let blank = self.blank_reply(id, draft.is_ephemeral())?;
                Some(self.write(blank, draft, body)?)
            }
            (DEFER, _) => {
                let blank = self.blank_reply(id, draft.is_ephemeral())?;
                Some(self.keep(Message { thinking: true, ..blank }))
            }
            (UPDATE, Some(source)) => {
                let updated = Message { origin: Origin::Reply, ..self.message(source)?.clone() };
                Some(self.write(updated, draft, body)?)
            }
            (SUGGESTIONS, _) => {
                limits::choices(&draft.choices)?;
                reply.suggestions = draft.choices;
                None
            }
            (FORM, _) => {
                limits::form(&draft)?;
                let inputs =
                    draft.components.into_iter().flatten().flat_map(|row| row.components).collect();
                reply.form = Some(Form {
                    custom_id: draft.custom_id,
                    title: draft.title,
                    inputs,
                    channel,
                    source,
                });
                None
            }
            _ => source,
        };
        if let Some(exchange) = self.exchanges.get_mut(id) {
            exchange.stage = Stage::Acknowledged;
            exchange.response = Some(digest);
            exchange.original = original;
        }
        if !matches!(kind, DEFER | DEFER_UPDATE) {
            self.answer(id, original, reply);
        }
        Ok(())
    }

    pub(super) fn follow_up(&mut self, id: Id, body: Body) -> Answer<Id> {
        let original = self.webhook(id)?.original.and_then(|original| self.message(original).ok());
        let draft = body.draft()?;
        let target = match original.filter(|original| original.thinking).cloned() {
            // The first follow-up fills the placeholder, whose visibility is already fixed.
            Some(placeholder) => {
                if draft.is_ephemeral() && !placeholder.is_private() {
                    self.record(
                        "a private follow-up was shown to everyone, after a public defer"
                            .to_owned(),
                    );
                }
                placeholder
            }
            None => self.blank_reply(id, draft.is_ephemeral())?,
        };
        let message = self.write(target, draft, body)?;
        self.answer(id, Some(message), Reply::default());
        Ok(message)
    }

    /// The message that an interaction's webhook calls `@original`, or one of its follow-ups.
    pub(super) fn webhook_message(&self, id: Id, which: &str) -> Answer<Id> {
        let exchange = self.webhook(id)?;
        let found = match which {
            "@original" => exchange.original,
            _ => exchange.messages.iter().copied().find(|message| message.to_string() == which),
        };
        found.ok_or(Refusal::UnknownMessage.into())
    }

    /// Adds a message to an interaction's answer, and wakes the member if they are still waiting.
    pub(super) fn answer(&mut self, id: Id, message: Option<Id>, reply: Reply) {
        let Some(exchange) = self.exchanges.get_mut(id) else { return };
        let added = message.filter(|message| !exchange.messages.contains(message));
        exchange.messages.extend(added);
        if let Some(waiter) = exchange.waiter.take() {
            let elapsed = exchange.sent.elapsed();
            waiter
                .send(Reply { interaction: id, messages: self.messages_of(id), elapsed, ..reply })
                .ok();
        }
    }

    fn webhook(&self, id: Id) -> Answer<&Exchange> {
        let exchange = self.exchanges.get(id).ok_or(Refusal::UnknownWebhook)?;
        if exchange.stage == Stage::Unacknowledged {
            return Err(exchange.refuse(
                Refusal::UnknownWebhook,
                "an edit or follow-up came before the first response",
            ));
        }
        if exchange.sent.elapsed() > TOKEN_LIFE {
            return Err(
                Refusal::ExpiredWebhook.blaming("an interaction's token was used after 15 minutes")
            );
        }
        Ok(exchange)
    }

    fn blank_reply(&mut self, id: Id, ephemeral: bool) -> Answer<Message> {
        let Exchange { user, channel, .. } =
            *self.exchanges.get(id).ok_or(Refusal::UnknownInteraction)?;
        let audience = match ephemeral {
            true => Audience::Only(self.world.names[&user].clone()),
            false => Audience::Channel,
        };
        Ok(self.blank(channel, audience, Origin::Reply))
    }
}

impl Exchange {
    fn refuse(&self, refusal: Refusal, violation: &str) -> Refused {
        if self.excused { refusal.into() } else { refusal.blaming(violation) }
    }

    fn check_first_response(&self, kind: u64, digest: u64) -> Answer<()> {
        // The same again is a retry, by a bot that could not know that the first had arrived.
        if self.response == Some(digest) {
            return Err(Refusal::AlreadyAcknowledged.into());
        }
        if self.stage == Stage::Acknowledged {
            return Err(
                self.refuse(Refusal::AlreadyAcknowledged, "an interaction was acknowledged twice")
            );
        }
        if self.sent.elapsed() > FIRST_RESPONSE {
            return Err(self.refuse(
                Refusal::UnknownInteraction,
                "a first response came after more than 3 seconds",
            ));
        }
        let fits = match kind {
            MESSAGE | DEFER => self.action != Action::Autocomplete,
            DEFER_UPDATE | UPDATE => self.source.is_some(),
            SUGGESTIONS => self.action == Action::Autocomplete,
            FORM => matches!(self.action, Action::Command | Action::Control),
            _ => false,
        };
        if fits {
            return Ok(());
        }
        Err(invalid(format!(
            "a response of type {kind} cannot answer this {:?} interaction",
            self.action
        )))
    }
}
