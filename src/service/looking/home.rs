//! `/forge`.

use crate::cards::{self, Outcome};
use crate::service::shared::{Transaction, players};
use crate::store::Character;

pub fn home(tx: &Transaction<'_>, character: Option<&Character>) -> Outcome {
    match character {
        Some(character) => players::home(tx, character.id),
        None => cards::home::without_character(&tx.viewer(None)?, players::inbox_size(tx)?),
    }
}
