//! `/character retire`.

use crate::cards::{self, Outcome};
use crate::refuse;
use crate::service::shared::Transaction;
use crate::store::{Character, Standing};
use crate::world::characters;

pub fn retire(tx: &mut Transaction<'_>, character: &Character, confirmed: bool) -> Outcome {
    if character.standing.is_frozen() {
        refuse!("{} is already {}.", character.name, character.standing.word());
    }
    if !confirmed {
        return cards::sheet::ask_to_retire(&tx.viewer(Some(character.id))?, character.id);
    }
    tx.acted_by(character.id);
    tx.edit_character(character.id, |character| character.standing = Standing::Retired)?;
    characters::withdraw(tx, character.id)?;
    tx.set_title(format!("{} retires", character.name));
    cards::sheet::retired(&tx.viewer(Some(character.id))?, character.id)
}
