//! A character's side of a transfer, and saying what moved.

use std::rc::Rc;

use super::{Result, World, belongings, lore};
use crate::catalogue::{Entry, EntryKind, Id, Slots};
use crate::good::Good;
use crate::item::{Item, Nature};
use crate::store::{Asset, Knowledge, Visible};
use crate::{name, refuse, typed};

/// For those who take part. Items go by the name on their face.
pub fn in_words(world: &World<'_>, goods: &[Good]) -> Result<String> {
    words(world, goods, true)
}

/// For the whole channel, where a hidden recipe stays nameless.
pub fn in_public_words(world: &World<'_>, goods: &[Good]) -> Result<String> {
    words(world, goods, false)
}

fn words(world: &World<'_>, goods: &[Good], names_lore: bool) -> Result<String> {
    let mut parts: Vec<(Option<i64>, String)> = Vec::new();
    for good in goods {
        let (count, words) = match good {
            Good::Coins(coins) if world.campaign.purse => (None, coins.to_string()),
            Good::Coins(coins) => (None, format!("{coins} (outside the bot)")),
            Good::Downtime(time) => (None, world.amount_of(&Asset::Downtime, time.0)?),
            Good::Token(token, count) => (None, name::counted(*count, token)),
            Good::Material(id, count) | Good::NewItems(id, count) => {
                (Some(*count), world.store.entry(*id)?.name)
            }
            Good::Item(id) => (
                Some(1),
                world
                    .store
                    .find::<Item>(*id)?
                    .map_or_else(|| "item".to_owned(), |item| item.face.name),
            ),
            Good::Lore(id) => {
                let Entry { kind, name, .. } = world.store.entry(*id)?;
                let lore = if kind == EntryKind::Material { "the lore of " } else { "" };
                match names_lore || world.store.is_visible(*id, Visible::To(None))? {
                    true => (None, format!("{lore}the {} {name}", kind.word())),
                    false => (None, format!("{lore}a little-known {}", kind.word())),
                }
            }
        };
        match (parts.iter_mut().find(|(_, earlier)| *earlier == words), count) {
            (Some((Some(total), _)), Some(count)) => *total += count,
            _ => parts.push((count, words)),
        }
    }
    let parts = parts.into_iter().map(|(count, words)| {
        count.map_or_else(|| words.clone(), |count| format!("{count} {words}"))
    });
    Ok(parts.collect::<Vec<_>>().join(", "))
}

/// The materials among them, as a plan's `materials` would name them.
pub fn as_materials(world: &World<'_>, goods: &[Good]) -> Result<Option<String>> {
    let mut named = Vec::new();
    for good in goods {
        if let Good::Material(id, count) = good {
            named.push(format!("{count} {}", typed::quoted(&world.store.entry(*id)?.name)));
        }
    }
    Ok((!named.is_empty()).then(|| named.join(", ")))
}

pub fn as_holding(good: &Good) -> Option<(Asset, i64)> {
    match good {
        Good::Coins(coins) => Some((Asset::Coins, coins.0)),
        Good::Downtime(time) => Some((Asset::Downtime, time.0)),
        Good::Material(id, count) => Some((Asset::Material(*id), *count)),
        Good::Token(token, count) => Some((Asset::Tally(token.clone()), *count)),
        Good::Item(_) | Good::NewItems(..) | Good::Lore(_) => None,
    }
}

pub(super) fn give(world: &mut World<'_>, to: Id, good: &Good) -> Result<()> {
    world.involve(to);
    match (good, as_holding(good)) {
        (_, Some((asset, amount))) => world.shift(to, asset, amount),
        (Good::Lore(id), _) => lore::teach(world, Some(to), *id).map(drop),
        (Good::NewItems(recipe, count), _) => {
            let ordinary = match world.ordinary_materials.clone() {
                Some(kept) => kept,
                None => Rc::new(OrdinaryMaterials::of(world)?),
            };
            world.ordinary_materials = Some(ordinary.clone());
            ordinary.make(world, to, &world.store.entry(*recipe)?, *count)
        }
        (Good::Item(id), _) => {
            let item: Item = world.store.get(*id)?;
            if item.owner.is_some() {
                refuse!("That item belongs to someone already.");
            }
            belongings::require_room(world, to, 1)?;
            world.save(&Item { owner: Some(to), ..item })
        }
        _ => Ok(()),
    }
}

/// What items that nobody crafted are made of: for each slot, the first common material that fits.
pub struct OrdinaryMaterials(Vec<Entry>, Slots);

impl OrdinaryMaterials {
    pub fn of(world: &World<'_>) -> Result<Self> {
        let mut common = world.store.catalogue(EntryKind::Material, Visible::To(None))?;
        common.retain(|entry| entry.fields.text("secret").is_empty());
        let slots = Slots::of(&common);
        Ok(Self(common, slots))
    }

    pub fn make(&self, world: &mut World<'_>, owner: Id, recipe: &Entry, count: i64) -> Result<()> {
        belongings::require_room(world, owner, count as usize)?;
        let slots = recipe.fields.amounts("materials").iter();
        let materials = slots
            .filter_map(|(count, slot)| Some(self.0[*self.1.fitting(slot).first()?].times(*count)));
        let item =
            Item { owner: Some(owner), ..Item::new(Nature::of(recipe), materials.collect()) };
        world.mention(recipe.id);
        (0..count).try_for_each(|_| {
            let id = world.new_id();
            world.save(&Item { id, ..item.clone() })
        })
    }
}

fn reaches_kit(world: &World<'_>, holder: Id, material: Id, count: i64) -> Result<bool> {
    Ok(world.store.holding(holder, &Asset::Kit(material))? > 0
        && world.store.holding(holder, &Asset::Material(material))? < count)
}

/// [`take`], for a GM, who can also take the starting kit.
pub fn confiscate(world: &mut World<'_>, from: Id, good: &Good) -> Result<()> {
    match good {
        Good::Material(id, count) if reaches_kit(world, from, *id, *count)? => {
            world.shift(from, Asset::Kit(*id), -count)
        }
        _ => take(world, from, good),
    }
}

pub(super) fn take(world: &mut World<'_>, from: Id, good: &Good) -> Result<()> {
    match good {
        Good::Item(id) => {
            belongings::free_items(world, from, &[*id], 1, None)?;
            return belongings::hand_over(world, from, *id, None);
        }
        Good::Lore(id) => {
            world.involve(from);
            let lessons: Vec<_> = world
                .store
                .knowledge_about(*id)?
                .into_iter()
                .filter(|known| known.character == Some(from))
                .collect();
            if lessons.is_empty() {
                refuse!(
                    "Everyone knows {}, so it cannot be taken from one character.",
                    world.store.entry(*id)?.name
                );
            }
            return lessons
                .into_iter()
                .try_for_each(|lesson| world.save(&Knowledge { lapsed: true, ..lesson }));
        }
        Good::Material(id, count) if reaches_kit(world, from, *id, *count)? => {
            refuse!(
                "{} is part of the starting kit, which cannot be traded, sold or dropped.",
                world.store.entry(*id)?.name
            );
        }
        _ => {}
    }
    as_holding(good).map_or(Ok(()), |(asset, amount)| world.shift(from, asset, -amount))
}
