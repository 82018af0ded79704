//! `/campaign list`.

use crate::cards::{self, Outcome};
use crate::service::shared::{Interaction, founding};

/// The campaigns that the caller runs, plays in, or is standing in.
pub fn list(interaction: &Interaction<'_>) -> Outcome {
    let here = interaction.campaign(None).ok().map(|campaign| campaign.id);
    let mut listed = Vec::new();
    for campaign in interaction.host.campaigns(interaction.caller.guild)? {
        let store = interaction.host.store(campaign.id);
        if founding::can_run(interaction, &campaign)
            || here == Some(campaign.id)
            || !store.characters_of(interaction.caller.member)?.is_empty()
        {
            listed.push((campaign, store.places()?));
        }
    }
    Ok(cards::campaigns::list(listed))
}
