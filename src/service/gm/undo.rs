//! Taking a ledger entry back with a new, correcting entry.

use std::collections::{BTreeMap, BTreeSet, btree_map};
use std::rc::Rc;

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::refuse;
use crate::rules::Fact;
use crate::service::shared::{AsGm, Transaction, campaign_settings, house_rules, notices};
use crate::store::{
    self, Asset, Business, CampaignStore, Capacity, Change, Character, InboxEntry, LedgerEntry,
    Listing, Project, Record,
};
use crate::time::Minutes;
use crate::world::downtime;

pub fn preview(tx: &AsGm<'_, '_>, entry: Option<i64>) -> Outcome {
    cards::gm::undo::preview(&tx.gm_viewer(), undoable(tx, entry)?.id)
}

pub fn confirm(tx: &mut AsGm<'_, '_>, entry: i64) -> Outcome {
    let entry = undoable(tx, Some(entry))?;
    for ((character, asset), gain) in tx.gains(entry.id)? {
        downtime::catch_up(tx, character)?;
        tx.record_move(character, asset, -gain, false)?;
    }
    let characters: BTreeSet<_> = tx.store.all::<Character>()?.iter().map(|it| it.id).collect();
    for subject in tx.store.mentions(entry.id)? {
        match characters.get(&subject) {
            Some(_) => {
                downtime::catch_up(tx, subject)?;
                tx.involve(subject);
                if entry.capacity == Capacity::Player && entry.project.is_none() {
                    notices::ruling_made(tx, subject, None)?;
                }
            }
            None => tx.mention(subject),
        }
    }
    for change in entry.changes.iter().rev() {
        if let Change::Skipped(time) = change {
            downtime::skip(tx, Minutes(-time.0))?;
        }
        if let Change::Settings { before, .. } = change {
            let earlier = tx.campaign.clone().with(before)?;
            if earlier.house != tx.campaign.house {
                house_rules::check(tx, &earlier.house.clone().or_defaults(&tx.rulebook.house))?;
            }
            campaign_settings::adopt(tx, earlier)?;
        }
        match tx.revert(change) {
            Err(fault) if store::breaks_constraint(&fault) => refuse!(
                "Another entry has taken that name since. Rename or remove it, then undo this."
            ),
            reverted => reverted?,
        }
    }
    tx.store.rewrite(|store| store.drop_orphaned_inbox_entries())?;
    tx.store.mark_undone(entry.id, tx.entry.id)?;
    // A project that is gone may have been private, so nothing is said of it in a channel.
    let project = entry.project.map(|id| tx.store.find::<Project>(id)).transpose()?.flatten();
    if let Some(project) = project.clone().filter(|_| entry.by_clock) {
        // Otherwise the clock would at once do it again.
        tx.save(&Project { by_itself: false, ..project })?;
    }
    if let Some(project) = project.filter(|_| !entry.gm_only) {
        notices::ruling_made(tx, project.character, Some(&project))?;
    }
    tx.set_title(format!("Undone by a GM: {}", entry.story.title));
    tx.say(Fact::for_gm(format!("This takes back entry {}.", entry.id.0)));
    (tx.entry.gm_only, tx.entry.project, tx.entry.reversible) =
        (entry.gm_only, entry.project, false);
    Ok(tx.report([format!("Entry {} is taken back. Both entries stay in /history.", entry.id.0)]))
}

fn undoable(tx: &AsGm<'_, '_>, number: Option<i64>) -> Outcome<LedgerEntry> {
    let entry = match number {
        Some(number) => CampaignStore::find::<LedgerEntry>(&tx.store, Id(number))?,
        None => tx.store.latest_reversible()?,
    };
    let Some(entry) = entry else {
        refuse!("There is no such entry to undo. /history shows a GM each entry's number.")
    };
    if let Some(by) = entry.undone_by {
        let undoing: LedgerEntry = tx.store.get(by)?;
        let mut view = cards::refusals::already_settled(undoing.member, undoing.at);
        view.tell_gm(tx.proof(), format!("Entry {} undid it.", by.0));
        return Err(view.refused());
    }
    if !entry.reversible {
        refuse!(
            "Entry {} ({}) cannot be undone. The GM role, new characters and undos are changed with their own commands.",
            entry.id.0,
            entry.story.title
        );
    }
    let blockers = blockers(tx, &entry)?;
    if blockers.is_empty() {
        return Ok(entry);
    }
    let blockers = Vec::from_iter(blockers.into_keys());
    Err(cards::gm::undo::blocked(&tx.gm_viewer(), entry.id, &blockers)?.refused())
}

/// The later entries that spent what this one gave, or built on a row that it wrote.
fn blockers(tx: &Transaction<'_>, entry: &LedgerEntry) -> Outcome<BTreeMap<Id, Rc<LedgerEntry>>> {
    let (mut blockers, mentioned) = (BTreeMap::new(), tx.store.mentioned_after(entry.id)?);
    // One later entry can concern thousands of these rows, so each is read once.
    let mut read = BTreeMap::new();
    let mut standing = |subject: Id| -> Outcome<Vec<Rc<LedgerEntry>>> {
        let later =
            mentioned.contains(&subject).then(|| tx.store.standing_after(entry.id, subject));
        let each =
            later.transpose()?.unwrap_or_default().into_iter().map(|id| match read.entry(id) {
                btree_map::Entry::Occupied(kept) => Ok(Rc::clone(kept.get())),
                btree_map::Entry::Vacant(place) => Ok(place
                    .insert(Rc::new(CampaignStore::get::<LedgerEntry>(&tx.store, id)?))
                    .clone()),
            });
        each.collect()
    };
    for (holding, gain) in tx.gains(entry.id)? {
        let (character, asset) = &holding;
        let held = if *asset == Asset::Downtime {
            downtime::in_hand(tx, *character)?.0
        } else {
            tx.store.holding(*character, asset)?
        };
        if held < gain {
            for later in standing(*character)? {
                if !blockers.contains_key(&later.id)
                    && tx.gains(later.id)?.get(&holding).is_some_and(|gain| *gain < 0)
                {
                    blockers.insert(later.id, later);
                }
            }
        }
    }
    for change in &entry.changes {
        if let Change::Settings { after, .. } = change {
            let overwrites = |other: &Change| match other {
                Change::Settings { after: other, .. } => {
                    other.keys().any(|key| after.contains_key(key))
                }
                _ => false,
            };
            let later = standing(Id::NONE)?
                .into_iter()
                .filter(|later| later.changes.iter().any(overwrites));
            blockers.extend(later.map(|later| (later.id, later)));
        }
        let Some((table, row)) = change.row() else { continue };
        if table == InboxEntry::TABLE
            && tx
                .store
                .find::<InboxEntry>(row)?
                .is_some_and(|inbox_entry| matches!(inbox_entry.business, Business::News(_)))
        {
            continue;
        }
        // Much mentions a character or a catalogue entry without depending on an edit to it.
        let edited_columns = match change {
            Change::Edited { after, .. } if [Character::TABLE, Listing::TABLE].contains(&table) => {
                Some(after)
            }
            _ => None,
        };
        let overwrites = |other: &Change| match (other, edited_columns) {
            (Change::Edited { id, after, .. }, Some(columns)) if *id == row => {
                after.keys().any(|column| columns.contains_key(column))
            }
            _ => false,
        };
        let depends =
            |later: &LedgerEntry| edited_columns.is_none() || later.changes.iter().any(overwrites);
        let mut later = standing(row)?;
        later.retain(|later| !blockers.contains_key(&later.id) && depends(later));
        blockers.extend(later.into_iter().map(|later| (later.id, later)));
        if let Some(item) = item_taken_up_again(tx, change)? {
            let later = standing(item)?;
            blockers.extend(later.into_iter().map(|later| (later.id, later)));
        }
    }
    Ok(blockers)
}

/// Undoing a project's end reopens it, and its item must still be as it was left.
fn item_taken_up_again(tx: &Transaction<'_>, change: &Change) -> Outcome<Option<Id>> {
    Ok(match change {
        Change::Edited { table, id, after, .. }
            if table == Project::TABLE
                && after.get("stage").is_some_and(|stage| stage == "ended") =>
        {
            tx.store.find::<Project>(*id)?.and_then(|project| project.item)
        }
        _ => None,
    })
}
