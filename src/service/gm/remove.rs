//! `/gm remove`: takes an entry out of the catalogue.

use crate::cards::{self, Outcome};
use crate::catalogue::Entry;
use crate::service::shared::{AsGm, naming};
use crate::world::listings;

pub fn remove(tx: &mut AsGm<'_, '_>, typed: &str) -> Outcome {
    let entry = naming::any_entry(tx, typed)?;
    let entry = listings::store(tx, Entry { removed: true, ..entry })?;
    tx.set_title(format!("The {} {} is removed", entry.kind.word(), entry.name));
    tx.entry.gm_only = true;
    Ok(cards::titled(&tx.gm_viewer())
        .noting("It is out of the catalogue. Stock, items and projects under way keep it."))
}
