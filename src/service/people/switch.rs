//! `/character switch`.

use crate::cards::{self, Outcome};
use crate::refuse;
use crate::service::shared::{Transaction, players};
use crate::store::{Character, Member};

pub fn switch(tx: &mut Transaction<'_>, character: &Character) -> Outcome {
    let member = tx.store.member(tx.caller().member)?;
    if character.member != Some(member.id) || character.standing.is_frozen() {
        refuse!(
            "{} is not a character that you play now, so cannot be your default.",
            character.name
        );
    }
    tx.store.save_member(&Member { playing: Some(character.id), ..member })?;
    if tx.own_card {
        return players::home(tx, character.id);
    }
    cards::sheet::switched(&tx.viewer(Some(character.id))?, character.id)
}
