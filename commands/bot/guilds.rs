//! What the gateway tells of guilds: which have the bot, and which category each channel is in.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use forgehand::service::{Service, Snowflake};
use serenity::all::{ChannelId, Guild, GuildChannel, GuildId, Ready, ShardId};

/// Each guild's pairs of channel and category. An interaction in a thread names only the channel.
#[derive(Default)]
pub struct Categories(Mutex<HashMap<GuildId, Vec<(ChannelId, ChannelId)>>>);

impl Categories {
    pub fn of(&self, guild: GuildId, channel: ChannelId) -> Option<ChannelId> {
        self.lock().get(&guild)?.iter().find(|(id, _)| *id == channel).map(|(_, parent)| *parent)
    }

    pub fn learn_guild(&self, guild: &Guild) {
        let channels = guild.channels.values();
        let mut pairs: Vec<_> =
            channels.filter_map(|channel| Some((channel.id, channel.parent_id?))).collect();
        pairs.shrink_to_fit();
        self.lock().insert(guild.id, pairs);
    }

    pub fn forget_guild(&self, guild: GuildId) {
        self.lock().remove(&guild);
    }

    pub fn place(&self, channel: &GuildChannel, category: Option<ChannelId>) {
        let mut guilds = self.lock();
        let pairs = guilds.entry(channel.guild_id).or_default();
        pairs.retain(|(id, _)| *id != channel.id);
        pairs.extend(category.map(|category| (channel.id, category)));
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<GuildId, Vec<(ChannelId, ChannelId)>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Keeps the service's record of removals true. The lock makes changes reach it one at a time.
#[derive(Default)]
pub struct Roster(tokio::sync::Mutex<Recorded>);

#[derive(Default)]
struct Recorded {
    /// Saves a write for each guild that a READY has already listed.
    present: HashSet<GuildId>,
    reconciled: HashSet<ShardId>,
    shards: Option<u32>,
}

impl Roster {
    /// Catches up with the removals and invitations that happened while a shard was away.
    pub async fn reconcile(&self, service: &Service, ready: &Ready) -> Result<()> {
        let mut recorded = self.0.lock().await;
        let (shard, shards) = ready.shard.map_or((ShardId(0), 1), |info| (info.id, info.total));
        tracing::info!(
            "shard {} of {shards} is connected, with {} guilds",
            shard.0 + 1,
            ready.guilds.len()
        );

        let listed: HashSet<_> = ready.guilds.iter().map(|guild| guild.id.get()).collect();
        service.guilds_present(listed.iter().copied().map(Snowflake).collect()).await?;
        for guild in service.guilds().await? {
            if shard_of(guild, shards) == shard && !listed.contains(&guild.0) {
                service.guild_removed(guild).await?;
            }
        }
        recorded.present.retain(|guild| shard_of(Snowflake(guild.get()), shards) != shard);
        recorded.present.extend(ready.guilds.iter().map(|guild| guild.id));
        recorded.reconciled.insert(shard);
        recorded.shards = Some(shards);
        Ok(())
    }

    pub async fn joined(&self, service: &Service, guild: GuildId) -> Result<()> {
        let mut recorded = self.0.lock().await;
        if !recorded.present.contains(&guild) {
            service.guilds_present(vec![Snowflake(guild.get())]).await?;
            recorded.present.insert(guild);
        }
        Ok(())
    }

    pub async fn left(&self, service: &Service, guild: GuildId) -> Result<()> {
        let mut recorded = self.0.lock().await;
        recorded.present.remove(&guild);
        service.guild_removed(Snowflake(guild.get())).await
    }

    /// Does nothing until every shard has reported, since a removed guild may have invited the bot back.
    pub async fn tidy(&self, service: &Service) -> Result<()> {
        let recorded = self.0.lock().await;
        if recorded.shards.is_some_and(|shards| recorded.reconciled.len() >= shards as usize) {
            service.tidy().await?;
        }
        Ok(())
    }
}

/// Discord's sharding formula.
fn shard_of(guild: Snowflake, shards: u32) -> ShardId {
    ShardId(((guild.0 >> 22) % u64::from(shards.max(1))) as u32)
}
