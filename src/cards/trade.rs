//! Gifts and trades, as the channel sees them. `told` is the member whom a card pings.

use crate::campaign::Snowflake;
use crate::cards::{Line, Look, Outcome, Span, Tone, View, story};
use crate::catalogue::Id;
use crate::good::Good;
use crate::request::{Control, Offer, PlayerRequest, Request};
use crate::world::viewer::{Stack, Viewer, in_one_line};

/// Who gave, who received, and what.
pub type Handover<'a> = (Id, Id, &'a [Good]);

pub fn handed(viewer: &Viewer<'_>, handovers: &[Handover<'_>], told: Option<Snowflake>) -> Outcome {
    let mut view = story::titled(viewer).addressed_to(viewer, told);
    view.card.tone = if handovers.len() > 1 { Tone::Good } else { Tone::Plain };
    for (from, to, goods) in handovers.iter().filter(|(.., goods)| !goods.is_empty()) {
        let (from, to) = (viewer.name_of(*from)?, viewer.name_of(*to)?);
        view.line(format!("{from} gives {to} {}.", viewer.in_words(goods)?));
    }
    Ok(view)
}

pub fn declined(viewer: &Viewer<'_>, told: Option<Snowflake>) -> View {
    story::titled(viewer).with("Nothing changed hands.").addressed_to(viewer, told)
}

/// What the viewer could tell of each item by looking at it.
pub fn described(viewer: &Viewer<'_>, goods: &[Good]) -> Outcome<Vec<String>> {
    let mut lines = Vec::new();
    for good in goods {
        let Good::Item(id) = good else { continue };
        let (name, properties) = viewer.item(*id)?;
        let line = format!("• {name}: {}", in_one_line(&properties));
        if !properties.is_empty() && !lines.contains(&line) {
            lines.push(line);
        }
    }
    Ok(lines)
}

pub fn offer(viewer: &Viewer<'_>, offer: Offer, told: Option<Snowflake>) -> Outcome {
    let Offer { from, to, ref gives, ref asks, .. } = offer;
    let (giver, other) = (viewer.name_of(from)?, viewer.name_of(to)?);
    let offered = if gives.is_empty() { "nothing".to_owned() } else { viewer.in_words(gives)? };
    let mut view = View::new(format!("{giver} offers {other} a trade"));
    view.line(Line::strong(giver).text(format!(" gives {offered}.")));
    let described = described(viewer, gives)?;
    view.lines(described.clone());
    view.line(
        Line::strong(other).text(format!(" gives {}.", asks.as_deref().unwrap_or("nothing"))),
    );
    view.lines((!viewer.campaign.purse).then_some("Any coins are paid outside the bot."));
    let player = viewer.player_of(to)?.map_or_else(|| Span::Text("A GM".to_owned()), Span::Member);
    view.line(Line::GAP.then(player).text(
        " can accept once they have it all. Nothing moves until then, and either side can decline.",
    ));

    let offer = Offer { described, ..offer };
    for (label, look, accept) in [("Accept", Look::Main, true), ("Decline", Look::Plain, false)] {
        let request = PlayerRequest::AnswerTrade { offer: offer.clone(), accept };
        view.button(label, look, Control::once(Request::player(None, request)));
    }
    Ok(view.addressed_to(viewer, told))
}

pub fn which(offer: &Offer, namesakes: &[&Stack]) -> View {
    let mut view = View::new(format!("Which {}?", namesakes[0].name))
        .with("Nothing has moved yet. Choose what to give, and the trade goes through.");
    let mut options = Vec::new();
    for stack in namesakes {
        view.line(format!("{}: {}", stack.handle, in_one_line(&stack.properties)));
        let offer = Offer { picked: [&offer.picked, &stack.ids[..1]].concat(), ..offer.clone() };
        let request = PlayerRequest::AnswerTrade { offer, accept: true };
        options.push((stack.handle.clone(), Control::once(Request::player(None, request))));
    }
    view.offer(options);
    view
}
