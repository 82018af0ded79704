//! `/history` and **Details**: the ledger, as far as the reader may see it.

use super::{changes, inspect};
use crate::catalogue::{EntryKind, Id};
use crate::refuse;
use crate::service::desk::Desk;
use crate::service::view::{Control, Outcome, View};
use crate::service::{
    GmRequest, HistoryFilter, Line, Look, PlayerRequest, Ref, Request, Span, naming,
};
use crate::store::{Asset, Capacity, Character, LedgerEntry, Project, Search};
use crate::world::{Sight, scene};

const ENTRIES_PER_PAGE: usize = 6;
const LINES_PER_ENTRY: usize = 5;

/// With no character, the whole campaign's, which only a GM is routed to.
pub fn history(desk: &Desk<'_>, character: Option<&Character>, filter: HistoryFilter) -> Outcome {
    let sight = desk.sight(character.map(|each| each.id))?;
    let project =
        filter.project.as_ref().map(|named| project(desk, character, named)).transpose()?;
    let material =
        filter.material.as_deref().map(|typed| material(desk, &sight, typed)).transpose()?;
    let about = [project, material, character.map(|each| each.id)].into_iter().flatten().collect();
    let search = Search {
        about,
        for_gm: sight.gm,
        secret_rolls: filter.secret_rolls && sight.gm,
        before: filter.before,
    };
    let entries = desk.books.history(&search, ENTRIES_PER_PAGE as i64 + 1)?;

    let whose = character.map_or(&desk.campaign.name, |each| &each.name);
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
        view.row(headline(desk, entry), &entry.story.title, desk.in_this_view(details));
        // A material's history is about where it went, so its moves come first.
        let mut lines = match material {
            Some(material) => {
                let moves = moves(desk, entry, &sight, Some(Asset::Material(material)))?;
                note(entry).into_iter().chain(moves).chain(sight.story(entry)).collect()
            }
            None => particulars(desk, entry, &sight)?,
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
        view.button("Older", Look::Plain, Control::redraw(desk.in_this_view(request)));
    }
    Ok(view)
}

/// A character's projects or, with none named, everyone's, finished ones too.
pub fn projects(desk: &Desk<'_>, character: Option<&Character>) -> Outcome<Vec<(String, Project)>> {
    Ok(scene::labelled(match character {
        Some(character) => desk.books.projects_of(character.id)?,
        None => desk.books.all()?,
    }))
}

fn project(desk: &Desk<'_>, character: Option<&Character>, named: &Ref) -> Outcome<Id> {
    match named {
        Ref::Row(id) => Ok(*id),
        Ref::Typed(typed) => Ok(naming::project_among(
            desk,
            character,
            typed,
            "project on this record",
            projects(desk, character)?,
        )?
        .id),
    }
}

fn material(desk: &Desk<'_>, sight: &Sight, typed: &str) -> Outcome<Id> {
    // One that is used up or removed is out of reach, yet still in the reader's own record.
    if let Some(entry) = desk.books.entry_named(EntryKind::Material, typed)? {
        let search = Search {
            about: [entry.id].into_iter().chain(sight.character).collect(),
            ..Search::default()
        };
        if sight.gm || !desk.books.history(&search, 1)?.is_empty() {
            return Ok(entry.id);
        }
    }
    Ok(desk
        .dialogue
        .find(
            typed,
            "material that you know of",
            inspect::entries_in_reach(desk, sight)?,
            |(_, name)| name,
        )?
        .0)
}

/// What, who and when. Only a GM sees the entry's number.
pub fn headline(desk: &Desk<'_>, entry: &LedgerEntry) -> Line {
    let number = if desk.gm_view() { format!("{}. ", entry.id.0) } else { String::new() };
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

fn particulars(desk: &Desk<'_>, entry: &LedgerEntry, sight: &Sight) -> Outcome<Vec<Line>> {
    let typed = entry.story.typed_dice.then(|| "The dice were typed in.".into());
    let told = note(entry).into_iter().chain(sight.story(entry)).chain(typed);
    Ok(told.chain(moves(desk, entry, sight, None)?).collect())
}

/// Each holding before and after, or only one kind of holding.
fn moves(
    desk: &Desk<'_>,
    entry: &LedgerEntry,
    sight: &Sight,
    only: Option<Asset>,
) -> Outcome<Vec<Line>> {
    let mut lines = Vec::new();
    // Several moves of one holding read as one, from the first's before to the last's after.
    let mut sums: Vec<(Id, Asset, i64, i64)> = Vec::new();
    for moved in desk.books.moves(entry.id)? {
        if moved.earned
            || desk.is_hidden_tally(&moved.asset)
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
        let name = desk.books.get::<Character>(character)?.name;
        lines.push(
            format!(
                "{name}: {} → {}",
                desk.amount_of(&asset, before)?,
                desk.amount_of(&asset, after)?
            )
            .into(),
        );
    }
    Ok(lines)
}

pub fn details(desk: &Desk<'_>, entry: i64) -> Outcome {
    let Some(entry) =
        desk.books.find::<LedgerEntry>(Id(entry))?.filter(|entry| desk.gm_view() || !entry.gm_only)
    else {
        refuse!("There is nothing on record to show.");
    };
    let sight = desk.sight(reader(desk, &entry)?)?;
    let mut view = View::new("Details").with(headline(desk, &entry));
    view.lines(particulars(desk, &entry, &sight)?);
    if sight.gm {
        view.section(
            "What changed",
            changes::in_words(desk, &entry.changes, changes::Told::AsMade)?,
        );
        if entry.reversible && entry.undone_by.is_none() {
            view.button("Undo", Look::Danger, GmRequest::Undo { entry: Some(entry.id.0) });
        }
    } else if desk.is_gm() {
        let again = Request::Player {
            character: None,
            request: PlayerRequest::Details { entry: entry.id.0 },
        };
        view.button("GM view", Look::Plain, Control::redraw(Request::GmView(Box::new(again))));
    }
    Ok(view)
}

/// The caller's character who is closest to the entry.
fn reader(desk: &Desk<'_>, entry: &LedgerEntry) -> Outcome<Option<Id>> {
    let member = desk.books.member(desk.caller().member)?;
    let mut ranked = Vec::new();
    for Character { id, .. } in desk.books.characters_of(member.id)? {
        ranked.push((
            entry.character == Some(id),
            desk.books.is_mentioned(id, entry.id)?,
            member.playing == Some(id),
            id,
        ));
    }
    Ok(ranked.into_iter().max().map(|(.., id)| id))
}
