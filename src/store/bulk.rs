//! Queries over all of a campaign's rows, for checking and copying it.

use serde::{Deserialize, Serialize};

use super::record::record;
use super::{Asset, CampaignStore, Record, Result};
use crate::catalogue::Id;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Holding {
    pub character: Id,
    pub asset: Asset,
    pub amount: i64,
}
record!(Holding, "holdings", character asset amount);

/// A ledger entry concerns a row, which an undo may since have deleted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    pub subject: Id,
    pub entry: Id,
}
record!(Mention, "mentions", subject entry);

/// The sizes of the sets that one command may load whole.
pub struct Census {
    pub characters: i64,
    pub catalogue: i64,
    pub open_matters: i64,
    pub most_items: i64,
    pub most_open_projects: i64,
    pub most_holdings: i64,
    pub most_knowledge: i64,
}

impl CampaignStore<'_> {
    /// Visits a table in the order of its key, holding one row at a time.
    pub fn each<R: Record, E: From<super::Error>>(
        &self,
        mut visit: impl FnMut(R) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let mut query = self.connection.prepare(&in_key_order::<R>())?;
        query.query_map([self.campaign], R::from_row)?.try_for_each(|row| visit(row?))
    }

    /// One sentence for each row that does not hold what its columns should.
    pub fn unreadable<R: Record>(&self) -> Result<Vec<String>> {
        let (mut query, mut faults) = (self.connection.prepare(&in_key_order::<R>())?, Vec::new());
        let mut rows = query.query([self.campaign])?;
        while let Some(row) = rows.next()? {
            match R::from_row(row) {
                Err(super::Error::FromSqlConversionFailure(column, _, why)) => {
                    faults.push(format!(
                        "{} with {} {}: {} cannot be read: {why}",
                        R::TABLE,
                        R::COLUMNS[0],
                        row.get::<_, i64>(0)?,
                        R::COLUMNS[column]
                    ))
                }
                other => drop(other?),
            }
        }
        Ok(faults)
    }

    pub fn has<R: Record>(&self, id: Id) -> Result<bool> {
        let sql = format!("SELECT 1 FROM {} WHERE campaign = ?1 AND id = ?2", R::TABLE);
        Ok(self.number(&sql, &[&id])? == 1)
    }

    pub fn census(&self) -> Result<Census> {
        let largest = |table: &str, filter: &str, group: &str| {
            let sql = format!(
                "SELECT count(*) FROM {table} WHERE campaign = ?1 AND {filter} GROUP BY {group} ORDER BY 1 DESC LIMIT 1"
            );
            self.number(&sql, &[])
        };
        Ok(Census {
            characters: largest("characters", "standing != 'struck'", "campaign")?,
            catalogue: largest("catalogue", "NOT removed", "campaign")?,
            open_matters: largest("matters", "turn != 'settled'", "campaign")?,
            most_items: largest("items", "owner NOT NULL", "owner")?,
            most_open_projects: largest("projects", "stage != 'ended'", "character")?,
            most_holdings: largest("holdings", "true", "character")?,
            most_knowledge: largest("knowledge", "NOT lapsed", "character")?,
        })
    }
}

/// Every table's key is its first column or two.
fn in_key_order<R: Record>() -> String {
    format!("SELECT {} FROM {} WHERE campaign = ?1 ORDER BY 1, 2", R::COLUMNS.join(", "), R::TABLE)
}
