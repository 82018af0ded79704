//! Who may start or run a campaign, and whether there is room for another.

use crate::campaign::Campaign;
use crate::cards::Outcome;
use crate::service::shared::Interaction;
use crate::{limits, name, refuse};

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

pub fn can_run(interaction: &Interaction<'_>, campaign: &Campaign) -> bool {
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
