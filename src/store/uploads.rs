//! Spreadsheets that wait for **Confirm**, and the corrections with which earlier ones were read.

use serde::{Deserialize, Serialize};

use super::record::record;
use super::{CampaignStore, Result};
use crate::campaign::{Moment, Snowflake};
use crate::catalogue::Id;
use crate::limits;
use crate::sheets::Correction;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Remembered {
    /// The id of the header.
    pub id: Id,
    pub at: Moment,
    pub correction: Correction,
}
record!(Remembered, "corrections", id at correction);

/// Older previews of a campaign lapse, which bounds the room that they take.
const KEPT: i64 = 10;

impl CampaignStore<'_> {
    pub fn keep_upload(&self, id: Snowflake, at: Moment, sheet: &str) -> Result<()> {
        self.execute(
            "INSERT OR REPLACE INTO uploads VALUES (?1, ?2, ?3, ?4)",
            &[&id, &at, &sheet],
        )?;
        let sql = "DELETE FROM uploads WHERE rowid IN
            (SELECT rowid FROM uploads WHERE campaign = ?1 ORDER BY rowid DESC LIMIT -1 OFFSET ?2)";
        self.execute(sql, &[&KEPT]).map(drop)
    }

    pub fn upload(&self, id: Snowflake) -> Result<Option<String>> {
        let sql = "SELECT sheet FROM uploads WHERE campaign = ?1 AND id = ?2";
        Ok(self.rows(sql, &[&id], |row| row.get(0))?.pop())
    }

    /// With nothing corrected, the header is forgotten.
    pub fn remember(&self, row: &Remembered) -> Result<()> {
        self.delete::<Remembered>(row.id)?;
        if row.correction != Correction::default() {
            self.insert(row)?;
        }
        let sql = "DELETE FROM corrections WHERE rowid IN (SELECT rowid FROM corrections
            WHERE campaign = ?1 ORDER BY at DESC, rowid DESC LIMIT -1 OFFSET ?2)";
        self.execute(sql, &[&limits::SHEET_HEADERS_REMEMBERED]).map(drop)
    }

    pub fn drop_upload(&self, id: Snowflake) -> Result<()> {
        self.execute("DELETE FROM uploads WHERE campaign = ?1 AND id = ?2", &[&id]).map(drop)
    }
}
