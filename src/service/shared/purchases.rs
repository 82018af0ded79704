//! Buying from the shop.

use crate::cards::Outcome;
use crate::good::Good;
use crate::money::Coins;
use crate::refuse;
use crate::rules::Fact;
use crate::service::shared::Transaction;
use crate::service::shared::range::Range;
use crate::store::Character;
use crate::story::Cause;
use crate::world::goods;
use crate::world::holders::{self, Holder};
use crate::world::shop::{self, OnSale};

pub fn buy_list(tx: &mut Transaction<'_>, character: &Character, typed: &str) -> Outcome<()> {
    let basket = Range::for_sale(tx, Some(character.id))?.read(tx, typed)?;
    buy(tx, character, &basket, None)
}

/// `quoted` is the price that a button stated.
pub fn buy(
    tx: &mut Transaction<'_>,
    character: &Character,
    basket: &[Good],
    quoted: Option<Coins>,
) -> Outcome<()> {
    let mut price = Coins::NONE;
    for good in basket {
        let (on_sale, count) = (on_sale(tx, good)?, good.count().unwrap_or(1));
        shop::sell(tx, &on_sale, count)?;
        price = price.plus(on_sale.price.times(count));
    }
    if let Some(quoted) = quoted.filter(|quoted| *quoted != price) {
        refuse!(
            "The price has changed from {quoted} to {price}. /buy shows the shop as it stands."
        );
    }
    let price = [Good::Coins(price)];
    holders::transfer(tx, Holder::Character(character.id), Holder::Outside, &price)?;
    holders::transfer(tx, Holder::Outside, Holder::Character(character.id), basket)?;
    let words =
        format!("Bought {} for {}.", goods::in_words(tx, basket)?, goods::in_words(tx, &price)?);
    tx.set_title(format!("{} buys", character.name));
    tx.say(Fact::open(words));
    tx.entry.story.cause = Cause::Buying;
    Ok(())
}

pub fn on_sale(tx: &Transaction<'_>, good: &Good) -> Outcome<OnSale> {
    let (Good::Material(id, _) | Good::NewItems(id, _)) = good else {
        refuse!("Only materials and items are for sale. /buy with nothing named lists them.")
    };
    match shop::find(tx, *id)? {
        Some(on_sale) => Ok(on_sale),
        None => {
            refuse!("Some of that is no longer for sale. /buy with nothing named lists what is.")
        }
    }
}
