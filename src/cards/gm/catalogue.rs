//! A catalogue entry, with its secrets and who knows them.

use crate::campaign::GmProof;
use crate::cards::editor::Editor;
use crate::cards::list::Pick;
use crate::cards::{Look, Outcome, View, story};
use crate::catalogue::{Entry, EntryKind};
use crate::fields::Fields;
use crate::name;
use crate::request::{Control, EntryEdit, GmRequest};
use crate::rules::shared::LORE;
use crate::world::viewer::GmViewer;

pub fn list(gm: &GmViewer<'_>, kind: EntryKind) -> Outcome {
    let (entries, word) = (gm.catalogue(kind)?, kind.word());
    let mut view =
        View::new(format!("The catalogue: {}", name::counted(entries.len() as i64, word)));
    view.line("Open one to see its secrets or to change it.");
    let open = |entry: &Entry| {
        let price = entry.fields.get("price").map(|_| entry.price().to_string());
        let about =
            [entry.category(), entry.fields.text("kind"), &price.unwrap_or_default()].join(" ");
        Pick::new(&entry.name, name::one_line(&about), GmRequest::entry(entry.id))
    };
    view.picker("Which one?", entries.iter().map(open));
    let (declared, title) = (gm.rulebook.fields_of(kind), format!("New {word}"));
    let request = GmRequest::Entry(EntryEdit { of: kind, ..EntryEdit::default() }).into();
    let editor = Editor { declared, values: &Fields::default().or_defaults(declared), request };
    view.button(&title, Look::Main, editor.form(&title, ""));
    view.button("Paste a table", Look::Plain, super::import::paste_control());
    for (label, of) in [
        ("Materials", EntryKind::Material),
        ("Recipes", EntryKind::Recipe),
        ("Enchantments", EntryKind::Enchantment),
    ] {
        if of != kind {
            view.button(label, Look::Plain, GmRequest::Catalogue { of });
        }
    }
    Ok(view)
}

/// `focus` is the field whose options the GM has asked for.
pub fn with_editor(mut view: View, gm: &GmViewer<'_>, entry: &Entry, focus: Option<&str>) -> View {
    let (declared, request) =
        (gm.rulebook.fields_of(entry.kind), GmRequest::entry(entry.id).into());
    let editor = Editor { declared, values: &entry.fields, request };
    editor.add_forms(&mut view, &entry.name);
    view.button("Remove", Look::Danger, GmRequest::RemoveEntry { entry: entry.id });
    editor.add_to(&mut view, focus);
    view
}

pub fn ask_to_remove(_: GmProof, entry: &Entry) -> View {
    View::new(format!("Remove the {} {}?", entry.kind.word(), entry.name))
        .with("Stock, items and projects under way keep it.")
        .with_button(
            "Confirm",
            Look::Danger,
            Control::once(GmRequest::ConfirmRemoval { entries: vec![entry.id] }),
        )
}

fn card(gm: &GmViewer<'_>, entry: &Entry) -> Outcome {
    let mut view = View::new(&entry.name);
    view.lines(gm.entry(entry.id)?.1);
    view.card.image = gm.image(entry.id)?;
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
    super::import::offer_to_publish_notes(&mut view, entry);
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
        "These come with the rules, and this campaign has never had them. Nothing that is in the catalogue changes.",
    );
    for kind in EntryKind::ALL {
        let names = starters.iter().filter(|it| it.kind == kind).map(|it| &it.name);
        let names = Some(name::some_of(names, "and")).filter(|names| !names.is_empty());
        view.lines(names.map(|names| format!("New {}s: {names}.", kind.word())));
    }
    view.with_button("Confirm", Look::Main, Control::once(GmRequest::Starters { confirmed: true }))
}
