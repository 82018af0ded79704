//! `/drop`.

use crate::cards::{self, Outcome};
use crate::good::Good;
use crate::refuse;
use crate::rules::Fact;
use crate::service::shared::Transaction;
use crate::service::shared::range::Range;
use crate::store::Character;
use crate::world::goods;
use crate::world::holders::{self, Holder};
use crate::world::viewer::Viewer;

pub fn discard(tx: &mut Transaction<'_>, character: &Character, what: &str) -> Outcome {
    let goods = Range::held_by(tx, character)?.read(tx, what)?;
    if goods.iter().any(|good| matches!(good, Good::Lore(_))) {
        refuse!("What a character has learnt cannot be dropped. A GM can take it with /gm take.");
    }
    confirm(tx, character, &goods)
}

pub fn confirm(tx: &mut Transaction<'_>, character: &Character, goods: &[Good]) -> Outcome {
    holders::transfer(tx, Holder::Character(character.id), Holder::Outside, goods)?;
    let words = format!("Used up or thrown away: {}.", goods::in_words(tx, goods)?);
    tx.set_title(format!("{} drops something", character.name));
    tx.say(Fact::open(&words));
    Ok(cards::market::receipt(&Viewer::everyone(tx)?, tx.own_card))
}
