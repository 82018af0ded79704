//! The shop, and what is said of buying, selling and dropping.

use crate::cards::{Line, Look, Outcome, View, story};
use crate::catalogue::Id;
use crate::good::Good;
use crate::request::{Control, PlayerRequest, Request};
use crate::world::viewer::Viewer;

pub fn shop(viewer: &Viewer<'_>) -> Outcome {
    let stocked = viewer.for_sale()?;
    let mut view = View::new(format!("For sale ({})", stocked.len()));
    view.line(if stocked.is_empty() {
        "Nothing is for sale. A GM lists a material with /gm material stats:for sale=yes."
    } else {
        "Buy with /buy what: and a list, with a count before each name."
    });
    view.lines(
        stocked.into_iter().map(|(name, price)| Line::strong(name).text(format!(": {price}"))),
    );
    Ok(view)
}

/// Where projects are private, so is shopping, or it would give them away.
pub fn receipt(viewer: &Viewer<'_>) -> View {
    let mut view = story::titled(viewer);
    view.lines(story::lines(&viewer.this_record()));
    if viewer.rulebook.private_projects { view } else { view.public(viewer) }
}

pub fn ask_to_sell(viewer: &Viewer<'_>, seller: Id, goods: Vec<Good>) -> Outcome {
    let (price, cautions) = viewer.appraise(seller, &goods)?;
    let sale = format!("{} would sell {}.", viewer.name_of(seller)?, viewer.in_words(&goods)?);
    let mut view = View::new(format!("Sell for {price}?")).with(sale);
    view.lines(cautions);
    let confirm = Request::by(seller, PlayerRequest::ConfirmSale { goods, price });
    Ok(view.with_button("Confirm", Look::Danger, Control::once(confirm)))
}
