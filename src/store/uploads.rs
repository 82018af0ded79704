//! Spreadsheets that have been read, and wait for **Confirm**.

use super::{CampaignStore, Result};
use crate::campaign::{Moment, Snowflake};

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

    pub fn drop_upload(&self, id: Snowflake) -> Result<()> {
        self.execute("DELETE FROM uploads WHERE campaign = ?1 AND id = ?2", &[&id]).map(drop)
    }
}
