//! What is for sale.

use crate::catalogue::{Entry, EntryKind, Id};
use crate::good::Good;
use crate::money::Coins;
use crate::name;
use crate::rules::Lack;
use crate::store::Visible;
use crate::world::{Result, World};

#[derive(Clone)]
pub struct OnSale {
    pub entry: Id,
    pub name: String,
    pub kind: String,
    /// One of it.
    pub good: Good,
    pub price: Coins,
}

fn on_sale(entry: &Entry) -> Option<OnSale> {
    entry.is_for_sale().then(|| OnSale {
        entry: entry.id,
        name: entry.name.clone(),
        kind: entry.fields.text("kind").to_owned(),
        good: Good::Material(entry.id, 1),
        price: entry.price(),
    })
}

pub fn everything(world: &World<'_>) -> Result<Vec<OnSale>> {
    let listed = world.store.catalogue(EntryKind::Material, Visible::To(None))?;
    Ok(listed.iter().filter_map(on_sale).collect())
}

pub fn find(world: &World<'_>, entry: Id) -> Result<Option<OnSale>> {
    Ok(on_sale(&world.store.entry(entry)?))
}

/// What would make up for a lack, with how many.
pub fn remedy<'a>(shop: &'a [OnSale], lack: &Lack) -> Option<(&'a OnSale, i64)> {
    let Lack::Goods(wanted, count) = lack else { return None };
    Some((shop.iter().find(|it| name::same(&it.name, wanted))?, *count))
}
