//! `/campaign create`.

use crate::campaign::{Campaign, Clock, Snowflake};
use crate::cards::{self, Outcome};
use crate::service::shared::{Interaction, RequestState, Transaction, founding};
use crate::store::Capacity;
use crate::world::{listings, sites};
use crate::{name, rules};

pub fn create(
    interaction: Interaction<'_>,
    state: &mut RequestState,
    name: &str,
    (rules, with_starters): (&str, bool),
    (gm_role, gm_channel): (Option<Snowflake>, Option<Snowflake>),
    clock: Clock,
) -> Outcome {
    let (name, book) = (name::checked(name)?, rules::named(rules)?.book());
    founding::require_room(&interaction, &name)?;
    let mut campaign = Campaign {
        guild: interaction.caller.guild,
        name,
        ruleset: book.name.clone(),
        gm_role,
        gm_channel,
        purse: true,
        sell_percent: 50,
        cap_days: book.cap_days,
        house: book.first_house(),
        characters_each: 3,
        clock,
        pace: 1000,
        anchor: interaction.now,
        ..Campaign::default()
    };
    interaction.host.add_campaign(&mut campaign)?;
    state.campaign = Some(campaign.id);
    let has_others = interaction.host.campaigns(campaign.guild)?.len() > 1;
    let mut tx = Transaction::for_campaign(interaction, campaign)?;
    for starter in book.starters.iter().filter(|it| with_starters || book.needs(it)) {
        listings::store(&mut tx, starter.clone())?;
    }
    if with_starters {
        sites::add_starters(&mut tx)?;
    }
    tx.forget_changes();
    (tx.entry.capacity, tx.entry.reversible) = (Capacity::Gm, false);
    let title = format!("{} begins", tx.campaign.name);
    tx.set_title(title);
    let view = cards::campaigns::created(&tx.viewer(None)?, tx.is_gm(), has_others);
    tx.close(state, view)
}
