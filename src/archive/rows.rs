//! What each kind of row must satisfy. Rows are taken apart by name, so that a new column does not
//! compile until someone decides how to check it.

use std::collections::BTreeSet;

use anyhow::Result;
use serde_json::{Map, Value};

use super::tables::Archived;
use super::values;
use super::vetting::{Vetter, damaged, require};
use crate::catalogue::{EntryKind, Id};
use crate::dice::DiceSum;
use crate::fields::Fields;
use crate::item::{Inscription, Item};
use crate::rules::{Scene, Terms};
use crate::store::{
    Business, Change, Character, Holding, InboxEntry, Journaled, Knowledge, LedgerEntry, Listing,
    Member, Mention, Move, PostedOffer, Project, Record, Remembered, Site, Topic, Ware,
};
use crate::story::{Beat, Story};
use crate::{limits, name};

impl Archived for Listing {
    fn detached(self) -> Self {
        Self { key: name::key(&self.name), ..self }
    }

    fn vet(&self, vetter: &Vetter<'_>) -> Result<()> {
        let Self { id, kind, name, key: _, public: _, removed: _, fields } = self;
        vetter.id(*id)?;
        vetter.listed(*id, *kind)?;
        name::checked(name).map_err(damaged)?;
        values::required(fields, vetter.rulebook.fields_of(*kind))?;
        values::fields(fields, vetter.rulebook.fields_of(*kind))
    }
}

impl Archived for Character {
    fn vet(&self, vetter: &Vetter<'_>) -> Result<()> {
        let Self { id, member, name, standing: _, stats, earned, notes } = self;
        vetter.id(*id)?;
        values::member(*member)?;
        name::checked(name).map_err(damaged)?;
        values::amount("earned", earned.0)?;
        values::fields(notes, &[])?;
        values::fields(stats, &vetter.stats)
    }
}

impl Archived for Member {
    fn detached(self) -> Self {
        Self { reminders: None, channel: None, ..self }
    }

    fn vet(&self, vetter: &Vetter<'_>) -> Result<()> {
        let Self { id, playing, allowance, had_coins: _, reminders: _, channel: _ } = self;
        values::member(Some(*id))?;
        values::amount("allowance", allowance.unwrap_or_default())?;
        vetter.character(*playing)
    }
}

impl Archived for Remembered {
    const SINCE: u64 = 2;

    /// The importer passes over whatever in a correction does not fit the table.
    fn vet(&self, vetter: &Vetter<'_>) -> Result<()> {
        let Self { id, at: _, correction: _ } = self;
        values::number("id", id.0, 0..=u32::MAX.into())?;
        let count = vetter.store.count::<Self>()? as i64;
        values::number("their number", count, 0..=limits::SHEET_HEADERS_REMEMBERED)
    }
}

impl Archived for Holding {
    fn vet(&self, vetter: &Vetter<'_>) -> Result<()> {
        let Self { character, asset, amount: _ } = self;
        vetter.character(*character)?;
        vetter.asset(asset)
    }
}

impl Archived for Item {
    fn vet(&self, vetter: &Vetter<'_>) -> Result<()> {
        let Self {
            id,
            owner,
            maker,
            project,
            face,
            truth,
            materials,
            enchantments,
            damage,
            ruined: _,
            curse,
            inscription,
        } = self;
        if let Some(Inscription { name, description, image }) = inscription {
            Inscription::read(name, description, image).map_err(damaged)?;
        }
        vetter.id(*id)?;
        vetter.character(*owner)?;
        vetter.character(*maker)?;
        vetter.exists::<Project>(*project)?;
        [face].into_iter().chain(truth).try_for_each(|nature| vetter.nature(nature))?;
        vetter.materials(materials)?;
        values::list(enchantments, |enchantment| vetter.entry(enchantment))?;
        values::number("damage", *damage, 0..=1_000)?;
        vetter.curse(curse.as_ref())
    }
}

impl Archived for Project {
    /// A channel from a file could be another guild's, and the bot would post there.
    fn detached(self) -> Self {
        Self { channel: None, ..self }
    }

    fn vet(&self, vetter: &Vetter<'_>) -> Result<()> {
        vet_terms(&self.terms, vetter)?;
        self.vet_undone(&Map::new(), vetter)
    }

    /// Most entries change a project, and few its terms, which take longest to check.
    fn vet_undone(&self, columns: &Map<String, Value>, vetter: &Vetter<'_>) -> Result<()> {
        let Self {
            id,
            character,
            name,
            stage: _,
            private: _,
            channel: _,
            item,
            invented,
            terms,
            state,
            rolled: _,
            paid,
            waiting,
            assistants,
            ending,
            step,
            touched,
            by_itself: _,
        } = self;
        vetter.id(*id)?;
        vetter.character(*character)?;
        [name].into_iter().chain(ending).try_for_each(|name| values::name(name))?;
        vetter.exists::<Item>(*item)?;
        vetter.exists::<Listing>(*invented)?;
        values::amount("paid", paid.0)?;
        waiting.iter().try_for_each(|wait| values::amount("the start of a wait", wait.since.0))?;
        let mut assisting = BTreeSet::new();
        values::list(assistants, |assistant| {
            require(assisting.insert(*assistant), "a character assists twice")?;
            vetter.character(*assistant)
        })?;
        vetter.step(*step)?;
        values::moment(*touched)?;
        if columns.contains_key("terms") {
            vet_terms(terms, vetter)?;
        }
        values::progress(state)?;
        let procedure = vetter
            .rules
            .procedure(terms.task)
            .ok_or_else(|| damaged("these rules have no such task"))?;
        let house = vetter.whole_house(&terms.house);
        let scene = Scene { terms: Terms { house, ..terms.clone() }, ..Scene::default() };
        require(procedure.status(&scene, state).is_ok(), "its progress does not fit these rules")
    }
}

fn vet_terms(terms: &Terms, vetter: &Vetter<'_>) -> Result<()> {
    let Terms {
        task: _,
        subject,
        materials,
        items,
        has_other_ingredients: _,
        recipe_coins,
        coins,
        quantity,
        options,
        model,
        model_has_other_ingredients: _,
        note,
        house,
    } = terms;
    for entry in [subject].into_iter().chain(model) {
        require(entry.kind != EntryKind::Material, "its subject is a material")?;
        vetter.entry(entry)?;
        // An invention gets its numbers later.
        if entry.id != Id::NONE {
            values::required(&entry.fields, vetter.rulebook.fields_of(entry.kind))?;
        }
    }
    vetter.materials(materials)?;
    values::list(items, |item| vetter.exists::<Item>(*item))?;
    values::amount("coins", coins.0)?;
    values::amount("coins", recipe_coins.0)?;
    values::number("quantity", *quantity, 1..=limits::ITEMS_AT_ONCE)?;
    values::fields(options, &vetter.rulebook.option)?;
    values::text(note)?;
    vetter.house(house)
}

impl Archived for Knowledge {
    fn vet(&self, vetter: &Vetter<'_>) -> Result<()> {
        let Self { id, character, topic, subject, category, edition: _, lapsed: _ } = self;
        vetter.id(*id)?;
        vetter.character(*character)?;
        values::text(category.as_deref().unwrap_or_default())?;
        match topic {
            Topic::Lore => vetter.exists::<Listing>(*subject),
            Topic::Material => vetter.listed(*subject, EntryKind::Material),
            Topic::Curse | Topic::Truth => vetter.exists::<Item>(*subject),
        }
    }
}

impl Archived for InboxEntry {
    fn vet(&self, vetter: &Vetter<'_>) -> Result<()> {
        let Self { id, opened, character, project, business, turn: _, step, outcome } = self;
        vetter.id(*id)?;
        values::moment(*opened)?;
        vetter.character(*character)?;
        vetter.exists::<Project>(*project)?;
        vetter.step(*step)?;
        values::text(outcome)?;
        match business {
            Business::Ruling(_) | Business::NewProject => {
                require(project.is_some(), "it names no project")
            }
            Business::Curse { item, draft, objection, secretly: _ } => {
                vetter.exists::<Item>(*item)?;
                values::text(objection)?;
                vetter.curse(draft.as_ref())
            }
            Business::Claim(member) => values::member(Some(*member)),
            Business::Stats(edits) => {
                values::list(&edits.added, |_| Ok(()))?;
                values::fields(&edits.applied_to(Fields::default()), &vetter.stats)
            }
            Business::Question(words) => values::text(words),
            Business::Withdrawal(goods) => vetter.goods(goods),
            Business::Purse(coins) => values::amount("coins", coins.0),
            Business::NewCharacter { .. } | Business::Erasure | Business::News(_) => Ok(()),
        }
    }
}

impl Archived for LedgerEntry {
    fn detached(mut self) -> Self {
        for change in &mut self.changes {
            if let Change::Edited { before, after, .. } | Change::Settings { before, after } =
                change
            {
                for channel in ["channel", "gm_channel", "log_channel"] {
                    before.remove(channel);
                    after.remove(channel);
                }
            }
        }
        // Only a vast import comes to this. It stays in the history, but can no longer be undone.
        if serde_json::to_vec(&self.changes)
            .is_ok_and(|json| json.len() as u64 > limits::EXPORT_ROW_BYTES / 2)
        {
            (self.changes, self.reversible) = (Vec::new(), false);
        }
        self
    }

    fn vet(&self, vetter: &Vetter<'_>) -> Result<()> {
        // An undo may have deleted its project.
        let Self {
            id,
            at,
            member,
            capacity: _,
            character,
            project: _,
            gm_only: _,
            secret_roll: _,
            story,
            changes,
            reversible,
            undone_by,
            by_clock: _,
        } = self;
        values::moment(*at)?;
        values::member(*member)?;
        vetter.character(*character)?;
        vet_story(story, vetter)?;
        if let Some(undoing) = undone_by {
            require(undoing > id, "it was undone before it happened")?;
            return vetter.step(undoing.0);
        }
        changes
            .iter()
            .filter(|_| *reversible)
            .try_for_each(|change| vet_undoing(*id, change, vetter))
    }
}

fn vet_story(story: &Story, vetter: &Vetter<'_>) -> Result<()> {
    let Story { title: _, beats, note, typed_dice: _, secrets, category, cause: _ } = story;
    values::text(note)?;
    values::text(category)?;
    values::list(secrets, |secret| vetter.listed(secret.material, EntryKind::Material))?;
    beats.iter().try_for_each(|beat| match beat {
        Beat::Check(check) => {
            require(
                check.roll.faces.len() <= DiceSum::MOST_DICE.into(),
                "a roll has too many dice",
            )?;
            check.roll.faces.iter().try_for_each(|face| values::signed("a die", *face))?;
            values::list(&check.modifiers, |modifier| {
                values::signed("a modifier", modifier.amount)
            })?;
            values::signed("a target", check.target)
        }
        Beat::Aside(character, _) => vetter.character(*character),
        Beat::Fact(_) => Ok(()),
    })
}

/// An undo writes the ledger's old values into live rows, so they are checked like rows.
fn vet_undoing(entry: Id, change: &Change, vetter: &Vetter<'_>) -> Result<()> {
    vetter.in_time()?;
    let (table, id, before) = match change {
        Change::Skipped(time) => return values::amount("the time skipped", time.0),
        Change::Settings { before, .. } => return vetter.earlier_settings(before),
        Change::Added { table, id } => (table, *id, None),
        Change::Edited { table, id, before, .. } => (table, *id, Some(before)),
    };
    require(vetter.store.is_mentioned(id, entry)?, "it changes a row that it does not mention")?;
    match table.as_str() {
        Listing::TABLE => vet_earlier::<Listing>(id, before, vetter),
        Character::TABLE => vet_earlier::<Character>(id, before, vetter),
        Item::TABLE => vet_earlier::<Item>(id, before, vetter),
        Project::TABLE => vet_earlier::<Project>(id, before, vetter),
        Knowledge::TABLE => vet_earlier::<Knowledge>(id, before, vetter),
        InboxEntry::TABLE => vet_earlier::<InboxEntry>(id, before, vetter),
        Ware::TABLE => vet_earlier::<Ware>(id, before, vetter),
        Site::TABLE => vet_earlier::<Site>(id, before, vetter),
        PostedOffer::TABLE => vet_earlier::<PostedOffer>(id, before, vetter),
        _ => Err(damaged("it changes a table that keeps no history")),
    }
}

fn vet_earlier<R: Archived + Journaled>(
    id: Id,
    before: Option<&Map<String, Value>>,
    vetter: &Vetter<'_>,
) -> Result<()> {
    vetter.id(id)?;
    let Some(before) = before else { return Ok(()) };
    // An undo passes over a row that is gone.
    let Some(mut row) = vetter.row::<R>(id)? else { return Ok(()) };
    for (column, value) in before {
        let set = row.set(column, value).filter(|_| column != "id");
        set.ok_or_else(|| damaged("it changes a column that cannot change"))?.map_err(damaged)?;
    }
    row.vet_undone(before, vetter)
}

impl Archived for Move {
    fn vet(&self, vetter: &Vetter<'_>) -> Result<()> {
        let Self { entry, position: _, character, asset, amount: _, after: _, earned: _ } = self;
        vetter.step(entry.0)?;
        vetter.character(*character)?;
        vetter.asset(asset)
    }
}

impl Archived for Mention {
    fn vet(&self, vetter: &Vetter<'_>) -> Result<()> {
        let Self { subject: _, entry } = self;
        vetter.step(entry.0)
    }
}
