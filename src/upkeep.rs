//! What a host does to the database file. All of it is safe while the bot runs.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::store::Snapshot;

/// What SQLite finds wrong with the file and its foreign keys. Empty if it is sound.
pub fn damage(database: &Path) -> Result<Vec<String>> {
    Ok(Snapshot::open(database)?.damage()?)
}

/// Each holding, in any campaign, that is not the sum of its moves in the ledger.
pub fn ledger_faults(database: &Path) -> Result<Vec<String>> {
    let snapshot = Snapshot::open(database)?;
    let host = snapshot.host()?;
    let mut faults = Vec::new();
    for guild in host.guilds()? {
        for campaign in host.campaigns(guild)? {
            let placed = |fault| format!("{} in server {}: {fault}", campaign.name, guild.0);
            faults.extend(host.books(campaign.id).ledger_faults()?.into_iter().map(placed));
        }
    }
    Ok(faults)
}

pub fn backup(database: &Path, file: &Path) -> Result<()> {
    let snapshot = Snapshot::open(database)?;
    write_new(file, |draft| snapshot.copy_to(draft.path()))
}

/// The file appears whole or not at all, only its owner may read it, and it replaces nothing.
pub fn write_new(file: &Path, fill: impl FnOnce(&NamedTempFile) -> Result<()>) -> Result<()> {
    let write = || {
        ensure!(!file.try_exists()?, "it already exists. Choose another name, or delete it first");
        let file = std::path::absolute(file)?;
        let folder =
            file.parent().filter(|folder| folder.is_dir()).context("its folder does not exist")?;
        let draft = NamedTempFile::new_in(folder)?;
        fill(&draft)?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(&file)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", file.display()))
}
