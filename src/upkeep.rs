//! What a host does to the database file. All of it is safe while the bot runs.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rusqlite::Connection;
use tempfile::NamedTempFile;

use crate::archive;
use crate::store::{self, CampaignStore, Snapshot, Trouble};

/// SQLite takes a file that is named like this for a database's own, and deletes it.
const SIDECAR_ENDINGS: [&str; 3] = ["-journal", "-wal", "-shm"];

/// A connection whose SQL can read a packed column, as `unpack(story)`.
pub fn connect(database: &Path) -> Result<Connection> {
    let connection = Connection::open(database)?;
    store::add_functions(&connection)?;
    Ok(connection)
}

/// What SQLite finds wrong with the file and its foreign keys. Empty if it is sound.
pub fn damage(database: &Path) -> Result<Vec<String>> {
    Ok(Snapshot::open(database)?.damage()?)
}

/// The tables that are missing or, if none is, each row of a campaign that cannot be read.
pub fn unreadable_parts(database: &Path) -> Result<Vec<String>> {
    match Snapshot::open(database)?.missing_tables()? {
        missing if missing.is_empty() => in_each_campaign(database, archive::unreadable_rows),
        missing => Ok(missing),
    }
}

/// Each holding, in any campaign, that is not the sum of its moves in the ledger.
pub fn ledger_faults(database: &Path) -> Result<Vec<String>> {
    in_each_campaign(database, |store| Ok(store.ledger_faults()?))
}

fn in_each_campaign(
    database: &Path,
    find: impl Fn(CampaignStore<'_>) -> Result<Vec<String>>,
) -> Result<Vec<String>> {
    let snapshot = Snapshot::open(database)?;
    let host = snapshot.host()?;
    let mut faults = Vec::new();
    for guild in host.guilds()? {
        let campaigns = host.campaigns(guild);
        for campaign in
            campaigns.with_context(|| format!("cannot read the campaigns of server {}", guild.0))?
        {
            let placed = |fault| format!("{} in server {}: {fault}", campaign.name, guild.0);
            faults.extend(find(host.store(campaign.id))?.into_iter().map(placed));
        }
    }
    Ok(faults)
}

pub const UNREADABLE: &str = "cannot read the database, which `forgehand doctor` checks";

pub fn backup(database: &Path, file: &Path) -> Result<()> {
    let snapshot = Snapshot::open(database)?;
    write_new(file, |draft| snapshot.copy_to(draft.path()))
}

/// The file appears whole or not at all, only its owner may read it, and it replaces nothing.
pub fn write_new(file: &Path, fill: impl FnOnce(&NamedTempFile) -> Result<()>) -> Result<()> {
    let write = || {
        ensure!(!file.try_exists()?, "it already exists. Choose another name, or delete it first");
        let name = file.to_string_lossy();
        ensure!(
            !SIDECAR_ENDINGS.iter().any(|ending| name.ends_with(ending)),
            "SQLite keeps that ending for its own files. Choose another name"
        );
        let file = std::path::absolute(file)?;
        let folder =
            file.parent().filter(|folder| folder.is_dir()).context("its folder does not exist")?;
        let draft = NamedTempFile::new_in(folder)?;
        fill(&draft)?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(&file)?;
        Ok(())
    };
    write().map_err(|error| {
        // A backup is written by SQLite, so a full disk is reported by it too.
        if error.is::<store::Error>() && !matches!(store::trouble(&error), Some(Trouble::Full)) {
            error.context(UNREADABLE)
        } else {
            error.context(format!("cannot write {}", file.display()))
        }
    })
}
