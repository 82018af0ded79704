//! What is for sale: the materials that the catalogue marks so, and the shop's own stock.
//!
//! Like downtime, a refill is worked out from the calendar when the stock is next read.

use std::collections::BTreeSet;

use crate::campaign::Moment;
use crate::catalogue::{Entry, EntryKind, Id};
use crate::good::Good;
use crate::item::Nature;
use crate::money::Coins;
use crate::rules::Lack;
use crate::store::{Visible, Ware};
use crate::time::Minutes;
use crate::world::{Result, World};
use crate::{name, refuse};

#[derive(Clone)]
pub struct OnSale {
    pub entry: Id,
    pub name: String,
    pub kind: String,
    /// One of it.
    pub good: Good,
    pub price: Coins,
    /// With none, it never runs out.
    pub left: Option<i64>,
    pub refilled: Option<Moment>,
}

/// As it stands today.
fn refilled(world: &World<'_>, ware: Ware) -> Ware {
    let Some(period) = ware.restock.map(|days| Minutes::DAY.times(days).0) else { return ware };
    match (world.campaign.calendar(world.now).0 - ware.stocked.0) / period {
        ..1 => ware,
        times => Ware { sold: 0, stocked: Minutes(ware.stocked.0 + times * period), ..ware },
    }
}

fn on_sale(world: &World<'_>, entry: &Entry, ware: Option<Ware>) -> Option<OnSale> {
    if entry.removed || (ware.is_none() && !entry.is_for_sale()) {
        return None;
    }
    let ware = refilled(world, ware.unwrap_or_default());
    let (good, worth) = match entry.kind {
        EntryKind::Material => (Good::Material(entry.id, 1), entry.price()),
        _ => (Good::NewItems(entry.id, 1), world.rules.worth(&Nature::of(entry), &world.house)),
    };
    let next = ware
        .restock
        .filter(|_| ware.sold > 0)
        .map(|days| ware.stocked.0 + Minutes::DAY.times(days).0);
    Some(OnSale {
        entry: entry.id,
        name: entry.name.clone(),
        kind: [entry.fields.text("kind"), entry.category()].concat(),
        good,
        price: ware.price.unwrap_or(worth),
        left: ware.stock.map(|stock| (stock - ware.sold).max(0)),
        refilled: next.map(|date| world.campaign.when_dated(world.now, Minutes(date))),
    })
}

/// The shop's own stock comes first.
pub fn everything(world: &World<'_>) -> Result<Vec<OnSale>> {
    let (mut all, mut stocked) = (Vec::new(), BTreeSet::new());
    for ware in world.store.wares()? {
        stocked.insert(ware.entry);
        all.extend(on_sale(world, &world.store.entry(ware.entry)?, Some(ware)));
    }
    let listed = world.store.catalogue(EntryKind::Material, Visible::To(None))?;
    let unlimited = listed.iter().filter(|entry| !stocked.contains(&entry.id));
    all.extend(unlimited.filter_map(|entry| on_sale(world, entry, None)));
    Ok(all)
}

pub fn ware(world: &World<'_>, entry: Id) -> Result<Option<Ware>> {
    Ok(world.store.ware_of(entry)?.filter(|ware| !ware.removed).map(|ware| refilled(world, ware)))
}

pub fn find(world: &World<'_>, entry: Id) -> Result<Option<OnSale>> {
    Ok(on_sale(world, &world.store.entry(entry)?, ware(world, entry)?))
}

/// What would make up for a lack, with how many.
pub fn remedy<'a>(shop: &'a [OnSale], lack: &Lack) -> Option<(&'a OnSale, i64)> {
    let Lack::Goods(wanted, count) = lack else { return None };
    let has_enough = |it: &&OnSale| it.left.is_none_or(|left| left >= *count);
    Some((shop.iter().filter(has_enough).find(|it| name::same(&it.name, wanted))?, *count))
}

/// Takes a purchase out of the stock.
pub fn sell(world: &mut World<'_>, on_sale: &OnSale, count: i64) -> Result<()> {
    let Some(left) = on_sale.left else { return Ok(()) };
    match (left, ware(world, on_sale.entry)?) {
        (0, _) => refuse!("The shop has no {} left, so you have paid nothing.", on_sale.name),
        (_, Some(ware)) if count <= left => world.save(&Ware { sold: ware.sold + count, ..ware }),
        _ => refuse!("The shop has only {left} {} left, so you have paid nothing.", on_sale.name),
    }
}

/// Puts a material or an item on sale, or changes how it is sold. A new size of stock fills it.
pub fn put_on_sale(
    world: &mut World<'_>,
    entry: &Entry,
    change: impl FnOnce(&mut Ware),
) -> Result<Ware> {
    let today = world.campaign.calendar(world.now);
    let old = match (ware(world, entry.id)?, world.store.ware_of(entry.id)?) {
        (Some(ware), _) => ware,
        (None, removed) => {
            let id = removed.map_or_else(|| world.new_id(), |it| it.id);
            Ware { id, entry: entry.id, stocked: today, ..Ware::default() }
        }
    };
    let mut new = old.clone();
    change(&mut new);
    if new.stock != old.stock {
        new.sold = 0;
    }
    if (new.stock, new.restock) != (old.stock, old.restock) {
        new.stocked = today;
    }
    let is_free =
        on_sale(world, entry, Some(new.clone())).is_some_and(|it| it.price == Coins::NONE);
    if is_free && new.price.is_none() && !new.removed {
        refuse!("{} has no price. Give it one.", entry.name);
    }
    world.mention(entry.id);
    world.save(&new).map(|()| new)
}
