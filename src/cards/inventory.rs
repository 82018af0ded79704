//! `/inventory`.

use crate::cards::list::Pick;
use crate::cards::{Line, Look, Outcome, View, words};
use crate::catalogue::Id;
use crate::good::Good;
use crate::money::Coins;
use crate::name;
use crate::request::{Deed, Handling, PlayerRequest, Ref, Request};
use crate::world::viewer::{Viewer, in_one_line};

const LINE_CHARS: usize = 200;

pub fn card(viewer: &Viewer<'_>, character: Id) -> Outcome {
    let mut view = View::new(format!("{}'s inventory", viewer.name_of(character)?));
    let by = |request| Request::by(character, request);
    let inspect = |id| words::in_view(viewer, by(PlayerRequest::Inspect { name: Ref::Row(id) }));
    view.picker("Use, give or look at…", []);
    if viewer.campaign.purse {
        let purse = viewer.purse(character)?;
        view.line(format!("Purse: {purse}"));
        if purse > Coins::NONE {
            view.button(
                "Give coins",
                Look::Plain,
                by(Handling::of(Deed::Give, Good::Coins(Coins(1)))),
            );
        }
    }
    view.line(words::downtime(viewer, character)?);
    for (token, count) in viewer.tokens(character)?.into_iter().filter(|(_, count)| *count > 0) {
        let give = by(Handling::of(Deed::Give, Good::Token(token.clone(), 1)));
        view.listed(name::counted(count, &token), Pick::new(token, "Give some away", give));
    }
    let stacks = viewer.stacks(character)?;
    if !stacks.is_empty() {
        view.heading(format!("Items ({})", stacks.iter().map(|it| it.ids.len()).sum::<usize>()));
    }
    for stack in stacks {
        let (mut line, about) = (
            Line::strong(format!("{}{}", stack.handle, name::batch(stack.ids.len() as i64))),
            in_short(&stack.properties),
        );
        if !about.is_empty() {
            line = line.text(format!(": {about}"));
        }
        view.listed(line, Pick::new(stack.handle, about, inspect(stack.ids[0])));
    }
    let stock = viewer.stock(character)?;
    if !stock.is_empty() {
        view.heading(format!(
            "Materials and tools ({})",
            stock.iter().map(|it| it.quantity).sum::<i64>()
        ));
    }
    for held in stock {
        let count =
            format!("×{}{}", held.quantity, if held.is_kit { " (starting kit)" } else { "" });
        view.listed(
            format!("{} {count}", held.name),
            Pick::new(held.name, count, inspect(held.id)),
        );
    }
    Ok(view)
}

/// As many whole properties as fit a line.
pub(super) fn in_short(properties: &[String]) -> String {
    let fits = |count: &usize| in_one_line(&properties[..*count]).chars().count() <= LINE_CHARS;
    match (0..=properties.len()).take_while(fits).last().unwrap_or_default() {
        all if all == properties.len() => in_one_line(properties),
        some => in_one_line(&[&properties[..some], &["open it for more".to_owned()]].concat()),
    }
}
