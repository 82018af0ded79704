//! One campaign's rows within one transaction, each read from the database at most once.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::Rc;

use foldhash::fast::RandomState;

use super::journal::{Journaled, unknown};
use super::{
    Asset, CampaignStore, Change, Character, Error, Knowledge, Listing, Member, Move, Record,
    Result,
};
use crate::campaign::Snowflake;
use crate::catalogue::{Entry, Id};

type Kept<K, V> = RefCell<std::collections::HashMap<K, V, RandomState>>;

/// A query that is not named here goes straight to the database, which is always up to date.
/// Whatever changes a kept row must be named here.
pub struct CachedStore<'a> {
    store: CampaignStore<'a>,
    rows: Kept<(&'static str, Id), Box<dyn Any>>,
    holdings: Kept<Id, BTreeMap<Asset, i64>>,
    knowledge: Kept<Option<Id>, Rc<[Knowledge]>>,
    members: Kept<Snowflake, Member>,
}

impl<'a> Deref for CachedStore<'a> {
    type Target = CampaignStore<'a>;

    fn deref(&self) -> &CampaignStore<'a> {
        &self.store
    }
}

impl<'a> From<CampaignStore<'a>> for CachedStore<'a> {
    fn from(store: CampaignStore<'a>) -> Self {
        let (rows, holdings, knowledge, members) = Default::default();
        Self { store, rows, holdings, knowledge, members }
    }
}

impl CachedStore<'_> {
    pub fn find<R: Record + Clone + 'static>(&self, id: Id) -> Result<Option<R>> {
        if let Some(row) = self.rows.borrow().get(&(R::TABLE, id)) {
            return Ok(row.downcast_ref().cloned());
        }
        Ok(self.store.find::<R>(id)?.inspect(|row| self.keep(id, row.clone())))
    }

    /// A row that another row points to.
    pub fn get<R: Record + Clone + 'static>(&self, id: Id) -> Result<R> {
        self.find(id)?.ok_or(Error::QueryReturnedNoRows)
    }

    fn keep<R: Record + 'static>(&self, id: Id, row: R) {
        self.rows.borrow_mut().insert((R::TABLE, id), Box::new(row));
    }

    /// Bounds the memory of a long pass, by starting afresh once it has more rows than this.
    pub fn keep_at_most(&self, rows: usize) {
        if self.rows.borrow().len() > rows {
            self.rows.borrow_mut().clear();
        }
    }

    /// Spares later reads of rows that a query has just returned.
    pub fn keep_all<R: Journaled>(&self, rows: Vec<R>) -> Vec<R> {
        rows.iter().for_each(|row| self.keep(row.id(), row.clone()));
        rows
    }

    pub fn entry(&self, id: Id) -> Result<Entry> {
        self.get::<Listing>(id).map(Entry::from)
    }

    pub fn characters(&self) -> Result<Vec<Character>> {
        Ok(self.keep_all(self.store.characters()?))
    }

    pub fn characters_of(&self, member: Snowflake) -> Result<Vec<Character>> {
        Ok(self.keep_all(self.store.characters_of(member)?))
    }

    pub fn save<R: Journaled>(&self, row: &R) -> Result<Option<Change>> {
        let old = self.find::<R>(row.id())?;
        self.replace(old, row.clone())
    }

    fn replace<R: Journaled>(&self, old: Option<R>, row: R) -> Result<Option<Change>> {
        let change = self.store.write(old.as_ref(), &row)?;
        self.forget_knowledge::<R>();
        self.keep(row.id(), row);
        Ok(change)
    }

    fn forget_knowledge<R: Record>(&self) {
        if R::TABLE == Knowledge::TABLE {
            self.knowledge.borrow_mut().clear();
        }
    }

    pub(super) fn revert_row<R: Journaled>(
        &self,
        id: Id,
        change: &Change,
    ) -> Result<Option<Change>> {
        let Some(old) = self.find::<R>(id)? else { return Ok(None) };
        let restored = match change {
            Change::Edited { before, .. } => {
                let mut row = old.clone();
                for (column, value) in before {
                    let unknown = || unknown("column", &format!("{}.{column}", R::TABLE));
                    row.set(column, value).ok_or_else(unknown)??;
                }
                Some(row)
            }
            _ => old.clone().tombstone(),
        };
        if let Some(row) = restored {
            return self.replace(Some(old), row);
        }
        self.rows.borrow_mut().remove(&(R::TABLE, id));
        self.forget_knowledge::<R>();
        self.store.delete::<R>(id).map(|()| None)
    }

    fn with_holdings<T>(
        &self,
        holder: Id,
        with: impl FnOnce(&mut BTreeMap<Asset, i64>) -> T,
    ) -> Result<T> {
        let mut all = self.holdings.borrow_mut();
        Ok(with(match all.entry(holder) {
            std::collections::hash_map::Entry::Occupied(held) => held.into_mut(),
            std::collections::hash_map::Entry::Vacant(place) => {
                place.insert(self.store.read_holdings(holder)?.into_iter().collect())
            }
        }))
    }

    pub fn holding(&self, holder: Id, asset: &Asset) -> Result<i64> {
        self.with_holdings(holder, |held| held.get(asset).copied().unwrap_or_default())
    }

    /// Those of which there is any.
    pub fn holdings(&self, holder: Id) -> Result<Vec<(Asset, i64)>> {
        self.with_holdings(holder, |held| {
            let some = held.iter().filter(|(_, amount)| **amount > 0);
            some.map(|(asset, amount)| (asset.clone(), *amount)).collect()
        })
    }

    /// Records a move, and brings the holding to its `after`.
    pub fn apply(&self, moved: &Move) -> Result<()> {
        self.with_holdings(moved.character, |held| held.insert(moved.asset.clone(), moved.after))?;
        self.store.write_move(moved)
    }

    /// What everyone knows, with what this character knows.
    pub fn knowledge_of(&self, character: Option<Id>) -> Result<Rc<[Knowledge]>> {
        if let Some(known) = self.knowledge.borrow().get(&character) {
            return Ok(known.clone());
        }
        let mut known = match character {
            Some(_) => self.knowledge_of(None)?.to_vec(),
            None => Vec::new(),
        };
        known.extend(self.store.read_knowledge(character)?);
        Ok(self.knowledge.borrow_mut().entry(character).or_insert(known.into()).clone())
    }

    pub fn member(&self, id: Snowflake) -> Result<Member> {
        if let Some(member) = self.members.borrow().get(&id) {
            return Ok(member.clone());
        }
        let member = self.store.read_member(id)?;
        Ok(self.members.borrow_mut().entry(id).or_insert(member).clone())
    }

    pub fn save_member(&self, member: &Member) -> Result<()> {
        self.members.borrow_mut().insert(member.id, member.clone());
        self.store.write_member(member)
    }

    /// For a change that is made to many rows in one statement.
    pub fn rewrite<T>(&self, change: impl FnOnce(CampaignStore<'_>) -> Result<T>) -> Result<T> {
        self.rows.take();
        self.members.take();
        change(self.store)
    }
}
