//! The things that rows name. One that the catalogue lacks becomes a material.

use super::{Import, Taken};
use crate::cards::Outcome;
use crate::catalogue::{Entry, EntryKind};
use crate::fields::Fields;
use crate::sheets::{Kind, Row, Table, column, notes};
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

    /// The thing that a row of stock or of finds is about, with what the row says of the thing itself.
    pub(super) fn described(
        &mut self,
        known: Option<Entry>,
        table: &Table,
        row: &Row,
    ) -> Taken<Entry> {
        let old = known.as_ref().map(|entry| entry.fields.clone()).unwrap_or_default();
        let mut fields = old.clone();
        table.merge_notes(row, &old, &mut fields)?;
        let is_recipe = known.as_ref().is_some_and(|entry| entry.kind == EntryKind::Recipe);
        for key in ["kind", column::DESCRIPTION, column::PRICE] {
            match (key, row.values.get(key)) {
                (_, None) => {}
                // The shop's own price leaves the catalogue's alone.
                (column::PRICE, _) if table.kind == Kind::Stock && known.is_some() => {}
                // A recipe's category belongs to the rules.
                ("kind", _) if is_recipe => {
                    notes::remove(&mut fields, column::GM_NOTES, &[key.to_owned()]);
                    notes::add(&mut fields, column::GM_NOTES, key, row.values.text(key));
                }
                (_, Some(value)) => fields.set(key, value.clone()),
            }
        }
        notes::require_room(&fields)?;
        match known {
            None => self.add_entry(EntryKind::Material, &row.name, fields),
            Some(entry) if fields == old => Ok(entry),
            Some(entry) => Ok(self.update_entry(entry.clone(), fields)?.unwrap_or(entry)),
        }
    }

    /// Keeps the names that were looked up in step with the catalogue.
    pub(super) fn note_name(&mut self, entry: &Entry) {
        if let Some(names) = self.names[entry.kind as usize].get_mut() {
            names.add(entry.name.clone());
        }
    }
}
