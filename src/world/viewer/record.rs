//! Ledger entries, as far as the viewer may read them.

use crate::campaign::{Moment, Snowflake};
use crate::catalogue::Id;
use crate::dice::Roll;
use crate::rules::{Audience, Modifier};
use crate::store::{Asset, Capacity, LedgerEntry, Search};
use crate::story::Beat;
use crate::time::Minutes;
use crate::world::Result;
use crate::world::viewer::Viewer;

#[derive(Default)]
pub struct SeenRecord {
    /// It is for controls. Only a GM is shown it, since a gap would betray a secret entry.
    pub id: Id,
    pub title: String,
    pub note: String,
    pub typed_dice: bool,
    pub member: Option<Snowflake>,
    pub capacity: Capacity,
    pub by_clock: bool,
    pub at: Moment,
    pub is_undone: bool,
    pub is_for_gms_only: bool,
    pub can_be_undone: bool,
    pub beats: Vec<SeenBeat>,
    /// The crafter can read more than this viewer.
    pub has_more_for_crafter: bool,
}

pub enum SeenBeat {
    Roll(SeenRoll),
    Fact(String),
}

pub struct SeenRoll {
    pub label: String,
    pub roll: Roll,
    pub modifiers: Vec<Modifier>,
    /// The total and the target, unless a secret bears on them.
    pub arithmetic: Option<(i64, i64)>,
    pub verdict: String,
}

/// One holding of a character's, before and after an entry.
pub struct SeenMove {
    pub holder: String,
    pub before: String,
    pub after: String,
}

impl Viewer<'_> {
    /// The entry that this transaction is writing.
    pub fn this_record(&self) -> SeenRecord {
        self.seen_record(&self.world.entry).unwrap_or_default()
    }

    pub fn record(&self, entry: Id) -> Result<Option<SeenRecord>> {
        Ok(self.world.store.find(entry)?.and_then(|entry| self.seen_record(&entry)))
    }

    /// Newest first.
    pub fn history(&self, search: Search, most: usize) -> Result<Vec<SeenRecord>> {
        let for_gm = self.is_gm();
        let search = Search { for_gm, secret_rolls: search.secret_rolls && for_gm, ..search };
        let entries = self.world.store.history(&search, most as i64)?;
        Ok(entries.iter().filter_map(|entry| self.seen_record(entry)).collect())
    }

    fn seen_record(&self, entry: &LedgerEntry) -> Option<SeenRecord> {
        let knows_materials = self.sight.knows_materials_of(entry);
        let hears = |audience| self.sight.hears(audience, entry.character);
        let is_shown = |it: &&Modifier| it.amount != 0 && (knows_materials || !it.from_materials);
        let seen = |beat: &Beat| match beat {
            Beat::Check(check) => hears(check.audience).then(|| {
                SeenBeat::Roll(SeenRoll {
                    label: check.label.clone(),
                    roll: check.roll.clone(),
                    modifiers: check.modifiers.iter().filter(is_shown).cloned().collect(),
                    arithmetic: (knows_materials && hears(check.arithmetic))
                        .then(|| (check.total(), check.target)),
                    verdict: check.verdict.clone(),
                })
            }),
            Beat::Fact(fact) => hears(fact.audience).then(|| SeenBeat::Fact(fact.text.clone())),
            Beat::Aside(to, text) => self.is_privy_to(*to).then(|| SeenBeat::Fact(text.clone())),
        };
        let is_for_crafter =
            |beat: &Beat| matches!(beat, Beat::Fact(fact) if fact.audience == Audience::Crafter);
        (self.is_gm() || !entry.gm_only).then(|| SeenRecord {
            id: entry.id,
            title: entry.story.title.clone(),
            note: entry.story.note.clone(),
            typed_dice: entry.story.typed_dice,
            member: entry.member,
            capacity: entry.capacity,
            by_clock: entry.by_clock,
            at: entry.at,
            is_undone: entry.undone_by.is_some(),
            is_for_gms_only: entry.gm_only,
            can_be_undone: entry.reversible && entry.undone_by.is_none(),
            beats: entry.story.beats.iter().filter_map(seen).collect(),
            has_more_for_crafter: !hears(Audience::Crafter)
                && entry.story.beats.iter().any(is_for_crafter),
        })
    }

    /// The viewer's own holdings that an entry moved, or only those of one material.
    pub fn moves(&self, record: &SeenRecord, material: Option<Id>) -> Result<Vec<SeenMove>> {
        // Several moves of one holding read as one, from the first's before to the last's after.
        let mut sums: Vec<(Id, Asset, i64, i64)> = Vec::new();
        for moved in self.world.store.moves(record.id)? {
            if moved.earned
                || self.world.is_hidden_tally(&moved.asset)
                || material.is_some_and(|only| Asset::Material(only) != moved.asset)
                || !self.is_privy_to(moved.character)
            {
                continue;
            }
            match sums
                .iter_mut()
                .find(|(holder, asset, ..)| (*holder, asset) == (moved.character, &moved.asset))
            {
                Some((.., after)) => *after = moved.after,
                None => sums.push((
                    moved.character,
                    moved.asset,
                    moved.after - moved.amount,
                    moved.after,
                )),
            }
        }
        let seen = |(holder, asset, before, after)| {
            let amount = |amount| self.world.amount_of(&asset, amount);
            Ok(SeenMove {
                holder: self.name_of(holder)?,
                before: amount(before)?,
                after: amount(after)?,
            })
        };
        sums.into_iter().map(seen).collect()
    }

    /// What this transaction has taken of a character's downtime, if any.
    pub fn downtime_spent(&self, character: Id) -> Option<Minutes> {
        self.world.downtime_spent(character)
    }
}
