//! `/sell`.

use crate::cards::{self, Outcome};
use crate::good::Good;
use crate::money::Coins;
use crate::refuse;
use crate::rules::Fact;
use crate::service::shared::Transaction;
use crate::service::shared::range::Range;
use crate::store::Character;
use crate::story::Cause;
use crate::world::appraisal::appraise;
use crate::world::goods;
use crate::world::holders::{self, Holder};
use crate::world::viewer::Viewer;

pub fn sell(tx: &mut Transaction<'_>, character: &Character, what: &str) -> Outcome {
    let goods = Range::held_by(tx, character)?.read(tx, what)?;
    let (price, cautions) = appraise(tx, character, &goods)?;
    if cautions.is_empty() {
        return close_sale(tx, character, &goods, price);
    }
    cards::market::ask_to_sell(&tx.viewer(Some(character.id))?, character.id, goods)
}

pub fn confirm_sale(
    tx: &mut Transaction<'_>,
    character: &Character,
    goods: &[Good],
    price: Coins,
) -> Outcome {
    let (now, _) = appraise(tx, character, goods)?;
    if now != price {
        refuse!("The price has changed from {price} to {now}. Run /sell again.");
    }
    close_sale(tx, character, goods, price)
}

fn close_sale(
    tx: &mut Transaction<'_>,
    character: &Character,
    goods: &[Good],
    price: Coins,
) -> Outcome {
    holders::transfer(tx, Holder::Character(character.id), Holder::Outside, goods)?;
    holders::transfer(tx, Holder::Outside, Holder::Character(character.id), &[Good::Coins(price)])?;
    let words = format!(
        "Sold {} for {}.",
        goods::in_words(tx, goods)?,
        goods::in_words(tx, &[Good::Coins(price)])?
    );
    tx.set_title(format!("{} sells", character.name));
    tx.say(Fact::open(&words));
    tx.entry.story.cause = Cause::Selling;
    Ok(cards::market::receipt(&Viewer::everyone(tx)?, tx.own_card))
}
