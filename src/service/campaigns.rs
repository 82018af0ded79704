//! Making, binding, listing and deleting campaigns.

use super::shared::{Interaction, RequestState, Transaction};
use super::{CampaignRequest, Clock, Line, Look, Request, Snowflake, Span, Tone};
use crate::campaign::Campaign;
use crate::cards::{Outcome, View};
use crate::store::{Capacity, Character};
use crate::world::listings;
use crate::{limits, name, refuse, rules};

pub fn require_manager(interaction: &Interaction<'_>) -> Outcome<()> {
    if !interaction.caller.manages_server {
        refuse!("This needs the Manage Server permission. Ask one of the server's admins.");
    }
    Ok(())
}

/// Refuses a new campaign of this name, if there is no room for it or the name is taken.
pub fn require_room(interaction: &Interaction<'_>, name: &str) -> Outcome<()> {
    if interaction.host.campaigns(interaction.caller.guild)?.len() >= limits::CAMPAIGNS_PER_GUILD {
        refuse!(
            "This server has {} campaigns, which is the limit. Delete one first.",
            limits::CAMPAIGNS_PER_GUILD
        );
    }
    require_unused(interaction, name)
}

pub fn require_unused(interaction: &Interaction<'_>, name: &str) -> Outcome<()> {
    if let Some(other) = interaction
        .host
        .campaigns(interaction.caller.guild)?
        .iter()
        .find(|other| name::same(&other.name, name))
    {
        refuse!("This server already has a campaign named {}. Choose another name.", other.name);
    }
    Ok(())
}

pub fn create(
    interaction: Interaction<'_>,
    progress: &mut RequestState,
    name: &str,
    rules: &str,
    (gm_role, gm_channel): (Option<Snowflake>, Option<Snowflake>),
    clock: Clock,
) -> Outcome {
    let (name, book) = (name::checked(name)?, rules::named(rules)?.book());
    require_room(&interaction, &name)?;
    let mut campaign = Campaign {
        guild: interaction.caller.guild,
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
        anchor: interaction.now,
        ..Campaign::default()
    };
    interaction.host.add_campaign(&mut campaign)?;
    progress.campaign = Some(campaign.id);
    let has_others = interaction.host.campaigns(campaign.guild)?.len() > 1;
    let mut tx = Transaction::for_campaign(interaction, campaign)?;
    for starter in &book.starters {
        listings::store(&mut tx, starter.clone())?;
    }
    tx.forget_changes();
    (tx.entry.capacity, tx.entry.reversible) = (Capacity::Gm, false);
    let title = format!("{} begins", tx.campaign.name);
    tx.set_title(title);

    let mut view = View::new(&tx.entry.story.title)
        .with(format!("It uses the {} rules. {}", book.name, book.summary));
    view.card.tone = Tone::Good;
    view.line(Line::from("Its GMs are those with ").then(gms(&tx.campaign)).text(if tx.is_gm() {
        "."
    } else {
        ". You do not have that role yet."
    }));
    view.heading("Next");
    if has_others {
        view.line("• This server has several campaigns. Bind each to its channels or category with /campaign here.");
    }
    view.line("• Players join with /character create, then /craft.");
    view.line("• /gm grant hands out materials and coins, and /gm import reads your spreadsheet.");
    view.line("• /help topic:gm lists the rest.");
    tx.close(progress, view)
}

pub fn gms(campaign: &Campaign) -> Span {
    campaign.gm_role.map_or_else(|| Span::Text("Manage Server".to_owned()), Span::Role)
}

fn can_run(interaction: &Interaction<'_>, campaign: &Campaign) -> bool {
    interaction.caller.manages_server || interaction.is_gm_of(campaign)
}

/// Those that the caller is a GM of, or all of them for Manage Server.
pub fn run_by_caller(interaction: &Interaction<'_>) -> Outcome<Vec<Campaign>> {
    Ok(interaction
        .host
        .campaigns(interaction.caller.guild)?
        .into_iter()
        .filter(|campaign| can_run(interaction, campaign))
        .collect())
}

pub fn bind(
    interaction: Interaction<'_>,
    progress: &mut RequestState,
    name: &str,
    place: Option<Snowflake>,
) -> Outcome {
    let campaign = progress.dialogue.find(
        name,
        "campaign that you are a GM of",
        run_by_caller(&interaction)?,
        |campaign| &campaign.name,
    )?;
    let place = place.unwrap_or(interaction.caller.channel);
    // Only for the caller's own channel is it known what a place is inside, and that they can see it.
    let around: Vec<_> =
        interaction.places().into_iter().skip_while(|each| *each != place).collect();
    if around.is_empty() && !interaction.caller.manages_server {
        refuse!("Run this from inside that place. Only Manage Server can bind one from outside.");
    }
    let campaigns = interaction.host.campaigns(interaction.caller.guild)?;
    if interaction
        .claimant(&campaigns, &around)?
        .is_some_and(|holder| !can_run(&interaction, holder))
    {
        refuse!(
            "That place belongs to another campaign. Only its GMs, or Manage Server, can move it."
        );
    }
    progress.campaign = Some(campaign.id);
    let mut tx = Transaction::for_campaign(interaction, campaign)?;
    tx.store.bind(place)?;
    (tx.entry.capacity, tx.entry.reversible) = (Capacity::Gm, false);
    let title = format!("A channel is bound to {}", tx.campaign.name);
    tx.set_title(title);
    let line = Line::from("Commands in ")
        .then(Span::Channel(place))
        .text(format!(", and in whatever is inside it, now go to {}.", tx.campaign.name));
    let view = View::new(&tx.entry.story.title).with(line);
    tx.close(progress, view)
}

/// The campaigns that the caller runs, plays in, or is standing in.
pub fn list(interaction: &Interaction<'_>) -> Outcome {
    let here = interaction.campaign(None).ok().map(|campaign| campaign.id);
    let mut view = View::new("Campaigns");
    for campaign in interaction.host.campaigns(interaction.caller.guild)? {
        let store = interaction.host.store(campaign.id);
        if can_run(interaction, &campaign)
            || here == Some(campaign.id)
            || !store.characters_of(interaction.caller.member)?.is_empty()
        {
            let line = Line::strong(&campaign.name)
                .text(format!(": {} rules, run by ", campaign.ruleset))
                .then(gms(&campaign));
            let places = store.places()?.into_iter().take(10);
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

pub fn delete(tx: &Transaction<'_>, confirmed: bool) -> Outcome {
    let name = &tx.campaign.name;
    if !confirmed {
        let characters = name::counted(tx.store.count::<Character>()? as i64, "character");
        let mut view = View::new(format!("Delete {name}?")).with(format!("Its {characters}, catalogue and whole history go for good. /campaign export saves a copy first."));
        view.button(
            "Confirm",
            Look::Danger,
            Request::Campaign(CampaignRequest::Delete { confirmed: true }),
        );
        return Ok(view);
    }
    tx.interaction.host.delete_campaign(tx.campaign.id)?;

    Ok(View::new(format!("{name} is deleted"))
        .with("/campaign restore can bring it back from an export."))
}
