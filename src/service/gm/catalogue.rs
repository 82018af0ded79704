//! Looking up, making, editing and removing materials, recipes and enchantments.

use crate::catalogue::{Entry, EntryKind, FORMER_NAMES, Id, Slots};
use crate::fields::{Edits, Fields, Reader, Value, find_field};
use crate::name::Names;
use crate::rules::Fact;
use crate::rules::shared::LORE;
use crate::service::EntryEdit;
use crate::service::desk::Desk;
use crate::service::looking::inspect;
use crate::service::sight::Sight;
use crate::service::view::{Outcome, View, differences};
use crate::store::{Listing, Visible};
use crate::{limits, name, refuse};

/// The entry whose whole name this is.
pub fn whole(
    desk: &Desk<'_>,
    kind: EntryKind,
    visible: Visible,
    typed: &str,
) -> Outcome<Option<Entry>> {
    if let Some(entry) = exact(desk, kind, visible, typed)? {
        return Ok(Some(entry));
    }
    names(desk, kind, visible)?.has(typed).then(|| find(desk, kind, visible, typed)).transpose()
}

pub fn names(desk: &Desk<'_>, kind: EntryKind, visible: Visible) -> Outcome<Names> {
    Ok(desk.books.names(kind, visible, "", i64::MAX)?.into_iter().map(|(_, name)| name).collect())
}

fn exact(
    desk: &Desk<'_>,
    kind: EntryKind,
    visible: Visible,
    typed: &str,
) -> Outcome<Option<Entry>> {
    match desk.books.entry_named(kind, typed)? {
        Some(entry) if desk.books.is_visible(entry.id, visible)? => Ok(Some(entry)),
        _ => Ok(None),
    }
}

pub fn find(desk: &Desk<'_>, kind: EntryKind, visible: Visible, typed: &str) -> Outcome<Entry> {
    if let Some(entry) = exact(desk, kind, visible, typed)? {
        return Ok(entry);
    }
    let what = format!(
        "{} {}",
        kind.word(),
        if matches!(visible, Visible::ToGm) { "in the catalogue" } else { "that you know of" }
    );
    let (id, _) = desk.dialogue.find(
        typed,
        &what,
        desk.books.names(kind, visible, "", i64::MAX)?,
        |(_, name)| name,
    )?;
    Ok(desk.books.entry(id)?)
}

/// Any kind of entry, for a GM. `recipe Name` settles a name that two kinds share.
pub fn find_any(desk: &Desk<'_>, typed: &str) -> Outcome<Entry> {
    let mut all = Vec::new();
    for kind in EntryKind::ALL {
        all.extend(
            desk.books
                .names(kind, Visible::ToGm, "", i64::MAX)?
                .into_iter()
                .map(|(id, name)| (id, format!("{} {name}", kind.word()), name)),
        );
    }
    let has_prefix = EntryKind::ALL
        .iter()
        .any(|kind| typed.split_once(' ').is_some_and(|(word, _)| name::same(word, kind.word())));
    let what = "entry in the catalogue";
    let bare: Names = all.iter().map(|(.., name)| name).collect();
    if has_prefix && !bare.has(typed) {
        let (id, ..) = desk.dialogue.find(typed, what, all, |(_, prefixed, _)| prefixed)?;
        return Ok(desk.books.entry(id)?);
    }
    let meant = bare.name(desk.dialogue.pick(typed, what, &bare, &Names::default())?);
    all.retain(|(.., name)| name::same(name, meant));
    if all.len() > 1 {
        let options: Vec<_> = all.iter().map(|(_, it, _)| (it.clone(), it.clone())).collect();
        let kinds = name::some_of(options.iter().map(|(label, _)| label), "or");
        let chosen = desk.dialogue.ask(&format!("“{meant}” could mean {kinds}."), options)?;
        all.retain(|(_, prefixed, _)| *prefixed == chosen);
    }
    let Some((id, ..)) = all.first() else { refuse!("{meant} is no longer in the catalogue.") };
    Ok(desk.books.entry(*id)?)
}

/// With its defaults filled in, if it keeps to the rules.
pub fn checked(desk: &Desk<'_>, entry: Entry) -> Outcome<Entry> {
    let entry = desk.book.completed(entry)?;
    desk.rules.check_entry(&entry, &desk.house)?;
    Ok(entry)
}

pub fn require_room(desk: &Desk<'_>, more: usize) -> Outcome<()> {
    if desk.books.count::<Listing>()? + more > limits::ENTRIES_PER_CAMPAIGN {
        refuse!(
            "A catalogue holds at most {} entries, removed ones included.",
            limits::ENTRIES_PER_CAMPAIGN
        );
    }
    Ok(())
}

/// Adds an entry that has no id yet, or else replaces the one with its id.
pub fn store(desk: &mut Desk<'_>, mut entry: Entry) -> Outcome<Entry> {
    if entry.id == Id::NONE {
        entry.id = desk.new_id();
    } else if entry.kind == EntryKind::Material {
        let old = desk.books.entry(entry.id)?;
        if !name::same(&old.name, &entry.name) {
            rename_ingredient(desk, &old.name, &entry.name)?;
            if find_field(&desk.book.material, FORMER_NAMES).is_some() {
                let mut names = vec![old.name];
                names.extend(
                    entry.fields.list(FORMER_NAMES).iter().take(limits::LIST_LENGTH - 1).cloned(),
                );
                entry.fields.set(FORMER_NAMES, names);
            }
        }
    }
    let public = match entry.kind {
        EntryKind::Material => entry.fields.flag("listed") || entry.fields.flag("for sale"),
        EntryKind::Recipe => desk.rules.is_public(&entry),
        EntryKind::Enchantment => !entry.fields.flag("rare"),
    };
    let Entry { id, kind, name, fields, removed } = entry.clone();
    desk.save(&Listing { id, kind, key: name::key(&name), name, public, removed, fields })?;
    Ok(entry)
}

fn rename_ingredient(desk: &mut Desk<'_>, from: &str, to: &str) -> Outcome<()> {
    // A slot that names a kind, such as "Leather", goes on meaning the kind.
    if desk
        .books
        .catalogue(EntryKind::Material, Visible::ToGm)?
        .iter()
        .any(|other| name::same(other.fields.text("kind"), from))
    {
        return Ok(());
    }
    for mut listing in desk.books.all::<Listing>()? {
        for (key, value) in listing.fields.clone().iter() {
            if let Value::Amounts(amounts) = value
                && amounts.iter().any(|(_, slot)| name::same(slot, from))
            {
                let renamed = amounts.iter().map(|(count, slot)| {
                    (*count, if name::same(slot, from) { to } else { slot }.to_owned())
                });
                listing.fields.set(key, renamed.collect::<Vec<_>>());
                desk.save(&listing)?;
            }
        }
    }
    Ok(())
}

pub fn edit(desk: &mut Desk<'_>, edit: &EntryEdit) -> Outcome {
    let (kind, typed_name) = (edit.of, name::checked(&edit.name)?);
    let edits = edits_of(desk, edit)?;
    let names = names(desk, kind, Visible::ToGm)?;
    let similar = names.likeliest(&typed_name);
    let only_looks = edits == Edits::default() && similar.is_some();
    let old = match desk.books.entry_named(kind, &typed_name)? {
        Some(old) => old,
        None if names.has(&typed_name) || edit.rename.is_some() || only_looks => {
            desk.dialogue.require_whole(|| find(desk, kind, Visible::ToGm, &typed_name))?
        }
        None => {
            require_room(desk, 1)?;
            Entry::new(kind, &typed_name, Fields::default())
        }
    };
    let name =
        edit.rename.as_deref().map(name::checked).transpose()?.unwrap_or_else(|| old.name.clone());
    if exact(desk, kind, Visible::ToGm, &name)?.is_some_and(|other| other.id != old.id) {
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
    let new = store(desk, checked(desk, new)?)?;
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

pub fn remove(desk: &mut Desk<'_>, typed: &str) -> Outcome {
    let entry = find_any(desk, typed)?;
    let entry = store(desk, Entry { removed: true, ..entry })?;
    desk.tell(format!("The {} {} is removed", entry.kind.word(), entry.name));
    desk.entry.gm_only = true;
    Ok(View::new(&desk.entry.story.title)
        .with("It is out of the catalogue. Stock, items and projects under way keep it."))
}
