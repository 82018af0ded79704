//! The shop, and what is said of buying, selling and dropping.

use crate::cards::list::Pick;
use crate::cards::{Line, Look, Outcome, View, story};
use crate::catalogue::Id;
use crate::good::Good;
use crate::request::{Control, Deed, Handling, PlayerRequest, Request};
use crate::world::viewer::{OnSale, Viewer};

pub fn shop(viewer: &Viewer<'_>) -> Outcome {
    let stocked = viewer.for_sale()?;
    let mut view = View::new(format!("For sale ({})", stocked.len()));
    view.lines(stocked.is_empty().then_some("Nothing is for sale yet."));
    view.picker("Buy…", []);
    for OnSale { name, kind, good, price, .. } in stocked {
        let hint = [price.to_string(), kind].join(" ");
        let buy = Request::player(None, Handling::of(Deed::Buy, good));
        view.listed(Line::strong(&name).text(format!(": {price}")), Pick::new(name, hint, buy));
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
