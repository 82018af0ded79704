//! The JSON objects that Discord sends, with every field that serenity insists on.

use serde_json::{Value, json};

use super::{FILE_LIMIT, Interaction, State};
use crate::sandbox::world::{
    self, BOT, BOT_NAME, ChannelKind, ChannelState, Condition, OWNER, World,
};
use crate::sandbox::{File, Id, Message};

const LONG_AGO: &str = "2026-01-01T00:00:00.000000+00:00";
const TOKEN_PREFIX: &str = "token-";

const MANAGE_SERVER: u64 = 1 << 5;
const VIEW: u64 = 1 << 10;
const USE_COMMANDS: u64 = 1 << 31;
/// Send messages, embed links, attach files, and send in threads.
const POST: u64 = 1 << 11 | 1 << 14 | 1 << 15 | 1 << 38;
const EVERYDAY: u64 = VIEW | POST | USE_COMMANDS;

pub fn user(id: Id, name: &str) -> Value {
    json!({"id": id, "username": name, "global_name": name, "discriminator": "0", "avatar": null, "bot": id == BOT})
}

pub fn bot() -> Value {
    user(BOT, BOT_NAME)
}

pub fn application(endpoint: Option<&str>) -> Value {
    json!({
        "id": BOT, "name": BOT_NAME, "icon": null, "description": "", "bot_public": true,
        "bot_require_code_grant": false, "verify_key": "00", "team": null, "flags": 0,
        "owner": user(world::user_id("host"), "host"), "interactions_endpoint_url": endpoint,
    })
}

pub fn command_id(name: &str) -> Id {
    Id::named(&format!("command/{name}"))
}

pub fn command(registered: &Value) -> Value {
    let mut command = json!({
        "id": command_id(registered["name"].as_str().unwrap_or_default()),
        "application_id": BOT, "version": "1", "type": 1,
    });
    for (key, value) in registered.as_object().into_iter().flatten() {
        command[key] = value.clone();
    }
    command
}

/// The role with a guild's own id is `@everyone`.
pub fn role(world: &World, id: Id) -> Value {
    let (name, permissions) =
        world.names.get(&id).map_or(("@everyone", EVERYDAY), |name| (name.as_str(), 0));
    json!({
        "id": id, "name": name, "permissions": permissions.to_string(), "position": u8::from(permissions == 0),
        "color": 0, "colors": {"primary_color": 0, "secondary_color": null, "tertiary_color": null},
        "hoist": false, "managed": false, "mentionable": world.mentionable.contains(&id), "flags": 0,
    })
}

/// Without its `user`, as in resolved data.
pub fn member(world: &World, guild: Id, id: Id) -> Value {
    let membership = &world.guilds[&guild].members[&id];
    let permissions = EVERYDAY | if membership.manages_server { MANAGE_SERVER } else { 0 };
    json!({
        "roles": membership.roles, "permissions": permissions.to_string(), "joined_at": LONG_AGO,
        "nick": null, "deaf": false, "mute": false, "pending": false, "flags": 0,
    })
}

pub fn channel(channel: &ChannelState) -> Value {
    let mut wire = json!({
        "id": channel.id, "guild_id": channel.guild, "name": channel.name, "type": channel.kind as u8,
        "parent_id": channel.parent, "position": 0, "flags": 0, "nsfw": false,
        "permissions": EVERYDAY.to_string(),
    });
    if channel.kind == ChannelKind::Thread {
        let locked = channel.condition == Condition::Locked;
        wire["thread_metadata"] = json!({
            "archived": locked, "locked": locked, "auto_archive_duration": 1440, "archive_timestamp": LONG_AGO,
        });
    } else {
        wire["permission_overwrites"] = overwrites(channel).into();
    }
    wire
}

fn bot_may(condition: Condition) -> u64 {
    match condition {
        Condition::Hidden => 0,
        Condition::Forbidden => VIEW,
        _ => VIEW | POST,
    }
}

fn overwrites(channel: &ChannelState) -> Vec<Value> {
    let overwrite = |id: Id, allow: u64, deny: u64| json!({"id": id, "type": u8::from(id == BOT), "allow": allow.to_string(), "deny": deny.to_string()});
    let allowed = bot_may(channel.condition);
    let mut overwrites = vec![overwrite(BOT, allowed & VIEW, (VIEW | POST) & !allowed)];
    if let Some(role) = channel.only_role {
        overwrites.extend([overwrite(channel.guild, 0, VIEW), overwrite(role, VIEW, 0)]);
    }
    overwrites
}

pub fn guild(world: &World, id: Id) -> Value {
    let guild = &world.guilds[&id];
    let roles: Vec<_> = [&id].into_iter().chain(&guild.roles).map(|id| role(world, *id)).collect();
    // Archived threads are not sent with their guild.
    let (threads, channels): (Vec<_>, Vec<_>) = world
        .channels_of(id)
        .filter(|channel| channel.condition != Condition::Locked)
        .partition(|channel| channel.kind == ChannelKind::Thread);
    let list = |channels: Vec<&ChannelState>| channels.into_iter().map(channel).collect::<Vec<_>>();
    let mut wire = json!({
        "id": id, "name": guild.name, "owner_id": world::user_id(OWNER), "roles": roles,
        "channels": list(channels), "threads": list(threads), "member_count": guild.members.len() + 1,
        "joined_at": LONG_AGO, "preferred_locale": "en-US", "afk_timeout": 300,
        "large": false, "unavailable": false, "premium_progress_bar_enabled": false,
    });
    let zeroes = "verification_level default_message_notifications explicit_content_filter mfa_level \
        system_channel_flags premium_tier nsfw_level";
    let lists = "emojis features stickers voice_states members presences stage_instances guild_scheduled_events";
    let nulls = "icon splash discovery_splash afk_channel_id application_id system_channel_id \
        rules_channel_id vanity_url_code description banner public_updates_channel_id";
    for (keys, value) in [(zeroes, json!(0)), (lists, json!([])), (nulls, Value::Null)] {
        keys.split(' ').for_each(|key| wire[key] = value.clone());
    }
    wire
}

pub fn attachment(base_url: &str, file: &File) -> Value {
    let url = format!("{base_url}/attachments/{}", file.id);
    json!({"id": file.id, "filename": file.name, "size": file.data.len(), "url": url, "proxy_url": url})
}

pub fn message(base_url: &str, message: &Message) -> Value {
    let attachments: Vec<_> = message.files.iter().map(|file| attachment(base_url, file)).collect();
    let flags = u8::from(message.is_private()) << 6 | u8::from(message.thinking) << 7;
    let mut wire = json!({
        "id": message.id, "channel_id": message.channel, "author": bot(), "content": message.content,
        "attachments": attachments, "flags": flags, "embeds": [], "components": [], "type": 0,
        "timestamp": LONG_AGO, "edited_timestamp": null, "tts": false, "pinned": false,
        "mention_everyone": false, "mentions": [], "mention_roles": [],
    });
    for (key, value) in message.written.iter() {
        wire[key] = value.clone();
    }
    wire
}

pub fn interaction(state: &State, id: Id, interaction: Interaction) -> Value {
    let world = &state.world;
    let place = &world.channels[&interaction.channel];
    let has_bot = world.guilds[&place.guild].presence.has_bot();
    let app_permissions = if has_bot { bot_may(world.condition(place)) } else { 0 };
    let mut wire = json!({
        "id": id, "application_id": BOT, "type": interaction.action as u8, "token": format!("{TOKEN_PREFIX}{id}"),
        "guild_id": place.guild, "channel_id": place.id, "app_permissions": app_permissions.to_string(),
        "version": 1, "locale": "en-US", "guild_locale": "en-US", "entitlements": [], "context": 0,
        "attachment_size_limit": FILE_LIMIT, "authorizing_integration_owners": {"0": place.guild},
    });
    wire["data"] = interaction.data;
    wire["channel"] = channel(place);
    wire["member"] = member(world, place.guild, interaction.user);
    wire["member"]["user"] = user(interaction.user, &world.names[&interaction.user]);
    if let Some(source) = interaction.source {
        wire["message"] = message(&state.url, source);
    }
    wire
}

/// The interaction that a token was issued for.
pub fn interaction_of(token: &str) -> Option<Id> {
    token.strip_prefix(TOKEN_PREFIX)?.parse().ok().map(Id)
}
