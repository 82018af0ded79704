//! Finds and pulls back what was stamped while the host's clock ran ahead.

use rusqlite::params;

use super::column::column;
use super::{CampaignStore, Host, Result, UNCLAIMED};
use crate::campaign::{CampaignId, Moment, Snowflake};
use crate::time::Minutes;

const IS_AHEAD: &str = "(anchor > ?2 OR scheduled > ?2 OR (SELECT at FROM ledger WHERE campaign = campaigns.id ORDER BY id DESC LIMIT 1) > ?2)";
/// A reminder's card says when it was planned.
const PLANNED_AHEAD: &str = "FROM outbox JOIN cards ON cards.id = card
    WHERE reminder NOT NULL AND drawn > ?2";

impl Host<'_> {
    /// The campaigns of one guild, or of all, that hold a time later than `latest`.
    pub fn campaigns_ahead(
        self,
        guild: Option<Snowflake>,
        latest: Moment,
    ) -> Result<Vec<CampaignId>> {
        let sql = match guild {
            Some(_) => format!("SELECT id FROM campaigns WHERE guild = ?1 AND {IS_AHEAD}"),
            None => format!(
                "SELECT id FROM campaigns WHERE guild != ?1
                 AND ({IS_AHEAD} OR id IN (SELECT outbox.campaign {PLANNED_AHEAD}))"
            ),
        };
        let values = params![guild.unwrap_or(UNCLAIMED), latest];
        self.0.prepare_cached(&sql)?.query_map(values, |row| column(row, 0))?.collect()
    }
}

impl CampaignStore<'_> {
    /// The ledger keeps its dates, since they are a record and hold nothing up.
    pub fn pull_back(&self, now: Moment, calendar: Minutes, earned: Minutes) -> Result<()> {
        self.execute(
            "UPDATE characters SET earned = ?2 WHERE campaign = ?1 AND earned > ?2",
            &[&earned],
        )?;
        self.execute(
            "UPDATE projects SET waiting = json_set(waiting, '$.since', ?2)
             WHERE campaign = ?1 AND waiting ->> 'since' > ?2",
            &[&calendar],
        )?;
        self.execute(
            "UPDATE projects SET touched = ?2 WHERE campaign = ?1 AND touched > ?2",
            &[&now],
        )?;
        self.execute("UPDATE matters SET opened = ?2 WHERE campaign = ?1 AND opened > ?2", &[&now])
            .map(drop)
    }

    pub fn members_reminded_ahead(&self, latest: Moment) -> Result<Vec<Snowflake>> {
        let sql = format!("SELECT DISTINCT member {PLANNED_AHEAD} AND outbox.campaign = ?1");
        self.rows(&sql, &[&latest], |row| column(row, 0))
    }
}
