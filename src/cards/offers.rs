//! Commissions, and the list of all that is on offer. Everyone may read these.

use crate::campaign::Snowflake;
use crate::cards::forms::Form;
use crate::cards::list::Pick;
use crate::cards::{Line, Look, Outcome, View, inventory, story, trade};
use crate::catalogue::{Entry, Id};
use crate::item::Nature;
use crate::name;
use crate::request::{
    GmRequest, Input, NewOrder, Offer, Order, PlanPage, PlayerRequest, Ref, Request, blank,
};
use crate::rules::Task;
use crate::world::viewer::{Deal, OfferStage, PostedOffer, Stack, Viewer};

fn summary(viewer: &Viewer<'_>, posted: &PostedOffer) -> Outcome<(String, String)> {
    let sender = viewer.name_of(posted.sender)?;
    let receiver = posted.receiver.map(|it| viewer.name_of(it)).transpose()?;
    Ok(match &posted.deal {
        Deal::Trade(offer) => {
            let gives = if offer.gives.is_empty() {
                "nothing".to_owned()
            } else {
                viewer.in_words(&offer.gives)?
            };
            let terms = format!("{gives} for {}", offer.asks.as_deref().unwrap_or("nothing"));
            (format!("{sender} offers {} a trade", receiver.unwrap_or_default()), terms)
        }
        Deal::Commission(order) => {
            let who = match (posted.stage, receiver) {
                (OfferStage::Accepted, Some(crafter)) => format!("accepted by {crafter}"),
                (_, Some(crafter)) => format!("offered to {crafter}"),
                (_, None) => "open to anyone".to_owned(),
            };
            (
                format!("{sender} orders {}", viewer.ordered(order)?),
                format!("{}, {who}", order.price),
            )
        }
    })
}

pub fn list(viewer: &Viewer<'_>) -> Outcome {
    let offers = viewer.offers()?;
    let mut view = View::new(format!("Offers ({})", offers.len()));
    view.lines(offers.is_empty().then_some("No order or trade is open."));
    view.picker("Open…", []);
    for posted in offers {
        let (label, terms) = summary(viewer, &posted)?;
        let (terms, open) = (
            name::clipped(&terms, 160),
            Request::player(None, PlayerRequest::ShowOffer { offer: posted.id }),
        );
        view.listed(Line::labelled(&label, &terms), Pick::new(label, terms, open));
    }
    Ok(view.with_button(
        "Order something",
        Look::Plain,
        Request::player(None, PlayerRequest::Orderable),
    ))
}

pub fn orderable(viewer: &Viewer<'_>, character: Id) -> Outcome {
    let mut view = View::new("Order something")
        .with("Your coins are held until a crafter delivers, or you withdraw.");
    let order = |recipe: Entry| {
        let worth = viewer.rules.worth(&Nature::of(&recipe), viewer.house);
        let boxes = [
            (
                blank::PRICE,
                Input::new("What will you pay?", "Such as 15 gp.").required().holding(worth),
            ),
            (blank::NAME, Input::new("Which crafter?", "Leave it blank for anyone.")),
            (blank::MATERIALS, Input::new("Materials that you supply", "Such as 2 Steel.")),
        ];
        let order = NewOrder {
            item: Ref::Row(recipe.id),
            price: String::new(),
            crafter: None,
            materials: None,
        };
        Pick::new(
            &recipe.name,
            format!("worth {worth}"),
            Form::new(
                &recipe.name,
                boxes,
                Request::by(character, PlayerRequest::Commission(order)),
            ),
        )
    };
    view.picker(
        "What?",
        viewer
            .designs(Task::Craft)?
            .into_iter()
            .filter(|it| it.fields.get("makes").is_none())
            .map(order),
    );
    Ok(view)
}

/// After a change to it. `told` is the member whom the card pings.
pub fn changed(viewer: &Viewer<'_>, posted: &PostedOffer, told: Option<Snowflake>) -> Outcome {
    let mut view = story::titled(viewer).addressed_to(viewer, told);
    view.lines(story::lines(&viewer.this_record()));
    add_order(&mut view, viewer, posted).map(|()| view)
}

/// Drawn again in private, from the list.
pub fn one(viewer: &Viewer<'_>, posted: &PostedOffer, is_gm: bool) -> Outcome {
    if let Deal::Trade(offer) = &posted.deal {
        return Ok(trade::offer(viewer, Offer { id: Some(posted.id), ..offer.clone() }, None)?
            .in_private());
    }
    let mut view = View::new(summary(viewer, posted)?.0);
    add_order(&mut view, viewer, posted)?;
    if is_gm {
        view.button(
            "End it as a GM",
            Look::Danger,
            GmRequest::EndOrder { offer: posted.id, confirmed: false },
        );
    }
    Ok(view)
}

fn add_order(view: &mut View, viewer: &Viewer<'_>, posted: &PostedOffer) -> Outcome<()> {
    let (Deal::Commission(order), offer, false) =
        (&posted.deal, posted.id, posted.stage == OfferStage::Closed)
    else {
        return Ok(());
    };
    view.line(Line::labelled("Pays", summary(viewer, posted)?.1));
    if !order.materials.is_empty() {
        view.line(Line::labelled(
            "Supplies",
            format!("{}, to go into it", viewer.in_words(&order.materials)?),
        ));
    }
    match posted.receiver.filter(|_| posted.stage == OfferStage::Accepted) {
        Some(crafter) => {
            let plan =
                Order { materials: viewer.supplied(order)?, ..Order::of_recipe(order.recipe) };
            view.button(
                "Plan it",
                Look::Main,
                Request::by(
                    crafter,
                    PlayerRequest::PlanPage { order: plan, page: PlanPage::Brief },
                ),
            );
            view.button(
                "Deliver",
                Look::Plain,
                Request::by(crafter, PlayerRequest::Deliver { offer, item: None }),
            );
            view.line(match posted.wants_out {
                Some(side) => format!("{} wants to withdraw, and it ends if the other side presses Withdraw too. Supplies come back only if the crafter still holds them.", viewer.name_of(side)?),
                None => "Deliver swaps the item and the pay at once. To withdraw now takes both sides, or a GM.".to_owned(),
            });
        }
        None => {
            view.line(
                "The pay is held until the item is delivered. Whoever accepts gets any supplies.",
            );
            let accept = PlayerRequest::AcceptOrder { offer };
            view.button("Accept", Look::Main, Request::by(posted.receiver, accept));
        }
    }
    view.button(
        "Withdraw",
        Look::Plain,
        Request::player(None, PlayerRequest::WithdrawOrder { offer }),
    );
    Ok(())
}

pub fn which_to_deliver(crafter: Id, offer: Id, stacks: &[Stack]) -> View {
    let mut view = View::new("Deliver which one?").with("Nothing has moved yet.");
    let deliver = |stack: &Stack| {
        let request =
            Request::by(crafter, PlayerRequest::Deliver { offer, item: Some(stack.ids[0]) });
        Pick::new(&stack.handle, inventory::in_short(&stack.properties), request)
    };
    view.picker("Deliver…", stacks.iter().map(deliver));
    view
}

pub fn ask_to_end(offer: Id) -> View {
    View::note(
        "End this order?",
        &["The buyer gets back the pay, and whatever is left of the supplies."],
    )
    .with_button("Confirm", Look::Danger, GmRequest::EndOrder { offer, confirmed: true })
}
