//! Importing materials, recipes and enchantments. A row updates the entry of its name.

use std::collections::{HashMap, HashSet};

use super::{Import, Taken, cautions};
use crate::cards::Outcome;
use crate::catalogue::{Entry, EntryKind, Slots};
use crate::fields::{FieldKind, Fields};
use crate::money::Coins;
use crate::name::{self, Names};
use crate::sheets::{Lookalikes, Row, Table, column};
use crate::store::Visible;
use crate::world::listings;

pub fn import(import: &mut Import<'_, '_>, kind: EntryKind, tables: &[&Table]) -> Outcome<()> {
    let listed = import.tx.store.catalogue(kind, Visible::ToGm)?;
    let mut lookalikes = Lookalikes::default();
    listed.iter().for_each(|entry| lookalikes.add(&entry.name));
    let mut listed: HashMap<_, _> =
        listed.into_iter().map(|entry| (name::key(&entry.name), entry)).collect();
    let ingredients = Ingredients::of(import, kind, tables)?;
    import.each_row(tables, |import, table, row| {
        let old = listed.remove(&name::key(&row.name));
        import.flag_lookalike(
            table,
            row,
            old.as_ref().map(|old| old.name.as_str()),
            &mut lookalikes,
        );
        ingredients.flag_unknown(import, kind, table, row);
        match old {
            Some(old) => update(import, table, row, old),
            None => add(import, table, row, kind),
        }
    })?;
    Ok(listings::require_room(import.tx, 0)?)
}

fn update(import: &mut Import<'_, '_>, table: &Table, row: &Row, old: Entry) -> Taken {
    let declared = import.tx.rulebook.fields_of(old.kind);
    let new = Entry {
        fields: table.laid_over(row, old.fields.clone()).or_defaults(declared),
        ..old.clone()
    };
    import.report.compare(table.kind, &old.name, declared, &old.fields, &new.fields);
    if new != old {
        let new = listings::checked(import.tx, new)?;
        cautions::raise(import, Some(&old), &new);
        listings::store(import.tx, new)?;
    }
    Ok(())
}

fn add(import: &mut Import<'_, '_>, table: &Table, row: &Row, kind: EntryKind) -> Taken {
    let declared = import.tx.rulebook.fields_of(kind);
    let missing: Vec<_> = declared
        .iter()
        .filter(|field| field.required && !table.has(&field.key))
        .map(|field| &field.key)
        .collect();
    if !missing.is_empty() {
        let text = format!(
            "New {}s need {}. Add a column for each.",
            kind.word(),
            name::some_of(missing, "and")
        );
        import.report.errors.push(table.remark(table.header_row, "", &text));
        return Ok(());
    }
    let mut entry = Entry::new(kind, &row.name, table.laid_over(row, Fields::default()));
    // Whatever stock is left of a removed entry counts as this one again.
    let removed = import.tx.store.entry_named(kind, &row.name)?;
    entry.id = removed.as_ref().map_or(entry.id, |removed| removed.id);
    let entry = listings::checked(import.tx, entry)?;
    if let Some(removed) = &removed {
        import.report.count_overwritten(table.kind, declared, &removed.fields, &entry.fields);
    }
    let entry = listings::store(import.tx, entry)?;
    cautions::raise(import, removed.as_ref(), &entry);
    import.report.add(table.kind, &row.name, declared, &row.values);
    Ok(())
}

impl Import<'_, '_> {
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
    /// Made items, those of this file included.
    items: Names,
    lookalikes: Lookalikes,
}

impl Ingredients {
    fn of(import: &Import<'_, '_>, user: EntryKind, tables: &[&Table]) -> Outcome<Self> {
        let mut known = Self::default();
        if user != EntryKind::Material {
            let materials = import.tx.store.catalogue(EntryKind::Material, Visible::ToGm)?;
            known.slots = Slots::of(&materials);
            known.items = listings::names(import.tx, EntryKind::Recipe, Visible::ToGm)?;
            if user == EntryKind::Recipe {
                tables
                    .iter()
                    .flat_map(|table| &table.rows)
                    .for_each(|row| known.items.add(row.name.clone()));
            }
            let kinds: HashSet<_> = materials.iter().map(|it| it.fields.text("kind")).collect();
            let names = materials.iter().map(|material| material.name.as_str());
            names.chain(kinds).for_each(|name| known.lookalikes.add(name));
        }
        Ok(known)
    }

    fn flag_unknown(&self, import: &mut Import<'_, '_>, kind: EntryKind, table: &Table, row: &Row) {
        for field in import
            .tx
            .rulebook
            .fields_of(kind)
            .iter()
            .filter(|field| field.kind == FieldKind::Amounts)
        {
            for (_, name) in row.values.amounts(&field.key).iter().filter(|(count, name)| {
                !self.slots.has(name)
                    && !self.items.has(name)
                    && Coins::in_amounts(*count, name).is_none()
            }) {
                let remedy = match self.lookalikes.of(name) {
                    Some(meant) => format!("Did you mean {meant}?"),
                    None => {
                        "Add a material of that name or kind, or nobody can supply it.".to_owned()
                    }
                };
                import.warn(
                    table,
                    row,
                    &field.key,
                    &format!("“{name}” is an unknown ingredient. {remedy}"),
                );
            }
        }
    }
}
