//! `/forge`: the card from which everything else is a tap away.

use crate::cards::list::Pick;
use crate::cards::{Look, Outcome, View, marks, words};
use crate::catalogue::Id;
use crate::fields::Fields;
use crate::request::{Gathering, GmRequest, PlayerRequest, Request};
use crate::world::viewer::{Character, Standing, Viewer};

const PROJECTS_SHOWN: usize = 4;

pub fn panel(viewer: &Viewer<'_>) -> View {
    View::new(format!("The forge of {}", viewer.campaign.name))
        .with("Craft, shop and look after your goods. Only you will see what opens.")
        .with_button("Open the forge", Look::Main, Request::player(None, PlayerRequest::Home))
        .public(viewer)
}

pub(super) fn creating() -> Request {
    let draft = PlayerRequest::DraftCharacter {
        name: String::new(),
        stats: Fields::default(),
        is_final: false,
    };
    Request::player(None, draft)
}

/// `inbox` is how much waits for the caller, if they are a GM.
pub fn without_character(viewer: &Viewer<'_>, inbox: Option<usize>) -> Outcome {
    let mut view = View::new(&viewer.campaign.name).with(viewer.rulebook.summary.as_str());
    view.line("You have no character here yet.");
    view.button(
        "Create character",
        if inbox.is_some() { Look::Plain } else { Look::Main },
        creating(),
    );
    let claim = |name: String| {
        Pick::new(&name, "", Request::player(None, PlayerRequest::Claim { name: name.clone() }))
    };
    view.picker("Or play one that is waiting…", viewer.unclaimed()?.into_iter().map(claim));
    Ok(with_help(view, inbox))
}

/// `others` are the caller's other characters.
pub fn card(viewer: &Viewer<'_>, character: Id, others: &[Id], inbox: Option<usize>) -> Outcome {
    let Character { name, standing, .. } = viewer.sheet(character)?;
    let mut view = View::new(format!("{name} · {}", viewer.campaign.name));
    let purse = viewer.campaign.purse.then(|| viewer.purse(character)).transpose()?;
    view.lines(purse.map(|coins| format!("{} Purse: {coins}", marks::COINS)));
    view.line(format!("{} {}", marks::DOWNTIME, words::downtime(viewer, character)?));
    if standing != Standing::Active {
        view.line(format!("{name} is {}, and cannot act.", standing.word()));
    }
    let by = |request| Request::by(character, request);
    for (inbox_entry, step) in viewer.awaiting_answer(character)?.into_iter().take(1) {
        view.gap();
        view.line(format!(
            "{} A GM has something for you to read and answer.",
            marks::WAITING_FOR_YOU
        ));
        view.button(
            "Read it",
            Look::Main,
            by(PlayerRequest::Curse { inbox_entry, answer: None, step }),
        );
    }
    let waiting = viewer.offers()?.iter().filter(|it| it.receiver == Some(character)).count();
    view.lines(
        (waiting > 0)
            .then(|| format!("{} Offers and orders for you: {waiting}.", marks::WAITING_FOR_YOU)),
    );
    let projects = viewer.projects_of(character)?;
    for (label, project) in projects.iter().take(PROJECTS_SHOWN) {
        view.heading(label);
        view.line(super::projects::summary(&viewer.project(*project)?)?);
    }
    if let Some(more @ 1..) = projects.len().checked_sub(PROJECTS_SHOWN) {
        view.line(format!("… and {more} more, under Projects."));
    }
    let craft = if projects.is_empty() { Look::Main } else { Look::Plain };
    view.button("Craft", craft, by(PlayerRequest::Browse { category: None }));
    let carry_on = if projects.is_empty() { Look::Plain } else { Look::Main };
    view.button("Projects", carry_on, by(PlayerRequest::Projects));
    for (label, request) in [
        ("Bag", PlayerRequest::Inventory),
        ("Shop", PlayerRequest::Buy { what: None }),
        ("Gather", PlayerRequest::Gather(Gathering::default())),
        ("Stash", PlayerRequest::Stash),
        ("Offers", PlayerRequest::Offers),
        ("Character", PlayerRequest::Sheet),
    ] {
        view.button(label, Look::Plain, by(request));
    }
    let switch =
        |id: &Id| Ok(Pick::new(viewer.name_of(*id)?, "", Request::by(*id, PlayerRequest::Switch)));
    view.picker("Switch character…", others.iter().map(switch).collect::<Outcome<Vec<_>>>()?);
    if standing.is_frozen() {
        view.button("Create character", Look::Plain, creating());
    }
    Ok(with_help(view, inbox))
}

fn with_help(mut view: View, inbox: Option<usize>) -> View {
    view.button("Help", Look::Plain, Request::Help { topic: None });
    if let Some(waiting) = inbox {
        if waiting > 0 {
            view.gap();
            view.line(format!("{} In the GMs' inbox: {waiting}.", marks::WAITING_FOR_YOU));
        }
        view.button("GM", Look::Main, GmRequest::Home);
    }
    view
}
