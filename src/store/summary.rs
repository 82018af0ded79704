//! What has happened in a campaign since some moment. Undone entries and their undoings do not count.

use super::column::column;
use super::{CampaignStore, Result};
use crate::campaign::{Moment, Snowflake};
use crate::catalogue::Id;
use crate::money::Coins;
use crate::story::Cause;

const STANDING: &str = "campaign = ?1 AND at >= ?2 AND undone_by IS NULL
    AND id NOT IN (SELECT undone_by FROM ledger WHERE campaign = ?1 AND undone_by NOT NULL)";

pub struct Summary {
    /// For each cause, the coins that came into the characters' hands and those that left.
    pub coins: Vec<(Cause, Coins, Coins)>,
    /// The most made first.
    pub made: Vec<(String, i64)>,
    /// Each character with how often their player acted, the busiest first.
    pub deeds: Vec<(Id, i64)>,
}

impl CampaignStore<'_> {
    pub fn summary(&self, since: Moment) -> Result<Summary> {
        let coins = format!(
            "SELECT json_quote(coalesce(unpack(story) ->> 'cause',
                    iif(project NOT NULL, 'crafting', iif(capacity = 'player', 'other', 'gm')))),
                total(max(net, 0)), total(max(-net, 0))
            FROM (SELECT story, project, capacity,
                    (SELECT sum(amount) FROM moves WHERE campaign = ?1 AND entry = id AND asset = 'coins') AS net
                FROM ledger WHERE {STANDING})
            WHERE net != 0 GROUP BY 1"
        );
        let made = "SELECT name, sum(unpack(terms) ->> 'quantity') FROM projects
            WHERE campaign = ?1 AND touched >= ?2 AND ending = 'Made' GROUP BY 1 ORDER BY 2 DESC, 1";
        let deeds = format!(
            "SELECT character, count(*) FROM ledger WHERE {STANDING}
                AND character NOT NULL AND capacity = 'player' AND NOT by_clock GROUP BY 1 ORDER BY 2 DESC, 1"
        );
        let sum = |row: &rusqlite::Row<'_>, at| row.get(at).map(|copper: f64| Coins(copper as i64));
        Ok(Summary {
            coins: self
                .rows(&coins, &[&since], |row| Ok((column(row, 0)?, sum(row, 1)?, sum(row, 2)?)))?,
            made: self.rows(made, &[&since], |row| Ok((row.get(0)?, row.get(1)?)))?,
            deeds: self.rows(&deeds, &[&since], |row| Ok((column(row, 0)?, row.get(1)?)))?,
        })
    }

    /// The bot cannot list a role's members, so it knows a GM only by what they have done.
    pub fn has_had_another_gm(&self, than: Snowflake, since: Moment) -> Result<bool> {
        let sql = "SELECT 1 FROM ledger WHERE campaign = ?1 AND at >= ?3 AND capacity != 'player' AND member != ?2
            ORDER BY id DESC LIMIT 1";
        Ok(self.number(sql, &[&than, &since])? == 1)
    }
}
