//! The clock as an actor. Each job runs in the transaction that reschedules it, so it runs once, and
//! as of the moment when it fell due, so an outage changes no result.

use crate::campaign::Moment;
use crate::cards::{Error, Outcome, View};
use crate::refuse;
use crate::request::Caller;
use crate::service::shared::{Interaction, RequestState, Transaction};
use crate::service::{campaigns, crafting};
use crate::store::{Job, JobKind};

/// As many as one transaction runs, so that other guilds wait little.
const JOBS_AT_ONCE: usize = 50;
const SECONDS_AFTER_A_FAULT: i64 = 60 * 60;

/// Runs some of the caller's guild's jobs. It says whether any was due.
pub fn run_due(mut interaction: Interaction<'_>) -> anyhow::Result<bool> {
    let (host, guild, now) = (interaction.host, interaction.caller.guild, interaction.now);
    let nobody = Caller { guild, ..Caller::default() };
    for ran in 0..JOBS_AT_ONCE {
        let Some(job) = host.next_job(guild, now)? else { return Ok(ran > 0) };
        let mut then = Interaction { caller: &nobody, now: job.due, ..interaction.again() };
        let mut outcome = host.attempt(|| as_the_clock(then.again(), job, |tx| run(tx, job)))?;
        if let Err(Error::Refused(why)) = outcome {
            outcome = host.attempt(|| {
                as_the_clock(then, job, |tx| give_up(tx, job, why.words()).map(|()| None))
            })?;
        }
        // One broken job must not stop its guild's commands.
        if let Err(error) = outcome {
            let cause = match error {
                Error::Fault(fault) => format!("{fault:#}"),
                Error::Refused(_) => "it was refused".to_owned(),
            };
            tracing::error!(?job, ?cause, "a job is put off");
            let later = Moment(now.0 + SECONDS_AFTER_A_FAULT);
            host.store(job.campaign).set_job(job.kind, job.subject, Some(later))?;
        }
    }
    Ok(true)
}

/// Each returns when it is next due, if ever.
fn run(tx: &mut Transaction<'_>, job: Job) -> Outcome<Option<Moment>> {
    match job.kind {
        JobKind::Work => crafting::by_itself::carry_on(tx, job.subject),
        JobKind::Schedule => campaigns::schedule::give(tx),
    }
}

fn give_up(tx: &mut Transaction<'_>, job: Job, why: String) -> Outcome<()> {
    match job.kind {
        JobKind::Work => crafting::by_itself::give_up(tx, job.subject, why),
        // It is tried again later, since no turn may be lost.
        JobKind::Schedule => refuse!("{why}"),
    }
}

fn as_the_clock(
    interaction: Interaction<'_>,
    job: Job,
    work: impl FnOnce(&mut Transaction<'_>) -> Outcome<Option<Moment>>,
) -> Outcome<()> {
    let mut state = RequestState { campaign: Some(job.campaign), ..RequestState::default() };
    let mut tx = Transaction::open(interaction, &mut state)?;
    (tx.entry.member, tx.entry.by_clock) = (None, true);
    let (again, store) = (work(&mut tx)?, *tx.store);
    tx.close(&mut state, View::unread())?;
    Ok(store.set_job(job.kind, job.subject, again)?)
}
