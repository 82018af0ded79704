//! What the bot records and clears up with no member asking.

use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Result;

use super::wrong_clock;
use crate::campaign::{Moment, Snowflake};
use crate::request::Caller;
use crate::service::Service;
use crate::store::Host;

impl Service {
    /// By the clock that stamps and expires what is stored.
    pub fn now(&self) -> Moment {
        (self.clock)()
    }

    /// The guilds that have a campaign.
    pub async fn guilds(&self) -> Result<Vec<Snowflake>> {
        self.database.read(|host| Ok(host.guilds()?)).await
    }

    pub async fn guilds_present(&self, guilds: Vec<Snowflake>) -> Result<()> {
        self.database
            .write(move |host| {
                Ok(guilds.into_iter().try_for_each(|guild| host.guild_present(guild))?)
            })
            .await
    }

    pub async fn guild_removed(&self, guild: Snowflake) -> Result<()> {
        let now = self.now();
        self.database.write(move |host| Ok(host.guild_removed(guild, now)?)).await
    }

    /// Takes a new gateway session from the budget, or else says how long to wait for one.
    pub async fn spend_identify(&self) -> Result<Option<Duration>> {
        let service = self.clone();
        self.database.write(move |host| Ok(host.spend_identify(service.now())?)).await
    }

    /// Deletes what has expired, such as the data of a guild that removed the bot 30 days ago.
    /// [`Self::finish_deleting`] then takes it off the disk.
    pub async fn tidy(&self) -> Result<()> {
        let now = self.now();
        let service = self.clone();
        let tidy = move |host: Host<'_>| {
            service.interaction(host, &Caller::default(), |interaction| {
                wrong_clock::mend(interaction, None)
            })?;
            Ok(host.tidy(now)?)
        };
        self.database.write(tidy).await?;
        self.unswept.store(true, Ordering::SeqCst);
        Ok(())
    }

    /// Takes off the disk whatever a tidy, a kill or a fault has left there.
    pub async fn finish_deleting(&self) -> Result<()> {
        if self.unswept.swap(false, Ordering::SeqCst) { self.sweep(None).await } else { Ok(()) }
    }

    pub(in crate::service) async fn sweep(&self, guild: Option<Snowflake>) -> Result<()> {
        let database = self.database.clone();
        let swept = tokio::task::spawn_blocking(move || database.sweep(guild)).await?;
        swept.inspect_err(|_| self.unswept.store(true, Ordering::SeqCst))
    }
}
