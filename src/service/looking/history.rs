//! `/history` and **Details**: the ledger, as far as the reader may see it.

use super::{changes, inspect};
use crate::cards::{Outcome, View};
use crate::catalogue::{EntryKind, Id};
use crate::refuse;
use crate::request::Control;
use crate::service::shared::{Transaction, naming};
use crate::service::{GmRequest, HistoryFilter, Line, Look, PlayerRequest, Ref, Request, Span};
use crate::store::{Asset, Capacity, Character, LedgerEntry, Project, Search};
use crate::world::{Sight, scene};

const ENTRIES_PER_PAGE: usize = 6;
const LINES_PER_ENTRY: usize = 5;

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
    let about = [project, material, character.map(|each| each.id)].into_iter().flatten().collect();
    let search = Search {
        about,
        for_gm: sight.gm,
        secret_rolls: filter.secret_rolls && sight.gm,
        before: filter.before,
    };
    let entries = tx.store.history(&search, ENTRIES_PER_PAGE as i64 + 1)?;

    let whose = character.map_or(&tx.campaign.name, |each| &each.name);
    let mut view = View::new(format!(
        "{whose}: {}",
        if search.secret_rolls { "secret rolls" } else { "history" }
    ));
    if entries.is_empty() {
        view.line("Nothing is on record.");
    }
    for entry in entries.iter().take(ENTRIES_PER_PAGE) {
        view.gap();
        let details = Request::Player {
            character: None,
            request: PlayerRequest::Details { entry: entry.id.0 },
        };
        view.row(headline(tx, entry), &entry.story.title, tx.in_this_view(details));
        // A material's history is about where it went, so its moves come first.
        let mut lines = match material {
            Some(material) => {
                let moves = moves(tx, entry, &sight, Some(Asset::Material(material)))?;
                note(entry).into_iter().chain(moves).chain(sight.story(entry)).collect()
            }
            None => particulars(tx, entry, &sight)?,
        };
        if lines.len() > LINES_PER_ENTRY {
            lines.splice(LINES_PER_ENTRY - 1.., ["… open it below for the rest.".into()]);
        }
        view.lines(lines);
    }
    if entries.len() > ENTRIES_PER_PAGE {
        let older = HistoryFilter {
            project: project.map(Ref::Row),
            before: Some(entries[ENTRIES_PER_PAGE - 1].id.0),
            ..filter
        };
        let request = Request::Player {
            character: character.map(|each| Ref::Row(each.id)),
            request: PlayerRequest::History(older),
        };
        view.button("Older", Look::Plain, Control::redraw(tx.in_this_view(request)));
    }
    Ok(view)
}

/// A character's projects or, with none named, everyone's, finished ones too.
pub fn projects(
    tx: &Transaction<'_>,
    character: Option<&Character>,
) -> Outcome<Vec<(String, Project)>> {
    Ok(scene::labelled(match character {
        Some(character) => tx.store.projects_of(character.id)?,
        None => tx.store.all()?,
    }))
}

fn project(tx: &Transaction<'_>, character: Option<&Character>, named: &Ref) -> Outcome<Id> {
    match named {
        Ref::Row(id) => Ok(*id),
        Ref::Typed(typed) => Ok(naming::project_among(
            tx,
            character,
            typed,
            "project on this record",
            projects(tx, character)?,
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
            inspect::entries_in_reach(tx, sight)?,
            |(_, name)| name,
        )?
        .0)
}

/// What, who and when. Only a GM sees the entry's number.
pub fn headline(tx: &Transaction<'_>, entry: &LedgerEntry) -> Line {
    let number = if tx.gm_view() { format!("{}. ", entry.id.0) } else { String::new() };
    let who = entry.member.map_or_else(|| Span::Text("a former member".to_owned()), Span::Member);
    let capacity = match entry.capacity {
        Capacity::Player => ", ",
        Capacity::Gm => " as GM, ",
        Capacity::GmOnOwn => " as GM, on their own character, ",
    };
    let undone = if entry.undone_by.is_some() { " (undone)" } else { "" };
    Line::strong(format!("{number}{}{undone}", entry.story.title))
        .text(" by ")
        .then(who)
        .text(capacity)
        .then(Span::Time(entry.at))
}

fn note(entry: &LedgerEntry) -> Option<Line> {
    (!entry.story.note.is_empty()).then(|| format!("“{}”", entry.story.note).into())
}

fn particulars(tx: &Transaction<'_>, entry: &LedgerEntry, sight: &Sight) -> Outcome<Vec<Line>> {
    let typed = entry.story.typed_dice.then(|| "The dice were typed in.".into());
    let told = note(entry).into_iter().chain(sight.story(entry)).chain(typed);
    Ok(told.chain(moves(tx, entry, sight, None)?).collect())
}

/// Each holding before and after, or only one kind of holding.
fn moves(
    tx: &Transaction<'_>,
    entry: &LedgerEntry,
    sight: &Sight,
    only: Option<Asset>,
) -> Outcome<Vec<Line>> {
    let mut lines = Vec::new();
    // Several moves of one holding read as one, from the first's before to the last's after.
    let mut sums: Vec<(Id, Asset, i64, i64)> = Vec::new();
    for moved in tx.store.moves(entry.id)? {
        if moved.earned
            || tx.is_hidden_tally(&moved.asset)
            || only.as_ref().is_some_and(|only| *only != moved.asset)
            || !(sight.gm || sight.character == Some(moved.character))
        {
            continue;
        }
        match sums
            .iter_mut()
            .find(|(character, asset, ..)| (*character, asset) == (moved.character, &moved.asset))
        {
            Some((.., after)) => *after = moved.after,
            None => {
                sums.push((moved.character, moved.asset, moved.after - moved.amount, moved.after))
            }
        }
    }
    for (character, asset, before, after) in sums {
        let name = tx.store.get::<Character>(character)?.name;
        lines.push(
            format!("{name}: {} → {}", tx.amount_of(&asset, before)?, tx.amount_of(&asset, after)?)
                .into(),
        );
    }
    Ok(lines)
}

pub fn details(tx: &Transaction<'_>, entry: i64) -> Outcome {
    let Some(entry) =
        tx.store.find::<LedgerEntry>(Id(entry))?.filter(|entry| tx.gm_view() || !entry.gm_only)
    else {
        refuse!("There is nothing on record to show.");
    };
    let sight = tx.sight(reader(tx, &entry)?)?;
    let mut view = View::new("Details").with(headline(tx, &entry));
    view.lines(particulars(tx, &entry, &sight)?);
    if sight.gm {
        view.section("What changed", changes::in_words(tx, &entry.changes, changes::Told::AsMade)?);
        if entry.reversible && entry.undone_by.is_none() {
            view.button("Undo", Look::Danger, GmRequest::Undo { entry: Some(entry.id.0) });
        }
    } else if tx.is_gm() {
        let again = Request::Player {
            character: None,
            request: PlayerRequest::Details { entry: entry.id.0 },
        };
        view.button("GM view", Look::Plain, Control::redraw(Request::GmView(Box::new(again))));
    }
    Ok(view)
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
