//! Once a host's clock that ran ahead is put right, nobody waits for the time that it skipped.

use anyhow::Result;

use crate::campaign::{Campaign, Moment, Snowflake};
use crate::cards::{Error, Outcome};
use crate::request::Caller;
use crate::service::shared::{Interaction, Transaction, reminders};
use crate::world::downtime;

/// A clock is nudged by this much in the ordinary way of keeping it right.
const SECONDS_OF_SLACK: i64 = 60;

/// For one guild's campaigns, or for all. It is no part of any request, so a refusal keeps it.
pub fn mend(mut interaction: Interaction<'_>, guild: Option<Snowflake>) -> Result<()> {
    let latest = Moment(interaction.now.0 + SECONDS_OF_SLACK);
    for id in interaction.host.campaigns_ahead(guild, latest)? {
        let Some(campaign) = interaction.host.campaign(id)? else { continue };
        let nobody = Caller { guild: campaign.guild, ..Caller::default() };
        let interaction = Interaction { caller: &nobody, ..interaction.again() };
        if let Err(Error::Fault(fault)) = pull_back(interaction, campaign, latest) {
            return Err(fault);
        }
    }
    Ok(())
}

fn pull_back(interaction: Interaction<'_>, mut campaign: Campaign, latest: Moment) -> Outcome<()> {
    let now = interaction.now;
    campaign.anchor = campaign.anchor.min(now);
    campaign.scheduled = campaign.scheduled.min(now);
    let mut tx = Transaction::for_campaign(interaction, campaign)?;
    tx.save_campaign()?;
    tx.store.wake_jobs(None, now)?;
    let (calendar, earned) = (tx.campaign.calendar(now), downtime::earned_by_now(&tx));
    tx.store.rewrite(|store| store.pull_back(now, calendar, earned))?;
    for member in tx.store.members_reminded_ahead(latest)? {
        for character in tx.store.characters_of(member)? {
            reminders::plan(&mut tx, &character)?;
        }
    }
    Ok(())
}
