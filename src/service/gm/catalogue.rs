//! Looking up, making, editing and removing materials, recipes and enchantments.

use crate::catalogue::{Entry, EntryKind, Id, Slots};
use crate::fields::{Edits, Fields, Reader, find_field};
use crate::rules::Fact;
use crate::rules::shared::LORE;
use crate::service::desk::{AsGm, Desk};
use crate::service::looking::inspect;
use crate::service::view::{Outcome, View, differences};
use crate::service::{EntryEdit, naming};
use crate::store::Visible;
use crate::world::{Sight, listings};
use crate::{name, refuse};

pub fn edit(desk: &mut AsGm<'_, '_>, edit: &EntryEdit) -> Outcome {
    let (kind, typed_name) = (edit.of, name::checked(&edit.name)?);
    let edits = edits_of(desk, edit)?;
    let names = listings::names(desk, kind, Visible::ToGm)?;
    let similar = names.likeliest(&typed_name);
    let only_looks = edits == Edits::default() && similar.is_some();
    let old = match desk.books.entry_named(kind, &typed_name)? {
        Some(old) => old,
        None if names.has(&typed_name) || edit.rename.is_some() || only_looks => {
            desk.dialogue.require_whole(|| naming::entry(desk, kind, Visible::ToGm, &typed_name))?
        }
        None => {
            listings::require_room(desk, 1)?;
            Entry::new(kind, &typed_name, Fields::default())
        }
    };
    let name =
        edit.rename.as_deref().map(name::checked).transpose()?.unwrap_or_else(|| old.name.clone());
    if naming::entry_spelt(desk, kind, Visible::ToGm, &name)?
        .is_some_and(|other| other.id != old.id)
    {
        refuse!("There is already a {} named {name}. Choose another name.", kind.word());
    }
    let new =
        Entry { name, fields: edits.applied_to(old.fields.clone()), removed: false, ..old.clone() };
    if new == old && old.id != Id::NONE {
        let mut view = card(desk, &old, &old.name)?;
        view.lines((!names.has(&typed_name)).then(|| {
            format!("This is the nearest to “{typed_name}”. To add that as a new {}, give it some stats.", kind.word())
        }));
        return Ok(view);
    }
    let new = listings::checked(desk, new)?;
    let new = listings::store(desk, new)?;
    let verb = if old.id == Id::NONE {
        "added"
    } else if old.removed {
        "brought back"
    } else {
        "edited"
    };
    desk.tell(format!("The {} {} is {verb}", kind.word(), new.name));
    desk.entry.gm_only = true;
    let mut changed = differences(desk.book.fields_of(kind), &old.fields, &new.fields);
    changed.extend((old.name != new.name).then(|| format!("name: {} → {}", old.name, new.name)));
    changed.iter().for_each(|change| desk.say(Fact::for_gm(change)));
    let mut view = card(desk, &new, &desk.entry.story.title)?;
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

fn edits_of(desk: &Desk<'_>, edit: &EntryEdit) -> Outcome<Edits> {
    let declared = desk.book.fields_of(edit.of);
    let comma_names = desk.comma_names(Visible::ToGm)?;
    let reader = Reader { comma_names: Some(&comma_names), ..desk.reader() };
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

fn card(desk: &Desk<'_>, entry: &Entry, title: &str) -> Outcome {
    let mut view = View::new(title);
    view.lines(inspect::entry_lines(desk, entry, &Sight::of_gm(desk)));
    if !desk.books.is_visible(entry.id, Visible::To(None))? {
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
    view.section("Known to", inspect::knowers(desk, entry.id)?);
    let slots = Slots::of(&desk.books.catalogue(EntryKind::Material, Visible::ToGm)?);
    for (_, slot) in entry.fields.amounts("materials") {
        if !slots.has(slot) {
            view.line(format!(
                "No material is named {slot} or is of that kind yet. Add one with /gm material."
            ));
        }
    }
    Ok(view)
}

pub fn remove(desk: &mut AsGm<'_, '_>, typed: &str) -> Outcome {
    let entry = naming::any_entry(desk, typed)?;
    let entry = listings::store(desk, Entry { removed: true, ..entry })?;
    desk.tell(format!("The {} {} is removed", entry.kind.word(), entry.name));
    desk.entry.gm_only = true;
    Ok(View::new(&desk.entry.story.title)
        .with("It is out of the catalogue. Stock, items and projects under way keep it."))
}
