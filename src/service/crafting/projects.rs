//! `/projects`: draws again, in private, every project and choice that a character has open.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::request::Ref;
use crate::service::shared::{Transaction, naming, players};
use crate::store::Character;

pub fn open(tx: &Transaction<'_>, character: &Character, project: Id) -> Outcome {
    naming::project(tx, character, Some(&Ref::Row(project)))?;
    cards::project::open(&tx.viewer(Some(character.id))?, project)
}

pub fn list(tx: &Transaction<'_>, character: &Character) -> Outcome {
    let others = players::other_characters(tx, character.id)?;
    cards::projects::list(&tx.viewer(Some(character.id))?, character.id, &others)
}
