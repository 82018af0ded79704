//! Saving rows so that the save can be shown and undone.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::column::unwritable;
use super::{
    Books, Character, Error, Knowledge, Listing, Matter, Project, Record, Result, Standing,
};
use crate::catalogue::Id;
use crate::item::Item;
use crate::time::Minutes;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Added {
        table: String,
        id: Id,
    },
    /// Only the columns that changed.
    Edited {
        table: String,
        id: Id,
        before: Map<String, Value>,
        after: Map<String, Value>,
    },
    Skipped(Minutes),
}

impl Change {
    pub fn row(&self) -> Option<(&str, Id)> {
        match self {
            Self::Added { table, id } | Self::Edited { table, id, .. } => Some((table, *id)),
            Self::Skipped(_) => None,
        }
    }
}

/// A row whose every change is in the ledger.
pub trait Journaled: Record + Serialize + DeserializeOwned {
    fn id(&self) -> Id;

    /// What stays when its creation is undone, for a row that the ledger goes on naming.
    fn tombstone(self) -> Option<Self> {
        None
    }
}

macro_rules! journaled {
    ($($kind:ident $(leaves $field:ident: $value:expr)?,)*) => {
        $(impl Journaled for $kind {
            fn id(&self) -> Id {
                self.id
            }

            $(fn tombstone(self) -> Option<Self> {
                Some(Self { $field: $value, ..self })
            })?
        })*

        impl Books<'_> {
            /// Takes back a change to a row, and says what that changed in turn.
            pub fn revert(&self, change: &Change) -> Result<Option<Change>> {
                match change.row() {
                    $(Some(($kind::TABLE, id)) => self.revert_row::<$kind>(id, change),)*
                    Some((table, _)) => Err(unknown("table", table)),
                    None => Ok(None),
                }
            }
        }
    };
}

journaled! {
    Listing leaves removed: true,
    Character leaves standing: Standing::Struck,
    Item,
    Project,
    Knowledge,
    Matter,
}

/// Passing over a name from the ledger would report an undo that had not happened.
fn unknown(what: &str, name: &str) -> Error {
    Error::ToSqlConversionFailure(format!("the ledger names an unknown {what}, {name:?}").into())
}

fn columns<R: Serialize>(row: &R) -> Result<Map<String, Value>> {
    match serde_json::to_value(row).map_err(unwritable)? {
        Value::Object(columns) => Ok(columns),
        _ => Ok(Map::new()),
    }
}

impl Books<'_> {
    pub fn save<R: Journaled>(&self, row: &R) -> Result<Option<Change>> {
        let (table, id) = (R::TABLE.to_owned(), row.id());
        let Some(old) = self.find::<R>(id)? else {
            self.insert(row)?;
            return Ok(Some(Change::Added { table, id }));
        };
        self.update(id, &old, row)?;
        let (mut before, mut after) = (columns(&old)?, columns(row)?);
        // Time that has passed stays passed, whatever is undone.
        before.retain(|column, value| after.get(column) != Some(value) && column != "earned");
        after.retain(|column, _| before.contains_key(column));
        Ok((!before.is_empty()).then_some(Change::Edited { table, id, before, after }))
    }

    /// Play never leaves a matter behind when its subject is undone, but a restored ledger can.
    pub fn drop_orphaned_matters(&self) -> Result<()> {
        let sql = "DELETE FROM matters WHERE campaign = ?1 AND (
            project NOT NULL AND project NOT IN (SELECT id FROM projects WHERE campaign = ?1)
            OR business ->> '$.curse.item' NOT NULL AND business ->> '$.curse.item' NOT IN (SELECT id FROM items WHERE campaign = ?1))";
        self.execute(sql, &[]).map(drop)
    }

    fn revert_row<R: Journaled>(&self, id: Id, change: &Change) -> Result<Option<Change>> {
        let Some(row) = self.find::<R>(id)? else { return Ok(None) };
        if let Change::Edited { before, .. } = change {
            if let Some(column) = before.keys().find(|key| !R::COLUMNS.contains(&key.as_str())) {
                return Err(unknown("column", &format!("{}.{column}", R::TABLE)));
            }
            let mut restored = columns(&row)?;
            restored.extend(before.clone());
            return self.save(&serde_json::from_value::<R>(restored.into()).map_err(unwritable)?);
        }
        match row.tombstone() {
            Some(tombstone) => self.save(&tombstone),
            None => self.delete::<R>(id).map(|()| None),
        }
    }
}
