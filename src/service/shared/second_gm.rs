//! The setting that stops a GM from approving their own character.

use crate::campaign::Snowflake;
use crate::cards::Outcome;
use crate::catalogue::Id;
use crate::refuse;
use crate::service::shared::AsGm;
use crate::store::Character;

/// A GM who has done nothing for longer than this is taken to have left.
const DAYS_REMEMBERED: i64 = 90;

/// `claimer` is the member who asks to play the character, if that is what is to be approved.
pub fn require_another(
    tx: &AsGm<'_, '_>,
    character: Id,
    claimer: Option<Snowflake>,
) -> Outcome<()> {
    let (gm, character) = (tx.caller().member, tx.store.get::<Character>(character)?);
    let is_own = tx.campaign.second_gm && claimer.or(character.member) == Some(gm);
    if is_own && tx.store.has_had_another_gm(gm, tx.now.days_earlier(DAYS_REMEMBERED))? {
        refuse!(
            "{} is your own character, and this campaign has another GM approve those. It stays in the inbox for them.",
            character.name
        );
    }
    Ok(())
}
