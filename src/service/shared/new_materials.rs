//! A name that the catalogue lacks can be created on the spot, as a material.

use std::collections::HashSet;

use crate::amount::Amount;
use crate::cards::{self, Error, Outcome};
use crate::catalogue::{Entry, EntryKind};
use crate::fields::Fields;
use crate::request::blank;
use crate::service::shared::{AsGm, gifts, range};
use crate::store::Visible;
use crate::world::listings;
use crate::{name, typed};

/// The names in a list, without its coins, time and lessons.
pub fn names_in(text: &str) -> Vec<String> {
    let pieces = typed::pieces(text).unwrap_or_default();
    let unrolled =
        pieces.into_iter().map(|piece| gifts::rolled_piece(&piece).map_or(piece, |(_, each)| each));
    let names = unrolled
        .filter(|piece| !typed::is_amount(piece))
        .filter_map(|piece| Amount::with_name(&piece).ok());
    names
        .map(|(_, name)| name)
        .filter(|name| !typed::is_amount(&format!("1 {name}")) && !range::has_prefix(name))
        .collect()
}

/// Runs `work`, and offers to create any of `names` that stops it.
pub fn offering(
    tx: &mut AsGm<'_, '_>,
    mut names: Vec<String>,
    work: impl FnOnce(&mut AsGm<'_, '_>) -> Outcome,
) -> Outcome {
    let known = tx.known_names(Visible::ToGm)?;
    let is_token = |name: &str| {
        tx.rulebook.tokens.iter().any(|token| name::same(token, name.trim_end_matches('s')))
    };
    let mut seen = HashSet::new();
    names.retain(|name| !known.has(name) && !is_token(name) && seen.insert(name::key(name)));
    // A name that resembles a known one is asked about, and creating it is one of the answers.
    let (near, mut unknown): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|name| known.closest(name).is_some());
    let label = |name: &String| format!("Create {name}");
    let mut wanted: Vec<_> =
        near.iter().filter(|name| tx.dialogue.has_chosen(&label(name))).cloned().collect();
    if tx.blanks.get(blank::CREATE).is_some() {
        wanted.append(&mut unknown);
    }
    for name in wanted {
        listings::require_room(tx, 1)?;
        let entry =
            listings::checked(tx, Entry::new(EntryKind::Material, &name, Fields::default()))?;
        listings::store(tx, entry)?;
        tx.known_names.take();
    }
    let outcome = work(tx);
    near.iter().for_each(|name| tx.dialogue.also_offer(name, &label(name)));
    match (outcome, tx.asked.clone()) {
        (Err(Error::Refused(mut view)), Some(again)) if !unknown.is_empty() => {
            cards::gm::granting::offer_to_create(&mut view, tx.proof(), &unknown, again);
            Err(Error::Refused(view))
        }
        (outcome, _) => outcome,
    }
}
