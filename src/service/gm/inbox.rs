//! Opens one entry of the GMs' inbox.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::service::shared::AsGm;
use crate::world;

pub fn open(tx: &mut AsGm<'_, '_>, inbox_entry: Id) -> Outcome {
    let inbox_entry = world::inbox::stored(tx, inbox_entry)?;
    let mut chance = tx.chance();
    cards::gm::inbox::open(&tx.gm_viewer(), &inbox_entry, &mut chance)
}
