//! Cards that may hold any secret. Each takes a `GmViewer` or the `GmProof` that makes one.

pub mod catalogue;
mod changes;
pub mod curse;
pub mod export;
pub mod granting;
pub mod home;
pub mod house;
pub mod import;
pub mod inbox;
pub mod item;
pub mod overview;
pub mod project;
pub mod removal;
pub mod report;
pub mod rule;
pub mod shop;
pub mod sites;
pub mod undo;

use crate::campaign::GmProof;
use crate::cards::{File, View};
use crate::catalogue::Id;

pub(super) use changes::{Told, changes_in_words};

/// What a GM's command did, in the use case's own words.
pub fn report(
    _: GmProof,
    title: impl Into<String>,
    lines: impl IntoIterator<Item = String>,
) -> View {
    let mut view = View::new(title);
    view.lines(lines);
    view
}

impl View {
    pub fn tell_gm(&mut self, _: GmProof, line: String) {
        self.line(line);
    }

    pub fn attach_for_gm(&mut self, _: GmProof, name: String, bytes: Vec<u8>) {
        self.card.files.push(File { name, bytes });
    }

    pub fn name_entry_to_undo(&mut self, _: GmProof, entry: Id) {
        self.card.footer = format!("Entry {0}. /gm undo entry:{0} takes it back.", entry.0);
    }
}
