//! `/campaign here`: sends the commands in a channel or category to one campaign.

use crate::campaign::Snowflake;
use crate::cards::{self, Outcome};
use crate::refuse;
use crate::service::shared::{Interaction, RequestState, Transaction, founding};
use crate::store::Capacity;

pub fn bind(
    interaction: Interaction<'_>,
    state: &mut RequestState,
    name: &str,
    place: Option<Snowflake>,
) -> Outcome {
    let campaign = state.dialogue.find(
        name,
        "campaign that you are a GM of",
        founding::run_by_caller(&interaction)?,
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
        .is_some_and(|holder| !founding::can_run(&interaction, holder))
    {
        refuse!(
            "That place belongs to another campaign. Only its GMs, or Manage Server, can move it."
        );
    }
    state.campaign = Some(campaign.id);
    let mut tx = Transaction::for_campaign(interaction, campaign)?;
    tx.store.bind(place)?;
    (tx.entry.capacity, tx.entry.reversible) = (Capacity::Gm, false);
    let title = format!("A channel is bound to {}", tx.campaign.name);
    tx.set_title(title);
    let view = cards::campaigns::bound(&tx.viewer(None)?, place);
    tx.close(state, view)
}
