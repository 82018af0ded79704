//! Starting coins, which come once to each member.
//!
//! Someone who has erased their data looks like a newcomer, since nothing of them is kept. So an
//! erasure leaves an entry in the inbox, and while that is open every starting purse waits for a GM.

use crate::catalogue::Id;
use crate::money::Coins;
use crate::service::desk::Desk;
use crate::service::gm::inbox;
use crate::service::view::Outcome;
use crate::store::{Asset, Business, Character, Member, Turn};

fn are_held_back(desk: &Desk<'_>) -> Outcome<bool> {
    Ok(desk.books.matters(Turn::Gm)?.iter().any(|matter| matter.business == Business::Erasure))
}

fn due(desk: &Desk<'_>, member: &Member) -> Coins {
    if member.had_coins || !desk.campaign.purse {
        Coins::NONE
    } else {
        desk.house.coins("starting coins")
    }
}

/// What this member's next character would get without a GM.
pub fn due_at_once(desk: &Desk<'_>, member: &Member) -> Outcome<Coins> {
    Ok(if are_held_back(desk)? { Coins::NONE } else { due(desk, member) })
}

/// Gives a new character what is due to their member. Returns the coins that wait for a GM instead.
pub fn hand_out(desk: &mut Desk<'_>, character: Id, member: &Member) -> Outcome<Option<Coins>> {
    let coins = due(desk, member);
    desk.books.save_member(&Member { had_coins: true, ..member.clone() })?;
    if coins > Coins::NONE && are_held_back(desk)? {
        inbox::raise(desk, character, None, Business::Purse(coins))?;
        return Ok(Some(coins));
    }
    desk.shift(character, Asset::Coins, coins.0).map(|()| None)
}

/// For a member who is erasing their data.
pub fn hold_back(desk: &mut Desk<'_>, member: &Member) -> Outcome<()> {
    // The entry must be filed under some character, and which one does not matter.
    let first = desk.books.all::<Character>()?.into_iter().next();
    if let Some(first) = first.filter(|_| member.had_coins)
        && !are_held_back(desk)?
    {
        inbox::raise(desk, first.id, None, Business::Erasure)?;
    }
    Ok(())
}
