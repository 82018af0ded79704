//! No refusal is a dead end: each command that it advises becomes a button.

use crate::cards::forms::Form;
use crate::cards::{Line, Look, View, home};
use crate::catalogue::Id;
use crate::name;
use crate::request::{Gathering, Input, PlayerRequest, Request, blank};
use crate::rules::Book;

/// Adds a button for each command that the card names.
pub fn add(view: &mut View) {
    let player = |request| Request::player(None, request);
    let remedies = [
        ("/character create", "Create character", home::creating()),
        ("/character edit", "Character", player(PlayerRequest::Sheet)),
        ("/learn", "Learn", player(PlayerRequest::Learn)),
        ("/buy", "Shop", player(PlayerRequest::Buy { what: None })),
        ("/craft", "Craft", player(PlayerRequest::Browse { category: None })),
        ("/recipes", "Craft", player(PlayerRequest::Browse { category: None })),
        ("/gather", "Gather", player(PlayerRequest::Gather(Gathering::default()))),
        ("/offers", "Offers", player(PlayerRequest::Offers)),
        ("/stash see", "Stash", player(PlayerRequest::Stash)),
        ("/projects", "Projects", player(PlayerRequest::Projects)),
        ("/inventory", "Bag", player(PlayerRequest::Inventory)),
        ("/repair", "Bag", player(PlayerRequest::Inventory)),
    ];
    for (command, label, request) in remedies {
        if view.states(command) && !view.offers(label) {
            view.button(label, Look::Main, request);
        }
    }
    let is_for_a_gm =
        ["ask a GM", "Ask a GM to", "A GM can"].iter().any(|words| view.states(words));
    if is_for_a_gm && !view.offers(ASK) {
        ask_the_gm(view, None, name::clipped(&view.words(), 200));
    }
}

const ASK: &str = "Ask the GM";

pub(super) fn ask_the_gm(view: &mut View, character: Option<Id>, about: String) {
    let words = Input::new("What do you want to ask?", "Only the GMs read it.").required().long();
    let request = Request::by(character, PlayerRequest::AskGm { about });
    view.button(ASK, Look::Plain, Form::new(ASK, [(blank::NOTE, words)], request));
}

/// What some of a ruleset's own words mean.
pub fn explained(book: &Book, terms: &[String]) -> View {
    let mut view = View::new("What's this?");
    let asked = book.term.iter().filter(|term| terms.contains(&term.name));
    view.lines(asked.map(|term| Line::labelled(&term.name, &term.meaning)));
    view.with_button(
        "All the rules",
        Look::Plain,
        Request::Help { topic: Some("rules".to_owned()) },
    )
}
