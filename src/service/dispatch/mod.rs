//! One interaction from end to end: apply it once, run it or roll it back, and store its controls.

mod clarify;
mod housekeeping;
pub mod queue;
pub mod rights;
mod routes;
mod transact;
mod wrong_clock;

use super::shared::{Interaction, RequestState, Transaction, custom_id};
use super::{Button, Card, Delivery, Line, Look, Moment, Press, Reply, Request, Select, Span};
use crate::campaign::Snowflake;
use crate::cards::{Error, Outcome, View};
use crate::name::{self, Dialogue};
use crate::odds::Question;
use crate::refuse;
use crate::request::{Control, Manner};
use crate::store::{self, StoredCard};

#[derive(Clone)]
pub enum Asked {
    Command(Box<Request>),
    Press(Press),
}

pub struct Answered {
    pub reply: Reply,
    pub odds: Option<Box<Question>>,
    pub queued_notice: bool,
}

/// The stored answer, if Discord has delivered this interaction before.
pub fn answered_before(interaction: &Interaction<'_>) -> anyhow::Result<Option<Answered>> {
    let Some(reply) =
        interaction.host.reply_to(interaction.caller.interaction, interaction.caller.member)?
    else {
        return Ok(None);
    };
    Ok(Some(Answered { reply: serde_json::from_str(&reply)?, odds: None, queued_notice: false }))
}

pub fn answer(mut interaction: Interaction<'_>, asked: Asked) -> anyhow::Result<Answered> {
    let (progress, view) = run(interaction.again(), asked)?;
    keep(interaction, &progress, view)
}

/// Runs a request, and rolls it back if it is refused.
pub fn run(interaction: Interaction<'_>, asked: Asked) -> anyhow::Result<(RequestState, View)> {
    let (host, dialogue) = (interaction.host, Dialogue::after(Vec::new()).into());
    let mut progress = RequestState { dialogue, ..RequestState::default() };
    let outcome = host.attempt(|| match asked {
        Asked::Command(request) => follow(interaction, &mut progress, *request),
        Asked::Press(press) => pressed(interaction, &mut progress, press),
    })?;
    match outcome {
        Ok(view) => Ok((progress, view)),
        Err(Error::Refused(view)) => Ok((progress, *view)),
        Err(Error::Fault(fault)) => Err(fault),
    }
}

/// Stores a view's controls and, if anything changed, the reply itself.
pub fn keep(
    mut interaction: Interaction<'_>,
    progress: &RequestState,
    mut view: View,
) -> anyhow::Result<Answered> {
    let (host, caller, odds) = (interaction.host, interaction.caller, view.odds.take());
    let reply = sealed(&mut interaction, progress, view)?;
    if progress.changed {
        host.keep_reply(
            caller.interaction,
            caller.member,
            progress.campaign,
            interaction.now,
            &serde_json::to_string(&reply)?,
        )?;
    }
    Ok(Answered { reply, odds, queued_notice: progress.queued_notice })
}

/// Takes a request along its route, and asks back if any of its text was unclear.
fn follow(interaction: Interaction<'_>, progress: &mut RequestState, request: Request) -> Outcome {
    let (host, written) = (interaction.host, interaction.host.rows_written());
    let mut outcome = routes::route(&request).follow(interaction, progress);
    // Turning a page asks again, which is only safe for a request that changes nothing.
    if let Ok(view) = &mut outcome
        && !progress.changed
        && view.delivery == Delivery::Private
        && view.odds.is_none()
    {
        match &request {
            Request::Page { of, page } => view.turn_to(*page, of),
            request => view.turn_to(0, request),
        }
    }
    let is_posted = outcome.as_ref().is_ok_and(|view| view.delivery == Delivery::Public);
    clarify::settle(progress, &request, outcome, is_posted || host.rows_written() > written)
}

fn pressed(mut interaction: Interaction<'_>, progress: &mut RequestState, press: Press) -> Outcome {
    let (card, Control { request, manner, given }) = control_of(&interaction, &press)?;
    (progress.dialogue, progress.answers) = (Dialogue::after(given.meant).into(), given.form);
    (progress.campaign, progress.own_card) = (card.campaign, card.owner.is_some());
    if card.gm_only {
        Transaction::open(interaction.again(), progress)?.require_gm()?;
        progress.gm_only = true;
    }
    match (manner, press.answers) {
        (Manner::Form(title, inputs), None) => Ok(View::form(&title, inputs, request)),
        (Manner::Form(title, mut inputs), Some(answers)) => {
            inputs
                .iter_mut()
                .zip(&answers)
                .for_each(|(input, answer)| input.value.clone_from(answer));
            progress.answers = Some(answers);
            let mut outcome = follow(interaction, progress, request.clone());
            if let Err(Error::Refused(view)) = &mut outcome {
                view.button(
                    "Edit what I typed",
                    Look::Main,
                    Control::form(&title, inputs, request),
                );
            }
            outcome
        }
        (Manner::Once, _) => once(interaction, progress, request, &card),
        (Manner::InPlaceOf(first), _) => match interaction.host.card(first)? {
            Some(first) => once(interaction, progress, request, &first),
            None => refuse!("The card that this came from is gone. Run the command again."),
        },
        (manner, _) => {
            let mut view = follow(interaction, progress, request)?;
            if manner == Manner::Redraw && progress.own_card && view.delivery == Delivery::Private {
                view.delivery = Delivery::Redraw;
            }
            Ok(view)
        }
    }
}

/// Runs a request unless the card is spent. If it asks a question back, the answer spends that card.
fn once(
    mut interaction: Interaction<'_>,
    progress: &mut RequestState,
    request: Request,
    card: &StoredCard,
) -> Outcome {
    if let Some(at) = card.spent_at {
        return Err(already_settled(card.spent_by, at).refused());
    }
    let mut outcome = follow(interaction.again(), progress, request);
    match &mut outcome {
        // An offer changes nothing, yet must not be posted twice.
        Ok(view) if progress.changed || view.delivery == Delivery::Public => {
            interaction.host.spend_card(card.id, interaction.caller.member, interaction.now)?
        }
        Err(Error::Refused(question)) => {
            let answers = question.controls().filter(|control| control.manner == Manner::Once);
            answers.for_each(|control| control.manner = Manner::InPlaceOf(card.id));
        }
        _ => {}
    }
    outcome
}

pub fn control_of(interaction: &Interaction<'_>, press: &Press) -> Outcome<(StoredCard, Control)> {
    let address = press.id.split_once(':').and_then(|(card, at)| {
        Some((i64::from_str_radix(card, 16).ok()?, at.parse::<usize>().ok()?))
    });
    let (card, at) = address.unwrap_or_default();
    let card = interaction.host.card(card)?.filter(|card| card.guild == interaction.caller.guild);
    let Some(card) = card else {
        refuse!(
            "The bot no longer knows that button. /projects or /gm inbox draws whatever is still open."
        );
    };
    if card.owner.is_some_and(|owner| owner != interaction.caller.member) {
        refuse!("That button is on someone else's card. Run the command yourself to get your own.");
    }
    let controls: Vec<Control> =
        serde_json::from_str(&card.controls).map_err(|fault| Error::Fault(fault.into()))?;
    match controls.into_iter().nth(at) {
        Some(control) => Ok((card, control)),
        None => refuse!(
            "The bot does not know the button “{}”. Run the command again.",
            name::clipped(&press.id, 40)
        ),
    }
}

pub fn already_settled(by: Option<Snowflake>, at: Moment) -> View {
    let who = by.map_or_else(|| Span::Text("Someone".to_owned()), Span::Member);
    View::new("Already settled").with(
        Line::GAP
            .then(who)
            .text(" already settled this, ")
            .then(Span::Time(at))
            .text(". Nothing was done twice."),
    )
}

/// Swaps each control for a custom id.
fn sealed(
    interaction: &mut Interaction<'_>,
    progress: &RequestState,
    view: View,
) -> store::Result<Reply> {
    let Card { title, mut lines, footer, tone, buttons, selects, files, ping } = view.card;
    lines.pop_if(|last| *last == Line::GAP);
    let options = selects.iter().flat_map(|select| &select.options).map(|(_, control)| control);
    let controls: Vec<Control> =
        buttons.iter().map(|button| &button.target).chain(options).cloned().collect();
    let owner = (view.delivery != Delivery::Public).then_some(interaction.caller.member);
    let stored = StoredCard {
        campaign: progress.campaign,
        owner,
        gm_only: progress.gm_only,
        ..StoredCard::default()
    };
    let id = if controls.is_empty() { 0 } else { interaction.store_card(stored, &controls)? };
    let mut ids = (0..).map(|at| custom_id(id, at));
    let buttons = buttons
        .into_iter()
        .zip(&mut ids)
        .map(|(Button { label, look, .. }, target)| Button { label, look, target })
        .collect();
    let mut select = |Select { prompt, options, chosen }: Select<Control>| Select {
        prompt,
        chosen,
        options: options.into_iter().map(|(label, _)| label).zip(&mut ids).collect(),
    };
    let selects = selects.into_iter().map(&mut select).collect();
    Ok(Reply {
        card: Card { title, lines, footer, tone, buttons, selects, files, ping },
        delivery: view.delivery,
    })
}
