//! `/help`.

use crate::cards::{self, Outcome};
use crate::service::shared::{Interaction, RequestState};

pub fn help(
    interaction: &Interaction<'_>,
    state: &mut RequestState,
    topic: Option<&str>,
) -> Outcome {
    let topic = topic.unwrap_or(cards::help::first_topic());
    let topic = state.dialogue.find(topic, "help topic", cards::help::topics(), |topic| topic)?;
    let campaign = interaction.campaign(state.campaign);
    state.campaign = campaign.as_ref().ok().map(|campaign| campaign.id);
    let has_any = !interaction.host.campaigns(interaction.caller.guild)?.is_empty();
    cards::help::page(topic, campaign, has_any)
}
