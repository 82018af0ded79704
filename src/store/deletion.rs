//! Deleting for good. A campaign vanishes in one short transaction. A sweep then removes its rows a
//! few at a time, wipes stray copies of them, and empties the log, which holds their pages as they were.

use std::thread::sleep;
use std::time::{Duration, Instant};

use rusqlite::{OptionalExtension, params};

use super::column::column;
use super::database::STINT;
use super::host::UNCLAIMED;
use super::{Database, Host, Result};
use crate::campaign::{CampaignId, Moment, Snowflake};

/// How long a guild's data outlives the bot's removal from it.
const DAYS_AFTER_REMOVAL: i64 = 30;
/// Private messages vanish when the client reloads, so their controls need not last for ever.
const DAYS_FOR_PRIVATE_CARDS: i64 = 180;
const DAYS_FOR_UPLOADS: i64 = 30;
/// How long a sweep waits for an export or a backup to stop reading the log.
const LOG_PATIENCE: Duration = Duration::from_secs(1);

const OWN: &str = "campaign = ?1";
/// Each table that can be large, before those that it points to: its name, its key, which rows go,
/// and how many at once. The rest go with the campaign's own row.
const SWEPT: [(&str, &str, &str, u32); 17] = [
    ("uploads", "rowid", OWN, 1),
    ("interactions", "id", OWN, 100),
    ("cards", "id", OWN, 100),
    ("mentions", "campaign, subject, entry", OWN, 500),
    ("moves", "campaign, entry, position", OWN, 500),
    ("ledger", "rowid", OWN, 10),
    ("matters", "rowid", OWN, 100),
    ("offers", "rowid", OWN, 100),
    ("sites", "rowid", OWN, 20),
    ("wares", "rowid", OWN, 500),
    ("knowledge", "campaign, id", OWN, 500),
    ("projects", "rowid", OWN, 100),
    ("items", "rowid", OWN, 100),
    ("holdings", "campaign, character, asset", OWN, 500),
    ("members", "campaign, id", OWN, 500),
    ("characters", "campaign, id", OWN, 100),
    ("catalogue", "rowid", OWN, 100),
];

impl Host<'_> {
    /// Takes the campaign from its guild. [`Database::sweep`] does the rest.
    pub fn delete_campaign(self, id: CampaignId) -> Result<()> {
        for sql in [
            "INSERT OR IGNORE INTO deletions SELECT id, guild FROM campaigns WHERE id = ?1",
            "DELETE FROM bindings WHERE campaign = ?1",
            "DELETE FROM outbox WHERE campaign = ?1",
            "DELETE FROM jobs WHERE campaign = ?1",
            "DELETE FROM project_cards WHERE campaign = ?1",
        ] {
            self.execute(sql, [id])?;
        }
        self.execute("UPDATE campaigns SET guild = ?2 WHERE id = ?1", params![id, UNCLAIMED])
    }

    /// Deletes what is kept for a member outside the campaigns' own rows.
    pub fn forget(self, guild: Snowflake, member: Snowflake) -> Result<()> {
        let of_guild = "campaign IN (SELECT id FROM campaigns WHERE guild = ?1)";
        let its_cards = format!("({of_guild} OR campaign IS NULL AND guild = ?1)");
        for sql in [
            format!(
                "DELETE FROM cards WHERE {its_cards} AND (owner = ?2 OR instr(unpack(controls), ?2))"
            ),
            format!("UPDATE cards SET spent_by = NULL WHERE {its_cards} AND spent_by = ?2"),
            format!("DELETE FROM uploads WHERE {of_guild} AND instr(sheet, ?2)"),
        ] {
            self.execute(&sql, [guild, member])?;
        }
        // A reply to anyone else may name or quote them.
        self.execute(&format!("DELETE FROM interactions WHERE {of_guild}"), [guild])?;
        self.ask_for_wipe()
    }

    /// Deletes what has expired. `now` must be the true time.
    pub fn tidy(self, now: Moment) -> Result<()> {
        // What was stamped by a clock that ran ahead starts to age today.
        for sql in [
            "UPDATE removed_guilds SET since = ?1 WHERE since > ?1",
            "UPDATE cards SET drawn = ?1 WHERE owner NOT NULL AND drawn > ?1",
            "UPDATE uploads SET at = ?1 WHERE at > ?1",
            "UPDATE interactions SET at = ?1 WHERE at > ?1",
        ] {
            self.execute(sql, [now])?;
        }
        self.execute(
            "UPDATE campaigns SET anchor = ?1 WHERE guild = ?2 AND anchor > ?1",
            params![now, UNCLAIMED],
        )?;

        let mut abandoned = self.0.prepare(
            "SELECT id FROM campaigns WHERE guild IN (SELECT guild FROM removed_guilds WHERE since < ?1)
             OR guild = ?2 AND anchor < ?3",
        )?;
        let values = params![now.days_earlier(DAYS_AFTER_REMOVAL), UNCLAIMED, now.days_earlier(1)];
        for id in abandoned.query_map(values, |row| column(row, 0))?.collect::<Result<Vec<_>>>()? {
            self.delete_campaign(id)?;
        }
        for (sql, days) in [
            (
                "DELETE FROM cards WHERE campaign IS NULL
                 AND guild IN (SELECT guild FROM removed_guilds WHERE since < ?1)",
                DAYS_AFTER_REMOVAL,
            ),
            ("DELETE FROM removed_guilds WHERE since < ?1", DAYS_AFTER_REMOVAL),
            ("DELETE FROM cards WHERE owner NOT NULL AND drawn < ?1", DAYS_FOR_PRIVATE_CARDS),
            ("DELETE FROM uploads WHERE at < ?1", DAYS_FOR_UPLOADS),
            ("DELETE FROM interactions WHERE at < ?1", 1),
        ] {
            self.execute(sql, [now.days_earlier(days)])?;
        }
        // About a month of trying. What the notice pointed to is still in the inbox.
        self.execute("DELETE FROM outbox WHERE failures > 180", [])
    }

    /// Removes rows of a deleted campaign for one stint. False if there was none.
    fn sweep_some(self, guild: Option<Snowflake>) -> Result<bool> {
        let sql = "SELECT campaign FROM deletions WHERE guild = ?1 OR ?1 IS NULL";
        let next = self.0.query_row(sql, [guild], |row| column::<CampaignId>(row, 0));
        let (Some(campaign), began) = (next.optional()?, Instant::now()) else { return Ok(false) };
        for (table, key, filter, most) in SWEPT {
            let mut delete = self.0.prepare(&format!(
                "DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE {filter} LIMIT {most})"
            ))?;
            while delete.execute([campaign])? > 0 {
                if began.elapsed() > STINT {
                    return Ok(true);
                }
            }
        }
        self.execute("DELETE FROM campaigns WHERE id = ?1", [campaign])?;
        self.ask_for_wipe().map(|()| true)
    }
}

impl Database {
    /// Leaves nothing on disk of what one guild, or any, has deleted. It blocks its thread, but never
    /// the database for long.
    pub fn sweep(&self, guild: Option<Snowflake>) -> anyhow::Result<()> {
        while self.write_blocking(|host| Ok(host.sweep_some(guild)?))? {
            sleep(STINT);
        }
        self.wipe()?;
        let began = Instant::now();
        while !self.empty_log()? {
            anyhow::ensure!(
                began.elapsed() < LOG_PATIENCE,
                "the database's log is still being read"
            );
            sleep(4 * STINT);
        }
        Ok(())
    }
}
