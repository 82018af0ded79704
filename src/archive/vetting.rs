//! Checks a staged campaign as a whole, and the parts that several of its tables share.

use crate::schedule::Schedule;
use serde_json::{Map, Value};
use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::time::Instant;

use anyhow::Result;

use super::tables::TABLES;
use super::values;
use crate::campaign::Campaign;
use crate::catalogue::{Entry, EntryKind, Id, Ingredient};
use crate::fields::{Field, Fields};
use crate::item::{Curse, Nature};
use crate::refusal::Refusal;
use crate::rules::{self, Book, Ruleset};
use crate::store::{
    self, Asset, CachedStore, CampaignStore, Character, Journaled, LedgerEntry, Listing, Record,
};
use crate::{limits, name, refuse};

/// Few, since a file's rows may be large.
const RECENT_ROWS: usize = 16;

/// What is wrong with some part of a file, before it is known which part.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Damage(String);

pub fn damaged(why: impl Display) -> anyhow::Error {
    Damage(name::clipped(&name::one_line(&why.to_string()), 300)).into()
}

pub fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(damaged(otherwise)) }
}

/// Blames the file for a row that its table will not take.
pub fn constrained(insertion: store::Result<()>) -> Result<()> {
    insertion.map_err(
        |error| if store::breaks_constraint(&error) { damaged(error) } else { error.into() },
    )
}

/// Turns damage into a refusal that says where it is.
pub fn within_place<T>(outcome: Result<T>, place: impl FnOnce() -> String) -> Result<T> {
    outcome.map_err(|error| match error.downcast::<Damage>() {
        Ok(Damage(why)) => {
            let why = why.trim_end_matches('.');
            Refusal(format!(
                "That file has been altered or damaged, so nothing was restored. In {}: {why}.",
                place()
            ))
            .into()
        }
        Err(other) => other,
    })
}

pub struct Vetter<'a> {
    pub store: CampaignStore<'a>,
    pub rules: &'static dyn Ruleset,
    pub rulebook: &'static Book,
    pub stats: Vec<Field>,
    default_house: Fields,
    last_entry: i64,
    /// The kind of each catalogue entry, since most rows name several.
    kinds: HashMap<Id, EntryKind>,
    characters: HashSet<Id>,
    /// Neighbouring entries mostly change the same few rows.
    recent: CachedStore<'a>,
    deadline: Instant,
}

pub fn vet(store: CampaignStore<'_>, campaign: &Campaign, deadline: Instant) -> Result<()> {
    let Some(rules) =
        rules::RULESETS.iter().copied().find(|rules| rules.book().name == campaign.ruleset)
    else {
        refuse!(
            "That campaign uses the rules “{}”, which this bot does not have.",
            name::clipped(&campaign.ruleset, 40)
        );
    };
    let (rulebook, last_entry) = (rules.book(), store.last_entry()?);
    let mut vetter = Vetter {
        store,
        rules,
        rulebook,
        stats: Vec::new(),
        default_house: Fields::default().or_defaults(&rulebook.house),
        last_entry,
        kinds: Default::default(),
        characters: HashSet::new(),
        recent: store.into(),
        deadline,
    };
    within_place(vetter.settings(campaign), || super::SETTINGS_KEY.to_owned())?;
    within_place(vetter.sizes(), || "its totals".to_owned())?;
    store.each(|listing: Listing| {
        vetter.kinds.insert(listing.id, listing.kind);
        anyhow::Ok(())
    })?;
    store.each(|character: Character| {
        vetter.characters.insert(character.id);
        anyhow::Ok(())
    })?;
    TABLES.iter().try_for_each(|table| (table.vet)(&vetter))?;
    let fault = store.ledger_faults()?.into_iter().next();
    within_place(fault.map_or(Ok(()), |fault| Err(damaged(fault))), || {
        "the ledger's sums".to_owned()
    })
}

impl Vetter<'_> {
    fn settings(&mut self, campaign: &Campaign) -> Result<()> {
        name::checked(&campaign.name).map_err(damaged)?;
        let house = self.whole_house(&campaign.house);
        self.house(&house)?;
        self.stats = self.rules.stats(&house);
        campaign.schedule.as_deref().map(Schedule::read).transpose().map_err(damaged)?;
        values::text(campaign.approve_over.as_deref().unwrap_or_default())?;
        values::fields(&campaign.surroundings, &self.stats)
    }

    /// What an undo would put back. The table's own checks hold its numbers in range.
    pub fn earlier_settings(&self, settings: &Map<String, Value>) -> Result<()> {
        let earlier = Campaign { name: "Any".to_owned(), ..Campaign::default() }
            .with(settings)
            .map_err(damaged)?;
        name::checked(&earlier.name).map_err(damaged)?;
        earlier.schedule.as_deref().map(Schedule::read).transpose().map_err(damaged)?;
        self.house(&earlier.house)?;
        values::fields(&earlier.surroundings, &self.stats)
    }

    fn sizes(&self) -> Result<()> {
        require(
            self.store.count::<LedgerEntry>()? as i64 == self.last_entry,
            "the ledger has a gap",
        )?;
        let census = self.store.census()?;
        let sizes = [
            ("the number of characters", census.characters, limits::CHARACTERS_PER_CAMPAIGN),
            ("the size of the catalogue", census.catalogue, limits::ENTRIES_PER_CAMPAIGN),
            ("the size of the inbox", census.open_matters, limits::ENTRIES_PER_CAMPAIGN),
            ("one character's number of items", census.most_items, limits::ITEMS_PER_CHARACTER),
            (
                "one character's number of projects",
                census.most_open_projects,
                limits::PROJECTS_PER_CHARACTER,
            ),
            (
                "one character's number of holdings",
                census.most_holdings,
                limits::ENTRIES_PER_CAMPAIGN,
            ),
            ("one character's knowledge", census.most_knowledge, limits::ENTRIES_PER_CAMPAIGN),
        ];
        // An undo can take a campaign somewhat past a limit.
        sizes
            .into_iter()
            .try_for_each(|(what, size, limit)| values::number(what, size, 0..=2 * limit as i64))
    }

    pub fn in_time(&self) -> Result<()> {
        if Instant::now() > self.deadline {
            refuse!(
                "That file takes too long to check. The bot's host can restore it with forgehand restore."
            );
        }
        Ok(())
    }

    /// Below every id that later entries will hand out.
    pub fn id(&self, id: Id) -> Result<()> {
        values::number("an id", id.0, 1..=(self.last_entry + 1) * Id::PER_ENTRY - 1)
    }

    pub fn step(&self, entry: i64) -> Result<()> {
        values::number("an entry's number", entry, 1..=self.last_entry)
    }

    pub fn exists<R: Record>(&self, id: impl Into<Option<Id>>) -> Result<()> {
        match id.into() {
            Some(id) if !self.store.has::<R>(id)? => {
                Err(damaged(format!("there is no id {} in {}", id.0, R::TABLE)))
            }
            _ => Ok(()),
        }
    }

    pub fn row<R: Journaled>(&self, id: Id) -> Result<Option<R>> {
        self.recent.keep_at_most(RECENT_ROWS);
        Ok(self.recent.find(id)?)
    }

    pub fn character(&self, id: impl Into<Option<Id>>) -> Result<()> {
        self.exists::<Character>(id.into().filter(|id| !self.characters.contains(id)))
    }

    pub fn listed(&self, id: Id, kind: EntryKind) -> Result<()> {
        match self.kinds.get(&id) == Some(&kind) {
            true => Ok(()),
            false => Err(damaged(format!("there is no {} with the id {}", kind.word(), id.0))),
        }
    }

    pub fn asset(&self, asset: &Asset) -> Result<()> {
        match asset {
            Asset::Coins | Asset::Downtime => Ok(()),
            Asset::Material(id) | Asset::Kit(id) => self.listed(*id, EntryKind::Material),
            Asset::Tally(key) => values::text(key),
        }
    }

    /// The house rules that a GM has set.
    pub fn house(&self, house: &Fields) -> Result<()> {
        values::fields(house, &self.rulebook.house)?;
        self.rules.check_house(&self.whole_house(house)).map_err(damaged)
    }

    pub fn whole_house(&self, set: &Fields) -> Fields {
        set.iter()
            .fold(self.default_house.clone(), |house, (key, value)| house.with(key, value.clone()))
    }

    /// A copy of a catalogue entry, or an invention, which may have no name yet.
    pub fn entry(&self, entry: &Entry) -> Result<()> {
        if entry.id != Id::NONE {
            self.listed(entry.id, entry.kind)?;
        }
        if !entry.name.is_empty() {
            values::name(&entry.name)?;
        }
        values::fields(&entry.fields, self.rulebook.fields_of(entry.kind))
    }

    pub fn materials(&self, materials: &[Ingredient]) -> Result<()> {
        values::list(materials, |material| {
            self.listed(material.id, EntryKind::Material)?;
            values::name(&material.name)?;
            values::number(
                "a quantity",
                material.quantity,
                0..=limits::QUANTITY * limits::QUANTITY,
            )?;
            values::fields(&material.fields, &self.rulebook.material)
        })
    }

    pub fn nature(&self, Nature { name, recipe, value, fields, grasp: _ }: &Nature) -> Result<()> {
        values::name(name)?;
        require(recipe.kind == EntryKind::Recipe, "an item's recipe is not a recipe")?;
        self.entry(recipe)?;
        values::amount("its value", value.0)?;
        values::fields(fields, &self.rulebook.item)
    }

    pub fn curse(&self, curse: Option<&Curse>) -> Result<()> {
        let mut parts = curse
            .into_iter()
            .flat_map(|Curse { benefit, drawback, trigger }| [benefit, drawback, trigger]);
        parts.try_for_each(|part| values::text(part))
    }
}
