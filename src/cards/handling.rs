//! The questions on the way to buying, selling, giving or dropping by taps.

use crate::cards::forms::Form;
use crate::cards::list::Pick;
use crate::cards::{Look, Outcome, View};
use crate::catalogue::Id;
use crate::good::Good;
use crate::money::Coins;
use crate::request::{Control, Deed, Handling, Input, PlayerRequest, Request, blank};
use crate::world::viewer::{OnSale, Viewer};

const COUNTS: [i64; 4] = [1, 2, 5, 10];

fn verb(deed: Deed) -> &'static str {
    match deed {
        Deed::Buy => "Buy",
        Deed::Sell => "Sell",
        Deed::Give => "Give",
        Deed::Drop => "Drop",
        Deed::Stow => "Put in",
        Deed::Fetch => "Take",
    }
}

pub fn to_whom(viewer: &Viewer<'_>, character: Id, handling: &Handling) -> Outcome {
    let others = viewer.companions(character)?;
    let mut view = View::new("Give to whom?");
    view.line(if others.is_empty() {
        "There is no other character yet."
    } else {
        "Nothing moves until you confirm."
    });
    let to = |(id, name)| {
        Pick::new(
            name,
            "",
            Request::by(
                character,
                PlayerRequest::Handle(Handling { to: Some(id), ..handling.clone() }),
            ),
        )
    };
    view.picker("Who gets it?", others.into_iter().map(to));
    Ok(view)
}

fn add_typed_amount(view: &mut View, character: Id, handling: &Handling) {
    let input = match handling.good {
        Good::Coins(_) => Input::new("How much?", "Such as 15 gp, or 2 gp 5 sp."),
        _ => Input::new("How many?", ""),
    };
    let again = Request::by(character, PlayerRequest::Handle(handling.clone()));
    view.button(
        "Another amount",
        Look::Plain,
        Form::new(verb(handling.deed), [(blank::AMOUNT, input.required())], again),
    );
}

/// `all` is as much as there is of it.
pub fn how_many(viewer: &Viewer<'_>, character: Id, handling: &Handling, all: &[Good]) -> Outcome {
    let most = all.iter().map(|good| good.count().unwrap_or(1)).sum();
    let mut view = View::new(format!("{} how many?", verb(handling.deed)))
        .with(format!("You can choose up to {}.", viewer.in_words(all)?));
    let is_coins = matches!(handling.good, Good::Coins(_));
    let counts = COUNTS.map(|count| match is_coins {
        true => (Coins::gold(count).to_string(), Coins::gold(count).0),
        false => (count.to_string(), count),
    });
    for (label, count) in
        counts.into_iter().filter(|(_, count)| *count < most).chain([("All".to_owned(), most)])
    {
        let counted = Handling { count: Some(count), ..handling.clone() };
        view.button(label, Look::Plain, Request::by(character, PlayerRequest::Handle(counted)));
    }
    add_typed_amount(&mut view, character, handling);
    Ok(view)
}

/// Each button buys at once, so each states its price.
pub fn buying(
    viewer: &Viewer<'_>,
    character: Id,
    handling: &Handling,
    on_sale: &OnSale,
) -> Outcome {
    let (mut view, purse) = (View::new(format!("Buy {}", on_sale.name)), viewer.purse(character)?);
    view.line(match viewer.campaign.purse {
        true => format!("Each costs {}, and you have {purse}.", on_sale.price),
        false => format!("Each costs {}, which you pay outside the bot.", on_sale.price),
    });
    view.lines(on_sale.left.map(|_| super::market::line_of(on_sale)));
    for count in handling.count.map_or(COUNTS.to_vec(), |count| vec![count]) {
        let (goods, price) =
            (vec![on_sale.good.clone().counted(count)], on_sale.price.times(count));
        if price <= purse && on_sale.left.is_none_or(|left| count <= left) {
            let buy = Request::by(character, PlayerRequest::ConfirmPurchase { goods, price });
            view.button(format!("Buy {count} for {price}"), Look::Main, Control::once(buy));
        }
    }
    if view.card.buttons.is_empty()
        && on_sale.left.is_none_or(|left| left >= handling.count.unwrap_or(1))
    {
        view.line("That is more than you have. You could sell something from your bag.");
        view.button("Bag", Look::Main, Request::by(character, PlayerRequest::Inventory));
    }
    add_typed_amount(&mut view, character, handling);
    Ok(view)
}

pub fn ask_to_drop(viewer: &Viewer<'_>, character: Id, goods: Vec<Good>) -> Outcome {
    let view = View::new(format!("Drop {}?", viewer.in_words(&goods)?))
        .with("It is gone for good, and you get nothing for it.");
    let drop = Request::by(character, PlayerRequest::ConfirmDrop { goods });
    Ok(view.with_button("Confirm", Look::Danger, Control::once(drop)))
}

pub fn ask_to_give(viewer: &Viewer<'_>, character: Id, to: Id, goods: Vec<Good>) -> Outcome {
    let view = View::new(format!("Give {} to {}?", viewer.in_words(&goods)?, viewer.name_of(to)?));
    let give = Request::by(character, PlayerRequest::ConfirmGift { to, goods });
    Ok(view.with("The channel will see the gift.").with_button(
        "Confirm",
        Look::Main,
        Control::once(give),
    ))
}
