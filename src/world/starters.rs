//! Which of the ruleset's starter entries a campaign could do without.

use std::collections::{HashMap, HashSet};

use crate::catalogue::{Entry, EntryKind, Id, Slots};
use crate::fields::Value;
use crate::item::Item;
use crate::name::{self, Names};
use crate::store::{Asset, Holding, Knowledge, Visible};
use crate::world::{Error, Result, World};

/// What a GM types for them.
pub const UNUSED: &str = "unused starters";

/// Those that are as they came, and that no rule, character or remaining entry has a use for.
pub fn unused(world: &World<'_>) -> Result<Vec<Entry>> {
    let book = world.rulebook;
    let spare = book.starters.iter().filter(|starter| !book.needs(starter));
    let spare: HashMap<_, _> = spare.map(|it| ((it.kind, &it.name), &it.fields)).collect();
    let (in_play, mut unused, mut kept) = (in_play(world)?, Vec::new(), Vec::new());
    for kind in EntryKind::ALL {
        for entry in world.store.catalogue(kind, Visible::ToGm)? {
            let is_spare = spare.get(&(kind, &entry.name)) == Some(&&entry.fields);
            if is_spare && !in_play.contains(&entry.id) { &mut unused } else { &mut kept }
                .push(entry);
        }
    }
    // What is kept for an entry's sake may call for more in turn.
    while !kept.is_empty() {
        let (slots, mut called) = (Slots::of(&unused), HashSet::<usize>::new());
        let classes: Names = kept.iter().flat_map(|entry| entry.fields.list("base")).collect();
        for name in kept.iter().filter(|it| it.kind != EntryKind::Material).flat_map(names_in) {
            called.extend(slots.fitting(&name));
        }
        let is_base = |entry: &Entry| {
            ["category", "group"].iter().any(|key| classes.has(entry.fields.text(key)))
                && entry.fields.list("base").is_empty()
        };
        let mut places = 0..;
        let is_called =
            |entry: &Entry| places.next().is_some_and(|at| called.contains(&at)) || is_base(entry);
        (kept, unused) = unused.into_iter().partition(is_called);
    }
    Ok(unused)
}

/// Whatever in an entry's fields could be the name or the kind of another.
fn names_in(entry: &Entry) -> Vec<String> {
    let mut names: Vec<_> = entry.makes().into_iter().flatten().map(|(_, name)| name).collect();
    for (key, value) in entry.fields.iter() {
        match value {
            Value::Amounts(amounts) => names.extend(amounts.iter().map(|(_, name)| name.clone())),
            Value::List(list) => names.extend(list.iter().cloned()),
            Value::Text(text) if !["kind", "category"].contains(&key) => names.push(text.clone()),
            _ => {}
        }
    }
    names.retain(|it| !name::key(it).is_empty());
    names
}

/// The entries that somebody holds, works on or has learnt, or can buy or find.
fn in_play(world: &World<'_>) -> Result<HashSet<Id>> {
    let (store, mut ids) = (&world.store, HashSet::new());
    store.each(|holding: Holding| {
        if let Asset::Material(id) | Asset::Kit(id) = holding.asset {
            ids.extend((holding.amount > 0).then_some(id));
        }
        Ok::<_, Error>(())
    })?;
    store.each(|item: Item| {
        if item.owner.is_some() {
            ids.extend([&item.face].into_iter().chain(&item.truth).map(|it| it.recipe.id));
            ids.extend(item.materials.iter().map(|it| it.id));
            ids.extend(item.enchantments.iter().map(|it| it.id));
        }
        Ok::<_, Error>(())
    })?;
    ids.extend(store.all::<Knowledge>()?.iter().filter(|it| !it.lapsed).map(|it| it.subject));
    ids.extend(store.wares()?.iter().map(|ware| ware.entry));
    for site in store.sites()?.iter().filter(|site| site.is_open()) {
        ids.extend(site.finds.iter().filter_map(|find| find.entry));
    }
    for project in store.open_projects()? {
        ids.insert(project.terms.subject.id);
        ids.extend(project.terms.materials.iter().map(|it| it.id));
    }
    Ok(ids)
}
