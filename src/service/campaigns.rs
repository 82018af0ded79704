//! Making, binding, listing and deleting campaigns.

use super::desk::Desk;
use super::dispatch::{Trail, Visit};
use super::view::{Outcome, View};
use super::{CampaignRequest, Clock, Line, Look, Request, Snowflake, Span, Tone};
use crate::campaign::Campaign;
use crate::store::{Capacity, Character};
use crate::world::listings;
use crate::{limits, name, refuse, rules};

pub fn require_manager(visit: &Visit<'_>) -> Outcome<()> {
    if !visit.caller.manages_server {
        refuse!("This needs the Manage Server permission. Ask one of the server's admins.");
    }
    Ok(())
}

/// Refuses a new campaign of this name, if there is no room for it or the name is taken.
pub fn require_room(visit: &Visit<'_>, name: &str) -> Outcome<()> {
    if visit.host.campaigns(visit.caller.guild)?.len() >= limits::CAMPAIGNS_PER_GUILD {
        refuse!(
            "This server has {} campaigns, which is the limit. Delete one first.",
            limits::CAMPAIGNS_PER_GUILD
        );
    }
    require_unused(visit, name)
}

pub fn require_unused(visit: &Visit<'_>, name: &str) -> Outcome<()> {
    if let Some(other) =
        visit.host.campaigns(visit.caller.guild)?.iter().find(|other| name::same(&other.name, name))
    {
        refuse!("This server already has a campaign named {}. Choose another name.", other.name);
    }
    Ok(())
}

pub fn create(
    visit: Visit<'_>,
    trail: &mut Trail,
    name: &str,
    rules: &str,
    (gm_role, gm_channel): (Option<Snowflake>, Option<Snowflake>),
    clock: Clock,
) -> Outcome {
    let (name, book) = (name::checked(name)?, rules::named(rules)?.book());
    require_room(&visit, &name)?;
    let mut campaign = Campaign {
        guild: visit.caller.guild,
        name,
        ruleset: book.name.clone(),
        gm_role,
        gm_channel,
        purse: true,
        sell_percent: 50,
        cap_days: book.cap_days,
        characters_each: 3,
        clock,
        pace: 1000,
        anchor: visit.now,
        ..Campaign::default()
    };
    visit.host.add_campaign(&mut campaign)?;
    trail.campaign = Some(campaign.id);
    let has_others = visit.host.campaigns(campaign.guild)?.len() > 1;
    let mut desk = Desk::for_campaign(visit, campaign)?;
    for starter in &book.starters {
        listings::store(&mut desk, starter.clone())?;
    }
    desk.forget_changes();
    (desk.entry.capacity, desk.entry.reversible) = (Capacity::Gm, false);
    let title = format!("{} begins", desk.campaign.name);
    desk.tell(title);

    let mut view = View::new(&desk.entry.story.title)
        .with(format!("It uses the {} rules. {}", book.name, book.summary));
    view.card.tone = Tone::Good;
    view.line(
        Line::from("Its GMs are those with ").then(gms(&desk.campaign)).text(if desk.is_gm() {
            "."
        } else {
            ". You do not have that role yet."
        }),
    );
    view.heading("Next");
    if has_others {
        view.line("• This server has several campaigns. Bind each to its channels or category with /campaign here.");
    }
    view.line("• Players join with /character create, then /craft.");
    view.line("• /gm grant hands out materials and coins, and /gm import reads your spreadsheet.");
    view.line("• /help topic:gm lists the rest.");
    desk.close(trail, view)
}

pub fn gms(campaign: &Campaign) -> Span {
    campaign.gm_role.map_or_else(|| Span::Text("Manage Server".to_owned()), Span::Role)
}

fn can_run(visit: &Visit<'_>, campaign: &Campaign) -> bool {
    visit.caller.manages_server || visit.is_gm_of(campaign)
}

/// Those that the caller is a GM of, or all of them for Manage Server.
pub fn run_by_caller(visit: &Visit<'_>) -> Outcome<Vec<Campaign>> {
    Ok(visit
        .host
        .campaigns(visit.caller.guild)?
        .into_iter()
        .filter(|campaign| can_run(visit, campaign))
        .collect())
}

pub fn bind(visit: Visit<'_>, trail: &mut Trail, name: &str, place: Option<Snowflake>) -> Outcome {
    let campaign = trail.dialogue.find(
        name,
        "campaign that you are a GM of",
        run_by_caller(&visit)?,
        |campaign| &campaign.name,
    )?;
    let place = place.unwrap_or(visit.caller.channel);
    // Only for the caller's own channel is it known what a place is inside, and that they can see it.
    let around: Vec<_> = visit.places().into_iter().skip_while(|each| *each != place).collect();
    if around.is_empty() && !visit.caller.manages_server {
        refuse!("Run this from inside that place. Only Manage Server can bind one from outside.");
    }
    let campaigns = visit.host.campaigns(visit.caller.guild)?;
    if visit.claimant(&campaigns, &around)?.is_some_and(|holder| !can_run(&visit, holder)) {
        refuse!(
            "That place belongs to another campaign. Only its GMs, or Manage Server, can move it."
        );
    }
    trail.campaign = Some(campaign.id);
    let mut desk = Desk::for_campaign(visit, campaign)?;
    desk.books.bind(place)?;
    (desk.entry.capacity, desk.entry.reversible) = (Capacity::Gm, false);
    let title = format!("A channel is bound to {}", desk.campaign.name);
    desk.tell(title);
    let line = Line::from("Commands in ")
        .then(Span::Channel(place))
        .text(format!(", and in whatever is inside it, now go to {}.", desk.campaign.name));
    let view = View::new(&desk.entry.story.title).with(line);
    desk.close(trail, view)
}

/// The campaigns that the caller runs, plays in, or is standing in.
pub fn list(visit: &Visit<'_>) -> Outcome {
    let here = visit.campaign(None).ok().map(|campaign| campaign.id);
    let mut view = View::new("Campaigns");
    for campaign in visit.host.campaigns(visit.caller.guild)? {
        let books = visit.host.books(campaign.id);
        if can_run(visit, &campaign)
            || here == Some(campaign.id)
            || !books.characters_of(visit.caller.member)?.is_empty()
        {
            let line = Line::strong(&campaign.name)
                .text(format!(": {} rules, run by ", campaign.ruleset))
                .then(gms(&campaign));
            let places = books.places()?.into_iter().take(10);
            view.line(places.fold(line, |line, place| line.text(", ").then(Span::Channel(place))));
        }
    }
    if view.card.lines.is_empty() {
        view.line(
            "You are in none here. Someone with Manage Server can start one with /campaign create.",
        );
    }
    Ok(view)
}

pub fn delete(desk: &Desk<'_>, confirmed: bool) -> Outcome {
    let name = &desk.campaign.name;
    if !confirmed {
        let characters = name::counted(desk.books.count::<Character>()? as i64, "character");
        let mut view = View::new(format!("Delete {name}?")).with(format!("Its {characters}, catalogue and whole history go for good. /campaign export saves a copy first."));
        view.button(
            "Confirm",
            Look::Danger,
            Request::Campaign(CampaignRequest::Delete { confirmed: true }),
        );
        return Ok(view);
    }
    desk.visit.host.delete_campaign(desk.campaign.id)?;

    Ok(View::new(format!("{name} is deleted"))
        .with("/campaign restore can bring it back from an export."))
}
