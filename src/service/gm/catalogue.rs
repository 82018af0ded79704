//! Looking up, making, editing and removing materials, recipes and enchantments.

use crate::cards::{Outcome, View};
use crate::catalogue::{Entry, EntryKind, Id, Slots};
use crate::fields::{Edits, Fields, Reader, differences, find_field};
use crate::rules::Fact;
use crate::rules::shared::LORE;
use crate::service::EntryEdit;
use crate::service::looking::inspect;
use crate::service::shared::{AsGm, Transaction, naming};
use crate::store::Visible;
use crate::world::{Sight, listings};
use crate::{name, refuse};

pub fn edit(tx: &mut AsGm<'_, '_>, edit: &EntryEdit) -> Outcome {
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
        let mut view = card(tx, &old, &old.name)?;
        view.lines((!names.has(&typed_name)).then(|| {
            format!("This is the nearest to “{typed_name}”. To add that as a new {}, give it some stats.", kind.word())
        }));
        return Ok(view);
    }
    let new = listings::checked(tx, new)?;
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
    let mut changed = differences(tx.rulebook.fields_of(kind), &old.fields, &new.fields);
    changed.extend((old.name != new.name).then(|| format!("name: {} → {}", old.name, new.name)));
    changed.iter().for_each(|change| tx.say(Fact::for_gm(change)));
    let mut view = card(tx, &new, &tx.entry.story.title)?;
    if old.id != Id::NONE {
        view.section("Changed (projects under way keep their terms)", changed);
    } else if let Some(similar) = similar {
        view.gap();
        view.line(format!(
            "This is a new entry beside {similar}. If you meant that one, /gm undo takes this back."
        ));
    }
    Ok(view)
}

fn edits_of(tx: &Transaction<'_>, edit: &EntryEdit) -> Outcome<Edits> {
    let declared = tx.rulebook.fields_of(edit.of);
    let comma_names = tx.comma_names(Visible::ToGm)?;
    let reader = Reader { comma_names: Some(&comma_names), ..tx.reader() };
    let mut edits = reader.edits(declared, edit.stats.as_deref().unwrap_or_default())?;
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

fn card(tx: &Transaction<'_>, entry: &Entry, title: &str) -> Outcome {
    let mut view = View::new(title);
    view.lines(inspect::entry_lines(tx, entry, &Sight::of_gm(tx)));
    if !tx.store.is_visible(entry.id, Visible::To(None))? {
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
    view.section("Known to", inspect::knowers(tx, entry.id)?);
    let slots = Slots::of(&tx.store.catalogue(EntryKind::Material, Visible::ToGm)?);
    for (_, slot) in entry.fields.amounts("materials") {
        if !slots.has(slot) {
            view.line(format!(
                "No material is named {slot} or is of that kind yet. Add one with /gm material."
            ));
        }
    }
    Ok(view)
}

pub fn remove(tx: &mut AsGm<'_, '_>, typed: &str) -> Outcome {
    let entry = naming::any_entry(tx, typed)?;
    let entry = listings::store(tx, Entry { removed: true, ..entry })?;
    tx.set_title(format!("The {} {} is removed", entry.kind.word(), entry.name));
    tx.entry.gm_only = true;
    Ok(View::new(&tx.entry.story.title)
        .with("It is out of the catalogue. Stock, items and projects under way keep it."))
}
