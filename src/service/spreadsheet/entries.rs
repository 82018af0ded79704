//! Importing materials, recipes and enchantments. A row updates the entry of its name.

use std::collections::{HashMap, HashSet};

use super::{Import, Taken, cautions};
use crate::cards::Outcome;
use crate::catalogue::{Entry, EntryKind, Slots};
use crate::fields::{FieldKind, Fields};
use crate::money::Coins;
use crate::name::{self, Names};
use crate::sheets::{self, Kind, Lookalikes, Row, Table, column, notes};
use crate::store::Visible;
use crate::world::listings;

const KEEPS: &str = "keeps";
const CLASSES: [&str; 2] = ["category", "group"];

pub fn import(import: &mut Import<'_, '_>, kind: EntryKind, tables: &[&Table]) -> Outcome<()> {
    let listed = import.tx.store.catalogue(kind, Visible::ToGm)?;
    let mut lookalikes = Lookalikes::default();
    listed.iter().for_each(|entry| lookalikes.add(&entry.name));
    let mut listed: HashMap<_, _> =
        listed.into_iter().map(|entry| (name::key(&entry.name), entry)).collect();
    let mut ingredients = Ingredients::of(import, kind, tables)?;
    let book = import.tx.rulebook;
    // Rules whose enchantments have a category match tools and enchantments to items by it.
    let is_matched = import.schema.field(Kind::Enchantment, CLASSES[0]).is_some();
    let starters = book.starters.iter().filter(|it| is_matched && it.kind == kind);
    let starters: HashSet<_> = starters.map(|it| it.name.as_str()).collect();
    import.each_row(tables, |import, table, row| {
        let old = listed.remove(&name::key(&row.name));
        import.flag_lookalike(
            table,
            row,
            old.as_ref().map(|old| old.name.as_str()),
            &mut lookalikes,
        );
        let is_new_material = kind == EntryKind::Material && old.is_none() && row.export_id.is_empty();
        if is_new_material && import.tx.store.entry_named(EntryKind::Recipe, &row.name)?.is_some_and(|it| !it.removed) {
            let text = format!(
                "“{}” is a recipe already. If the table lists things that are made, read it as recipes with Change.",
                row.name
            );
            import.warn(table, row, column::NAME, &text);
        }
        let written = match old {
            _ if row.faulty => None,
            Some(old) => {
                let mut fields = table.laid_over(row, old.fields.clone())?;
                if row.export_id.is_empty() && starters.contains(old.name.as_str()) {
                    keep_class(import, table, row, &old, &mut fields)?;
                }
                import.update_entry(old, fields)?
            }
            None => Some(import.add_entry(kind, &row.name, import.completed(table, row)?)?),
        };
        written.map_or(Ok(()), |entry| ingredients.add_unknown(import, table, row, &entry))
    })
}

/// A sheet groups things in its own way, which for a starter becomes a note.
fn keep_class(
    import: &mut Import<'_, '_>,
    table: &Table,
    row: &Row,
    old: &Entry,
    fields: &mut Fields,
) -> Taken {
    for key in CLASSES.into_iter().chain([column::RARITY]) {
        let (before, after) = (old.fields.text(key), fields.text(key).to_owned());
        let is_regrouped = match key {
            // A sheet calls a dagger common, which would make it magic.
            column::RARITY => ["", "mundane"].contains(&before) && after == "common",
            _ => !before.is_empty() && before != after,
        };
        if !is_regrouped {
            continue;
        }
        if before.is_empty() {
            fields.remove(key)
        } else {
            fields.set(key, before)
        }
        notes::remove(fields, column::GM_NOTES, &[key.to_owned()]);
        if !after.is_empty() && !name::same(after.trim_end_matches('s'), before) {
            notes::add(fields, column::GM_NOTES, key, &after);
            let text = format!(
                "A starter keeps the {key} that the rules go by, and the sheet's is kept as a note. /gm {} can change it.",
                old.kind.word()
            );
            import.warn(table, row, key, &text);
        }
    }
    Ok(notes::require_room(fields)?)
}

impl Import<'_, '_> {
    /// Returns the entry if it has changed.
    pub(super) fn update_entry(&mut self, old: Entry, fields: Fields) -> Taken<Option<Entry>> {
        let (kind, declared) = (Kind::from(old.kind), self.tx.rulebook.fields_of(old.kind));
        let new = Entry { fields: fields.or_defaults(declared), ..old.clone() };
        if new == old {
            self.report.keep(kind);
            return Ok(None);
        }
        let new = listings::checked(self.tx, new)?;
        self.report.compare(kind, &old.name, declared, &old.fields, &new.fields);
        cautions::raise(self, Some(&old), &new);
        Ok(Some(listings::store(self.tx, new)?))
    }

    pub(super) fn add_entry(
        &mut self,
        kind: EntryKind,
        name: &str,
        values: Fields,
    ) -> Taken<Entry> {
        let declared = self.tx.rulebook.fields_of(kind);
        let mut entry = Entry::new(kind, name, values.clone());
        // Whatever stock is left of a removed entry counts as this one again.
        let removed = self.tx.store.entry_named(kind, name)?;
        entry.id = removed.as_ref().map_or(entry.id, |removed| removed.id);
        let entry = listings::checked(self.tx, entry)?;
        if let Some(removed) = &removed {
            self.report.count_overwritten(kind.into(), declared, &removed.fields, &entry.fields);
        }
        let entry = listings::store(self.tx, entry)?;
        cautions::raise(self, removed.as_ref(), &entry);
        self.report.add(kind.into(), name, declared, &values);
        self.note_name(&entry);
        Ok(entry)
    }

    pub(super) fn note_spelling(&mut self, table: &Table, row: &Row, existing: &str) {
        let text = format!(
            "“{}” is taken to be the existing “{existing}”, which keeps its spelling.",
            row.name
        );
        self.warn(table, row, column::NAME, &text);
    }

    /// `same` is the campaign's spelling of the row's name, if it has the name already.
    pub(super) fn flag_lookalike(
        &mut self,
        table: &Table,
        row: &Row,
        same: Option<&str>,
        lookalikes: &mut Lookalikes,
    ) {
        let name = &row.name;
        let text = match same {
            Some(same) if same == name => return,
            Some(same) => return self.note_spelling(table, row, same),
            None => match lookalikes.of(name) {
                Some(other) => format!(
                    "“{name}” is nearly a duplicate of “{other}”. If they are one, spell them alike."
                ),
                None => return lookalikes.add(name),
            },
        };
        self.warn(table, row, column::NAME, &text);
    }
}

/// Every name and kind of material that a recipe can call for.
#[derive(Default)]
struct Ingredients {
    slots: Slots,
    /// Made items, those of this file included, and the materials that it has added.
    others: Names,
    lookalikes: Lookalikes,
}

impl Ingredients {
    fn of(import: &Import<'_, '_>, user: EntryKind, tables: &[&Table]) -> Outcome<Self> {
        let mut known = Self::default();
        if user != EntryKind::Material {
            let materials = import.tx.store.catalogue(EntryKind::Material, Visible::ToGm)?;
            known.slots = Slots::of(&materials);
            known.others = listings::names(import.tx, EntryKind::Recipe, Visible::ToGm)?;
            if user == EntryKind::Recipe {
                for row in tables.iter().flat_map(|table| &table.rows) {
                    known.others.add(row.name.clone());
                    known.lookalikes.add(&row.name);
                }
            }
            let kinds: HashSet<_> = materials.iter().map(|it| it.fields.text("kind")).collect();
            let names = materials.iter().map(|material| material.name.as_str());
            names.chain(kinds).for_each(|name| known.lookalikes.add(name));
        }
        Ok(known)
    }

    /// Makes a material of each name that an entry uses up or keeps, and that nothing answers to.
    fn add_unknown(
        &mut self,
        import: &mut Import<'_, '_>,
        table: &Table,
        row: &Row,
        entry: &Entry,
    ) -> Taken {
        let declared = import.tx.rulebook.fields_of(entry.kind).iter();
        let used = declared.filter(|field| field.kind == FieldKind::Amounts).flat_map(|field| {
            let amounts = row.values.amounts(&field.key).iter();
            let named = amounts.filter(|(count, name)| Coins::in_amounts(*count, name).is_none());
            named.map(|(_, name)| (&*field.key, name))
        });
        for (key, name) in used.chain(row.values.list(KEEPS).iter().map(|name| (KEEPS, name))) {
            if self.slots.has(name) || self.others.has(name) || name::checked(name).is_err() {
                continue;
            }
            if let Some(meant) = self.lookalikes.of(name) {
                let text = format!(
                    "“{name}” becomes a new material. If “{meant}” is meant, spell them alike."
                );
                import.warn(table, row, key, &text);
            } else if sheets::may_be_misread(name) {
                let text = format!(
                    "“{name}” becomes one new material. If it is several things or has a count, write it like 2 Moss, Wax."
                );
                import.warn(table, row, key, &text);
            }
            import.add_unknown(EntryKind::Material, name)?;
            self.others.add(name.clone());
            self.lookalikes.add(name);
        }
        Ok(())
    }
}
