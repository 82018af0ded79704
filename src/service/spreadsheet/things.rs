//! The things that rows name. One that the catalogue lacks becomes a material, or a made item if it
//! is gear.

use super::{Import, Taken, cautions};
use crate::cards::Outcome;
use crate::catalogue::{Entry, EntryKind};
use crate::fields::Fields;
use crate::sheets::{self, Kind, Row, Table, column, notes};
use crate::world::listings;

impl Import<'_, '_> {
    /// The entry of this name, of the kind `first` if both a material and a recipe have it.
    pub(super) fn thing(&self, name: &str, first: EntryKind) -> Outcome<Option<Entry>> {
        let second =
            if first == EntryKind::Material { EntryKind::Recipe } else { EntryKind::Material };
        self.entry(first, name)?.map_or_else(|| self.entry(second, name), |entry| Ok(Some(entry)))
    }

    /// What an unknown thing is, by the first of these texts that tells, or else by its company.
    pub(super) fn kind_for(&self, texts: &[&str], is_among_gear: bool) -> EntryKind {
        let told = texts.iter().find_map(|text| sheets::kind_of(text));
        match told.map_or(is_among_gear, |kind| kind == Kind::Recipe) {
            true if self.schema.takes_bare_recipes() => EntryKind::Recipe,
            _ => EntryKind::Material,
        }
    }

    /// Owning or selling a thing teaches nobody to make it, where the rules can keep a recipe back.
    fn bare(&self, kind: EntryKind) -> Fields {
        let mut keys = [column::HIDDEN, "rare"].into_iter().filter(|_| kind == EntryKind::Recipe);
        let key = keys.find(|key| self.schema.field(Kind::Recipe, key).is_some());
        key.map_or_else(Fields::default, |key| Fields::default().with(key, true))
    }

    /// Adds an entry that has only a name. A removed one comes back as it was.
    pub(super) fn add_unknown(&mut self, kind: EntryKind, name: &str) -> Taken<Entry> {
        // An earlier name in the same row may have added it.
        if let Some(entry) = self.entry(kind, name)? {
            return Ok(entry);
        }
        let entry = match self.tx.store.entry_named(kind, name)? {
            Some(removed) => Entry { removed: false, ..removed },
            None => listings::checked(self.tx, Entry::new(kind, name, self.bare(kind)))?,
        };
        self.report.add_unknown(kind.into(), name);
        if kind == EntryKind::Recipe && self.tx.rules.is_public(&entry) {
            cautions::raise(self, None, &entry);
        }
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
        let sort = row.values.text("kind");
        let kind = match &known {
            Some(entry) => entry.kind,
            None if table.kind == Kind::Site => EntryKind::Material,
            None => self.kind_for(&[sort, &row.name], table.lists_gear),
        };
        let old = known.as_ref().map_or_else(|| self.bare(kind), |entry| entry.fields.clone());
        let mut fields = old.clone();
        table.merge_notes(row, &old, &mut fields)?;
        for key in ["kind", column::DESCRIPTION, column::PRICE] {
            match (key, row.values.get(key)) {
                (_, None) => {}
                // The shop's own price leaves the catalogue's alone.
                (column::PRICE, _) if table.kind == Kind::Stock && known.is_some() => {}
                // A recipe's category belongs to the rules.
                ("kind", _) if kind == EntryKind::Recipe => {
                    notes::remove(&mut fields, column::GM_NOTES, &[key.to_owned()]);
                    notes::add(&mut fields, column::GM_NOTES, key, sort);
                }
                (_, Some(value)) => fields.set(key, value.clone()),
            }
        }
        notes::require_room(&fields)?;
        match known {
            None => self.add_entry(kind, &row.name, fields),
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
