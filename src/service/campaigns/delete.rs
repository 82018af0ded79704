//! `/campaign delete`.

use crate::cards::{self, Outcome};
use crate::service::shared::Transaction;
use crate::store::Character;

pub fn delete(tx: &Transaction<'_>, confirmed: bool) -> Outcome {
    if !confirmed {
        return Ok(cards::campaigns::ask_to_delete(&tx.campaign, tx.store.count::<Character>()?));
    }
    tx.interaction.host.delete_campaign(tx.campaign.id)?;
    Ok(cards::campaigns::deleted(&tx.campaign))
}
