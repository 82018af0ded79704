//! Taking up a character that has no player, which waits for a GM if there is anything to empty.

use crate::campaign::Approval;
use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::refuse;
use crate::service::shared::{Transaction, acting, players};
use crate::store::{Asset, Business, Member};
use crate::world::{self, characters, claims, purses};

pub fn claim(tx: &mut Transaction<'_>, typed: &str) -> Outcome {
    let member = tx.store.member(tx.caller().member)?;
    let character = acting::among(tx, typed, "unclaimed character", claims::unclaimed(tx)?)?;
    let is_theirs = claims::is_reserved_for(&character, member.id, &tx.caller().username);
    if is_theirs == Some(false) && !tx.is_gm() {
        refuse!(
            "{} is reserved for another member. If that is a mistake, a GM can hand them to you with /gm character.",
            character.name
        );
    }
    let mut asked = claims::waiting(tx)?;
    asked.retain(|(_, by)| *by == member.id);
    if asked.iter().any(|(inbox_entry, _)| inbox_entry.character == character.id) {
        refuse!("You have already asked for {}. It is in the GMs' inbox.", character.name);
    }
    players::require_allowance(tx, &member, asked.len())?;
    tx.acted_by(character.id);
    let is_guarded = !tx.is_gm() && !tx.house.flag("open claims") && is_theirs.is_none();
    if tx.campaign.approval >= Approval::Sheets
        || (is_guarded && holds_more_than_a_new_one(tx, character.id, &member)?)
    {
        world::inbox::raise(tx, character.id, None, Business::Claim(member.id))?;
        tx.set_title(format!("A member asks to play {}", character.name));
        return cards::sheet::asked_for(&tx.viewer(None)?, character.id);
    }
    let character = characters::hand_to(tx, character.id, member.id)?;
    // Claiming brings the character's secrets with it, so a GM always hears of it.
    world::inbox::raise(
        tx,
        character.id,
        None,
        Business::News("was claimed by a player".to_owned()),
    )?;
    tx.set_title(format!("{} is claimed", character.name));
    cards::sheet::claimed(&tx.viewer(Some(character.id))?, character.id)
}

/// Than the one that this member would get from `/character create`.
fn holds_more_than_a_new_one(
    tx: &Transaction<'_>,
    character: Id,
    member: &Member,
) -> Outcome<bool> {
    let coins = purses::due_at_once(tx, member)?;
    let downtime = tx.rulebook.workday().times(tx.house.number("starting days"));
    let is_more = |(asset, amount): &(Asset, i64)| match asset {
        Asset::Coins => *amount > coins.0,
        Asset::Downtime => *amount > downtime.0,
        Asset::Kit(_) => false,
        Asset::Material(_) | Asset::Tally(_) => true,
    };
    let store = &tx.store;
    Ok(store.holdings(character)?.iter().any(is_more)
        || store.count_items_of(character)? > 0
        || !store.open_projects_of(character)?.is_empty()
        || store.knowledge_of(Some(character))?.iter().any(|known| known.character.is_some()))
}
