//! Adds the starter entries that a later release has brought, when a GM asks.

use crate::cards::{self, Outcome};
use crate::service::shared::AsGm;
use crate::world::listings;
use crate::{name, refuse};

pub fn add(tx: &mut AsGm<'_, '_>, confirmed: bool) -> Outcome {
    let missing = listings::missing_starters(tx)?;
    if missing.is_empty() {
        refuse!("This campaign has every starter entry of its rules already.");
    }
    if !confirmed {
        return Ok(cards::gm::catalogue::ask_to_add_starters(tx.proof(), &missing));
    }
    listings::require_room(tx, missing.len())?;
    for starter in &missing {
        listings::store(tx, (*starter).clone())?;
    }
    tx.set_title("Starter entries are added");
    tx.entry.gm_only = true;
    Ok(tx.report([format!("{}.", name::some_of(missing.iter().map(|it| &it.name), "and"))]))
}
