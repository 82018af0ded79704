//! Asks what a typed name meant, before anything moves or changes by a guess.

use crate::cards::{Error, Outcome, View};
use crate::name::{Answer, Doubt, Reading};
use crate::request::{Control, Given, Request};
use crate::service::shared::RequestState;

/// What is answered to a request that has run. `has_acted` says whether it changed or posted
/// anything, which the refusal that carries a question takes back.
pub fn settle(
    progress: &mut RequestState,
    request: &Request,
    outcome: Outcome,
    has_acted: bool,
) -> Outcome {
    let doubts = std::mem::take(&mut *progress.dialogue.doubts());
    match outcome {
        Ok(view) if has_acted => {
            let is_unsure = |doubt: &&Doubt| match doubt.reading {
                Reading::Completed => !is_stated(&view, doubt),
                Reading::Guessed => true,
                Reading::Open => false,
            };
            let Some(doubt) = doubts.iter().find(is_unsure) else { return Ok(view) };
            (progress.changed, progress.queued_notice) = (false, false);
            let view = View::new("").with(doubt.question.as_str());
            Err(question(progress, request, view, doubt))
        }
        Ok(mut view) => {
            remember(progress, &mut view, &doubts);
            Ok(view)
        }
        Err(Error::Refused(mut view)) => match doubts.last() {
            Some(doubt) if doubt.reading == Reading::Open => {
                Err(question(progress, request, *view, doubt))
            }
            _ => {
                remember(progress, &mut view, &doubts);
                Err(Error::Refused(view))
            }
        },
        fault => fault,
    }
}

fn is_stated(view: &View, doubt: &Doubt) -> bool {
    doubt.reading != Reading::Open && view.states(&doubt.answers[0].1.meant)
}

fn question(progress: &RequestState, request: &Request, mut view: View, doubt: &Doubt) -> Error {
    "Which do you mean?".clone_into(&mut view.card.title);
    "Nothing has been done yet.".clone_into(&mut view.card.footer);
    let answering = |(label, answer): &(String, Answer)| {
        let meant = [progress.dialogue.answers(), std::slice::from_ref(answer)].concat();
        let given = Given { meant, form: progress.answers.clone() };
        (label.clone(), Control { given, ..Control::once(request.clone()) })
    };
    view.offer(doubt.answers.iter().map(answering).collect());
    view.refused()
}

/// Whoever presses on from a card has read the names on it, and is not asked about them again.
fn remember(progress: &RequestState, view: &mut View, doubts: &[Doubt]) {
    let read = doubts.iter().filter(|doubt| is_stated(view, doubt));
    let mut meant = progress.dialogue.answers().to_vec();
    meant.extend(read.map(|doubt| doubt.answers[0].1.clone()));
    view.controls().for_each(|control| control.given.meant.clone_from(&meant));
}
