//! Adding to the catalogue and editing it.

use super::{Result, World};
use crate::catalogue::{Entry, EntryKind, FORMER_NAMES, Id};
use crate::fields::{Value, find_field};
use crate::name::{self, Names};
use crate::store::{Listing, Visible};
use crate::{limits, refuse};

pub fn names(world: &World<'_>, kind: EntryKind, visible: Visible) -> Result<Names> {
    Ok(world.store.names(kind, visible, "", i64::MAX)?.into_iter().map(|(_, name)| name).collect())
}

/// With its defaults filled in, if it keeps to the rules.
pub fn checked(world: &World<'_>, entry: Entry) -> Result<Entry> {
    let entry = world.rulebook.completed(entry)?;
    world.rules.check_entry(&entry, &world.house)?;
    Ok(entry)
}

pub fn require_room(world: &World<'_>, more: usize) -> Result<()> {
    if world.store.count::<Listing>()? + more > limits::ENTRIES_PER_CAMPAIGN {
        refuse!(
            "A catalogue holds at most {} entries, removed ones included.",
            limits::ENTRIES_PER_CAMPAIGN
        );
    }
    Ok(())
}

/// Adds an entry that has no id yet, or else replaces the one with its id.
pub fn store(world: &mut World<'_>, mut entry: Entry) -> Result<Entry> {
    if entry.id == Id::NONE {
        entry.id = world.new_id();
    } else if entry.kind == EntryKind::Material {
        let old = world.store.entry(entry.id)?;
        if !name::same(&old.name, &entry.name) {
            rename_ingredient(world, &old.name, &entry.name)?;
            if find_field(&world.rulebook.material, FORMER_NAMES).is_some() {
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
        EntryKind::Recipe => world.rules.is_public(&entry),
        EntryKind::Enchantment => !entry.fields.flag("rare"),
    };
    let Entry { id, kind, name, fields, removed } = entry.clone();
    world.save(&Listing { id, kind, key: name::key(&name), name, public, removed, fields })?;
    Ok(entry)
}

fn rename_ingredient(world: &mut World<'_>, from: &str, to: &str) -> Result<()> {
    // A slot that names a kind, such as "Leather", goes on meaning the kind.
    if world
        .store
        .catalogue(EntryKind::Material, Visible::ToGm)?
        .iter()
        .any(|other| name::same(other.fields.text("kind"), from))
    {
        return Ok(());
    }
    for mut listing in world.store.all::<Listing>()? {
        for (key, value) in listing.fields.clone().iter() {
            if let Value::Amounts(amounts) = value
                && amounts.iter().any(|(_, slot)| name::same(slot, from))
            {
                let renamed = amounts.iter().map(|(count, slot)| {
                    (*count, if name::same(slot, from) { to } else { slot }.to_owned())
                });
                listing.fields.set(key, renamed.collect::<Vec<_>>());
                world.save(&listing)?;
            }
        }
    }
    Ok(())
}
