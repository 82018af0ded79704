//! Buying, selling and dropping.

use crate::service::shared::range::Range;

use crate::cards::{Outcome, View};
use crate::catalogue::{Entry, EntryKind};
use crate::money::Coins;
use crate::refuse;
use crate::request::Control;
use crate::rules::Fact;
use crate::service::shared::Transaction;
use crate::service::{Good, Line, Look, PlayerRequest, Request};
use crate::store::{Character, Visible};
use crate::world::appraisal::appraise;
use crate::world::goods;
use crate::world::holders::{self, Holder};

pub fn shop(tx: &Transaction<'_>) -> Outcome {
    let mut stocked = tx.store.catalogue(EntryKind::Material, Visible::To(None))?;
    stocked.retain(Entry::is_for_sale);
    let mut view = View::new(format!("For sale ({})", stocked.len()));
    view.line(if stocked.is_empty() {
        "Nothing is for sale. A GM lists a material with /gm material stats:for sale=yes."
    } else {
        "Buy with /buy what: and a list, with a count before each name."
    });
    view.lines(
        stocked.iter().map(|entry| Line::strong(&entry.name).text(format!(": {}", entry.price()))),
    );
    Ok(view)
}

/// Buys a list, and says what it cost.
pub fn purchase(tx: &mut Transaction<'_>, character: &Character, what: &str) -> Outcome<String> {
    let basket = Range::for_sale(tx, Some(character.id))?.read(tx, what)?;
    let mut price = Coins::NONE;
    for good in &basket {
        let Good::Material(id, count) = good else {
            refuse!("Only materials and tools are for sale. /buy with nothing named lists them.")
        };
        price = price.plus(tx.store.entry(*id)?.price().times(*count));
    }
    holders::transfer(tx, Holder::Character(character.id), Holder::Outside, &[Good::Coins(price)])?;
    holders::transfer(tx, Holder::Outside, Holder::Character(character.id), &basket)?;
    let words = format!(
        "Bought {} for {}.",
        goods::in_words(tx, &basket)?,
        goods::in_words(tx, &[Good::Coins(price)])?
    );
    tx.set_title(format!("{} buys", character.name));
    tx.say(Fact::open(&words));
    Ok(words)
}

pub fn buy(tx: &mut Transaction<'_>, character: &Character, what: &str) -> Outcome {
    let words = purchase(tx, character, what)?;
    Ok(receipt(tx, words))
}

/// Where projects are private, so is shopping, or it would give them away.
fn receipt(tx: &Transaction<'_>, words: String) -> View {
    let view = View::new(&tx.entry.story.title).with(words);
    if tx.rulebook.private_projects { view } else { view.public() }
}

pub fn sell(tx: &mut Transaction<'_>, character: &Character, what: &str) -> Outcome {
    let goods = Range::held_by(tx, character)?.read(tx, what)?;
    let (price, cautions) = appraise(tx, character, &goods)?;
    if cautions.is_empty() {
        return close_sale(tx, character, &goods, price);
    }
    let mut view = View::new(format!("Sell for {price}?")).with(format!(
        "{} would sell {}.",
        character.name,
        goods::in_words(tx, &goods)?
    ));
    view.lines(cautions);
    view.button(
        "Confirm",
        Look::Danger,
        Control::once(Request::by(character.id, PlayerRequest::ConfirmSale { goods, price })),
    );
    Ok(view)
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
    holders::transfer(tx, Holder::Character(character.id), Holder::Outside, &goods)?;
    holders::transfer(tx, Holder::Outside, Holder::Character(character.id), &[Good::Coins(price)])?;
    let words = format!(
        "Sold {} for {}.",
        goods::in_words(tx, goods)?,
        goods::in_words(tx, &[Good::Coins(price)])?
    );
    tx.set_title(format!("{} sells", character.name));
    tx.say(Fact::open(&words));
    Ok(receipt(tx, words))
}

pub fn discard(tx: &mut Transaction<'_>, character: &Character, what: &str) -> Outcome {
    let goods = Range::held_by(tx, character)?.read(tx, what)?;
    if goods.iter().any(|good| matches!(good, Good::Lore(_))) {
        refuse!("What a character has learnt cannot be dropped. A GM can take it with /gm take.");
    }
    holders::transfer(tx, Holder::Character(character.id), Holder::Outside, &goods)?;
    let words = format!("Used up or thrown away: {}.", goods::in_words(tx, &goods)?);
    tx.set_title(format!("{} drops something", character.name));
    tx.say(Fact::open(&words));
    Ok(receipt(tx, words))
}
