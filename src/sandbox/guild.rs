//! Handles for shaping a guild and its channels. Each change reaches the bot as Discord's event.

use serde_json::json;

use super::server::{State, wire};
use super::world::{self, ChannelKind, Condition, Presence};
use super::{Id, Member, Sandbox};

/// Whatever is asked for by name is made if it is not there yet.
#[derive(Clone)]
pub struct Guild {
    pub(super) sandbox: Sandbox,
    id: Id,
}

/// A text channel, a forum, a thread or a category.
#[derive(Clone)]
pub struct Channel {
    sandbox: Sandbox,
    id: Id,
}

impl Guild {
    pub(super) fn open(sandbox: &Sandbox, name: &str) -> Self {
        let id = world::guild_id(name);
        let mut state = sandbox.state();
        if !state.world.guilds.contains_key(&id) {
            state.world.found_guild(name);
            announce_guild(&mut state, id);
        }
        Self { sandbox: sandbox.clone(), id }
    }

    pub fn id(&self) -> Id {
        self.id
    }

    /// The member of this name, in `#forge`. The same name is the same user in every guild.
    pub fn member(&self, name: &str) -> Member {
        let mut state = self.sandbox.state();
        let id = state.world.join(self.id, name);
        let first =
            state.world.guilds[&self.id].channels.iter().map(|id| &state.world.channels[id]);
        let forge = first
            .filter(|channel| channel.name == world::DEFAULT_CHANNEL)
            .map(|c| c.id)
            .next_back();
        Member {
            guild: self.clone(),
            id,
            name: name.to_owned(),
            channel: forge.expect("every guild has had a forge"),
        }
    }

    pub fn role(&self, name: &str) -> Id {
        let mut state = self.sandbox.state();
        state.world.find_role(self.id, name).unwrap_or_else(|| {
            let id = state.world.add_role(self.id, name);
            let event = json!({"guild_id": self.id, "role": wire::role(&state.world, id)});
            state.announce(self.id, "GUILD_ROLE_CREATE", &event);
            id
        })
    }

    pub fn category(&self, name: &str) -> Channel {
        self.open_channel(name, ChannelKind::Category, None)
    }

    pub fn channel(&self, name: &str, category: Option<&Channel>) -> Channel {
        self.open_channel(name, ChannelKind::Text, category)
    }

    pub fn forum(&self, name: &str, category: Option<&Channel>) -> Channel {
        self.open_channel(name, ChannelKind::Forum, category)
    }

    /// A thread of a text channel, or a post of a forum.
    pub fn thread(&self, name: &str, parent: &Channel) -> Channel {
        self.open_channel(name, ChannelKind::Thread, Some(parent))
    }

    /// The channel, thread or category of this name, if there is one.
    pub fn find(&self, name: &str) -> Option<Channel> {
        let id = self.sandbox.state().world.find_channel(self.id, name)?.id;
        Some(Channel { sandbox: self.sandbox.clone(), id })
    }

    /// Makes the guild unavailable, until `invite`.
    pub fn outage(&self) {
        self.lose(Presence::Outage, json!({"id": self.id, "unavailable": true}));
    }

    /// Removes the bot from the guild.
    pub fn kick(&self) {
        self.lose(Presence::Removed, json!({"id": self.id}));
    }

    /// Leaves the guild with the application's commands but not its bot, until `invite`.
    pub fn keep_commands_only(&self) {
        self.kick();
        self.sandbox.state().world.guild_mut(self.id).presence = Presence::CommandsOnly;
    }

    /// Adds the bot again, or ends an outage.
    pub fn invite(&self) {
        let mut state = self.sandbox.state();
        state.world.guild_mut(self.id).presence = Presence::Present;
        announce_guild(&mut state, self.id);
    }

    fn lose(&self, presence: Presence, event: serde_json::Value) {
        let mut state = self.sandbox.state();
        let guild = state.world.guild_mut(self.id);
        if guild.presence.has_bot() {
            guild.presence = presence;
            state.gateway.announce(self.id, "GUILD_DELETE", &event);
        } else if presence == Presence::Removed {
            guild.presence = presence;
        }
    }

    fn open_channel(&self, name: &str, kind: ChannelKind, parent: Option<&Channel>) -> Channel {
        let mut state = self.sandbox.state();
        let same = |channel: &&world::ChannelState| {
            channel.kind == kind && channel.name.eq_ignore_ascii_case(name)
        };
        let existing = state.world.channels_of(self.id).find(same).map(|channel| channel.id);
        let id = existing.unwrap_or_else(|| {
            let id = state.world.add_channel(self.id, name, kind, parent.map(Channel::id));
            announce_channel(&mut state, id, "CREATE");
            id
        });
        Channel { sandbox: self.sandbox.clone(), id }
    }
}

impl Channel {
    pub fn id(&self) -> Id {
        self.id
    }

    /// Its threads go with it. A category's channels stay, outside any category.
    pub fn delete(&self) {
        let mut state = self.sandbox.state();
        let guild = state.world.channels[&self.id].guild;
        let children =
            state.world.channels_of(guild).filter(|channel| channel.parent == Some(self.id));
        for id in children.map(|channel| channel.id).collect::<Vec<_>>() {
            let child = state.world.channel_mut(id);
            if child.kind == ChannelKind::Thread {
                child.condition = Condition::Deleted;
            } else {
                child.parent = None;
                announce_channel(&mut state, id, "UPDATE");
            }
        }
        state.world.channel_mut(self.id).condition = Condition::Deleted;
        announce_channel(&mut state, self.id, "DELETE");
    }

    /// Takes away the bot's permission to post. Its commands still work here.
    pub fn forbid(&self) {
        self.set(Condition::Forbidden);
    }

    /// Takes away the bot's permission to see it. Its commands still work here.
    pub fn hide(&self) {
        self.set(Condition::Hidden);
    }

    /// Archives and locks a thread.
    pub fn lock(&self) {
        self.set(Condition::Locked);
    }

    /// Undoes `forbid`, `hide` and `lock`.
    pub fn reopen(&self) {
        self.set(Condition::Open);
    }

    pub(super) fn kind(&self) -> ChannelKind {
        self.sandbox.state().world.channels[&self.id].kind
    }

    fn set(&self, condition: Condition) {
        let mut state = self.sandbox.state();
        let channel = state.world.channel_mut(self.id);
        if channel.condition != Condition::Deleted {
            channel.condition = condition;
            announce_channel(&mut state, self.id, "UPDATE");
        }
    }
}

fn announce_guild(state: &mut State, id: Id) {
    let event = wire::guild(&state.world, id);
    state.announce(id, "GUILD_CREATE", &event);
}

fn announce_channel(state: &mut State, id: Id, change: &str) {
    let channel = &state.world.channels[&id];
    let subject = if channel.kind == ChannelKind::Thread { "THREAD" } else { "CHANNEL" };
    let (guild, event) = (channel.guild, wire::channel(channel));
    state.announce(guild, &format!("{subject}_{change}"), &event);
}
