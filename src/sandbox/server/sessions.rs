//! The gateway's sessions, one to a shard: numbered events, kept so that a bot can resume.

use std::collections::VecDeque;

use axum::extract::ws::{CloseFrame, Message as Frame};
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedSender;

use crate::sandbox::{Error, Id, Result};

const GUILDS_INTENT: u64 = 1;

/// The way to one websocket.
pub(super) type Link = UnboundedSender<Signal>;

#[derive(Clone)]
pub(super) enum Signal {
    Send(Frame),
    Reset,
    /// The socket stays open, and nothing more is said or heard on it.
    FallSilent,
}

pub struct Sessions {
    shards: Vec<Option<Session>>,
    history: usize,
    pub connections: u64,
}

pub(super) struct Session {
    pub id: String,
    intents: u64,
    link: Option<Link>,
    /// Which of the gateway's connections the link is.
    connection: u64,
    sequence: u64,
    /// The latest events, ending with number `sequence`.
    backlog: VecDeque<Signal>,
    history: usize,
    /// The number of the event that a heartbeat should confirm, until one does.
    unconfirmed: Option<u64>,
}

pub(super) fn text(payload: &Value) -> Signal {
    Signal::Send(Frame::text(payload.to_string()))
}

pub(super) fn close(code: u16) -> Signal {
    Signal::Send(Frame::Close(Some(CloseFrame { code, reason: "".into() })))
}

impl Session {
    pub fn dispatch(&mut self, event: &str, data: &impl std::fmt::Display) {
        self.sequence += 1;
        let frame =
            Frame::text(format!(r#"{{"op":0,"t":"{event}","s":{},"d":{data}}}"#, self.sequence));
        let frame = Signal::Send(frame);
        self.send(frame.clone());
        self.backlog.push_back(frame);
        if self.backlog.len() > self.history {
            self.backlog.pop_front();
        }
    }

    pub fn wants_guild_events(&self) -> bool {
        self.intents & GUILDS_INTENT != 0
    }

    fn send(&self, frame: Signal) {
        if let Some(link) = &self.link {
            link.send(frame).ok();
        }
    }

    fn uses(&self, link: &Link) -> bool {
        self.link.as_ref().is_some_and(|own| own.same_channel(link))
    }
}

impl Sessions {
    pub(super) fn new(shards: usize, history: usize) -> Self {
        Self { shards: (0..shards).map(|_| None).collect(), history, connections: 0 }
    }

    pub(super) fn shard_count(&self) -> usize {
        self.shards.len()
    }

    /// Starts a shard's session, in place of any earlier one.
    pub(super) fn open(&mut self, shard: usize, intents: u64, link: &Link) -> &mut Session {
        self.connections += 1;
        self.shards[shard].insert(Session {
            id: format!("session-{}", self.connections),
            intents,
            link: Some(link.clone()),
            connection: self.connections,
            sequence: 0,
            backlog: VecDeque::new(),
            history: self.history,
            unconfirmed: None,
        })
    }

    /// Replays the events after `seen`. `None` if the session or those events are gone.
    pub(super) fn resume(&mut self, id: &str, seen: u64, link: &Link) -> Option<()> {
        let session = self.shards.iter_mut().flatten().find(|session| session.id == id)?;
        let missed = usize::try_from(session.sequence.checked_sub(seen)?).ok()?;
        let first = session.backlog.len().checked_sub(missed)?;
        self.connections += 1;
        session.connection = self.connections;
        session.link = Some(link.clone());
        session.unconfirmed = None;
        session.backlog.range(first..).for_each(|frame| session.send(frame.clone()));
        session.dispatch("RESUMED", &"{}");
        Some(())
    }

    pub(super) fn heartbeat(&mut self, link: &Link, seen: u64) {
        for session in self.shards.iter_mut().flatten().filter(|session| session.uses(link)) {
            session.unconfirmed.take_if(|awaited| *awaited <= seen);
        }
    }

    /// The bot said goodbye, so there is nothing to resume.
    pub(super) fn end(&mut self, link: &Link) {
        for shard in &mut self.shards {
            shard.take_if(|session| session.uses(link));
        }
    }

    pub(super) fn unlink(&mut self, link: &Link) {
        for session in self.shards.iter_mut().flatten().filter(|session| session.uses(link)) {
            session.link = None;
        }
    }

    /// Sends an interaction, and says whether it left at once or awaits a resume.
    pub(super) fn deliver(&mut self, guild: Id, payload: &str) -> Result<bool> {
        let session = self.session_of(guild).ok_or(Error::Disconnected)?;
        session.dispatch("INTERACTION_CREATE", &payload);
        Ok(session.link.is_some())
    }

    pub fn announce(&mut self, guild: Id, event: &str, data: &Value) {
        if let Some(session) = self.session_of(guild).filter(|session| session.wants_guild_events())
        {
            session.dispatch(event, data);
        }
    }

    pub(super) fn drop_links(&mut self, last: &Signal) {
        for session in self.shards.iter_mut().flatten() {
            session.send(last.clone());
            session.link = None;
        }
    }

    pub fn linked_after(&self, connections: u64) -> bool {
        let fresh = |session: &Session| session.link.is_some() && session.connection > connections;
        self.shards.iter().all(|shard| shard.as_ref().is_some_and(fresh))
    }

    /// A heartbeat names the last event that its sender read, which makes it a receipt.
    pub fn ask_for_heartbeats(&mut self) {
        for session in self.shards.iter_mut().flatten() {
            session.unconfirmed = Some(session.sequence);
            session.send(text(&json!({"op": 1, "s": session.sequence, "d": session.sequence})));
        }
    }

    pub fn all_heard(&self) -> bool {
        self.shards
            .iter()
            .flatten()
            .all(|session| session.link.is_none() || session.unconfirmed.is_none())
    }

    fn session_of(&mut self, guild: Id) -> Option<&mut Session> {
        let shard = guild.shard(self.shards.len());
        self.shards[shard].as_mut()
    }
}
