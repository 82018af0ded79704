//! The side that the bot talks to: its shared state, and the listener.

mod body;
mod gateway;
mod interactions;
mod limits;
mod port;
mod posts;
mod refusal;
mod rest;
mod sessions;
pub(super) mod wire;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::Bytes;
use serde_json::Value;
use tokio::sync::Notify;

use super::definition::Definition;
use super::id::Recent;
use super::world::{Presence, World};
use super::{Error, File, Id, Message, Options, Result};

pub use gateway::GatewayFault;
pub(super) use interactions::{Action, FIRST_RESPONSE, Interaction, Stage};
pub(super) use limits::FILE_LIMIT;
pub(super) use port::Port;
pub use rest::RestFault;

/// A bot that errs under load must not fill memory with the same complaint.
const VIOLATIONS_KEPT: usize = 1000;

pub(super) struct Server {
    state: Mutex<State>,
    /// Woken by whatever the bot does.
    pub changed: Notify,
}

pub(super) struct State {
    pub url: String,
    pub world: World,
    pub gateway: sessions::Sessions,
    pub commands: Arc<[Definition]>,
    pub messages: Recent<Message>,
    /// Which message changed at each moment.
    pub changes: Recent<Id>,
    pub last_id: Id,
    pub violations: Vec<String>,
    /// How many more REST calls fail, and how.
    pub fault: Option<(usize, RestFault)>,
    /// How long every REST call takes to arrive.
    pub delay: Duration,
    pub gateway_fault: Option<GatewayFault>,
    /// How many the bot has sent, accepted or not.
    pub identifies: u64,
    /// Where the application says that its interactions go.
    pub endpoint: Option<String>,
    /// Whether the next interaction is delivered twice.
    pub doubling: bool,
    /// Whether the next interaction has a field of a type that no library expects.
    pub garbling: bool,
    exchanges: Recent<interactions::Exchange>,
    files: Recent<Bytes>,
    nonces: HashMap<String, Id>,
}

impl Server {
    pub fn new(url: String, options: &Options) -> Self {
        let history = options.history.max(1);
        let state = State {
            url,
            world: World::default(),
            gateway: sessions::Sessions::new(options.shards.max(1), history),
            commands: Arc::default(),
            messages: Recent::new(history),
            changes: Recent::new(history),
            last_id: Id::now(),
            violations: Vec::new(),
            fault: None,
            delay: Duration::ZERO,
            gateway_fault: None,
            identifies: 0,
            endpoint: None,
            doubling: false,
            garbling: false,
            exchanges: Recent::new(history),
            files: Recent::new(history),
            nonces: HashMap::new(),
        };
        Self { state: Mutex::new(state), changed: Notify::new() }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change<T>(&self, act: impl FnOnce(&mut State) -> T) -> T {
        let outcome = act(&mut self.state());
        self.changed.notify_waiters();
        outcome
    }
}

impl State {
    pub fn commands(&self) -> Result<Arc<[Definition]>> {
        (!self.commands.is_empty()).then(|| self.commands.clone()).ok_or(Error::Disconnected)
    }

    /// Tells the bot of a change in a guild, if it can reach that guild.
    pub fn announce(&mut self, guild: Id, event: &str, data: &Value) {
        if self.world.guilds[&guild].presence == Presence::Present {
            self.gateway.announce(guild, event, data);
        }
    }

    /// Offers a file for download.
    pub fn host_file(&mut self, name: String, data: Bytes) -> File {
        let id = self.last_id.advance();
        self.files.insert(id, data.clone());
        File { name, data, id }
    }

    fn gateway_url(&self) -> String {
        format!("{}/", self.url.replacen("http", "ws", 1))
    }

    fn record(&mut self, violation: String) {
        if self.violations.len() < VIOLATIONS_KEPT {
            self.violations.push(violation);
        }
    }
}

pub(super) async fn serve(port: Port, server: Arc<Server>) -> std::io::Result<()> {
    axum::serve(port, rest::routes(server)).await
}
