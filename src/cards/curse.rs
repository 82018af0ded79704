//! A curse, as its crafter reads and answers it.

use crate::cards::{Look, Outcome, View};
use crate::catalogue::Id;
use crate::request::{Control, CurseAnswer, Input, PlayerRequest, Request};
use crate::world::viewer::{SeenCurse, Viewer, curse_lines};

fn titled(seen: &SeenCurse) -> View {
    View::new(format!("The curse on {}'s {}", seen.crafter, seen.item))
}

pub fn reading(viewer: &Viewer<'_>, character: Id, inbox_entry: Id) -> Outcome {
    let seen = viewer.curse(inbox_entry)?;
    let mut view = titled(&seen);
    match &seen.curse {
        Some(curse) => view.lines(curse_lines(curse)),
        None => view.line("There is nothing for you to answer now."),
    }
    if seen.awaits_answer {
        let answering = |answer| {
            Request::by(
                character,
                PlayerRequest::Curse { inbox_entry, answer: Some(answer), step: seen.step },
            )
        };
        let change = Input::new("What should change?", "").required().long();
        view.button("Accept", Look::Main, answering(CurseAnswer::Accept));
        let ask =
            Control::form("Ask for a change", vec![change], answering(CurseAnswer::AskForChange));
        view.button("Ask for a change", Look::Plain, ask);
    }
    Ok(view)
}

/// `offered` is the curse as it was when they answered.
pub fn answered(offered: &SeenCurse, answer: CurseAnswer) -> View {
    let mut view = titled(offered);
    view.lines(offered.curse.iter().flat_map(curse_lines));
    view.with(match answer {
        CurseAnswer::Accept => {
            "Accepted. Only you and the GMs know of it: a later owner sees no sign."
        }
        CurseAnswer::AskForChange => "Your request is in the GMs' inbox.",
    })
}
