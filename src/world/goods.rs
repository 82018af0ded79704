//! Giving, taking and handing over goods, and saying what moved.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Result, World, belongings, lore};
use crate::catalogue::{Entry, EntryKind, Id, Slots};
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::store::{Asset, Knowledge, Visible};
use crate::time::Minutes;
use crate::{name, refuse};

/// One part of a list of goods. Buttons store it, so it is a released format.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Good {
    Coins(Coins),
    Downtime(Minutes),
    Material(Id, i64),
    Item(Id),
    /// Fresh items of a recipe, from a GM.
    NewItems(Id, i64),
    /// Knowledge of a recipe or an enchantment.
    Lore(Id),
    Token(String, i64),
}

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
                (Some(*count), world.books.entry(*id)?.name)
            }
            Good::Item(id) => (
                Some(1),
                world
                    .books
                    .find::<Item>(*id)?
                    .map_or_else(|| "item".to_owned(), |item| item.face.name),
            ),
            Good::Lore(id) => {
                let Entry { kind, name, .. } = world.books.entry(*id)?;
                let lore = if kind == EntryKind::Material { "the lore of " } else { "" };
                match names_lore || world.books.is_visible(*id, Visible::To(None))? {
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

fn as_holding(good: &Good) -> Option<(Asset, i64)> {
    match good {
        Good::Coins(coins) => Some((Asset::Coins, coins.0)),
        Good::Downtime(time) => Some((Asset::Downtime, time.0)),
        Good::Material(id, count) => Some((Asset::Material(*id), *count)),
        Good::Token(token, count) => Some((Asset::Tally(token.clone()), *count)),
        Good::Item(_) | Good::NewItems(..) | Good::Lore(_) => None,
    }
}

/// Gives a character something from outside play.
pub fn give(world: &mut World<'_>, to: Id, good: &Good) -> Result<()> {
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
            ordinary.make(world, to, &world.books.entry(*recipe)?, *count)
        }
        _ => refuse!("That item belongs to someone already."),
    }
}

/// What items that nobody crafted are made of: for each slot, the first common material that fits.
pub struct OrdinaryMaterials(Vec<Entry>, Slots);

impl OrdinaryMaterials {
    pub fn of(world: &World<'_>) -> Result<Self> {
        let mut common = world.books.catalogue(EntryKind::Material, Visible::To(None))?;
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
    Ok(world.books.holding(holder, &Asset::Kit(material))? > 0
        && world.books.holding(holder, &Asset::Material(material))? < count)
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

/// Takes something out of play.
pub fn take(world: &mut World<'_>, from: Id, good: &Good) -> Result<()> {
    match good {
        Good::Item(id) => return move_item(world, from, *id, None),
        Good::Lore(id) => {
            world.involve(from);
            let lessons: Vec<_> = world
                .books
                .knowledge_about(*id)?
                .into_iter()
                .filter(|known| known.character == Some(from))
                .collect();
            if lessons.is_empty() {
                refuse!(
                    "Everyone knows {}, so it cannot be taken from one character.",
                    world.books.entry(*id)?.name
                );
            }
            return lessons
                .into_iter()
                .try_for_each(|lesson| world.save(&Knowledge { lapsed: true, ..lesson }));
        }
        Good::Material(id, count) if reaches_kit(world, from, *id, *count)? => {
            refuse!(
                "{} is part of the starting kit, which cannot be traded, sold or dropped.",
                world.books.entry(*id)?.name
            );
        }
        _ => {}
    }
    as_holding(good).map_or(Ok(()), |(asset, amount)| world.shift(from, asset, -amount))
}

/// Moves something between characters. Whoever teaches a recipe still knows it.
pub fn transfer(world: &mut World<'_>, from: Id, to: Id, good: &Good) -> Result<()> {
    world.involve(from);
    match good {
        Good::Downtime(_) => refuse!("Downtime cannot change hands. A GM can grant it."),
        Good::Item(id) => return move_item(world, from, *id, Some(to)),
        Good::Lore(id) => return lore::pass_on(world, from, to, *id),
        _ => take(world, from, good)?,
    }
    give(world, to, good)
}

fn move_item(world: &mut World<'_>, from: Id, item: Id, to: Option<Id>) -> Result<()> {
    belongings::free_items(world, from, &[item], 1, None)?;
    belongings::hand_over(world, from, item, to)
}
