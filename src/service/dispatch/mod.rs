//! One interaction from end to end: apply it once, run it or roll it back, and store its controls.

mod clarify;
mod housekeeping;
mod jobs;
pub mod queue;
mod refresh;
pub mod rights;
mod routes;
mod trail;
mod transact;
mod wrong_clock;

use self::trail::Trail;
use super::{Press, Reply};
use crate::cards::{self, Error, Look, Outcome, View};
use crate::name::{self, Dialogue};
use crate::odds::Question;
use crate::refuse;
use crate::request::{Control, Manner, PlayerRequest, Request, blank};
use crate::service::shared::{Interaction, RequestState, Transaction};
use crate::store::StoredCard;

#[derive(Clone)]
pub enum Asked {
    Command(Box<Request>),
    Press(Press),
}

pub struct Answered {
    pub reply: Reply,
    pub odds: Vec<(usize, Question)>,
    pub queued_notice: bool,
}

/// The stored answer, if Discord has delivered this interaction before.
pub fn answered_before(interaction: &Interaction<'_>) -> anyhow::Result<Option<Answered>> {
    let Some(reply) =
        interaction.host.reply_to(interaction.caller.interaction, interaction.caller.member)?
    else {
        return Ok(None);
    };
    Ok(Some(Answered {
        reply: serde_json::from_str(&reply)?,
        odds: Vec::new(),
        queued_notice: false,
    }))
}

pub fn answer(mut interaction: Interaction<'_>, asked: Asked) -> anyhow::Result<Answered> {
    let (state, view) = run(interaction.again(), asked)?;
    keep(interaction, &state, view)
}

/// Runs a request, and rolls it back if it is refused.
pub fn run(interaction: Interaction<'_>, asked: Asked) -> anyhow::Result<(RequestState, View)> {
    let (host, dialogue) = (interaction.host, Dialogue::after(Vec::new()).into());
    let mut state = RequestState { dialogue, ..RequestState::default() };
    let (is_tap, mut trail) = (matches!(asked, Asked::Press(_)), Trail::default());
    let outcome = host.attempt(|| match asked {
        Asked::Command(request) => follow(interaction, &mut state, *request),
        Asked::Press(press) => pressed(interaction, &mut state, &mut trail, press),
    })?;
    let (mut view, screen) = match outcome {
        Ok(view) => (view, state.asked.as_ref().and_then(Request::screen)),
        Err(Error::Refused(mut view)) => {
            view.turn_to(0, None, None);
            if state.campaign.is_some() && !state.gm_only {
                cards::remedies::add(&mut view);
            }
            (*view, None)
        }
        Err(Error::Fault(fault)) => return Err(fault),
    };
    if view.is_private() {
        let home = Request::player(None, PlayerRequest::Home);
        let is_home = screen.as_ref().is_some_and(|it| it.is_same_screen(&home));
        let behind = trail.step(screen, state.changed);
        if is_tap && state.campaign.is_some() {
            view = trail::with_way_back(view, behind, is_home);
        }
        // A second press of a spent button must not hide what the first one did.
        if state.own_card && state.asked.is_some() {
            view.redraw();
        }
    }
    state.trail = trail.stored().filter(|_| !view.is_public());
    Ok((state, view))
}

/// Stores a view's controls and, if anything changed, the reply itself.
pub fn keep(
    mut interaction: Interaction<'_>,
    state: &RequestState,
    mut view: View,
) -> anyhow::Result<Answered> {
    let (host, caller, odds) = (interaction.host, interaction.caller, view.take_odds());
    let card = StoredCard {
        campaign: state.campaign,
        owner: (!view.is_public()).then_some(caller.member),
        gm_only: state.gm_only && !view.is_public(),
        trail: state.trail.clone(),
        ..StoredCard::default()
    };
    let reply = view.seal(|controls| interaction.store_card(card, controls))?;
    if state.changed {
        host.keep_reply(
            caller.interaction,
            caller.member,
            state.campaign,
            interaction.now,
            &serde_json::to_string(&reply)?,
        )?;
    }
    Ok(Answered { reply, odds, queued_notice: state.queued_notice })
}

/// Takes a request along its route, and asks back if any of its text was unclear.
fn follow(interaction: Interaction<'_>, state: &mut RequestState, mut request: Request) -> Outcome {
    let (host, written) = (interaction.host, interaction.host.rows_written());
    request.fill_in(&mut state.answers);
    let (paged, page) = match &request {
        Request::Page { of, page } => (&**of, *page),
        request => (request, 0),
    };
    (state.page, state.blanks, state.asked) = (page, paged.blanks(), Some(request.clone()));
    let mut outcome = routes::route(&request).follow(interaction, state);
    if let Ok(view) = &mut outcome {
        // Turning a page asks again, which is only safe for a request that changes nothing.
        let search = state.blanks.get(blank::SEARCH).filter(|text| !text.trim().is_empty());
        view.turn_to(page, search, Some(paged).filter(|_| !state.changed && view.is_private()));
    }
    let is_posted = outcome.as_ref().is_ok_and(View::is_public);
    clarify::settle(state, &request, outcome, is_posted || host.rows_written() > written)
}

fn pressed(
    mut interaction: Interaction<'_>,
    state: &mut RequestState,
    trail: &mut Trail,
    press: Press,
) -> Outcome {
    let (card, Control { request, manner, given }) = control_of(&interaction, &press)?;
    (state.dialogue, state.answers) = (Dialogue::after(given.meant).into(), given.form);
    (state.campaign, state.own_card) = (card.campaign, card.owner.is_some());
    if card.gm_only {
        Transaction::open(interaction.again(), state)?.require_gm()?;
        state.gm_only = true;
    }
    *trail = Trail::of(&card);
    match (manner, press.answers) {
        (Manner::Form(title, inputs), None) => Ok(cards::forms::form(&title, inputs, request)),
        (Manner::Form(title, mut inputs), Some(answers)) => {
            inputs
                .iter_mut()
                .zip(&answers)
                .for_each(|(input, answer)| input.value.clone_from(answer));
            state.answers = Some(answers);
            follow(interaction, state, request.clone()).map_err(|error| match error {
                Error::Refused(view) => {
                    let again = Control::form(&title, inputs, request);
                    Error::Refused(view.with_button("Edit what I typed", Look::Main, again).into())
                }
                fault => fault,
            })
        }
        (Manner::Once, _) => once(interaction, state, request, &card),
        (Manner::InPlaceOf(first), _) => match interaction.host.card(first)? {
            Some(first) => once(interaction, state, request, &first),
            None => refuse!("The card that this came from is gone. Run the command again."),
        },
        (Manner::Repeatable | Manner::Redraw, _) => follow(interaction, state, request),
    }
}

/// Runs a request unless the card is spent. If it asks a question back, the answer spends that card.
fn once(
    mut interaction: Interaction<'_>,
    state: &mut RequestState,
    request: Request,
    card: &StoredCard,
) -> Outcome {
    if let Some(at) = card.spent_at {
        return Err(cards::refusals::already_settled(card.spent_by, at).refused());
    }
    let mut outcome = follow(interaction.again(), state, request);
    match &mut outcome {
        // An offer changes nothing, yet must not be posted twice.
        Ok(view) if state.changed || view.is_public() => {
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
