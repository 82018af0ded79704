//! A catalogue entry, with its secrets and who knows them.

use crate::campaign::GmProof;
use crate::cards::{Look, Outcome, View, story};
use crate::catalogue::{Entry, EntryKind};
use crate::name;
use crate::request::{Control, GmRequest};
use crate::rules::shared::LORE;
use crate::world::viewer::GmViewer;

fn card(gm: &GmViewer<'_>, entry: &Entry) -> Outcome {
    let mut view = View::new(&entry.name);
    view.lines(gm.entry(entry.id)?.1);
    if !gm.is_public(entry.id)? {
        view.line(match entry.kind {
            EntryKind::Material => {
                "Players learn of it when they get some: /gm grant hands it out.".to_owned()
            }
            kind => format!(
                "Hidden until it is learnt. /gm grant what:{} {} teaches it.",
                kind.word(),
                entry.name
            ),
        });
    }
    if entry.kind == EntryKind::Material && entry.fields.flag("rare") {
        view.line(format!(
            "Nobody can work it until they learn how. /gm grant what:{LORE} {} teaches it.",
            entry.name
        ));
    }
    view.section("Known to", gm.knowers(entry.id)?);
    for slot in gm.unfillable(entry)? {
        view.line(format!(
            "No material is named {slot} or is of that kind yet. Add one with /gm material."
        ));
    }
    Ok(view)
}

/// `typed` is what was asked for, if that is not the entry's name.
pub fn shown_entry(gm: &GmViewer<'_>, entry: &Entry, typed: Option<&str>) -> Outcome {
    let (mut view, kind) = (card(gm, entry)?, entry.kind.word());
    view.lines(typed.map(|typed| {
        format!(
            "This is the nearest to “{typed}”. To add that as a new {kind}, give it some stats."
        )
    }));
    Ok(view)
}

pub fn added(gm: &GmViewer<'_>, entry: &Entry, similar: Option<&str>) -> Outcome {
    let mut view = card(gm, entry)?;
    view.card.title = gm.this_record().title;
    if let Some(similar) = similar {
        view.gap();
        view.line(format!(
            "This is a new entry beside {similar}. If you meant that one, /gm undo takes this back."
        ));
    }
    Ok(view)
}

pub fn edited(gm: &GmViewer<'_>, entry: &Entry) -> Outcome {
    let mut view = added(gm, entry, None)?;
    view.section("Changed (projects under way keep their terms)", story::lines(&gm.this_record()));
    Ok(view)
}

pub fn ask_to_add_starters(_: GmProof, starters: &[&Entry]) -> View {
    let mut view = View::new(format!("Add {} starter entries?", starters.len()));
    view.line(
        "These came with a later version of the bot. Nothing that is in the catalogue changes.",
    );
    for kind in EntryKind::ALL {
        let names = starters.iter().filter(|it| it.kind == kind).map(|it| &it.name);
        let names = Some(name::some_of(names, "and")).filter(|names| !names.is_empty());
        view.lines(names.map(|names| format!("New {}s: {names}.", kind.word())));
    }
    view.with_button("Confirm", Look::Main, Control::once(GmRequest::Starters { confirmed: true }))
}
