//! Refusals that are more than a sentence, and questions that are asked back.

use crate::campaign::{Campaign, Moment, Snowflake};
use crate::cards::{Error, Line, Look, Outcome, Reply, Span, Tone, View, words};
use crate::catalogue::Id;
use crate::name::{Answer, Doubt};
use crate::refusal::Refusal;
use crate::request::{Control, PlayerRequest, Ref, Request};
use crate::world::viewer::Viewer;

pub fn already_settled(by: Option<Snowflake>, at: Moment) -> View {
    let who = by.map_or_else(|| Span::Text("Someone".to_owned()), Span::Member);
    let when = Line::GAP.then(who).text(" already settled this, ").then(Span::Time(at));
    View::new("Already settled").with(when.text(". Nothing was done twice."))
}

pub fn gms_only(campaign: &Campaign) -> Error {
    let needs = Line::from("This needs ").then(words::gms(campaign));
    View::new("GMs only").with(needs.text(", which you do not have. Ask a GM.")).refused()
}

/// `why` leads up to the time.
pub fn not_yet(Refusal(why): Refusal, ready: Moment) -> Error {
    View::new("Not yet")
        .with(Line::from(why).then(Span::when(ready)).text("."))
        .with_button(
            "Remind me",
            Look::Main,
            Request::player(None, PlayerRequest::Reminders { on: true }),
        )
        .refused()
}

pub fn which_character(viewer: &Viewer<'_>, characters: &[Id], request: &PlayerRequest) -> Outcome {
    let mut view = View::new("Which character?")
        .with("Nothing has been done yet. Choose who acts; /character switch sets a default.");
    let option =
        |id: &Id| Ok((viewer.name_of(*id)?, Control::once(Request::by(*id, request.clone()))));
    view.offer(characters.iter().map(option).collect::<Outcome<_>>()?);
    Ok(view)
}

pub fn which_project(viewer: &Viewer<'_>, character: Id, ask: impl Fn(Ref) -> Request) -> Outcome {
    let advice = if viewer.own().is_some() { " Choose one." } else { "" };
    let name = viewer.name_of(character)?;
    let mut view =
        View::new("Which project?").with(format!("{name} has several under way.{advice}"));
    let projects = viewer.projects_of(character)?.into_iter();
    view.offer(projects.map(|(label, id)| (label, Control::once(ask(Ref::Row(id))))).collect());
    Ok(view)
}

/// Turns a refusal into a question about what was typed, with a control for each answer.
pub fn which_meant(mut view: View, doubt: &Doubt, answering: impl Fn(&Answer) -> Control) -> Error {
    "Which do you mean?".clone_into(&mut view.card.title);
    "Nothing has been done yet.".clone_into(&mut view.card.footer);
    view.offer(doubt.answers.iter().map(|(label, it)| (label.clone(), answering(it))).collect());
    view.refused()
}

fn failure(title: &str, text: impl Into<Line>) -> Reply {
    let mut view = View::new(title).with(text);
    view.card.tone = Tone::Bad;
    view.without_controls()
}

pub fn too_fast() -> Reply {
    failure(
        "Too fast",
        "Several of your commands are still waiting. Let them finish, then try this one again.",
    )
}

pub fn apology(cause: &'static str, reference: u64) -> Reply {
    failure(
        "Sorry, that did not work",
        format!("Nothing was changed. {cause} Reference: {reference}."),
    )
}
