//! Who and what exists: guilds, roles, members and channels, and who can see what.

use std::collections::{BTreeMap, HashMap};

use super::Id;

pub(super) const BOT: Id = Id(1_000_000_000_000_000_001);
pub(super) const BOT_NAME: &str = "bot";
pub(super) const OWNER: &str = "gm";
pub(super) const DEFAULT_CHANNEL: &str = "forge";

#[derive(Default)]
pub(super) struct World {
    pub guilds: BTreeMap<Id, GuildState>,
    pub channels: HashMap<Id, ChannelState>,
    /// The names of users and roles.
    pub names: HashMap<Id, String>,
    /// The roles that the bot may ping.
    pub mentionable: Vec<Id>,
}

pub(super) struct GuildState {
    pub id: Id,
    pub name: String,
    pub presence: Presence,
    pub roles: Vec<Id>,
    pub channels: Vec<Id>,
    pub members: HashMap<Id, Membership>,
}

/// Whether the bot can reach a guild.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Present,
    Outage,
    /// The guild installed the application's commands without its bot.
    CommandsOnly,
    Removed,
}

impl Presence {
    pub fn has_bot(self) -> bool {
        matches!(self, Self::Present | Self::Outage)
    }
}

#[derive(Default)]
pub(super) struct Membership {
    pub roles: Vec<Id>,
    pub manages_server: bool,
}

pub(super) struct ChannelState {
    pub id: Id,
    pub guild: Id,
    pub name: String,
    pub kind: ChannelKind,
    pub parent: Option<Id>,
    pub only_role: Option<Id>,
    pub condition: Condition,
}

/// Numbered as on the wire.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ChannelKind {
    Text = 0,
    Category = 4,
    Thread = 11,
    Forum = 15,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Condition {
    Open,
    /// The bot may not post, though members can still use its commands.
    Forbidden,
    /// The same, because the bot may not even see the channel.
    Hidden,
    Locked,
    Deleted,
}

pub(super) fn user_id(name: &str) -> Id {
    Id::named(&format!("user/{name}"))
}

pub(super) fn guild_id(name: &str) -> Id {
    Id::named(&format!("guild/{name}"))
}

impl World {
    /// Every guild starts alike, so that any script can run in any of them.
    pub fn found_guild(&mut self, name: &str) {
        let id = guild_id(name);
        let guild = GuildState {
            id,
            name: name.to_owned(),
            presence: Presence::Present,
            roles: Vec::new(),
            channels: Vec::new(),
            members: HashMap::new(),
        };
        self.guilds.insert(id, guild);
        self.names.insert(BOT, BOT_NAME.to_owned());

        let gm_role = self.add_role(id, "GM");
        self.add_role(id, "GM2");
        let owner = self.join(id, OWNER);
        *self.membership(id, owner) = Membership { roles: vec![gm_role], manages_server: true };

        let category = Some(self.add_channel(id, "Marches", ChannelKind::Category, None));
        self.add_channel(id, DEFAULT_CHANNEL, ChannelKind::Text, category);
        let hidden = self.add_channel(id, "gm", ChannelKind::Text, category);
        self.channel_mut(hidden).only_role = Some(gm_role);
    }

    pub fn guild_mut(&mut self, id: Id) -> &mut GuildState {
        self.guilds.get_mut(&id).expect("guilds are never forgotten")
    }

    pub fn channel_mut(&mut self, id: Id) -> &mut ChannelState {
        self.channels.get_mut(&id).expect("channels are never forgotten")
    }

    pub fn membership(&mut self, guild: Id, user: Id) -> &mut Membership {
        self.guild_mut(guild).members.entry(user).or_default()
    }

    pub fn join(&mut self, guild: Id, name: &str) -> Id {
        let id = user_id(name);
        self.names.entry(id).or_insert_with(|| name.to_owned());
        self.membership(guild, id);
        id
    }

    pub fn find_role(&self, guild: Id, name: &str) -> Option<Id> {
        let mut roles = self.guilds[&guild].roles.iter().copied();
        roles.find(|role| self.names[role].eq_ignore_ascii_case(name))
    }

    pub fn add_role(&mut self, guild: Id, name: &str) -> Id {
        let id = Id::named(&format!("{guild}/role/{name}"));
        self.names.insert(id, name.to_owned());
        self.guild_mut(guild).roles.push(id);
        id
    }

    pub fn channels_of(&self, guild: Id) -> impl Iterator<Item = &ChannelState> {
        let all = self.guilds[&guild].channels.iter().map(|id| &self.channels[id]);
        all.filter(|channel| channel.condition != Condition::Deleted)
    }

    /// A channel or thread wins over a category of the same name.
    pub fn find_channel(&self, guild: Id, name: &str) -> Option<&ChannelState> {
        self.channels_of(guild)
            .filter(|channel| channel.name.eq_ignore_ascii_case(name))
            .min_by_key(|channel| channel.kind == ChannelKind::Category)
    }

    pub fn add_channel(
        &mut self,
        guild: Id,
        name: &str,
        kind: ChannelKind,
        parent: Option<Id>,
    ) -> Id {
        let mut id = Id::named(&format!("{guild}/channel/{}/{name}", kind as u8));
        // A channel made again after its deletion is another channel.
        while self.channels.contains_key(&id) {
            id.advance();
        }
        let channel = ChannelState {
            id,
            guild,
            name: name.to_owned(),
            kind,
            parent,
            only_role: parent.and_then(|parent| self.channels[&parent].only_role),
            condition: Condition::Open,
        };
        self.channels.insert(id, channel);
        self.guild_mut(guild).channels.push(id);
        id
    }

    /// A thread shares the fate of its channel; a channel does not share its category's.
    pub fn condition(&self, channel: &ChannelState) -> Condition {
        match (channel.kind, channel.condition, channel.parent) {
            (ChannelKind::Thread, Condition::Open, Some(parent)) => {
                self.channels[&parent].condition
            }
            (_, own, _) => own,
        }
    }

    pub fn can_see(&self, user: Id, channel: Id) -> bool {
        let channel = &self.channels[&channel];
        let Some(membership) = self.guilds[&channel.guild].members.get(&user) else {
            return false;
        };
        let admitted = channel.only_role.is_none_or(|role| membership.roles.contains(&role));
        channel.condition != Condition::Deleted && (admitted || user == user_id(OWNER))
    }

    /// What a mention of this id reads as.
    pub fn name_of(&self, id: Id) -> Option<&str> {
        let channel = self.channels.get(&id).filter(|c| c.condition != Condition::Deleted);
        self.names.get(&id).or(channel.map(|c| &c.name)).map(String::as_str)
    }
}
