//! The tables in a file, and what is done to each on the way out and in.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::inserting::Insertion;
use super::values;
use super::vetting::{Vetter, constrained, within_place};
use crate::item::Item;
use crate::store::{
    CampaignStore, Character, Holding, InboxEntry, Knowledge, LedgerEntry, Listing, Member,
    Mention, Move, PostedOffer, Project, Record, Remembered, Site, Ware,
};

/// A table comes after those that its foreign keys point to.
pub const TABLES: [Table; 15] = [
    Table::of::<Listing>(),
    Table::of::<Character>(),
    Table::of::<Member>(),
    Table::of::<Holding>(),
    Table::of::<Item>(),
    Table::of::<Project>(),
    Table::of::<Knowledge>(),
    Table::of::<InboxEntry>(),
    Table::of::<Ware>(),
    Table::of::<Site>(),
    Table::of::<PostedOffer>(),
    Table::of::<LedgerEntry>(),
    Table::of::<Move>(),
    Table::of::<Mention>(),
    Table::of::<Remembered>(),
];

pub trait Archived: Record + Serialize + DeserializeOwned + Send + 'static {
    /// The first format of export to have this table. An older file restores with none of its rows.
    const SINCE: u64 = 1;

    /// Without what makes no sense in another guild, or is not to be taken on trust.
    fn detached(self) -> Self {
        self
    }

    /// Refuses what play could not have made, beyond what the table's own checks refuse.
    fn vet(&self, vetter: &Vetter<'_>) -> Result<()>;

    /// For a row that has passed [`Self::vet`], after an undo has changed these columns.
    fn vet_undone(&self, _columns: &Map<String, Value>, vetter: &Vetter<'_>) -> Result<()> {
        self.vet(vetter)
    }
}

pub struct Table {
    pub name: &'static str,
    pub since: u64,
    pub columns: &'static [&'static str],
    pub write: fn(CampaignStore<'_>, &mut dyn Write) -> Result<()>,
    pub unreadable: fn(CampaignStore<'_>) -> crate::store::Result<Vec<String>>,
    /// Takes a row and its number in the table.
    pub read: fn(&RawValue, usize) -> Result<Insertion>,
    pub vet: fn(&Vetter<'_>) -> Result<()>,
}

impl Table {
    const fn of<R: Archived>() -> Self {
        Self {
            name: R::TABLE,
            since: R::SINCE,
            columns: R::COLUMNS,
            write: write::<R>,
            unreadable: |store| store.unreadable::<R>(),
            read: read::<R>,
            vet: vet::<R>,
        }
    }
}

/// One row to a line, so that the file can be searched and compared.
fn write<R: Archived>(store: CampaignStore<'_>, out: &mut dyn Write) -> Result<()> {
    let mut separator = "\n";
    store.each(|row: R| {
        out.write_all(std::mem::replace(&mut separator, ",\n").as_bytes())?;
        Ok(out.write_all(&serde_json::to_vec(&row.detached())?)?)
    })
}

fn read<R: Archived>(row: &RawValue, number: usize) -> Result<Insertion> {
    let values = in_row::<R, R>(number, values::cleaned(row))?.detached().values()?;
    Ok(Box::new(move |staging| {
        in_row::<R, ()>(number, constrained(staging.store().insert_values::<R>(values)))
    }))
}

fn in_row<R: Record, T>(number: usize, outcome: Result<T>) -> Result<T> {
    within_place(outcome, || format!("{}, row {number}", R::TABLE))
}

fn vet<R: Archived>(vetter: &Vetter<'_>) -> Result<()> {
    let mut number = 0;
    vetter.store.each(|row: R| {
        number += 1;
        in_row::<R, ()>(number, row.vet(vetter))
    })
}
