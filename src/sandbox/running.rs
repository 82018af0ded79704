//! The handle on a running sandbox: starting it, waiting on the bot, reading its posts, causing faults.

use std::collections::HashSet;
use std::sync::{Arc, MutexGuard};
use std::time::Duration;

use tokio_util::task::AbortOnDropHandle;

use super::server::{self, Port, Server, State};
use super::{Error, GatewayFault, Guild, Id, Message, Reply, RestFault, Result};

const HOME_GUILD: &str = "Tavern";
const UNKNOWN_ERROR: u16 = 4000;

#[derive(Debug, Clone)]
pub struct Options {
    /// How many shards the bot is told to use.
    pub shards: usize,
    /// How many messages, interactions and files are remembered. Keep it above those in flight.
    pub history: usize,
    /// How long to wait for a connection, a deferred answer or a notice.
    pub patience: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self { shards: 1, history: 10_000, patience: Duration::from_secs(30) }
    }
}

/// A Discord on loopback. It stops listening when the last clone is dropped.
#[derive(Clone)]
pub struct Sandbox {
    server: Arc<Server>,
    port: Port,
    pub(super) patience: Duration,
    _listening: Arc<AbortOnDropHandle<std::io::Result<()>>>,
}

impl Sandbox {
    pub async fn start(options: Options) -> std::io::Result<Self> {
        let port = Port::on_loopback()?;
        let url = format!("http://{}", port.address);
        let server = Arc::new(Server::new(url, &options));
        server.state().world.found_guild(HOME_GUILD);
        let listening = tokio::spawn(server::serve(port.clone(), server.clone()));
        let _listening = Arc::new(AbortOnDropHandle::new(listening));
        Ok(Self { server, port, patience: options.patience, _listening })
    }

    /// What stands in for `https://discord.com`.
    pub fn url(&self) -> String {
        self.state().url.clone()
    }

    /// The guild that exists from the start.
    pub fn home(&self) -> Guild {
        self.guild(HOME_GUILD)
    }

    /// The guild of this name. A new one is furnished like the first, and has the bot in it.
    pub fn guild(&self, name: &str) -> Guild {
        Guild::open(self, name)
    }

    /// Waits until the bot has registered its commands and every shard is connected.
    pub async fn connected(&self) -> Result<()> {
        self.connected_after(0).await
    }

    /// How many times a shard has identified or resumed.
    pub fn connections(&self) -> u64 {
        self.state().gateway.connections
    }

    /// Like `connected`, but the first `connections` do not count: for waiting out a restart.
    pub async fn connected_after(&self, connections: u64) -> Result<()> {
        self.until("the bot to connect", |state| {
            (!state.commands.is_empty() && state.gateway.linked_after(connections)).then_some(())
        })
        .await?;
        self.caught_up().await
    }

    /// Waits until the bot has read every event so far, though it may still be acting on them.
    pub async fn caught_up(&self) -> Result<()> {
        self.state().gateway.ask_for_heartbeats();
        self.until("the bot to read its events", |state| state.gateway.all_heard().then_some(()))
            .await
    }

    /// What the bot did that Discord would refuse or that would harm a member, oldest first.
    pub fn violations(&self) -> Vec<String> {
        self.state().violations.clone()
    }

    /// This moment, for `messages_since`. `Id(0)` is the beginning.
    pub fn mark(&self) -> Id {
        self.state().last_id
    }

    /// The messages made or changed after a mark, as they now stand, in the order of first change.
    pub fn messages_since(&self, mark: Id) -> Vec<Message> {
        changed(&self.state(), mark).cloned().collect()
    }

    /// Waits for a message, made or changed after the mark, that passes the test.
    pub async fn wait_for_message(
        &self,
        mark: Id,
        test: impl Fn(&Message) -> bool,
    ) -> Result<Message> {
        self.until("a message", |state| changed(state, mark).find(|message| test(message)).cloned())
            .await
    }

    /// A reply's messages as they now stand, with the follow-ups that came after it.
    pub fn messages_of(&self, reply: &Reply) -> Vec<Message> {
        self.state().messages_of(reply.interaction)
    }

    /// Has the gateway send the next interaction twice in a row.
    pub fn deliver_next_twice(&self) {
        self.state().doubling = true;
    }

    /// Has the gateway send an answered interaction once more.
    pub fn deliver_again(&self, reply: &Reply) -> Result<()> {
        self.state().deliver_again(reply.interaction)
    }

    /// Closes every shard's connection. Events are kept for the bot to resume.
    pub fn drop_gateway(&self) {
        self.fail_gateway(GatewayFault::Close(UNKNOWN_ERROR));
    }

    /// Strikes the gateway, in place of any earlier fault.
    pub fn fail_gateway(&self, fault: GatewayFault) {
        self.state().fail_gateway(fault);
    }

    /// Refuses every new connection, to the gateway and to REST, until `recover`.
    pub fn refuse_connections(&self) -> std::io::Result<()> {
        self.port.refuse()
    }

    /// New connections work again.
    pub fn recover(&self) -> std::io::Result<()> {
        self.state().gateway_fault = None;
        self.port.listen()
    }

    /// How many identifies the bot has sent, accepted or not.
    pub fn identifies(&self) -> u64 {
        self.state().identifies
    }

    /// Uses up the day's identifies, as another process with the same token might.
    pub fn spend_identifies(&self, count: u64) {
        self.state().identifies += count;
    }

    /// Makes every REST call and download take this long to arrive.
    pub fn delay_calls(&self, delay: Duration) {
        self.state().delay = delay;
    }

    /// Has the gateway send the next interaction in a form that serenity cannot parse.
    pub fn garble_next(&self) {
        self.state().garbling = true;
    }

    /// Gives the application an Interactions Endpoint URL, which is never called.
    pub fn set_interactions_endpoint(&self, url: &str) {
        self.state().endpoint = Some(url.to_owned());
    }

    /// Spoils the next REST calls and downloads, in place of any fault still pending.
    pub fn fail_next(&self, calls: usize, fault: RestFault) {
        self.state().fault = (calls > 0).then_some((calls, fault));
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.server.state()
    }

    pub(super) fn messages_and_mark(&self, since: Id) -> (Vec<Message>, Id) {
        let state = self.state();
        (changed(&state, since).cloned().collect(), state.last_id)
    }

    pub(super) async fn until<T>(
        &self,
        what: &'static str,
        look: impl Fn(&State) -> Option<T>,
    ) -> Result<T> {
        let watch = async {
            loop {
                // Made before looking, so that a change in between still wakes it.
                let change = self.server.changed.notified();
                if let Some(found) = look(&self.state()) {
                    return found;
                }
                change.await;
            }
        };
        tokio::time::timeout(self.patience, watch).await.map_err(|_| Error::TimedOut(what))
    }
}

fn changed(state: &State, mark: Id) -> impl Iterator<Item = &Message> {
    let mut listed = HashSet::new();
    let changes = state.changes.entries.range(Id(mark.0.saturating_add(1))..);
    changes
        .filter(move |(_, id)| listed.insert(**id))
        .filter_map(|(_, id)| state.messages.get(*id))
        .filter(|message| !message.thinking)
}
