//! `/projects`: draws again, in private, every project and choice that a character has open.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::request::Ref;
use crate::service::shared::{Transaction, naming};
use crate::store::Character;

pub fn open(tx: &Transaction<'_>, character: &Character, project: Id) -> Outcome {
    naming::project(tx, character, Some(&Ref::Row(project)))?;
    cards::project::open(&tx.viewer(Some(character.id))?, project)
}

pub fn list(tx: &Transaction<'_>, character: &Character) -> Outcome {
    let mut others = tx.store.characters_of(tx.caller().member)?;
    others.retain(|other| other.id != character.id && !other.standing.is_frozen());
    let others: Vec<_> = others.iter().map(|other| other.id).collect();
    cards::projects::list(&tx.viewer(Some(character.id))?, character.id, &others)
}
