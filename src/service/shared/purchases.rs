//! Buying from the shop.

use crate::cards::Outcome;
use crate::good::Good;
use crate::money::Coins;
use crate::refuse;
use crate::rules::Fact;
use crate::service::shared::Transaction;
use crate::service::shared::range::Range;
use crate::store::Character;
use crate::world::goods;
use crate::world::holders::{self, Holder};

pub fn buy_list(tx: &mut Transaction<'_>, character: &Character, typed: &str) -> Outcome<()> {
    let basket = Range::for_sale(tx, Some(character.id))?.read(tx, typed)?;
    buy(tx, character, &basket)
}

pub fn buy(tx: &mut Transaction<'_>, character: &Character, basket: &[Good]) -> Outcome<()> {
    let mut price = Coins::NONE;
    for good in basket {
        let Good::Material(id, count) = good else {
            refuse!("Only materials and tools are for sale. /buy with nothing named lists them.")
        };
        let entry = tx.store.entry(*id)?;
        if !entry.is_for_sale() {
            refuse!("Some of that is no longer for sale. /buy with nothing named lists what is.");
        }
        price = price.plus(entry.price().times(*count));
    }
    let price = [Good::Coins(price)];
    holders::transfer(tx, Holder::Character(character.id), Holder::Outside, &price)?;
    holders::transfer(tx, Holder::Outside, Holder::Character(character.id), basket)?;
    let words =
        format!("Bought {} for {}.", goods::in_words(tx, basket)?, goods::in_words(tx, &price)?);
    tx.set_title(format!("{} buys", character.name));
    tx.say(Fact::open(words));
    Ok(())
}
