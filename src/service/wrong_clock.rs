//! Once a host's clock that ran ahead is put right, nobody waits for the time that it skipped.

use anyhow::Result;

use super::desk::Desk;
use super::dispatch::Visit;
use super::view::{Error, Outcome};
use super::{Caller, Moment, Snowflake, notices};
use crate::campaign::Campaign;
use crate::world::downtime;

/// A clock is nudged by this much in the ordinary way of keeping it right.
const SECONDS_OF_SLACK: i64 = 60;

/// For one guild's campaigns, or for all. It is no part of any request, so a refusal keeps it.
pub fn mend(mut visit: Visit<'_>, guild: Option<Snowflake>) -> Result<()> {
    let latest = Moment(visit.now.0 + SECONDS_OF_SLACK);
    for id in visit.host.campaigns_ahead(guild, latest)? {
        let Some(campaign) = visit.host.campaign(id)? else { continue };
        let nobody = Caller { guild: campaign.guild, ..Caller::default() };
        let visit = Visit { caller: &nobody, ..visit.again() };
        if let Err(Error::Fault(fault)) = pull_back(visit, campaign, latest) {
            return Err(fault);
        }
    }
    Ok(())
}

fn pull_back(visit: Visit<'_>, mut campaign: Campaign, latest: Moment) -> Outcome<()> {
    let now = visit.now;
    campaign.anchor = campaign.anchor.min(now);
    let mut desk = Desk::for_campaign(visit, campaign)?;
    desk.save_campaign()?;
    let (calendar, earned) = (desk.campaign.calendar(now), downtime::earned_by_now(&desk));
    desk.books.rewrite(|books| books.pull_back(now, calendar, earned))?;
    for member in desk.books.members_reminded_ahead(latest)? {
        for character in desk.books.characters_of(member)? {
            notices::plan_reminders(&mut desk, &character)?;
        }
    }
    Ok(())
}
