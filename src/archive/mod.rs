//! A whole campaign as one file: gzipped JSON with a format number, the settings, and an array for
//! each table. Both ways, it is streamed a row at a time.
//!
//! An error that is a [`crate::refusal::Refusal`] is the file's fault; any other is the host's.

mod arrival;
mod commerce;
mod inserting;
mod reading;
mod rows;
mod tables;
mod values;
mod vetting;

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
pub use arrival::Allowance;
pub(crate) use arrival::Arrival;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::campaign::{Campaign, CampaignId, Snowflake};
use crate::store::{CampaignStore, Host, Snapshot};

/// Rises whenever an older Forgehand could misread a file. Every earlier format stays readable.
const FORMAT: u64 = 2;
const FORMAT_KEY: &str = "forgehand_format";
const SETTINGS_KEY: &str = "campaign";

/// A database's campaigns as they were at one moment, however long writing one out takes.
pub struct Exporter(Snapshot);

impl Exporter {
    pub fn open(database: &Path) -> Result<Self> {
        Snapshot::open(database).map(Self)
    }

    pub fn campaigns(&self) -> Result<Vec<Campaign>> {
        let host = self.0.host()?;
        let by_guild = host.guilds()?.into_iter().map(|guild| host.campaigns(guild));
        Ok(by_guild.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Returns the number of ledger entries.
    pub fn write(&self, campaign: CampaignId, file: impl Write) -> Result<i64> {
        let host = self.0.host()?;
        let mut out = BufWriter::new(GzEncoder::new(file, Compression::default()));
        write_json(host, campaign, &mut out)?;
        out.into_inner().map_err(|failed| failed.into_error())?.finish()?;
        Ok(host.store(campaign).last_entry()?)
    }
}

/// The rows that would stop an export.
pub(crate) fn unreadable_rows(store: CampaignStore<'_>) -> Result<Vec<String>> {
    let by_table = tables::TABLES.iter().map(|table| (table.unreadable)(store));
    Ok(by_table.collect::<Result<Vec<_>, _>>()?.concat())
}

fn write_json(host: Host<'_>, id: CampaignId, out: &mut dyn Write) -> Result<()> {
    let Some(campaign) = host.campaign(id)? else {
        crate::refuse!("That campaign has been deleted.")
    };
    let settings = serde_json::to_string(&detached(campaign))?;
    write!(out, "{{\"{FORMAT_KEY}\":{FORMAT},\n\"{SETTINGS_KEY}\":{settings}")?;
    for table in &tables::TABLES {
        write!(out, ",\n\"{}\":[", table.name)?;
        (table.write)(host.store(id), out)?;
        write!(out, "]")?;
    }
    Ok(writeln!(out, "}}")?)
}

/// The settings without what ties them to a host or a guild.
fn detached(campaign: Campaign) -> Campaign {
    let (id, guild) = (CampaignId::default(), Snowflake::default());
    Campaign { id, guild, gm_role: None, gm_channel: None, log_channel: None, ..campaign }
}
