//! What `/gm remove` would take out of the catalogue.

use crate::campaign::GmProof;
use crate::cards::{Look, View};
use crate::catalogue::{Entry, EntryKind};
use crate::name;
use crate::request::{Control, GmRequest};
use crate::rules::Book;

/// As many as [`name::some_of`] spells out.
const NAMED: usize = 13;

/// "2 materials: Tin and Zinc."
pub fn by_kind(entries: &[Entry]) -> Vec<String> {
    let line = |kind: EntryKind| {
        let names: Vec<_> =
            entries.iter().filter(|it| it.kind == kind).map(|it| &it.name).collect();
        let count = name::counted(names.len() as i64, kind.word());
        (!names.is_empty()).then(|| format!("{count}: {}.", name::some_of(names, "and")))
    };
    EntryKind::ALL.into_iter().filter_map(line).collect()
}

pub fn preview(proof: GmProof, entries: &[Entry], book: &Book) -> View {
    let mut view = View::new("Remove these from the catalogue?");
    view.keep_whole();
    view.lines(by_kind(entries));
    let materials = entries.iter().filter(|it| it.kind == EntryKind::Material);
    let kit: Vec<_> = materials.map(|it| &it.name).filter(|it| book.kit.contains(it)).collect();
    if !kit.is_empty() {
        view.line(format!("New characters will no longer get {}.", name::some_of(kit, "or")));
    }
    view.line("Stock, items and projects under way keep them, and /gm undo brings them all back.");
    if entries.len() > NAMED {
        let lines = entries.iter().map(|it| format!("{} {}\n", it.kind.word(), it.name));
        view.attach_for_gm(proof, "to-remove.txt".to_owned(), lines.collect::<String>().into());
    }
    let entries = entries.iter().map(|entry| entry.id).collect();
    view.with_button("Confirm", Look::Danger, Control::once(GmRequest::ConfirmRemoval { entries }))
}
