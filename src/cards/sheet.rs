//! A character's sheet, and what is said when it changes.

use crate::cards::editor::Editor;
use crate::cards::{Line, Look, Outcome, Span, View, home, marks, story, words};
use crate::catalogue::{GM_NOTES, Id, PUBLIC_NOTES};
use crate::fields::{Field, Fields, labelled};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::request::{
    CharacterEdit, Control, GmRequest, HistoryFilter, Party, PlayerRequest, Request,
};
use crate::world::viewer::{Character, GmViewer, Standing, Viewer};

const WHAT_STAYS: &str = "Their belongings and history stay, frozen. A GM can hand over or end their projects, or bring them back.";

pub(super) fn card(viewer: &Viewer<'_>, character: Id) -> Outcome {
    let Character { name, member, standing, stats, notes, .. } = viewer.sheet(character)?;
    let player = member.map_or_else(|| Span::Text("nobody yet".to_owned()), Span::Member);
    let mut view = View::new(name)
        .with(Line::from("Played by ").then(player).text(format!(", and {}.", standing.word())));
    view.lines(labelled(&viewer.rules.stats(viewer.house), &stats).map(|(_, line)| line));
    view.lines(notes.iter().map(|(key, _)| {
        let label = match key {
            GM_NOTES => "GM notes",
            PUBLIC_NOTES => "Notes",
            _ => "Meant for",
        };
        format!("{label}: {}", notes.text(key))
    }));
    if viewer.campaign.purse {
        view.line(format!("Purse: {}", viewer.purse(character)?));
    }
    Ok(view.with(words::downtime(viewer, character)?))
}

/// `focus` is the stat whose options the player has asked for.
pub fn show(viewer: &Viewer<'_>, character: Id, focus: Option<&str>) -> Outcome {
    let mut view = card(viewer, character)?;
    for asked in viewer.stats_asked_for(character)? {
        view.section("Waiting for a GM's approval", asked);
    }
    let (sheet, declared) = (viewer.sheet(character)?, own_stats(viewer));
    let by = |request| Request::by(character, request);
    let editor = Editor {
        declared: &declared,
        values: &sheet.stats,
        request: by(PlayerRequest::EditCharacter { name: None, stats: None }),
    };
    editor.add_forms(&mut view, &sheet.name);
    view.button("Bag", Look::Plain, by(PlayerRequest::Inventory));
    view.button("History", Look::Plain, by(PlayerRequest::History(HistoryFilter::default())));
    view.button(
        "Remind me",
        Look::Plain,
        Request::player(None, PlayerRequest::Reminders { on: true }),
    );
    view.button("New character", Look::Plain, home::creating());
    if sheet.standing == Standing::Retired {
        super::stash::offer_to_bequeath(&mut view, viewer, character)?;
    }
    if !sheet.standing.is_frozen() {
        view.button("Retire", Look::Danger, by(PlayerRequest::Retire { confirmed: false }));
    }
    editor.add_to(&mut view, focus);
    Ok(view)
}

fn own_stats(viewer: &Viewer<'_>) -> Vec<Field> {
    viewer.rules.stats(viewer.house).into_iter().filter(|field| !field.gm_only).collect()
}

pub fn edit_form(viewer: &Viewer<'_>, character: Id) -> Outcome {
    let (Character { name, stats, .. }, declared) = (viewer.sheet(character)?, own_stats(viewer));
    let request = Request::by(character, PlayerRequest::EditCharacter { name: None, stats: None });
    Ok(Editor { declared: &declared, values: &stats, request }.form(&name, &name).opened())
}

/// A character who is not made yet. `fault` is why the rules would refuse them as they stand.
pub fn draft(
    viewer: &Viewer<'_>,
    name: &str,
    stats: &Fields,
    fault: Option<Refusal>,
    focus: Option<&str>,
) -> View {
    let drafting = |is_final| {
        Request::player(
            None,
            PlayerRequest::DraftCharacter { name: name.to_owned(), stats: stats.clone(), is_final },
        )
    };
    let (declared, mut view) = (own_stats(viewer), View::new(format!("{name}, not yet created")));
    let editor = Editor { declared: &declared, values: stats, request: drafting(false) };
    if name.is_empty() {
        return editor.form("Your character", name).opened();
    }
    view.lines(labelled(&declared, stats).map(|(_, line)| line));
    view.gap();
    match fault {
        Some(Refusal(why)) => view.line(format!("{} {why}", marks::WARNING)),
        None => {
            view.line("The menu has the rest, such as training. Press Create when it is right.");
            view.button("Create", Look::Main, Control::once(drafting(true)));
        }
    }
    editor.add_forms(&mut view, name);
    editor.add_to(&mut view, focus);
    view
}

/// `held_back` are starting coins that wait for a GM.
pub fn created(viewer: &Viewer<'_>, character: Id, held_back: Option<Coins>) -> Outcome {
    let mut view = card(viewer, character)?;
    view.card.title = viewer.this_record().title;
    view.gap();
    view.lines(held_back.map(|coins| {
        format!("The starting {coins} waits for a GM's approval, and you will be told.")
    }));
    Ok(match viewer.sheet(character)?.standing {
        Standing::Pending => {
            view.with("A GM must approve the sheet before they can act. It is in the GMs' inbox.")
        }
        _ => view.with("/forge brings you back here at any time.").with_button(
            "Craft",
            Look::Main,
            Request::by(character, PlayerRequest::Browse { category: None }),
        ),
    })
}

pub fn edited(viewer: &Viewer<'_>, character: Id, focus: Option<&str>) -> Outcome {
    let mut view = show(viewer, character, focus)?;
    view.gap();
    view.lines(story::lines(&viewer.this_record()));
    Ok(view)
}

/// `namesake` is another character whose name a new one's comes close to.
pub fn for_gm(
    gm: &GmViewer<'_>,
    character: Id,
    namesake: Option<String>,
    focus: Option<&str>,
) -> Outcome {
    let mut view = card(gm, character)?;
    view.section("Changed", story::lines(&gm.this_record()));
    view.lines(namesake.map(|other| format!("This is a new character beside {other}. If you meant {other}, /gm undo takes this back.")));
    if gm.sheet(character)?.standing.is_frozen() && !gm.projects_of(character)?.is_empty() {
        view.line("They still have projects. /gm project hands one over or ends it.");
    }
    super::stash::offer_to_bequeath(&mut view, gm, character)?;
    let pages = [
        ("Inventory", PlayerRequest::Inventory),
        ("Projects", PlayerRequest::Projects),
        ("History", PlayerRequest::History(HistoryFilter::default())),
    ];
    for (label, request) in pages {
        view.button(label, Look::Plain, words::in_view(gm, Request::by(character, request)));
    }
    view.button("Grant", Look::Plain, GmRequest::Granting(Some(Party::One(character))));
    let (sheet, declared) = (gm.sheet(character)?, gm.rules.stats(gm.house));
    let editor = Editor {
        declared: &declared,
        values: &sheet.stats,
        request: GmRequest::character(character).into(),
    };
    editor.add_forms(&mut view, &sheet.name);
    let mark = |standing: Standing| {
        let edit = CharacterEdit {
            id: Some(character),
            standing: Some(standing),
            ..CharacterEdit::default()
        };
        (format!("Mark them {}", standing.word()), GmRequest::Character(edit).into())
    };
    let standings = [Standing::Active, Standing::Paused, Standing::Retired, Standing::Dead];
    view.select(
        "Status…",
        standings.into_iter().filter(|it| *it != sheet.standing).map(mark).collect(),
        None,
    );
    editor.add_to(&mut view, focus);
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

pub fn retired(viewer: &Viewer<'_>, character: Id) -> Outcome {
    let mut view = story::titled(viewer).with(WHAT_STAYS);
    super::stash::offer_to_bequeath(&mut view, viewer, character)?;
    Ok(view)
}

/// For a GM whose ruling touches a character of their own.
pub fn add_own_character(view: &mut View, viewer: &Viewer<'_>, character: Id) -> Outcome<()> {
    view.line(format!(
        "{} is your own character, and the record says so.",
        viewer.name_of(character)?
    ));
    Ok(())
}
