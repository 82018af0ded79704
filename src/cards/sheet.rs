//! A character's sheet, and what is said when it changes.

use crate::cards::{Line, Look, Outcome, Span, View, story, words};
use crate::catalogue::Id;
use crate::fields::shown;
use crate::money::Coins;
use crate::request::{Control, HistoryFilter, PlayerRequest, Request};
use crate::world::viewer::{Character, GmViewer, Standing, Viewer};

const WHAT_STAYS: &str = "Their belongings and history stay, frozen. A GM can hand over or end their projects, or bring them back.";

pub(super) fn card(viewer: &Viewer<'_>, character: Id) -> Outcome {
    let Character { name, member, standing, stats, .. } = viewer.sheet(character)?;
    let player = member.map_or_else(|| Span::Text("nobody yet".to_owned()), Span::Member);
    let mut view = View::new(name)
        .with(Line::from("Played by ").then(player).text(format!(", and {}.", standing.word())));
    view.lines(shown(&viewer.rules.stats(viewer.house), &stats).map(|(_, line)| line));
    if viewer.campaign.purse {
        view.line(format!("Purse: {}", viewer.purse(character)?));
    }
    Ok(view.with(words::downtime(viewer, character)?))
}

pub fn show(viewer: &Viewer<'_>, character: Id) -> Outcome {
    let mut view = card(viewer, character)?;
    for asked in viewer.stats_asked_for(character)? {
        view.section("Waiting for a GM's approval", asked);
    }
    view.button("Inventory", Look::Plain, Request::by(character, PlayerRequest::Inventory));
    view.button("Projects", Look::Plain, Request::by(character, PlayerRequest::Projects));
    Ok(view)
}

/// `held_back` are starting coins that wait for a GM.
pub fn created(viewer: &Viewer<'_>, character: Id, held_back: Option<Coins>) -> Outcome {
    let mut view = card(viewer, character)?;
    view.card.title = viewer.this_record().title;
    view.gap();
    view.lines(held_back.map(|coins| {
        format!("The starting {coins} waits for a GM's approval, and you will be told.")
    }));
    Ok(view.with(match viewer.sheet(character)?.standing {
        Standing::Pending => "A GM must approve the sheet before they can act. It is in the GMs' inbox.",
        _ => "Next: /recipes shows what they can make, /buy what is for sale, and /craft starts a project.",
    }))
}

pub fn edited(viewer: &Viewer<'_>, character: Id) -> Outcome {
    let mut view = card(viewer, character)?;
    view.gap();
    view.lines(story::lines(&viewer.this_record()));
    Ok(view)
}

/// `namesake` is another character whose name a new one's comes close to.
pub fn for_gm(gm: &GmViewer<'_>, character: Id, namesake: Option<String>) -> Outcome {
    let mut view = card(gm, character)?;
    view.section("Changed", story::lines(&gm.this_record()));
    view.lines(namesake.map(|other| format!("This is a new character beside {other}. If you meant {other}, /gm undo takes this back.")));
    if gm.sheet(character)?.standing.is_frozen() && !gm.projects_of(character)?.is_empty() {
        view.line("They still have projects. /gm project hands one over or ends it.");
    }
    let pages = [
        ("Inventory", PlayerRequest::Inventory),
        ("Projects", PlayerRequest::Projects),
        ("History", PlayerRequest::History(HistoryFilter::default())),
    ];
    for (label, request) in pages {
        view.button(label, Look::Plain, words::in_view(gm, Request::by(character, request)));
    }
    Ok(view)
}

pub fn claimed(viewer: &Viewer<'_>, character: Id) -> Outcome {
    let mut view = card(viewer, character)?;
    view.card.title.insert_str(0, "You now play ");
    Ok(view)
}

pub fn asked_for(viewer: &Viewer<'_>, character: Id) -> Outcome {
    let view = View::new(format!("You have asked for {}", viewer.name_of(character)?));
    Ok(view.with("A GM must approve. It is in the GMs' inbox, and you will be told."))
}

pub fn switched(viewer: &Viewer<'_>, character: Id) -> Outcome {
    let view = View::new(format!("You are playing {}", viewer.name_of(character)?));
    Ok(view.with("Commands act as them unless you name another character."))
}

pub fn ask_to_retire(viewer: &Viewer<'_>, character: Id) -> Outcome {
    let retire = Control::once(Request::by(character, PlayerRequest::Retire { confirmed: true }));
    let view = View::new(format!("Retire {}?", viewer.name_of(character)?)).with(WHAT_STAYS);
    Ok(view.with_button("Confirm", Look::Danger, retire))
}

pub fn retired(viewer: &Viewer<'_>) -> View {
    story::titled(viewer).with(WHAT_STAYS)
}

/// For a GM whose ruling touches a character of their own.
pub fn add_own_character(view: &mut View, viewer: &Viewer<'_>, character: Id) -> Outcome<()> {
    view.line(format!(
        "{} is your own character, and the record says so.",
        viewer.name_of(character)?
    ));
    Ok(())
}
