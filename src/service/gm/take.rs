//! `/gm take`.

use crate::cards::{Outcome, View};
use crate::service::shared::range::Range;
use crate::service::shared::{AsGm, parties};
use crate::world::goods;

pub fn take(tx: &mut AsGm<'_, '_>, characters: &str, what: &str) -> Outcome {
    let (mut view, party) = (View::note("Taken", &[]), parties::or_the_stash(tx, characters)?);
    for character in &party {
        let goods = Range::held_by(tx, character)?.read(tx, what)?;
        parties::require_few(party.len(), &goods)?;
        goods.iter().try_for_each(|good| goods::confiscate(tx, character.id, good))?;
        let words = format!("{} loses {}.", character.name, goods::in_words(tx, &goods)?);
        view.tell_gm(tx.proof(), words.clone());
        tx.say_to(character.id, words);
    }
    tx.set_title("A GM takes something");
    Ok(view)
}
