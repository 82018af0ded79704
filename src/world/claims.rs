//! Members who have asked to play a character that has no player.

use crate::campaign::Snowflake;
use crate::store::{Business, Character, InboxEntry, Turn};
use crate::world::{Result, World};

/// Among a character's notes, the player whom a spreadsheet named.
pub const RESERVED_FOR: &str = crate::sheets::column::PLAYER;

/// Whether a character is reserved for this member, if for anyone. Only a user name after `@`, or an
/// id, reserves: any other name could be taken by a stranger.
pub fn is_reserved_for(character: &Character, member: Snowflake, username: &str) -> Option<bool> {
    let player = character.notes.text(RESERVED_FOR);
    let id = player.trim_start_matches(['<', '@', '!']).trim_end_matches('>');
    match id.parse::<u64>() {
        Ok(id) if player.starts_with('<') || id > u32::MAX.into() => Some(id == member.0),
        _ => Some(player.strip_prefix('@')?.eq_ignore_ascii_case(username)),
    }
}

pub fn drop_reservations(world: &mut World<'_>, member: Snowflake, username: &str) -> Result<()> {
    for character in world.store.characters()? {
        if is_reserved_for(&character, member, username) == Some(true) {
            world.edit_character(character.id, |character| character.notes.remove(RESERVED_FOR))?;
        }
    }
    Ok(())
}

pub fn unclaimed(world: &World<'_>) -> Result<Vec<Character>> {
    let mut all = world.store.characters()?;
    all.retain(|each| each.member.is_none() && !each.standing.is_frozen());
    Ok(all)
}

/// The claims that wait for a GM, each with who made it.
pub fn waiting(world: &World<'_>) -> Result<Vec<(InboxEntry, Snowflake)>> {
    let claim = |inbox_entry: InboxEntry| match inbox_entry.business {
        Business::Claim(member) => Some((inbox_entry, member)),
        _ => None,
    };
    Ok(world.store.inbox(Turn::Gm)?.into_iter().filter_map(claim).collect())
}

/// The claims that can be settled together: those on a character for whom nobody else has asked.
pub fn undisputed(world: &World<'_>) -> Result<Vec<(InboxEntry, Snowflake)>> {
    let (all, free) = (waiting(world)?, unclaimed(world)?);
    let is_alone = |(claim, _): &&(InboxEntry, Snowflake)| {
        free.iter().any(|each| each.id == claim.character)
            && all.iter().filter(|(other, _)| other.character == claim.character).count() == 1
    };
    Ok(all.iter().filter(is_alone).cloned().collect())
}
