//! Reading and writing whole rows.

use rusqlite::types::Value;
use rusqlite::{Connection, Row, ToSql, params_from_iter};
use serde::Serialize;

use super::column::{Column, unwritable};
use super::{Host, Result};
use crate::campaign::CampaignId;
use crate::catalogue::Id;

/// A struct whose fields are the columns of a table.
pub trait Record: Sized {
    const TABLE: &'static str;
    const COLUMNS: &'static [&'static str];
    /// Takes the campaign, and then [`Self::values`].
    const INSERT: &'static str;

    fn from_row(row: &Row<'_>) -> Result<Self>;
    fn values(&self) -> Result<Vec<Value>>;
}

/// A record's columns one by one, as the ledger keeps them.
pub trait Columns {
    fn differences(&self, new: &Self) -> Result<Vec<Difference>>;

    /// `None` if it has no such column.
    fn set(&mut self, column: &str, value: &serde_json::Value) -> Option<Result<()>>;
}

pub struct Difference {
    pub column: &'static str,
    pub stored: Value,
    pub old: serde_json::Value,
    pub new: serde_json::Value,
}

impl Difference {
    pub(super) fn of<T: Column + PartialEq + Serialize>(
        column: &'static str,
        old: &T,
        new: &T,
    ) -> Result<Option<Self>> {
        if old == new {
            return Ok(None);
        }
        let json = |value| serde_json::to_value(value).map_err(unwritable);
        let (stored, old, new) = (new.put()?, json(old)?, json(new)?);
        // What is never stored may be all that differs.
        Ok((old != new).then_some(Self { column, stored, old, new }))
    }
}

macro_rules! record {
    ($kind:ty, $table:literal, $($field:ident)*) => {
        impl $crate::store::Record for $kind {
            const TABLE: &'static str = $table;
            const COLUMNS: &'static [&'static str] = &[$(stringify!($field)),*];
            const INSERT: &'static str = concat!(
                "INSERT INTO ", $table, " (campaign", $(", ", stringify!($field),)* ") VALUES (?", $(", :", stringify!($field),)* ")"
            );

            fn from_row(row: &rusqlite::Row<'_>) -> rusqlite::Result<Self> {
                let mut indexes = 0..;
                Ok(Self { $($field: $crate::store::column::column(row, indexes.next().unwrap_or_default())?),* })
            }

            fn values(&self) -> rusqlite::Result<Vec<rusqlite::types::Value>> {
                Ok(vec![$($crate::store::column::Column::put(&self.$field)?),*])
            }
        }

        impl $crate::store::record::Columns for $kind {
            fn differences(&self, new: &Self) -> rusqlite::Result<Vec<$crate::store::record::Difference>> {
                let each = [$($crate::store::record::Difference::of(stringify!($field), &self.$field, &new.$field)?),*];
                Ok(each.into_iter().flatten().collect())
            }

            fn set(&mut self, column: &str, value: &serde_json::Value) -> Option<rusqlite::Result<()>> {
                let read = match column {
                    $(stringify!($field) => serde::Deserialize::deserialize(value).map(|read| self.$field = read),)*
                    _ => return None,
                };
                Some(read.map_err($crate::store::column::unwritable))
            }
        }
    };
}
pub(super) use record;

pub(super) fn select<R: Record>(
    connection: &Connection,
    filter: &str,
    values: &[&dyn ToSql],
) -> Result<Vec<R>> {
    let sql = format!("SELECT {} FROM {} WHERE {filter}", R::COLUMNS.join(", "), R::TABLE);
    connection.prepare_cached(&sql)?.query_map(values, R::from_row)?.collect()
}

pub(super) fn update(
    connection: &Connection,
    table: &str,
    assigned: Vec<(&str, Value)>,
    filter: &str,
    keys: Vec<Value>,
) -> Result<()> {
    let (columns, values): (Vec<_>, Vec<_>) = assigned.into_iter().unzip();
    if columns.is_empty() {
        return Ok(());
    }
    let sql = format!("UPDATE {table} SET {} = ? WHERE {filter}", columns.join(" = ?, "));
    connection
        .prepare_cached(&sql)?
        .execute(params_from_iter(values.into_iter().chain(keys)))
        .map(drop)
}

/// One campaign's rows. No query through it can reach another campaign.
#[derive(Clone, Copy)]
pub struct CampaignStore<'a> {
    pub(super) connection: &'a Connection,
    pub(super) campaign: CampaignId,
}

impl<'a> CampaignStore<'a> {
    pub fn host(&self) -> Host<'a> {
        Host(self.connection)
    }

    /// In `filter`, `?1` is the campaign, and `values` start at `?2`.
    pub(super) fn select<R: Record>(&self, filter: &str, values: &[&dyn ToSql]) -> Result<Vec<R>> {
        select(self.connection, &format!("campaign = ?1 AND {filter}"), &self.scoped(values))
    }

    pub(super) fn rows<T>(
        &self,
        sql: &str,
        values: &[&dyn ToSql],
        read: impl FnMut(&Row<'_>) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.connection.prepare_cached(sql)?.query_map(&*self.scoped(values), read)?.collect()
    }

    pub(super) fn number(&self, sql: &str, values: &[&dyn ToSql]) -> Result<i64> {
        Ok(self
            .rows(sql, values, |row| row.get::<_, Option<i64>>(0))?
            .pop()
            .flatten()
            .unwrap_or_default())
    }

    pub(super) fn execute(&self, sql: &str, values: &[&dyn ToSql]) -> Result<usize> {
        self.connection.prepare_cached(sql)?.execute(&*self.scoped(values))
    }

    fn scoped<'v>(&'v self, values: &[&'v dyn ToSql]) -> Vec<&'v dyn ToSql> {
        [&[&self.campaign as &dyn ToSql], values].concat()
    }

    pub fn find<R: Record>(&self, id: Id) -> Result<Option<R>> {
        Ok(self.select("id = ?2", &[&id])?.pop())
    }

    /// A row that another row points to.
    pub fn get<R: Record>(&self, id: Id) -> Result<R> {
        self.find(id)?.ok_or(rusqlite::Error::QueryReturnedNoRows)
    }

    pub fn all<R: Record>(&self) -> Result<Vec<R>> {
        self.select("true ORDER BY id", &[])
    }

    pub fn count<R: Record>(&self) -> Result<usize> {
        let count =
            self.number(&format!("SELECT count(*) FROM {} WHERE campaign = ?1", R::TABLE), &[])?;
        Ok(usize::try_from(count).unwrap_or_default())
    }

    pub fn insert<R: Record>(&self, row: &R) -> Result<()> {
        self.insert_values::<R>(row.values()?)
    }

    pub fn insert_values<R: Record>(&self, values: Vec<Value>) -> Result<()> {
        let values = [self.campaign.0.into()].into_iter().chain(values);
        self.host().execute(R::INSERT, params_from_iter(values))
    }

    pub(super) fn delete<R: Record>(&self, id: Id) -> Result<()> {
        self.execute(&format!("DELETE FROM {} WHERE campaign = ?1 AND id = ?2", R::TABLE), &[&id])
            .map(drop)
    }
}
