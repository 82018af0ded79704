//! A campaign on its way from a file into the live database.

use std::io::BufRead;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::tables::TABLES;
use super::{reading, vetting};
use crate::campaign::{Campaign, CampaignId, Moment};
use crate::limits;
use crate::store::{Database, Host, Staging, UNCLAIMED};

/// How much of the host's disk and time one file may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub unpacked_bytes: u64,
    pub time: Duration,
}

impl Allowance {
    pub const MEMBER: Self =
        Self { unpacked_bytes: limits::UNPACKED_EXPORT_BYTES, time: Duration::from_secs(5 * 60) };
    pub const HOST: Self = Self {
        unpacked_bytes: limits::UNPACKED_EXPORT_BYTES_FOR_HOST,
        time: Duration::from_secs(24 * 60 * 60),
    };
}

/// A file that has passed every check, none of which touched the live database.
pub struct Arrival {
    staging: Staging,
    /// With no guild, role or channel.
    pub campaign: Campaign,
}

impl Arrival {
    pub fn check(file: impl BufRead, allowance: Allowance) -> Result<Self> {
        let (mut staging, deadline) = (Staging::new()?, Instant::now() + allowance.time);
        let campaign = reading::read(file, &mut staging, allowance.unpacked_bytes)?;
        vetting::vet(staging.store(), &campaign, deadline)?;
        Ok(Self { staging, campaign })
    }

    /// Copies the rows into a campaign that no guild can see, which `unveil` then gives to one in a
    /// single transaction. It blocks its thread, but never the database for long.
    pub fn settle<T>(
        &self,
        live: &Database,
        now: Moment,
        unveil: impl FnOnce(Host<'_>, CampaignId) -> Result<T>,
    ) -> Result<T> {
        let id =
            live.write_blocking(|host| Ok(host.add_unclaimed_campaign(&self.campaign, now)?))?;
        let copied = TABLES
            .iter()
            .try_for_each(|table| self.staging.copy(table.name, table.columns, live, id));
        let settled = copied.and_then(|()| live.write_blocking(|host| unveil(host, id)));
        let discard = || {
            live.write_blocking(|host| Ok(host.delete_campaign(id)?))?;
            live.sweep(Some(UNCLAIMED))
        };
        if settled.is_err()
            && let Err(fault) = discard()
        {
            tracing::warn!("a half-restored campaign is left for tidying: {fault:#}");
        }
        settled
    }
}
