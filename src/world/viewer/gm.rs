//! What only a GM's card can read.

use std::ops::Deref;

use crate::campaign::{GmProof, Moment, Snowflake};
use crate::catalogue::{Entry, EntryKind, Id, Secret, Slots};
use crate::fields::{Edits, Field};
use crate::item::Item;
use crate::money::Coins;
use crate::name;
use crate::rules::gathering::Find;
use crate::store::{
    Asset, Business, Change, Character, InboxEntry, Knowledge, LedgerEntry, Listing, PostedOffer,
    Project, Record, Site, Summary, Topic, Turn, Visible, Ware,
};
use crate::world::curses::Design;
use crate::world::viewer::{SeenProject, Viewer};
use crate::world::{Result, Sight, World, characters, claims, listings};

/// A [`Viewer`] from whom nothing is hidden.
pub struct GmViewer<'w>(Viewer<'w>);

impl<'w> Deref for GmViewer<'w> {
    type Target = Viewer<'w>;

    fn deref(&self) -> &Viewer<'w> {
        &self.0
    }
}

/// The names in an inbox entry.
pub struct InboxSubject {
    pub character: String,
    pub project: Option<String>,
    /// What a curse is for.
    pub item: Option<String>,
}

impl<'w> Viewer<'w> {
    pub fn as_gm(&self) -> Option<GmViewer<'w>> {
        self.is_gm().then(|| GmViewer(Self::with(self.world, Sight::of_gm(self.world))))
    }
}

impl<'w> GmViewer<'w> {
    pub fn new(world: &'w World<'w>, _: GmProof) -> Self {
        Self(Viewer::with(world, Sight::of_gm(world)))
    }

    /// The newest ledger entry that a card drawn now takes into account.
    pub fn last_entry_seen(&self) -> i64 {
        self.world.last_entry_seen()
    }

    pub fn characters(&self) -> Result<Vec<Character>> {
        Ok(self.world.store.characters()?)
    }

    pub fn open_projects(&self) -> Result<Vec<SeenProject<'_>>> {
        self.world.store.open_projects()?.into_iter().map(|it| self.seen_project(it)).collect()
    }

    pub fn catalogue(&self, kind: EntryKind) -> Result<Vec<Entry>> {
        Ok(self.world.store.catalogue(kind, Visible::ToGm)?)
    }

    pub fn all_sites(&self) -> Result<Vec<Site>> {
        Ok(self.world.store.sites()?)
    }

    /// As it would be typed.
    pub fn table(&self, site: &Site) -> Result<Vec<String>> {
        let line = |find: &Find| {
            let entry = find.entry.map(|id| self.world.store.entry(id)).transpose()?;
            Ok(find.line(entry.as_ref().map(|it| it.name.as_str())))
        };
        site.finds.iter().map(line).collect()
    }

    /// What a card calls a key that is stored, at any depth, in a row of this table.
    pub fn label(&self, table: &str, key: &str) -> String {
        let (book, key) = (self.rulebook, key.replace('_', " "));
        let declared: &[&[Field]] = match table {
            Project::TABLE => &[&book.progress],
            Character::TABLE => &[&book.stat],
            Item::TABLE => &[&book.item, &book.recipe],
            Listing::TABLE => &[&book.material, &book.recipe, &book.enchantment],
            _ => &[],
        };
        let field = declared.iter().copied().flatten().find(|field| field.key == key);
        field.and_then(|field| field.label.clone()).unwrap_or(key)
    }

    pub fn summary(&self, since: Moment) -> Result<Summary> {
        Ok(self.world.store.summary(since)?)
    }

    pub fn failing_notices(&self) -> Result<i64> {
        Ok(self.world.store.failing_notices()?)
    }

    /// Oldest first.
    pub fn inbox(&self, turn: Turn) -> Result<Vec<InboxEntry>> {
        Ok(self.world.store.inbox(turn)?)
    }

    pub fn lately_settled(&self, most: i64) -> Result<Vec<InboxEntry>> {
        Ok(self.world.store.lately_settled(most)?)
    }

    pub fn subject(&self, inbox_entry: &InboxEntry) -> Result<InboxSubject> {
        let store = &self.world.store;
        let project = inbox_entry.project.map(|id| store.find::<Project>(id)).transpose()?;
        let item = match inbox_entry.business {
            Business::Curse { item, .. } => Some(store.get::<Item>(item)?.face.name),
            _ => None,
        };
        let (character, project) =
            (self.name_of(inbox_entry.character)?, project.flatten().map(|it| it.name));
        Ok(InboxSubject { character, project, item })
    }

    /// The claims that can be settled together, and how many others wait.
    pub fn undisputed_claims(&self) -> Result<(Vec<(InboxEntry, Snowflake)>, usize)> {
        let undisputed = claims::undisputed(self.world)?;
        let others = claims::waiting(self.world)?.len() - undisputed.len();
        Ok((undisputed, others))
    }

    pub fn stat_changes(&self, character: Id, edits: &Edits) -> Result<Vec<String>> {
        let own = self.world.store.get::<Character>(character)?.stats;
        Ok(characters::changes(self.world, &own, &edits.applied_to(own.clone())))
    }

    pub fn curse_design(&self, inbox_entry: &InboxEntry) -> Result<Design> {
        Design::of(self.world, inbox_entry)
    }

    /// Whether it shows to a character who neither holds it nor was taught it.
    pub fn is_public(&self, entry: Id) -> Result<bool> {
        Ok(self.world.store.is_visible(entry, Visible::To(None))?)
    }

    /// The names in a recipe that are no material, kind or item.
    pub fn unfillable(&self, recipe: &Entry) -> Result<Vec<String>> {
        let slots = Slots::of(&self.world.store.catalogue(EntryKind::Material, Visible::ToGm)?);
        let items = listings::names(self.world, EntryKind::Recipe, Visible::ToGm)?;
        let used = recipe
            .fields
            .amounts("materials")
            .iter()
            .filter(|(count, slot)| Coins::in_amounts(*count, slot).is_none());
        let made = recipe.makes()?.into_iter().map(|(_, name)| name);
        let named =
            used.map(|(_, slot)| slot).chain(recipe.fields.list("keeps")).cloned().chain(made);
        Ok(named.filter(|name| !slots.has(name) && !items.has(name)).collect())
    }

    /// Who knows a secret or a recipe.
    pub fn knowers(&self, subject: Id) -> Result<Vec<String>> {
        let mut names = Vec::new();
        let mut all = self.world.store.knowledge_about(subject)?;
        if let Some(listing) = self.world.store.find::<Listing>(subject)? {
            let current = Secret::of(subject, &listing.fields, &self.rulebook.material).edition;
            all.retain(|known| known.edition.is_none_or(|edition| edition == current));
        }
        let has_truths = all.iter().any(|known| known.topic == Topic::Truth);
        for known in all {
            let who = known
                .character
                .map(|id| self.world.store.get::<Character>(id))
                .transpose()?
                .map_or_else(|| "everyone".to_owned(), |each| each.name);
            names.push(match known.category {
                Some(category) => format!("{who} (for {category})"),
                None if has_truths && known.topic == Topic::Curse => format!("{who} (its curse)"),
                None => who,
            });
        }
        names.dedup();
        Ok((!names.is_empty()).then(|| name::some_of(names, "and")).into_iter().collect())
    }

    /// Whose holding an entry changed, by how much, and whether it was a gain.
    pub fn gains(&self, entry: Id) -> Result<Vec<(String, String, bool)>> {
        let mut gains = self.world.gains(entry)?;
        gains.retain(|(_, asset), _| !self.world.is_hidden_tally(asset));
        let in_words = |((holder, asset), gain): ((Id, Asset), i64)| {
            Ok((self.name_of(holder)?, self.world.amount_of(&asset, gain.abs())?, gain > 0))
        };
        gains.into_iter().map(in_words).collect()
    }

    pub fn changes(&self, entry: Id) -> Result<Vec<Change>> {
        Ok(self.world.store.get::<LedgerEntry>(entry)?.changes)
    }

    /// Names a row that an entry changed.
    pub fn row(&self, table: &str, id: Id) -> Result<String> {
        let store = &self.world.store;
        let named = match table {
            Listing::TABLE => {
                store.find::<Listing>(id)?.map(|it| format!("the {} {}", it.kind.word(), it.name))
            }
            Item::TABLE => store.find::<Item>(id)?.map(|it| format!("the item {}", it.face.name)),
            Project::TABLE => {
                store.find::<Project>(id)?.map(|it| format!("the project {}", it.name))
            }
            Character::TABLE => store.find::<Character>(id)?.map(|it| it.name),
            Site::TABLE => store.find::<Site>(id)?.map(|it| format!("the site {}", it.name)),
            Ware::TABLE => {
                let entry = store.find::<Ware>(id)?.map(|it| store.entry(it.entry)).transpose()?;
                entry.map(|it| format!("the shop's {}", it.name))
            }
            PostedOffer::TABLE => {
                let sender =
                    store.find::<PostedOffer>(id)?.map(|it| self.name_of(it.sender)).transpose()?;
                sender.map(|name| format!("{name}'s offer"))
            }
            InboxEntry::TABLE => {
                let subject = store.find(id)?.map(|it| self.subject(&it)).transpose()?;
                subject.map(|subject| format!("the inbox entry on {}", subject.who()))
            }
            _ => store.find(id)?.map(|it| self.lesson(&it)).transpose()?,
        };
        Ok(named.unwrap_or_else(|| "something since undone".to_owned()))
    }

    fn lesson(&self, known: &Knowledge) -> Result<String> {
        let who = known.character.map(|id| self.row(Character::TABLE, id)).transpose()?;
        let is_item = self.world.store.find::<Item>(known.subject)?.is_some();
        let subject =
            self.row(if is_item { Item::TABLE } else { Listing::TABLE }, known.subject)?;
        Ok(format!("what {} knows of {subject}", who.as_deref().unwrap_or("everyone")))
    }
}

impl InboxSubject {
    pub fn who(&self) -> String {
        let character = &self.character;
        self.project.as_ref().map_or_else(|| character.clone(), |it| format!("{character}'s {it}"))
    }
}
