//! An item with its secrets.

use crate::campaign::GmProof;
use crate::cards::editor::Editor;
use crate::cards::{Look, Outcome, View};
use crate::catalogue::Id;
use crate::fields::{Field, Fields};
use crate::request::GmRequest;
use crate::world::viewer::GmViewer;

pub fn card(gm: &GmViewer<'_>, title: &str, item: Id, changed: Vec<String>) -> Outcome {
    let mut view = View::new(title);
    view.lines(gm.item(item)?.1);
    view.section("Its secret is known to", gm.knowers(item)?);
    view.section("Changed", changed);
    Ok(view)
}

/// `focus` is the field whose options the GM has asked for.
pub fn add_editor(
    view: &mut View,
    _: GmProof,
    item: Id,
    (declared, values): (&[Field], &Fields),
    focus: Option<&str>,
) {
    view.button("Curse", Look::Plain, GmRequest::CurseItem { item, secretly: false });
    view.button("Curse in secret", Look::Plain, GmRequest::CurseItem { item, secretly: true });
    Editor { declared, values, request: GmRequest::HeldItem { item }.into() }.add_to(view, focus);
}
