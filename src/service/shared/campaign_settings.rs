//! Adopts new settings, whether a GM has chosen them or has undone a change.

use crate::campaign::{Campaign, Clock};
use crate::cards::Outcome;
use crate::fields::Fields;
use crate::service::shared::{Transaction, founding, reminders};
use crate::world::{characters, downtime};
use crate::{name, refuse};

pub fn adopt(tx: &mut Transaction<'_>, mut new: Campaign) -> Outcome<()> {
    let old = tx.campaign.clone();
    if new.schedule.is_some() && new.clock != Clock::Manual {
        refuse!(
            "A schedule needs the manual clock, or days would be given twice. Turn the schedule off first."
        );
    }
    if !name::same(&new.name, &old.name) {
        founding::require_unused(&tx.interaction, &new.name)?;
    }
    let flow_changes = (new.clock, new.pace) != (old.clock, old.pace);
    if flow_changes {
        let mut settled = old.clone();
        settled.re_anchor(tx.now);
        (new.flowed, new.anchor) = (settled.flowed, settled.anchor);
    }
    if new.schedule != old.schedule {
        new.scheduled = tx.now;
    }
    let characters = if flow_changes || new.cap_days != old.cap_days {
        tx.store.characters()?
    } else {
        Vec::new()
    };
    // What was earned under the old cap is settled first.
    characters.iter().try_for_each(|character| downtime::catch_up(tx, character.id))?;
    if new.gm_channel != old.gm_channel {
        tx.store.retry_notices(tx.now)?;
        tx.queued_notice = true;
    }
    tx.change_settings(new)?;
    characters::checked_stats(tx, &Fields::default())?;
    tx.queued_notice |= tx.store.wake_jobs(None, tx.now)?;
    characters.iter().try_for_each(|character| reminders::plan(tx, character))
}
