//! The things that rows name. One that the catalogue lacks becomes a material.

use super::{Import, Taken};
use crate::cards::Outcome;
use crate::catalogue::{Entry, EntryKind};
use crate::fields::Fields;
use crate::world::listings;

impl Import<'_, '_> {
    /// The entry of this name, of the kind `first` if both a material and a recipe have it.
    pub(super) fn thing(&self, name: &str, first: EntryKind) -> Outcome<Option<Entry>> {
        let second =
            if first == EntryKind::Material { EntryKind::Recipe } else { EntryKind::Material };
        self.entry(first, name)?.map_or_else(|| self.entry(second, name), |entry| Ok(Some(entry)))
    }

    /// Adds a material that has only a name. A removed one comes back as it was.
    pub(super) fn add_material(&mut self, name: &str) -> Taken<Entry> {
        // An earlier name in the same row may have added it.
        if let Some(entry) = self.entry(EntryKind::Material, name)? {
            return Ok(entry);
        }
        let entry = match self.tx.store.entry_named(EntryKind::Material, name)? {
            Some(removed) => Entry { removed: false, ..removed },
            None => listings::checked(
                self.tx,
                Entry::new(EntryKind::Material, name, Fields::default()),
            )?,
        };
        self.report.add_material(name);
        self.note_name(&entry);
        Ok(listings::store(self.tx, entry)?)
    }

    /// Keeps the names that were looked up in step with the catalogue.
    pub(super) fn note_name(&mut self, entry: &Entry) {
        if let Some(names) = self.names[entry.kind as usize].get_mut() {
            names.add(entry.name.clone());
        }
    }
}
