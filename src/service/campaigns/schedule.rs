//! The job that gives downtime on a campaign's schedule.

use crate::campaign::Moment;
use crate::cards::Outcome;
use crate::schedule::Schedule;
use crate::service::shared::{Transaction, passing_time};

/// Gives one turn of it, if one is due, and returns when to come back.
pub fn give(tx: &mut Transaction<'_>) -> Outcome<Option<Moment>> {
    let Some(schedule) = tx.campaign.schedule.as_deref().map(Schedule::read).transpose()? else {
        return Ok(None);
    };
    let due = schedule.next_after(tx.campaign.scheduled);
    if due > tx.now {
        return Ok(Some(due));
    }
    // No undo takes this mark back, so a turn that a GM has undone is not given again.
    tx.campaign.scheduled = due;
    let resets = tx.campaign.resets_downtime;
    passing_time::advance(tx, schedule.days, resets)?;
    Ok(Some(schedule.next_after(due)))
}
