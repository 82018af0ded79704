//! Saving rows so that the save can be shown and undone.

use super::{PostedOffer, Site, Ware};
use crate::campaign::Campaign;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::record::{Columns, Difference, update};
use super::{
    CachedStore, CampaignStore, Character, Error, InboxEntry, Knowledge, Listing, Project, Record,
    Result, Standing,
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
    /// Only those of [`Campaign::UNDOABLE`] that changed.
    Settings {
        before: Map<String, Value>,
        after: Map<String, Value>,
    },
}

impl Change {
    pub fn row(&self) -> Option<(&str, Id)> {
        match self {
            Self::Added { table, id } | Self::Edited { table, id, .. } => Some((table, *id)),
            Self::Skipped(_) | Self::Settings { .. } => None,
        }
    }
}

/// A row whose every change is in the ledger.
pub trait Journaled: Record + Columns + Clone + 'static {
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

        impl CachedStore<'_> {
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
    InboxEntry,
    Ware,
    Site,
    PostedOffer,
}

/// Passing over a name from the ledger would report an undo that had not happened.
pub(super) fn unknown(what: &str, name: &str) -> Error {
    Error::ToSqlConversionFailure(format!("the ledger names an unknown {what}, {name:?}").into())
}

impl CampaignStore<'_> {
    /// Writes `row` in place of `old`. Only the columns that differ are touched, which spares the
    /// indexes on the others.
    pub(super) fn write<R: Journaled>(&self, old: Option<&R>, row: &R) -> Result<Option<Change>> {
        let (table, id) = (R::TABLE.to_owned(), row.id());
        let Some(old) = old else {
            self.insert(row)?;
            return Ok(Some(Change::Added { table, id }));
        };
        let (mut before, mut after, mut assigned) = (Map::new(), Map::new(), Vec::new());
        for Difference { column, stored, old, new } in old.differences(row)? {
            assigned.push((column, stored));
            // Time that has passed stays passed, whatever is undone.
            if column != "earned" {
                before.insert(column.to_owned(), old);
                after.insert(column.to_owned(), new);
            }
        }
        let keys = vec![self.campaign.0.into(), id.0.into()];
        update(self.connection, R::TABLE, assigned, "campaign = ? AND id = ?", keys)?;
        Ok((!before.is_empty()).then_some(Change::Edited { table, id, before, after }))
    }

    /// Play never leaves a matter behind when its subject is undone, but a restored ledger can.
    pub fn drop_orphaned_inbox_entries(&self) -> Result<()> {
        let sql = "DELETE FROM matters WHERE campaign = ?1 AND (
            project NOT NULL AND project NOT IN (SELECT id FROM projects WHERE campaign = ?1)
            OR business ->> '$.curse.item' NOT NULL AND business ->> '$.curse.item' NOT IN (SELECT id FROM items WHERE campaign = ?1))";
        self.execute(sql, &[]).map(drop)
    }
}

impl Campaign {
    /// An undo never changes who the GMs are, or time that has passed.
    pub const UNDOABLE: [&str; 20] = [
        "name",
        "gm_channel",
        "typed_dice",
        "approval",
        "purse",
        "sell_percent",
        "craft_profit",
        "cap_days",
        "characters_each",
        "house",
        "surroundings",
        "clock",
        "pace",
        "schedule",
        "resets_downtime",
        "log_channel",
        "approve_over",
        "ping_gms",
        "second_gm",
        "stash_approval",
    ];

    pub(crate) fn change_to(&self, new: &Self) -> Result<Option<Change>> {
        let (mut before, mut after) = (Map::new(), Map::new());
        for Difference { column, old, new, .. } in self.differences(new)? {
            if Self::UNDOABLE.contains(&column) {
                before.insert(column.to_owned(), old);
                after.insert(column.to_owned(), new);
            }
        }
        Ok((!before.is_empty()).then_some(Change::Settings { before, after }))
    }

    /// With the settings that a ledger entry has kept.
    pub(crate) fn with(mut self, settings: &Map<String, Value>) -> Result<Self> {
        for (column, value) in settings {
            let set = Self::UNDOABLE.contains(&column.as_str()).then(|| self.set(column, value));
            set.flatten().ok_or_else(|| unknown("setting", column))??;
        }
        Ok(self)
    }
}
