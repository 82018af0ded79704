//! Asks what a typed name meant, before anything moves or changes by a guess.

use crate::cards::{self, Error, Outcome, View};
use crate::name::{Doubt, Reading};
use crate::refusal::Refusal;
use crate::request::{Control, Given, Request};
use crate::service::shared::RequestState;

/// What is answered to a request that has run. `has_acted` says whether it changed or posted
/// anything, which the refusal that carries a question takes back.
pub fn settle(
    state: &mut RequestState,
    request: &Request,
    outcome: Outcome,
    has_acted: bool,
) -> Outcome {
    let doubts = std::mem::take(&mut *state.dialogue.doubts());
    match outcome {
        Ok(view) if has_acted => {
            let is_unsure = |doubt: &&Doubt| match doubt.reading {
                Reading::Completed => !is_stated(&view, doubt),
                Reading::Guessed => true,
                Reading::Open => false,
            };
            let Some(doubt) = doubts.iter().find(is_unsure) else { return Ok(view) };
            (state.changed, state.queued_notice) = (false, false);
            let view = View::from(Refusal(doubt.question.clone()));
            Err(question(state, request, view, doubt))
        }
        Ok(mut view) => {
            remember(state, &mut view, &doubts);
            Ok(view)
        }
        Err(Error::Refused(mut view)) => match doubts.last() {
            Some(doubt) if doubt.reading == Reading::Open => {
                Err(question(state, request, *view, doubt))
            }
            _ => {
                remember(state, &mut view, &doubts);
                Err(Error::Refused(view))
            }
        },
        fault => fault,
    }
}

fn is_stated(view: &View, doubt: &Doubt) -> bool {
    doubt.reading != Reading::Open && view.states(&doubt.answers[0].1.meant)
}

fn question(state: &RequestState, request: &Request, view: View, doubt: &Doubt) -> Error {
    cards::refusals::which_meant(view, doubt, |answer| {
        let meant = [state.dialogue.answers(), std::slice::from_ref(answer)].concat();
        let given = Given { meant, form: state.answers.clone() };
        Control { given, ..Control::once(request.clone()) }
    })
}

/// Whoever presses on from a card has read the names on it, and is not asked about them again.
fn remember(state: &RequestState, view: &mut View, doubts: &[Doubt]) {
    let read = doubts.iter().filter(|doubt| is_stated(view, doubt));
    let mut meant = state.dialogue.answers().to_vec();
    meant.extend(read.map(|doubt| doubt.answers[0].1.clone()));
    view.controls().for_each(|control| control.given.meant.clone_from(&meant));
}
