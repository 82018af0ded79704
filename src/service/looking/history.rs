//! `/history` and **Details**: the ledger, as far as the reader may see it.

use crate::cards::{self, Outcome};
use crate::catalogue::{EntryKind, Id};
use crate::request::{HistoryFilter, PlayerRequest, Ref, Request};
use crate::service::shared::{Transaction, naming};
use crate::store::{Character, LedgerEntry, Search};
use crate::world::Sight;

/// With no character, the whole campaign's, which only a GM is routed to.
pub fn history(
    tx: &Transaction<'_>,
    character: Option<&Character>,
    filter: HistoryFilter,
) -> Outcome {
    let sight = tx.sight(character.map(|each| each.id))?;
    let project = filter.project.as_ref().map(|named| project(tx, character, named)).transpose()?;
    let material =
        filter.material.as_deref().map(|typed| material(tx, &sight, typed)).transpose()?;
    cards::history::page(&tx.viewer(sight.character)?, filter, project, material)
}

fn project(tx: &Transaction<'_>, character: Option<&Character>, named: &Ref) -> Outcome<Id> {
    match named {
        Ref::Row(id) => Ok(*id),
        Ref::Typed(typed) => Ok(naming::project_among(
            tx,
            character,
            typed,
            "project on this record",
            naming::projects_on_record(tx, character)?,
        )?
        .id),
    }
}

fn material(tx: &Transaction<'_>, sight: &Sight, typed: &str) -> Outcome<Id> {
    // One that is used up or removed is out of reach, yet still in the reader's own record.
    if let Some(entry) = tx.store.entry_named(EntryKind::Material, typed)? {
        let search = Search {
            about: [entry.id].into_iter().chain(sight.character).collect(),
            ..Search::default()
        };
        if sight.gm || !tx.store.history(&search, 1)?.is_empty() {
            return Ok(entry.id);
        }
    }
    Ok(tx
        .dialogue
        .find(
            typed,
            "material that you know of",
            tx.viewer(sight.character)?.entries_in_reach()?,
            |(_, name)| name,
        )?
        .0)
}

pub fn details(tx: &Transaction<'_>, entry: i64) -> Outcome {
    let reader = tx.store.find(Id(entry))?.map(|entry| reader(tx, &entry)).transpose()?.flatten();
    let view = cards::history::details(&tx.viewer(reader)?, Id(entry))?;
    Ok(match tx.is_gm() && !tx.gm_view() {
        true => view.with_gm_view_of(Request::player(None, PlayerRequest::Details { entry })),
        false => view,
    })
}

/// The caller's character who is closest to the entry.
fn reader(tx: &Transaction<'_>, entry: &LedgerEntry) -> Outcome<Option<Id>> {
    let member = tx.store.member(tx.caller().member)?;
    let mut ranked = Vec::new();
    for Character { id, .. } in tx.store.characters_of(member.id)? {
        ranked.push((
            entry.character == Some(id),
            tx.store.is_mentioned(id, entry.id)?,
            member.playing == Some(id),
            id,
        ));
    }
    Ok(ranked.into_iter().max().map(|(.., id)| id))
}
