//! Buying, selling and dropping.

use super::range::Range;
use crate::catalogue::{Entry, EntryKind};
use crate::money::Coins;
use crate::refuse;
use crate::rules::Fact;
use crate::service::desk::Desk;
use crate::service::view::{Control, Outcome, View};
use crate::service::{Good, Line, Look, PlayerRequest, Request};
use crate::store::{Character, Visible};
use crate::world::appraisal::appraise;
use crate::world::goods;

pub fn shop(desk: &Desk<'_>) -> Outcome {
    let mut stocked = desk.books.catalogue(EntryKind::Material, Visible::To(None))?;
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
pub fn purchase(desk: &mut Desk<'_>, character: &Character, what: &str) -> Outcome<String> {
    let basket = Range::for_sale(desk, Some(character.id))?.read(desk, what)?;
    let mut price = Coins::NONE;
    for good in &basket {
        let Good::Material(id, count) = good else {
            refuse!("Only materials and tools are for sale. /buy with nothing named lists them.")
        };
        price = price.plus(desk.books.entry(*id)?.price().times(*count));
    }
    goods::take(desk, character.id, &Good::Coins(price))?;
    basket.iter().try_for_each(|good| goods::give(desk, character.id, good))?;
    let words = format!(
        "Bought {} for {}.",
        goods::in_words(desk, &basket)?,
        goods::in_words(desk, &[Good::Coins(price)])?
    );
    desk.tell(format!("{} buys", character.name));
    desk.say(Fact::open(&words));
    Ok(words)
}

pub fn buy(desk: &mut Desk<'_>, character: &Character, what: &str) -> Outcome {
    let words = purchase(desk, character, what)?;
    Ok(receipt(desk, words))
}

/// Where projects are private, so is shopping, or it would give them away.
fn receipt(desk: &Desk<'_>, words: String) -> View {
    let view = View::new(&desk.entry.story.title).with(words);
    if desk.book.private_projects { view } else { view.public() }
}

pub fn sell(desk: &mut Desk<'_>, character: &Character, what: &str) -> Outcome {
    let goods = Range::held_by(desk, character)?.read(desk, what)?;
    let (price, cautions) = appraise(desk, character, &goods)?;
    if cautions.is_empty() {
        return close_sale(desk, character, &goods, price);
    }
    let mut view = View::new(format!("Sell for {price}?")).with(format!(
        "{} would sell {}.",
        character.name,
        goods::in_words(desk, &goods)?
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
    desk: &mut Desk<'_>,
    character: &Character,
    goods: &[Good],
    price: Coins,
) -> Outcome {
    let (now, _) = appraise(desk, character, goods)?;
    if now != price {
        refuse!("The price has changed from {price} to {now}. Run /sell again.");
    }
    close_sale(desk, character, goods, price)
}

fn close_sale(desk: &mut Desk<'_>, character: &Character, goods: &[Good], price: Coins) -> Outcome {
    goods.iter().try_for_each(|good| goods::take(desk, character.id, good))?;
    goods::give(desk, character.id, &Good::Coins(price))?;
    let words = format!(
        "Sold {} for {}.",
        goods::in_words(desk, goods)?,
        goods::in_words(desk, &[Good::Coins(price)])?
    );
    desk.tell(format!("{} sells", character.name));
    desk.say(Fact::open(&words));
    Ok(receipt(desk, words))
}

pub fn discard(desk: &mut Desk<'_>, character: &Character, what: &str) -> Outcome {
    let goods = Range::held_by(desk, character)?.read(desk, what)?;
    if goods.iter().any(|good| matches!(good, Good::Lore(_))) {
        refuse!("What a character has learnt cannot be dropped. A GM can take it with /gm take.");
    }
    goods.iter().try_for_each(|good| goods::take(desk, character.id, good))?;
    let words = format!("Used up or thrown away: {}.", goods::in_words(desk, &goods)?);
    desk.tell(format!("{} drops something", character.name));
    desk.say(Fact::open(&words));
    Ok(receipt(desk, words))
}
