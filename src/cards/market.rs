//! The shop, and what is said of buying, selling and dropping.

use crate::cards::list::Pick;
use crate::cards::{Line, Look, Outcome, Span, View, story};
use crate::catalogue::Id;
use crate::good::Good;
use crate::money::Coins;
use crate::request::{Control, Deed, Handling, PlayerRequest, Ref, Request};
use crate::world::viewer::{OnSale, Viewer};

pub fn shop(viewer: &Viewer<'_>) -> Outcome {
    let stocked = viewer.for_sale()?;
    let mut view = View::new(format!("For sale ({})", stocked.len()));
    view.lines(stocked.is_empty().then_some("Nothing is for sale yet."));
    view.picker("Buy…", []);
    for on_sale in stocked {
        let hint = [terms_of(&on_sale), on_sale.kind.clone()].join(" · ");
        let buy = Request::player(None, Handling::of(Deed::Buy, on_sale.good.clone()));
        view.listed(
            line_of(&on_sale),
            Pick::new(on_sale.name, hint.trim_end_matches([' ', '·']), buy),
        );
    }
    Ok(view)
}

/// It takes the place of a card that was tapped. Where projects are private, so is all shopping, or
/// it would give them away.
pub fn receipt(viewer: &Viewer<'_>, was_tapped: bool) -> View {
    let mut view = story::titled(viewer);
    view.lines(story::lines(&viewer.this_record()));
    if was_tapped || viewer.rulebook.private_projects { view } else { view.public(viewer) }
}

pub fn ask_to_sell(viewer: &Viewer<'_>, seller: Id, goods: Vec<Good>) -> Outcome {
    let (price, cautions) = viewer.appraise(seller, &goods)?;
    let sale = format!("{} would sell {}.", viewer.name_of(seller)?, viewer.in_words(&goods)?);
    let mut view = View::new(format!("Sell for {price}?")).with(sale);
    view.lines(cautions);
    let confirm = Request::by(seller, PlayerRequest::ConfirmSale { goods, price });
    Ok(view.with_button("Confirm", Look::Danger, Control::once(confirm)))
}

pub fn add_lines_for_avrae(
    view: &mut View,
    viewer: &Viewer<'_>,
    changes: &[(Id, Coins)],
) -> Outcome<()> {
    // Among more than a trade's two sides, each finds their own line under Details.
    if changes.len() <= 2 {
        for (character, coins) in changes {
            view.line(
                Line::from(format!("For {}'s Avrae: ", viewer.name_of(*character)?))
                    .then(Span::Code(coins.for_avrae())),
            );
        }
    }
    Ok(())
}

pub fn ask_to_salvage(viewer: &Viewer<'_>, character: Id, item: Id, returns: &[Good]) -> Outcome {
    let returns =
        if returns.is_empty() { "nothing".to_owned() } else { viewer.in_words(returns)? };
    let mut view = View::new(format!("Salvage the {}?", viewer.item(item)?.0));
    view.line(Line::labelled("Returns", returns));
    view.lines(
        viewer
            .is_unidentified(item)?
            .then_some("It is unidentified, so it returns only what the plainest item would."),
    );
    view.line("It takes an hour of downtime. The item is destroyed, with any enchantment on it.");
    let salvage =
        Request::by(character, PlayerRequest::Salvage { item: Ref::Row(item), confirmed: true });
    Ok(view.with_button("Confirm", Look::Danger, Control::once(salvage)))
}

/// Its price, and how much is left of it.
pub(super) fn terms_of(on_sale: &OnSale) -> String {
    match on_sale.left {
        None => on_sale.price.to_string(),
        Some(0) => format!("{}, sold out", on_sale.price),
        Some(left) => format!("{}, {left} left", on_sale.price),
    }
}

pub(super) fn line_of(on_sale: &OnSale) -> Line {
    let line = Line::labelled(&on_sale.name, terms_of(on_sale));
    on_sale
        .refilled
        .into_iter()
        .fold(line, |line, when| line.text(", more ").then(Span::when(when)))
}
