//! Starting coins, which come once to each member.
//!
//! Someone who has erased their data looks like a newcomer, since nothing of them is kept. So an
//! erasure leaves an entry in the inbox, and while that is open every starting purse waits for a GM.

use super::{Result, World, inbox};
use crate::campaign::Snowflake;
use crate::catalogue::Id;
use crate::money::Coins;
use crate::store::{Asset, Business, Character, Member, Turn};

fn are_held_back(world: &World<'_>) -> Result<bool> {
    Ok(world
        .store
        .inbox(Turn::Gm)?
        .iter()
        .any(|inbox_entry| inbox_entry.business == Business::Erasure))
}

fn due(world: &World<'_>, member: &Member) -> Coins {
    if member.had_coins || !world.campaign.purse {
        Coins::NONE
    } else {
        world.house.coins("starting coins")
    }
}

/// What this member's next character would get without a GM.
pub fn due_at_once(world: &World<'_>, member: &Member) -> Result<Coins> {
    Ok(if are_held_back(world)? { Coins::NONE } else { due(world, member) })
}

/// Gives a new character what is due to their member. Returns the coins that wait for a GM instead.
pub fn hand_out(world: &mut World<'_>, character: Id, member: &Member) -> Result<Option<Coins>> {
    let coins = due(world, member);
    world.store.save_member(&Member { had_coins: true, ..member.clone() })?;
    if coins > Coins::NONE && are_held_back(world)? {
        inbox::raise(world, character, None, Business::Purse(coins))?;
        return Ok(Some(coins));
    }
    world.shift(character, Asset::Coins, coins.0).map(|()| None)
}

/// For a member who is erasing their data.
pub fn hold_back(world: &mut World<'_>, member: Snowflake) -> Result<()> {
    let member = world.store.member(member)?;
    // The entry must be filed under some character, and which one does not matter.
    let first = world.store.all::<Character>()?.into_iter().next();
    if let Some(first) = first.filter(|_| member.had_coins)
        && !are_held_back(world)?
    {
        inbox::raise(world, first.id, None, Business::Erasure)?;
    }
    Ok(())
}
