//! The campaign's shared store, and the goods of a character who has left play.

use crate::cards::list::Pick;
use crate::cards::{Look, Outcome, View, inventory, marks};
use crate::catalogue::Id;
use crate::good::Good;
use crate::money::Coins;
use crate::name;
use crate::request::{Control, Deed, Handling, Heir, PlayerRequest, Request};
use crate::world::viewer::{Standing, Viewer};

pub fn card(viewer: &Viewer<'_>) -> Outcome {
    let mut view = View::new(format!("The stash of {}", viewer.campaign.name));
    let handling = |deed, good| Request::player(None, Handling::of(deed, good));
    view.picker("Take…", []);
    if let Some((inside, stash)) = viewer.of_stash()? {
        let mut add = |label: String, line: String, good| {
            view.listed(line.clone(), Pick::new(label, line, handling(Deed::Fetch, good)))
        };
        if let Some(coins) =
            Some(inside.purse(stash)?).filter(|it| viewer.campaign.purse && *it > Coins::NONE)
        {
            add(
                "Coins".to_owned(),
                format!("{} Coins: {coins}", marks::COINS),
                Good::Coins(Coins(1)),
            );
        }
        for (token, count) in inside.tokens(stash)?.into_iter().filter(|(_, count)| *count > 0) {
            add(token.clone(), name::counted(count, &token), Good::Token(token, 1));
        }
        for stack in inside.stacks(stash)? {
            let line = format!(
                "{}{}: {}",
                stack.handle,
                name::batch(stack.ids.len() as i64),
                inventory::in_short(&stack.properties)
            );
            add(
                stack.handle,
                line.trim_end_matches([':', ' ']).to_owned(),
                Good::Item(stack.ids[0]),
            );
        }
        for held in inside.stock(stash)? {
            add(
                held.name.clone(),
                format!("{} ×{}", held.name, held.quantity),
                Good::Material(held.id, 1),
            );
        }
    }
    if view.rows() == 0 {
        view.line("It is empty. Anyone can put things in from their bag.");
    }
    if viewer.campaign.stash_approval {
        "Taking waits for a GM.".clone_into(&mut view.card.footer);
    }
    view.button("Bag", Look::Plain, Request::player(None, PlayerRequest::Inventory));
    if viewer.campaign.purse {
        view.button("Put in coins", Look::Plain, handling(Deed::Stow, Good::Coins(Coins(1))));
    }
    Ok(view)
}

pub fn ask_to_use(viewer: &Viewer<'_>, character: Id, goods: Vec<Good>, takes: bool) -> Outcome {
    let what = viewer.in_words(&goods)?;
    let view = match takes {
        true => View::new(format!("Take {what} from the stash?"))
            .with("The record will say who took it."),
        false => {
            View::new(format!("Put {what} in the stash?")).with("Others will be able to take it.")
        }
    };
    let confirm = Request::by(character, PlayerRequest::ConfirmStash { goods, takes });
    Ok(view.with_button("Confirm", Look::Main, Control::once(confirm)))
}

/// For a character who is dead or retired, and still holds something.
pub(super) fn offer_to_bequeath(
    view: &mut View,
    viewer: &Viewer<'_>,
    character: Id,
) -> Outcome<()> {
    if matches!(viewer.sheet(character)?.standing, Standing::Dead | Standing::Retired)
        && viewer.has_an_estate(character)?
    {
        for (label, heir) in
            [("Move goods to the stash", Some(Heir::Stash)), ("Leave goods to an heir", None)]
        {
            view.button(
                label,
                Look::Plain,
                Request::by(character, PlayerRequest::Bequeath { heir, confirmed: false }),
            );
        }
    }
    Ok(())
}

pub fn which_heir(viewer: &Viewer<'_>, character: Id) -> Outcome {
    let mut view = View::new(format!("Who is {}'s heir?", viewer.name_of(character)?))
        .with("Nothing moves until you confirm.");
    let pick = |name: String, heir| {
        Pick::new(
            name,
            "",
            Request::by(character, PlayerRequest::Bequeath { heir: Some(heir), confirmed: false }),
        )
    };
    let others =
        viewer.companions(character)?.into_iter().map(|(id, name)| pick(name, Heir::Character(id)));
    view.picker("Who gets it all?", others.chain([pick("The stash".to_owned(), Heir::Stash)]));
    Ok(view)
}

pub fn ask_to_bequeath(viewer: &Viewer<'_>, character: Id, heir: Heir, goods: &[Good]) -> Outcome {
    let to = match heir {
        Heir::Stash => "the stash".to_owned(),
        Heir::Character(heir) => viewer.name_of(heir)?,
    };
    let view = View::new(format!("Move {}'s goods to {to}?", viewer.name_of(character)?));
    let view = view
        .with(name::clipped(&viewer.in_words(goods)?, 1_500))
        .with("The kit stays, and so does whatever a project is using. An open order keeps its pay until it is withdrawn under Offers.");
    let confirm =
        Request::by(character, PlayerRequest::Bequeath { heir: Some(heir), confirmed: true });
    Ok(view.with_button("Confirm", Look::Danger, Control::once(confirm)))
}
