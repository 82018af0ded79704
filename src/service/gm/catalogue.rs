//! Looking up, making and editing materials, recipes and enchantments.

use crate::cards::{self, Outcome, View};
use crate::catalogue::{Entry, Id};
use crate::fields::{Edits, Fields, Reader, changes_between, find_field};
use crate::request::{EntryEdit, blank};
use crate::rules::Fact;
use crate::service::shared::house_rules::by_label;
use crate::service::shared::{AsGm, Transaction, naming};
use crate::store::Visible;
use crate::world::{self, listings};
use crate::{name, refuse};

pub fn edit(tx: &mut AsGm<'_, '_>, edit: &EntryEdit) -> Outcome {
    let typed_name = tx.blanks.get(blank::NAME).map(str::to_owned);
    let edit = match edit.id {
        Some(id) => {
            let Entry { kind, name, .. } = listed(tx, id)?;
            EntryEdit { of: kind, name, rename: typed_name, ..edit.clone() }
        }
        // The form for a new entry is blank, so it must not reach one that exists.
        None => match typed_name {
            Some(name) if listings::names(tx, edit.of, Visible::ToGm)?.has(&name) => {
                refuse!("There is already a {} named {name}. Choose another name.", edit.of.word())
            }
            name => EntryEdit { name: name.unwrap_or_else(|| edit.name.clone()), ..edit.clone() },
        },
    };
    let (entry, view) = show_or_change(tx, &edit)?;
    Ok(cards::gm::catalogue::with_editor(view, &tx.gm_viewer(), &entry, tx.focus()))
}

fn listed(tx: &Transaction<'_>, id: Id) -> Outcome<Entry> {
    let entry = tx.store.entry(id)?;
    if entry.removed {
        refuse!("The {} {} has been removed from the catalogue.", entry.kind.word(), entry.name);
    }
    Ok(entry)
}

pub fn ask_to_remove(tx: &AsGm<'_, '_>, entry: Id) -> Outcome {
    Ok(cards::gm::catalogue::ask_to_remove(tx.proof(), &listed(tx, entry)?))
}

fn show_or_change(tx: &mut AsGm<'_, '_>, edit: &EntryEdit) -> Outcome<(Entry, View)> {
    let (kind, typed_name) = (edit.of, name::checked(&edit.name)?);
    let edits = edits_of(tx, edit)?;
    let names = listings::names(tx, kind, Visible::ToGm)?;
    let similar = names.likeliest(&typed_name);
    let only_looks = edits == Edits::default() && similar.is_some();
    let old = match tx.store.entry_named(kind, &typed_name)? {
        Some(old) => old,
        None if names.has(&typed_name) || edit.rename.is_some() || only_looks => {
            tx.dialogue.require_whole(|| naming::entry(tx, kind, Visible::ToGm, &typed_name))?
        }
        None => {
            listings::require_room(tx, 1)?;
            Entry::new(kind, &typed_name, Fields::default())
        }
    };
    let name =
        edit.rename.as_deref().map(name::checked).transpose()?.unwrap_or_else(|| old.name.clone());
    if naming::entry_spelt(tx, kind, Visible::ToGm, &name)?.is_some_and(|other| other.id != old.id)
    {
        refuse!("There is already a {} named {name}. Choose another name.", kind.word());
    }
    let new =
        Entry { name, fields: edits.applied_to(old.fields.clone()), removed: false, ..old.clone() };
    if new == old && old.id != Id::NONE {
        let typed = (!names.has(&typed_name)).then_some(&*typed_name);
        let view = cards::gm::catalogue::shown_entry(&tx.gm_viewer(), &old, typed)?;
        return Ok((old, view));
    }
    let new = listings::checked(tx, new).map_err(|error| match error {
        world::Error::Refused(why) if tx.own_card => {
            world::Error::Refused(by_label(tx.rulebook.fields_of(kind), why))
        }
        error => error,
    })?;
    let new = listings::store(tx, new)?;
    let verb = if old.id == Id::NONE {
        "added"
    } else if old.removed {
        "brought back"
    } else {
        "edited"
    };
    tx.set_title(format!("The {} {} is {verb}", kind.word(), new.name));
    tx.entry.gm_only = true;
    let mut changed = changes_between(tx.rulebook.fields_of(kind), &old.fields, &new.fields);
    changed.extend((old.name != new.name).then(|| format!("name: {} → {}", old.name, new.name)));
    changed.iter().for_each(|change| tx.say(Fact::for_gm(change)));
    let view = match old.id {
        Id::NONE => cards::gm::catalogue::added(&tx.gm_viewer(), &new, similar),
        _ => cards::gm::catalogue::edited(&tx.gm_viewer(), &new),
    }?;
    Ok((new, view))
}

fn edits_of(tx: &Transaction<'_>, edit: &EntryEdit) -> Outcome<Edits> {
    let declared = tx.rulebook.fields_of(edit.of);
    let comma_names = tx.comma_names(Visible::ToGm)?;
    let reader = Reader { comma_names: Some(&comma_names), ..tx.reader() };
    let mut edits = tx.edits(reader, declared, edit.stats.as_deref())?;
    for (key, text) in
        [("kind", &edit.kind), ("secret", &edit.secret), ("description", &edit.description)]
    {
        let Some(text) = text else { continue };
        let Some(field) = find_field(declared, key) else {
            refuse!("A {} has no {key}. Leave it out.", edit.of.word())
        };
        edits.set.push((field.key.clone(), reader.value(field, text)?));
    }
    Ok(edits)
}
