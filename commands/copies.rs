//! `forgehand backup`, `export` and `restore`. Each is safe while the bot runs.

use std::fs::File;
use std::io::BufReader;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use forgehand::archive::Exporter;
use forgehand::campaign::Campaign;
use forgehand::service::{Home, Service, Snowflake};
use forgehand::{name, upkeep};

use crate::settings::Settings;

#[derive(clap::Args)]
pub struct Backup {
    /// The copy to make, which must not exist yet
    file: PathBuf,
}

impl Backup {
    pub fn run(self) -> Result<()> {
        let database = Settings::load()?.database();
        upkeep::backup(&database, &self.file)?;
        println!("Copied {} to {}.", database.display(), self.file.display());
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Export {
    /// The .json.gz file to make, which must not exist yet
    file: PathBuf,
    /// The campaign's name, if there are several
    #[arg(long, value_name = "NAME")]
    campaign: Option<String>,
    /// Its server's id, if several have a campaign of that name
    #[arg(long, value_name = "ID")]
    guild: Option<NonZeroU64>,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let exporter = Exporter::open(&Settings::load()?.database())?;
        let campaigns = exporter.campaigns().context(upkeep::UNREADABLE)?;
        let campaign = self.choose(&campaigns)?;
        upkeep::write_new(&self.file, |draft| exporter.write(campaign.id, draft).map(drop))?;
        println!(
            "Exported {} to {}. The file holds every secret.",
            campaign.name,
            self.file.display()
        );
        Ok(())
    }

    fn choose<'a>(&self, campaigns: &'a [Campaign]) -> Result<&'a Campaign> {
        ensure!(!campaigns.is_empty(), "the database has no campaign");
        let is_meant = |campaign: &&Campaign| {
            self.guild.is_none_or(|guild| snowflake(guild) == campaign.guild)
                && self.campaign.as_ref().is_none_or(|typed| name::same(typed, &campaign.name))
        };
        let (trouble, choices) = match campaigns.iter().filter(is_meant).collect::<Vec<_>>() {
            meant if meant.len() == 1 => return Ok(meant[0]),
            meant if meant.is_empty() => ("no campaign matches", campaigns.iter().collect()),
            meant => ("several campaigns match", meant),
        };
        let line = |campaign: &&Campaign| format!("\n  {}  {}", campaign.guild.0, campaign.name);
        bail!(
            "{trouble}. Choose one with --guild ID and --campaign NAME:{}",
            choices.iter().map(line).collect::<String>()
        )
    }
}

#[derive(clap::Args)]
pub struct Restore {
    /// A file from `forgehand export` or /campaign export
    file: PathBuf,
    /// The id of the server that gets the campaign
    #[arg(long, value_name = "ID")]
    guild: NonZeroU64,
    /// A name in place of the one in the file
    #[arg(long)]
    name: Option<String>,
    /// The role that makes a member a GM; without one, Manage Server does
    #[arg(long, value_name = "ID")]
    gm_role: Option<NonZeroU64>,
    /// Where GMs are told that something waits for them
    #[arg(long, value_name = "ID")]
    gm_channel: Option<NonZeroU64>,
}

impl Restore {
    pub fn run(self) -> Result<()> {
        let unreadable = || format!("cannot restore {}", self.file.display());
        let file = BufReader::new(File::open(&self.file).with_context(unreadable)?);
        let database = Settings::load()?.database();
        let open = || Service::open(&database, Arc::new(crate::serve::wall_clock), None);
        let home = Home {
            name: self.name.clone(),
            gm_role: self.gm_role.map(snowflake),
            gm_channel: self.gm_channel.map(snowflake),
        };
        let restored = Service::restore_as_host(open, snowflake(self.guild), home, file)
            .with_context(unreadable)?;
        println!(
            "Restored {} to server {} in {}.",
            restored.campaign.name,
            self.guild,
            database.display()
        );
        restored.sentences().iter().for_each(|sentence| println!("{sentence}"));
        Ok(())
    }
}

fn snowflake(id: NonZeroU64) -> Snowflake {
    Snowflake(id.get())
}
