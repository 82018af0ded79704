//! `/gm remove`: takes entries out of the catalogue.

use std::collections::HashSet;

use crate::cards::{self, Outcome};
use crate::catalogue::{Entry, EntryKind, Id};
use crate::name::{self, Names};
use crate::rules::Fact;
use crate::service::shared::{AsGm, naming};
use crate::store::{Listing, Visible};
use crate::world::{listings, starters};
use crate::{refuse, typed};

const WHAT_STAYS: &str = "It is out of the catalogue. Stock, items and projects under way keep it.";

/// One entry that is named goes at once. Anything more is previewed.
pub fn remove(tx: &mut AsGm<'_, '_>, typed: &str) -> Outcome {
    let mut all = Vec::new();
    for kind in EntryKind::ALL {
        all.extend(tx.store.catalogue(kind, Visible::ToGm)?);
    }
    let spellings = |it: &Entry| [it.name.clone(), format!("{} {}", it.kind.word(), it.name)];
    let names: Names = all.iter().flat_map(spellings).collect();
    let pieces = match names.has(typed) {
        true => vec![typed.to_owned()],
        false => typed::pieces_around(typed, |name| names.has(name))?,
    };
    let (mut entries, mut is_one) = (Vec::new(), pieces.len() == 1);
    for piece in &pieces {
        let group = if names.has(piece) { None } else { group(tx, &all, piece)? };
        is_one &= group.is_none();
        match group {
            Some(group) => entries.extend(group),
            None if names.has(piece) => entries.push(naming::any_entry(tx, piece)?),
            None => entries.push(naming::any_entry(tx, &typed::unquoted(piece))?),
        }
    }
    let mut seen = HashSet::new();
    entries.retain(|entry| seen.insert(entry.id));
    match &entries[..] {
        [] => refuse!("The catalogue has nothing that “{}” means.", name::clipped(typed, 40)),
        [only] if is_one => confirm(tx, &[only.id]),
        _ => Ok(cards::gm::removal::preview(tx.proof(), &entries, tx.rulebook)),
    }
}

/// The entries that `unused starters`, `all recipes` or `all metal` means.
fn group(tx: &AsGm<'_, '_>, all: &[Entry], piece: &str) -> Outcome<Option<Vec<Entry>>> {
    let word = typed::after_all(piece).unwrap_or(piece);
    if [starters::UNUSED, "starters"].iter().any(|phrase| name::same(phrase, word)) {
        return Ok(Some(starters::unused(tx)?));
    }
    let meant = Names::from_iter([word]);
    let is_meant = |entry: &&Entry| {
        let classes = [entry.kind.word(), entry.fields.text("kind"), entry.category()];
        classes.iter().any(|class| !class.is_empty() && meant.has(class))
    };
    let group: Vec<_> = all.iter().filter(is_meant).cloned().collect();
    Ok((!group.is_empty()).then_some(group))
}

pub fn confirm(tx: &mut AsGm<'_, '_>, ids: &[Id]) -> Outcome {
    let mut removed = Vec::new();
    for id in ids {
        if let Some(listing) = tx.store.find::<Listing>(*id)?.filter(|it| !it.removed) {
            removed.push(listings::store(tx, Entry { removed: true, ..listing.into() })?);
        }
    }
    tx.entry.gm_only = true;
    match &removed[..] {
        [] => refuse!("Those are out of the catalogue already."),
        [only] => {
            tx.set_title(format!("The {} {} is removed", only.kind.word(), only.name));
            Ok(cards::titled(&tx.gm_viewer()).noting(WHAT_STAYS))
        }
        _ => {
            tx.set_title(format!("{} entries are removed", name::grouped(removed.len() as i64)));
            let lines = cards::gm::removal::by_kind(&removed);
            lines.iter().for_each(|line| tx.say(Fact::for_gm(line)));
            Ok(tx.report(lines))
        }
    }
}
