//! The campaign's shared store. It holds goods as a character does, and is made on first use.

use crate::catalogue::Id;
use crate::good::Good;
use crate::money::Coins;
use crate::refuse;
use crate::store::{Asset, Character, Standing};
use crate::world::holders::{self, Holder};
use crate::world::{Result, World, belongings, goods};

pub fn open(world: &mut World<'_>) -> Result<Character> {
    if let Some(stash) = world.store.stash()? {
        return Ok(stash);
    }
    let (id, name) = (world.new_id(), "The stash".to_owned());
    let stash = Character { id, name, standing: Standing::Stash, ..Character::default() };
    // Outside the ledger, so that undoing the first deposit never takes the stash away.
    world.store.save(&stash)?;
    Ok(stash)
}

pub fn put(world: &mut World<'_>, from: Id, goods: &[Good]) -> Result<()> {
    let stash = open(world)?.id;
    require_storable(world, goods)?;
    holders::transfer(world, Holder::Character(from), Holder::Character(stash), goods)
}

pub fn take(world: &mut World<'_>, to: Id, goods: &[Good]) -> Result<()> {
    let stash = open(world)?.id;
    require_storable(world, goods)?;
    holders::transfer(world, Holder::Character(stash), Holder::Character(to), goods)
}

pub fn require_held(world: &mut World<'_>, goods: &[Good]) -> Result<()> {
    let stash = open(world)?.id;
    for good in goods {
        if let Good::Item(item) = good {
            belongings::free_items(world, stash, &[*item], 1, None)?;
        }
        let Some((asset, amount)) = goods::as_holding(good) else { continue };
        let held = world.store.holding(stash, &asset)?;
        if held < amount {
            refuse!(
                "The stash has {}, and this takes {}.",
                world.amount_of(&asset, held)?,
                world.amount_of(&asset, amount)?
            );
        }
    }
    Ok(())
}

pub fn require_storable(world: &World<'_>, goods: &[Good]) -> Result<()> {
    for good in goods {
        match good {
            Good::Lore(_) | Good::Downtime(_) => {
                refuse!("The stash holds goods and coins, and not time or knowledge.")
            }
            Good::Coins(_) if !world.campaign.purse => {
                refuse!("This table keeps its gold elsewhere, so the stash holds no coins.")
            }
            _ => {}
        }
    }
    Ok(())
}

/// All that a character could hand over: not the kit, nor an item that a project is using.
pub fn estate(world: &World<'_>, character: Id) -> Result<Vec<Good>> {
    let as_good = |(asset, amount)| match asset {
        Asset::Coins if world.campaign.purse => Some(Good::Coins(Coins(amount))),
        Asset::Material(id) => Some(Good::Material(id, amount)),
        Asset::Tally(token) if world.rulebook.tokens.contains(&token) => {
            Some(Good::Token(token, amount))
        }
        _ => None,
    };
    let in_use = world.store.items_in_use(character)?;
    let items = world.store.items_of(character)?.into_iter().map(|item| item.id);
    let items = items.filter(|id| in_use.iter().all(|(item, ..)| item != id)).map(Good::Item);
    Ok(world.store.holdings(character)?.into_iter().filter_map(as_good).chain(items).collect())
}
