//! The one ledger entry into which every change to the world goes.

use std::collections::BTreeMap;

use crate::campaign::Campaign;
use crate::catalogue::Id;
use crate::rules::Fact;
use crate::store::{Asset, Change, Character, Journaled, Project, Record};
use crate::story::Beat;
use crate::world::{Result, World, downtime};

impl World<'_> {
    /// The newest ledger entry that a card drawn now takes into account.
    pub fn last_entry_seen(&self) -> i64 {
        self.entry.id.0 - i64::from(!self.has_changes())
    }

    pub fn new_id(&mut self) -> Id {
        self.ids += 1;
        Id(self.entry.id.0 * Id::PER_ENTRY + self.ids)
    }

    /// Names the ledger entry, which is written only if it has a name.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.entry.story.title = title.into();
    }

    /// For an entry that can never be undone, and should not head every row's history.
    pub fn forget_changes(&mut self) {
        self.entry.changes.clear();
        self.mentions.clear();
    }

    pub fn has_changes(&self) -> bool {
        !self.entry.story.title.is_empty()
            || !self.moves.is_empty()
            || !self.entry.changes.is_empty()
    }

    pub fn say(&mut self, fact: Fact) {
        self.entry.story.beats.push(Beat::Fact(fact));
    }

    /// Tells one of several characters their own part.
    pub fn say_to(&mut self, character: Id, text: String) {
        self.involve(character);
        self.entry.story.beats.push(Beat::Aside(character, text));
    }

    pub fn acted_by(&mut self, character: Id) {
        self.entry.character = Some(character);
        self.involve(character);
    }

    /// Puts the entry in a character's history.
    pub fn involve(&mut self, character: Id) {
        self.involved.insert(character);
        self.mention(character);
    }

    /// Notes that the entry depends on a row, which undo then respects.
    pub fn mention(&mut self, row: Id) {
        self.mentions.insert(row);
    }

    pub fn save<R: Journaled>(&mut self, row: &R) -> Result<()> {
        if let Some(change) = self.store.save(row)? {
            if R::TABLE != Project::TABLE {
                self.forget_crafter();
            }
            self.mention(row.id());
            self.entry.changes.push(change);
        }
        Ok(())
    }

    /// Edits the stored row, so that a stale copy can never bring spent downtime back.
    pub fn edit_character(
        &mut self,
        id: Id,
        edit: impl FnOnce(&mut Character),
    ) -> Result<Character> {
        downtime::catch_up(self, id)?;
        let mut character = self.store.get(id)?;
        edit(&mut character);
        self.involve(id);
        self.save(&character)?;
        Ok(character)
    }

    pub fn save_campaign(&self) -> Result<()> {
        self.forget_crafter();
        Ok(self.store.host().save_campaign(&self.campaign)?)
    }

    /// Adopts new settings or house rules, so that they can be undone.
    pub fn change_settings(&mut self, new: Campaign) -> Result<()> {
        if let Some(change) = self.campaign.change_to(&new)? {
            self.entry.changes.push(change);
            self.mention(Id::NONE);
        }
        self.house = new.house.clone().or_defaults(&self.rulebook.house);
        self.campaign = new;
        self.save_campaign()
    }

    /// Takes back one change of an earlier entry.
    pub fn revert(&mut self, change: &Change) -> crate::store::Result<()> {
        self.forget_crafter();
        self.entry.changes.extend(self.store.revert(change)?);
        Ok(())
    }

    /// The characters whose history this entry is part of.
    pub fn involved(&self) -> Vec<Id> {
        self.involved.iter().copied().collect()
    }

    /// What an entry added to each holding, apart from downtime that came with time itself.
    pub fn gains(&self, entry: Id) -> Result<BTreeMap<(Id, Asset), i64>> {
        let mut gains = BTreeMap::new();
        for moved in self.store.moves(entry)?.into_iter().filter(|moved| !moved.earned) {
            *gains.entry((moved.character, moved.asset)).or_default() += moved.amount;
        }
        gains.retain(|_, gain| *gain != 0);
        Ok(gains)
    }

    /// Whether this entry has begun a project, or changed its stage.
    pub fn has_changed_stage(&self, project: Id) -> bool {
        let is_changed = |change: &Change| match change {
            Change::Edited { table, id, after, .. } => {
                table == Project::TABLE && *id == project && after.contains_key("stage")
            }
            Change::Added { table, id } => table == Project::TABLE && *id == project,
            _ => false,
        };
        self.entry.changes.iter().any(is_changed)
    }

    pub fn record(&self) -> Result<()> {
        Ok(self.store.record(&self.entry, &self.mentions)?)
    }
}
