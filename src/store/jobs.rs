//! What the clock has to do, and when.
//!
//! A job says only when to look at something again. Waking one early is harmless: it finds nothing
//! to do, and sets its own time.

use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::column::column;
use super::{CampaignStore, Host, Project, Result, UNCLAIMED};
use crate::campaign::{CampaignId, Moment, Snowflake};
use crate::catalogue::Id;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JobKind {
    /// A project that works by itself.
    Work,
    /// The campaign's schedule, which has no subject.
    Schedule,
}

#[derive(Debug, Clone, Copy)]
pub struct Job {
    pub campaign: CampaignId,
    pub kind: JobKind,
    pub subject: Id,
    pub due: Moment,
}

const BY_ITSELF: &str = "by_itself AND stage = 'active'";

impl Host<'_> {
    /// The guild's earliest job that is due. Among equals, that of the oldest row comes first.
    pub fn next_job(self, guild: Snowflake, now: Moment) -> Result<Option<Job>> {
        let sql =
            "SELECT campaign, kind, subject, due FROM campaigns CROSS JOIN jobs ON campaign = id
            WHERE guild = ?1 AND +due <= ?2 ORDER BY due, subject LIMIT 1";
        let mut query = self.0.prepare_cached(sql)?;
        let mut jobs = query.query_map(params![guild, now], |row| {
            Ok(Job {
                campaign: column(row, 0)?,
                kind: column(row, 1)?,
                subject: column(row, 2)?,
                due: column(row, 3)?,
            })
        })?;
        jobs.next().transpose()
    }

    pub fn guilds_with_jobs_due(self, now: Moment) -> Result<Vec<Snowflake>> {
        let sql = "SELECT DISTINCT guild FROM jobs CROSS JOIN campaigns ON campaign = id WHERE due <= ?1 AND guild != ?2";
        self.0
            .prepare_cached(sql)?
            .query_map(params![now, UNCLAIMED], |row| column(row, 0))?
            .collect()
    }
}

impl CampaignStore<'_> {
    /// With no time, the job is over.
    pub fn set_job(&self, kind: JobKind, subject: Id, due: Option<Moment>) -> Result<()> {
        match due {
            Some(due) => self.execute(
                "INSERT OR REPLACE INTO jobs VALUES (?1, ?2, ?3, ?4)",
                &[&kind, &subject, &due],
            ),
            None => self.execute(
                "DELETE FROM jobs WHERE campaign = ?1 AND kind = ?2 AND subject = ?3",
                &[&kind, &subject],
            ),
        }
        .map(drop)
    }

    /// Wakes the jobs that depend on these characters, or with `None` all. Says whether there are any.
    pub fn wake_jobs(&self, characters: Option<&[Id]>, now: Moment) -> Result<bool> {
        let schedule = "INSERT INTO jobs SELECT id, ?2, 0, ?3 FROM campaigns WHERE id = ?1 AND schedule NOT NULL
    ON CONFLICT DO UPDATE SET due = ?3";
        let is_scheduled =
            characters.is_none() && self.execute(schedule, &[&JobKind::Schedule, &now])? > 0;
        let sql = format!(
            "INSERT INTO jobs SELECT ?1, ?2, projects.id, ?3 FROM projects INDEXED BY projects_by_themselves
             WHERE campaign = ?1 AND {BY_ITSELF} AND (?4 = 'null' OR character IN (SELECT value FROM json_each(?4))
                 OR EXISTS (SELECT 1 FROM json_each(assistants) WHERE value IN (SELECT value FROM json_each(?4))))
             ON CONFLICT DO UPDATE SET due = min(due, ?3)"
        );
        Ok(self
            .execute(&sql, &[&JobKind::Work, &now, &serde_json::json!(characters).to_string()])?
            > 0
            || is_scheduled)
    }

    /// Oldest first.
    pub fn projects_by_themselves(&self, character: Id) -> Result<Vec<Project>> {
        self.select(&format!("character = ?2 AND {BY_ITSELF} ORDER BY id"), &[&character])
    }
}
