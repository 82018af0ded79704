//! The ledger, and the holdings that are its sums.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::column::column;
use super::record::record;
use super::{CampaignStore, Change, LedgerEntry, Result};
use crate::catalogue::Id;

/// Anything of which a character holds a number.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Asset {
    Coins,
    Downtime,
    Material(Id),
    /// A starting tool, which cannot be traded.
    Kit(Id),
    /// A counter kept by the rules.
    Tally(String),
}

impl From<Asset> for String {
    fn from(asset: Asset) -> Self {
        match asset {
            Asset::Coins => "coins".to_owned(),
            Asset::Downtime => "downtime".to_owned(),
            Asset::Material(id) => format!("material:{}", id.0),
            Asset::Kit(id) => format!("kit:{}", id.0),
            Asset::Tally(key) => format!("tally:{key}"),
        }
    }
}

impl TryFrom<String> for Asset {
    type Error = &'static str;

    fn try_from(text: String) -> std::result::Result<Self, Self::Error> {
        let (kind, what) = text.split_once(':').unwrap_or((&text, ""));
        match (kind, what.parse().map(Id)) {
            ("coins", _) => Ok(Self::Coins),
            ("downtime", _) => Ok(Self::Downtime),
            ("material", Ok(id)) => Ok(Self::Material(id)),
            ("kit", Ok(id)) => Ok(Self::Kit(id)),
            ("tally", _) => Ok(Self::Tally(what.to_owned())),
            _ => Err("not an asset"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub entry: Id,
    pub position: i64,
    pub character: Id,
    pub asset: Asset,
    pub amount: i64,
    pub after: i64,
    pub earned: bool,
}
record!(Move, "moves", entry position character asset amount after earned);

/// Which entries a page of history lists.
#[derive(Debug, Clone, Default)]
pub struct Search {
    /// Each entry concerns all of these rows. The first should be the rarest.
    pub about: Vec<Id>,
    pub for_gm: bool,
    pub secret_rolls: bool,
    pub before: Option<i64>,
}

impl CampaignStore<'_> {
    pub(super) fn read_holdings(&self, character: Id) -> Result<Vec<(Asset, i64)>> {
        let sql = "SELECT asset, amount FROM holdings WHERE campaign = ?1 AND character = ?2 AND amount > 0";
        self.rows(sql, &[&character], |row| Ok((column(row, 0)?, row.get(1)?)))
    }

    pub(super) fn write_move(&self, moved: &Move) -> Result<()> {
        let sql =
            "INSERT INTO holdings VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET amount = ?4";
        self.execute(sql, &[&moved.character, &moved.asset, &moved.after])?;
        self.insert(moved)
    }

    pub fn moves(&self, entry: Id) -> Result<Vec<Move>> {
        self.select("entry = ?2 ORDER BY position", &[&entry])
    }

    pub fn downtime_put_into(&self, project: Id, character: Id) -> Result<i64> {
        let sql = "SELECT -sum(amount) FROM mentions CROSS JOIN moves USING (campaign, entry)
        WHERE campaign = ?1 AND subject = ?2 AND character = ?3 AND asset = 'downtime' AND NOT earned";
        self.number(sql, &[&project, &character])
    }

    pub fn last_entry(&self) -> Result<i64> {
        self.number("SELECT max(id) FROM ledger WHERE campaign = ?1", &[])
    }

    pub fn record(&self, entry: &LedgerEntry, mentions: &BTreeSet<Id>) -> Result<()> {
        self.insert(entry)?;
        let sql = "INSERT INTO mentions SELECT ?1, value, ?2 FROM json_each(?3)";
        self.execute(sql, &[&entry.id, &serde_json::json!(mentions)]).map(drop)
    }

    /// Every row that an entry after this one concerns.
    pub fn mentioned_after(&self, entry: Id) -> Result<BTreeSet<Id>> {
        let sql = "SELECT DISTINCT subject FROM mentions WHERE campaign = ?1 AND entry > ?2";
        Ok(self.rows(sql, &[&entry], |row| column(row, 0))?.into_iter().collect())
    }

    pub fn is_mentioned(&self, subject: Id, entry: Id) -> Result<bool> {
        let sql =
            "SELECT count(*) FROM mentions WHERE campaign = ?1 AND subject = ?2 AND entry = ?3";
        Ok(self.number(sql, &[&subject, &entry])? > 0)
    }

    pub fn mentions(&self, entry: Id) -> Result<Vec<Id>> {
        self.rows(
            "SELECT subject FROM mentions WHERE campaign = ?1 AND entry = ?2",
            &[&entry],
            |row| column(row, 0),
        )
    }

    pub fn mark_undone(&self, entry: Id, by: Id) -> Result<()> {
        self.execute(
            "UPDATE ledger SET undone_by = ?3 WHERE campaign = ?1 AND id = ?2",
            &[&entry, &by],
        )
        .map(drop)
    }

    /// Newest first.
    pub fn history(&self, search: &Search, most: i64) -> Result<Vec<LedgerEntry>> {
        let (before, for_gm) = (search.before.unwrap_or(i64::MAX), search.for_gm);
        let only = if search.secret_rolls { "AND secret_roll" } else { "" };
        let Some((rarest, others)) = search.about.split_first() else {
            let filter =
                format!("id < ?2 AND (?3 OR NOT gm_only) {only} ORDER BY id DESC LIMIT ?4");
            return self.select(&filter, &[&before, &for_gm, &most]);
        };
        let also = |other: &Id| {
            format!(
                "AND EXISTS (SELECT 1 FROM mentions WHERE campaign = ?1 AND subject = {} AND entry = id)",
                other.0
            )
        };
        let also: String = others.iter().map(also).collect();
        let sql = format!(
            "SELECT id FROM mentions AS first CROSS JOIN ledger ON ledger.campaign = ?1 AND id = first.entry
             WHERE first.campaign = ?1 AND first.subject = ?5 AND first.entry < ?2 AND (?3 OR NOT gm_only) {only} {also}
             ORDER BY first.entry DESC LIMIT ?4"
        );
        let ids = self.rows(&sql, &[&before, &for_gm, &most, rarest], |row| column(row, 0))?;
        ids.into_iter().map(|id| self.get(id)).collect()
    }

    /// The entries after `entry` that concern a row and have not been undone, oldest first.
    pub fn standing_after(&self, entry: Id, subject: Id) -> Result<Vec<Id>> {
        let sql = "SELECT entry FROM mentions WHERE campaign = ?1 AND subject = ?3 AND entry > ?2
            AND NOT EXISTS (SELECT 1 FROM ledger INDEXED BY ledger_undone WHERE campaign = ?1 AND undone_by NOT NULL
                AND id > ?2 AND entry IN (id, undone_by))
            ORDER BY entry";
        self.rows(sql, &[&entry, &subject], |row| column(row, 0))
    }

    /// The keys of the names that GMs have changed in the catalogue.
    pub fn former_catalogue_keys(&self) -> Result<BTreeSet<String>> {
        let sql =
            "SELECT changes FROM ledger WHERE campaign = ?1 AND gm_only AND undone_by IS NULL";
        let key = |change: Change| match change {
            Change::Edited { before, .. } => before.get("key")?.as_str().map(str::to_owned),
            _ => None,
        };
        let keys = self.rows(sql, &[], |row| {
            Ok(Vec::from_iter(column::<Vec<Change>>(row, 0)?.into_iter().filter_map(key)))
        })?;
        Ok(keys.into_iter().flatten().collect())
    }

    /// The latest that a member made.
    pub fn latest_reversible(&self) -> Result<Option<LedgerEntry>> {
        Ok(self
            .select(
                "reversible AND undone_by IS NULL AND NOT by_clock ORDER BY id DESC LIMIT 1",
                &[],
            )?
            .pop())
    }
}
