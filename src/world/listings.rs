//! Adding to the catalogue and editing it.

use crate::catalogue::{Entry, EntryKind, FORMER_NAMES, Id};
use crate::fields::{Value, find_field};
use crate::name::{self, Names};
use crate::store::{Listing, Visible};
use crate::world::{Result, World};
use crate::{limits, link, refuse, typed};

pub fn names(world: &World<'_>, kind: EntryKind, visible: Visible) -> Result<Names> {
    Ok(world.store.names(kind, visible, "", i64::MAX)?.into_iter().map(|(_, name)| name).collect())
}

/// With its defaults filled in, if it keeps to the rules.
pub fn checked(world: &World<'_>, entry: Entry) -> Result<Entry> {
    let entry = world.rulebook.completed(entry)?;
    world.rules.check_entry(&entry, &world.house)?;
    super::outputs::check(&entry)?;
    link::picture(entry.fields.text("image"))?;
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
    } else if entry.kind != EntryKind::Enchantment {
        let old = world.store.entry(entry.id)?;
        if !name::same(&old.name, &entry.name) {
            rename_ingredient(world, &old, &entry.name)?;
            if find_field(world.rulebook.fields_of(entry.kind), FORMER_NAMES).is_some() {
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

/// Rewrites the recipes that use, keep or make a material or an item.
fn rename_ingredient(world: &mut World<'_>, old: &Entry, to: &str) -> Result<()> {
    let from = &old.name;
    // A slot that also names a kind, such as "Leather", or another material goes on meaning that.
    let is_meant = |other: &Entry| {
        name::same(other.fields.text("kind"), from)
            || (other.id != old.id && name::same(&other.name, from))
    };
    if world.store.catalogue(EntryKind::Material, Visible::ToGm)?.iter().any(is_meant) {
        return Ok(());
    }
    let renamed = |name: &String| if name::same(name, from) { to } else { name }.to_owned();
    for mut listing in world.store.all::<Listing>()? {
        let before = listing.fields.clone();
        for (key, value) in before.iter() {
            match value {
                Value::Amounts(amounts) => {
                    let amounts = amounts.iter().map(|(count, slot)| (*count, renamed(slot)));
                    listing.fields.set(key, amounts.collect::<Vec<_>>());
                }
                Value::List(names) if key == "keeps" => {
                    listing.fields.set(key, names.iter().map(renamed).collect::<Vec<_>>())
                }
                _ => {}
            }
        }
        let makes = Entry::from(listing.clone()).makes()?;
        if makes.iter().any(|(_, name)| name::same(name, from)) {
            let parts = makes
                .iter()
                .map(|(amount, name)| format!("{amount} {}", typed::quoted(&renamed(name))));
            listing.fields.set("makes", parts.collect::<Vec<_>>().join(", "));
        }
        if listing.fields != before {
            world.save(&listing)?;
        }
    }
    Ok(())
}

/// The ruleset's starters that the campaign has never had, under this name or an earlier one.
pub fn missing_starters(world: &World<'_>) -> Result<Vec<&'static Entry>> {
    let mut missing = Vec::new();
    for starter in &world.rulebook.starters {
        missing.extend(
            world.store.entry_named(starter.kind, &starter.name)?.is_none().then_some(starter),
        );
    }
    if !missing.is_empty() {
        let former = world.store.former_catalogue_keys()?;
        missing.retain(|starter| !former.contains(&name::key(&starter.name)));
    }
    Ok(missing)
}
