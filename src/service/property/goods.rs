//! Giving, taking and handing over goods, and saying what moved.

use super::{belongings, lore};
use crate::catalogue::{Entry, EntryKind, Id, Slots};
use crate::item::{Item, Nature};
use crate::service::Good;
use crate::service::desk::Desk;
use crate::service::view::Outcome;
use crate::store::{Asset, Knowledge, Visible};
use crate::{name, refuse};

/// For those who take part. Items go by the name on their face.
pub fn in_words(desk: &Desk<'_>, goods: &[Good]) -> Outcome<String> {
    words(desk, goods, true)
}

/// For the whole channel, where a hidden recipe stays nameless.
pub fn in_public_words(desk: &Desk<'_>, goods: &[Good]) -> Outcome<String> {
    words(desk, goods, false)
}

fn words(desk: &Desk<'_>, goods: &[Good], names_lore: bool) -> Outcome<String> {
    let mut parts: Vec<(Option<i64>, String)> = Vec::new();
    for good in goods {
        let (count, words) = match good {
            Good::Coins(coins) if desk.campaign.purse => (None, coins.to_string()),
            Good::Coins(coins) => (None, format!("{coins} (outside the bot)")),
            Good::Downtime(time) => (None, desk.amount_of(&Asset::Downtime, time.0)?),
            Good::Token(token, count) => (None, name::counted(*count, token)),
            Good::Material(id, count) | Good::NewItems(id, count) => {
                (Some(*count), desk.books.entry(*id)?.name)
            }
            Good::Item(id) => (
                Some(1),
                desk.books
                    .find::<Item>(*id)?
                    .map_or_else(|| "item".to_owned(), |item| item.face.name),
            ),
            Good::Lore(id) => {
                let Entry { kind, name, .. } = desk.books.entry(*id)?;
                let lore = if kind == EntryKind::Material { "the lore of " } else { "" };
                match names_lore || desk.books.is_visible(*id, Visible::To(None))? {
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
pub fn give(desk: &mut Desk<'_>, to: Id, good: &Good) -> Outcome<()> {
    desk.involve(to);
    match (good, as_holding(good)) {
        (_, Some((asset, amount))) => desk.shift(to, asset, amount),
        (Good::Lore(id), _) => lore::teach(desk, Some(to), *id).map(drop),
        (Good::NewItems(recipe, count), _) => {
            OrdinaryMaterials::of(desk)?.make(desk, to, &desk.books.entry(*recipe)?, *count)
        }
        _ => refuse!("That item belongs to someone already."),
    }
}

/// What items that nobody crafted are made of: for each slot, the first common material that fits.
pub struct OrdinaryMaterials(Vec<Entry>, Slots);

impl OrdinaryMaterials {
    pub fn of(desk: &Desk<'_>) -> Outcome<Self> {
        let mut common = desk.books.catalogue(EntryKind::Material, Visible::To(None))?;
        common.retain(|entry| entry.fields.text("secret").is_empty());
        let slots = Slots::of(&common);
        Ok(Self(common, slots))
    }

    pub fn make(&self, desk: &mut Desk<'_>, owner: Id, recipe: &Entry, count: i64) -> Outcome<()> {
        belongings::require_room(desk, owner, count as usize)?;
        let slots = recipe.fields.amounts("materials").iter();
        let materials = slots
            .filter_map(|(count, slot)| Some(self.0[*self.1.fitting(slot).first()?].times(*count)));
        let item =
            Item { owner: Some(owner), ..Item::new(Nature::of(recipe), materials.collect()) };
        desk.mention(recipe.id);
        (0..count).try_for_each(|_| {
            let id = desk.new_id();
            desk.save(&Item { id, ..item.clone() })
        })
    }
}

/// Takes something out of play.
pub fn take(desk: &mut Desk<'_>, from: Id, good: &Good) -> Outcome<()> {
    match good {
        Good::Item(id) => return move_item(desk, from, *id, None),
        Good::Lore(id) => {
            desk.involve(from);
            let lessons: Vec<_> = desk
                .books
                .knowledge_about(*id)?
                .into_iter()
                .filter(|known| known.character == Some(from))
                .collect();
            if lessons.is_empty() {
                refuse!(
                    "Everyone knows {}, so it cannot be taken from one character.",
                    desk.books.entry(*id)?.name
                );
            }
            return lessons
                .into_iter()
                .try_for_each(|lesson| desk.save(&Knowledge { lapsed: true, ..lesson }));
        }
        Good::Material(id, count)
            if desk.books.holding(from, &Asset::Kit(*id))? > 0
                && desk.books.holding(from, &Asset::Material(*id))? < *count =>
        {
            if desk.gm_view {
                return desk.shift(from, Asset::Kit(*id), -count);
            }
            refuse!(
                "{} is part of the starting kit, which cannot be traded, sold or dropped.",
                desk.books.entry(*id)?.name
            );
        }
        _ => {}
    }
    as_holding(good).map_or(Ok(()), |(asset, amount)| desk.shift(from, asset, -amount))
}

/// Moves something between characters. Whoever teaches a recipe still knows it.
pub fn transfer(desk: &mut Desk<'_>, from: Id, to: Id, good: &Good) -> Outcome<()> {
    desk.involve(from);
    match good {
        Good::Downtime(_) => refuse!("Downtime cannot change hands. A GM can grant it."),
        Good::Item(id) => return move_item(desk, from, *id, Some(to)),
        Good::Lore(id) => return lore::pass_on(desk, from, to, *id),
        _ => take(desk, from, good)?,
    }
    give(desk, to, good)
}

fn move_item(desk: &mut Desk<'_>, from: Id, item: Id, to: Option<Id>) -> Outcome<()> {
    belongings::free_items(desk, from, &[item], 1, None)?;
    belongings::hand_over(desk, from, item, to)
}
