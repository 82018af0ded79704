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
pub struct Roster(tokio::sync::Mutex<Reported>);

/// What the gateway has said. It is noted before the service is told, since that can fail.
#[derive(Default)]
struct Reported {
    present: HashSet<GuildId>,
    /// Those that have sent an interaction since the last tidy, though they lack the bot. A guild
    /// can install the commands alone.
    in_use: HashSet<GuildId>,
    ready: HashSet<ShardId>,
    shards: u32,
}

impl Roster {
    /// Catches up with the removals and invitations that happened while a shard was away.
    pub async fn reconcile(&self, service: &Service, ready: &Ready) -> Result<()> {
        let mut reported = self.0.lock().await;
        let (shard, shards) = ready.shard.map_or((ShardId(0), 1), |info| (info.id, info.total));
        tracing::info!(
            "shard {} of {shards} is connected, with {} guilds",
            shard.0 + 1,
            ready.guilds.len()
        );
        reported.present.retain(|guild| shard_of(Snowflake(guild.get()), shards) != shard);
        reported.present.extend(ready.guilds.iter().map(|guild| guild.id));
        reported.ready.insert(shard);
        reported.shards = shards;
        reported.record(service).await
    }

    pub async fn joined(&self, service: &Service, guild: GuildId) -> Result<()> {
        let mut reported = self.0.lock().await;
        if reported.present.insert(guild) {
            service.guilds_present(vec![Snowflake(guild.get())]).await?;
        }
        Ok(())
    }

    pub async fn left(&self, service: &Service, guild: GuildId) -> Result<()> {
        let mut reported = self.0.lock().await;
        reported.present.remove(&guild);
        reported.in_use.remove(&guild);
        service.guild_removed(Snowflake(guild.get())).await
    }

    pub async fn used(&self, service: &Service, guild: GuildId) -> Result<()> {
        let mut reported = self.0.lock().await;
        if !reported.present.contains(&guild) && reported.in_use.insert(guild) {
            service.guilds_present(vec![Snowflake(guild.get())]).await?;
        }
        Ok(())
    }

    pub async fn lacks_bot(&self, guild: GuildId) -> bool {
        self.0.lock().await.lacks_bot(guild)
    }

    /// A removed guild may have invited the bot back, so nothing is deleted until every shard has
    /// reported and the record agrees with them.
    pub async fn tidy(&self, service: &Service) -> Result<()> {
        let mut reported = self.0.lock().await;
        if reported.ready.len() >= reported.shards.max(1) as usize {
            reported.record(service).await?;
            service.tidy().await?;
            reported.in_use.clear();
        }
        Ok(())
    }
}

impl Reported {
    fn lacks_bot(&self, guild: GuildId) -> bool {
        let shard = shard_of(Snowflake(guild.get()), self.shards);
        self.ready.contains(&shard) && !self.present.contains(&guild)
    }

    async fn record(&self, service: &Service) -> Result<()> {
        let kept = self.present.union(&self.in_use).map(|guild| Snowflake(guild.get()));
        service.guilds_present(kept.collect()).await?;
        for guild in service.guilds().await? {
            let id = GuildId::new(guild.0);
            if self.lacks_bot(id) && !self.in_use.contains(&id) {
                service.guild_removed(guild).await?;
            }
        }
        Ok(())
    }
}

/// Discord's sharding formula.
fn shard_of(guild: Snowflake, shards: u32) -> ShardId {
    ShardId(((guild.0 >> 22) % u64::from(shards.max(1))) as u32)
}
