//! Answers a member who has asked to play a character.

use crate::campaign::Snowflake;
use crate::cards::Outcome;
use crate::refuse;
use crate::request::{PlayerRequest, Request};
use crate::service::shared::{Transaction, notices};
use crate::store::{Character, InboxEntry};
use crate::world::characters;

/// Carries out a GM's answer to a claim, and tells whoever made it.
pub fn answer(
    tx: &mut Transaction<'_>,
    inbox_entry: &InboxEntry,
    member: Snowflake,
    approved: bool,
) -> Outcome<()> {
    let character: Character = tx.store.get(inbox_entry.character)?;
    if approved && character.member.is_some() {
        refuse!(
            "{} has a player by now. Refuse this, or move them with /gm character.",
            character.name
        );
    }
    let text = match approved {
        true => format!("You now play {}.", characters::hand_to(tx, character.id, member)?.name),
        false => format!("A GM has refused your claim on {}.", character.name),
    };
    let opens = if approved {
        Request::by(character.id, PlayerRequest::Sheet)
    } else {
        Request::Help { topic: None }
    };
    notices::tell(tx, member, character.id, text, opens).map(drop)
}
