//! Typed lists such as `2 Steel, Longsword, 15 gp, recipe Dagger`, and moving what they name.

use std::collections::HashMap;

use super::belongings;
use crate::catalogue::{Entry, EntryKind, Id};
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::service::Good;
use crate::service::desk::Desk;
use crate::service::sight::{self, Sight};
use crate::service::view::Outcome;
use crate::store::{Asset, Character, Knowledge, Topic, Visible};
use crate::time::Minutes;
use crate::{limits, name, refuse, typed};

enum Source {
    Material(Id),
    Stack(Vec<Id>),
    Recipe(Id),
    Lore(Id),
    Token,
}

struct Named {
    /// The word that can be typed before the name, to say which of several things is meant.
    prefix: &'static str,
    name: String,
    source: Source,
    needs_prefix: bool,
}

impl Named {
    fn new(prefix: &'static str, name: String, source: Source) -> Self {
        Self { prefix, name, source, needs_prefix: false }
    }

    fn lore(desk: &Desk<'_>, entry: Entry) -> Self {
        let needs_prefix = entry.kind == EntryKind::Recipe && !desk.rules.is_document(&entry);
        Self { needs_prefix, ..Self::new(entry.kind.word(), entry.name, Source::Lore(entry.id)) }
    }
}

/// Everything that a list may name.
pub struct Range {
    named: Vec<Named>,
    /// Completes "… is no …".
    what: String,
    holder: Id,
    whole_names_only: bool,
}

/// A GM's list. A recipe's bare name means a new item of it, unless the recipe is a document.
pub fn from_catalogue(desk: &Desk<'_>, text: &str) -> Outcome<Vec<Good>> {
    let mut named = tokens(desk);
    for (id, name) in desk.books.names(EntryKind::Material, Visible::ToGm, "", i64::MAX)? {
        named.push(Named::new("material", name, Source::Material(id)));
    }
    for kind in [EntryKind::Recipe, EntryKind::Enchantment] {
        for entry in desk.books.catalogue(kind, Visible::ToGm)? {
            if kind == EntryKind::Recipe && !desk.rules.is_document(&entry) {
                named.push(Named::new("item", entry.name.clone(), Source::Recipe(entry.id)));
            }
            named.push(Named::lore(desk, entry));
        }
    }
    Range {
        named,
        what: "material, item or enchantment in the catalogue".to_owned(),
        holder: Id::NONE,
        whole_names_only: false,
    }
    .read(desk, text)
}

fn tokens(desk: &Desk<'_>) -> Vec<Named> {
    desk.book.tokens.iter().map(|token| Named::new("token", token.clone(), Source::Token)).collect()
}

impl Range {
    pub fn for_sale(desk: &Desk<'_>) -> Outcome<Self> {
        let stocked = desk
            .books
            .catalogue(EntryKind::Material, Visible::To(None))?
            .into_iter()
            .filter(Entry::is_for_sale);
        let named = stocked
            .map(|entry| Named::new("material", entry.name, Source::Material(entry.id)))
            .collect();
        Ok(Self {
            named,
            what: "material for sale".to_owned(),
            holder: Id::NONE,
            whole_names_only: false,
        })
    }

    /// What a character holds, as they see it or, in GM view, as it is.
    pub fn held_by(desk: &Desk<'_>, character: &Character) -> Outcome<Self> {
        let sight = Sight::of_viewer(desk, Some(character.id))?;
        let mut named = tokens(desk);
        let stock = belongings::stock(desk, character.id)?.into_iter();
        named.extend(
            stock.map(|held| {
                Named::new("material", held.entry.name, Source::Material(held.entry.id))
            }),
        );
        let stacks = belongings::stacks(desk, character.id, &sight)?.into_iter();
        named
            .extend(stacks.map(|stack| Named::new("item", stack.handle, Source::Stack(stack.ids))));
        for id in sight.lore() {
            let entry = desk.books.entry(id)?;
            if !entry.removed && entry.kind != EntryKind::Material {
                named.push(Named::lore(desk, entry));
            }
        }
        Ok(Self {
            named,
            what: format!("belonging of {}'s", character.name),
            holder: character.id,
            whole_names_only: false,
        })
    }

    /// For a list that someone else typed, where part of a name must not reach something precious.
    pub fn whole_names_only(self) -> Self {
        Self { whole_names_only: true, ..self }
    }

    /// Each name as it would be typed in a list.
    pub fn spellings(&self) -> Vec<String> {
        let spelt = |each: &Named| match each.source {
            Source::Lore(_) => format!("{} {}", each.prefix, typed::quoted(&each.name)),
            _ => typed::quoted(&each.name),
        };
        self.named.iter().map(spelt).collect()
    }

    pub fn read(&self, desk: &Desk<'_>, text: &str) -> Outcome<Vec<Good>> {
        let pieces =
            if self.exactly(text).is_some() { vec![text.to_owned()] } else { typed::pieces(text)? };
        if pieces.is_empty() {
            refuse!("The list is empty. Type one like: 2 Steel, 15 gp.");
        }
        let mut goods = Vec::new();
        for piece in &pieces {
            self.read_piece(desk, piece, &mut goods)?;
        }
        Ok(goods)
    }

    /// Those that a name means with no word before it.
    fn bare(&self) -> impl Iterator<Item = &Named> {
        self.named.iter().filter(|each| !each.needs_prefix)
    }

    /// Where a tool is both a material and an item, the material comes first.
    fn exactly(&self, typed: &str) -> Option<&Named> {
        let wanted = name::key(typed);
        self.bare().find(|each| name::key(&each.name) == wanted)
    }

    fn read_piece(&self, desk: &Desk<'_>, piece: &str, goods: &mut Vec<Good>) -> Outcome<()> {
        if let Some(named) = self.exactly(piece) {
            return self.add(desk, named, 1, goods);
        }
        let counted = typed::counted(piece);
        let namesake =
            counted.as_ref().ok().and_then(|counted| Some((self.exactly(&counted.name)?, counted)));
        let measure = match (Coins::in_list(piece), Minutes::in_list(piece, desk.book.workday())) {
            (Some(coins), _) => Some(coins.map(Good::Coins)),
            (_, time) => time.map(|time| time.map(Good::Downtime)),
        };
        match (measure, namesake) {
            (Some(_), Some((named, counted))) if named.name != counted.name => {
                refuse!(
                    "“{piece}” could be an amount or the {0} {1}. Type gp, sp or cp for coins, or “{0} {1}”.",
                    named.prefix,
                    named.name
                )
            }
            (Some(measure), None) => match measure? {
                Good::Coins(Coins::NONE) | Good::Downtime(Minutes::NONE) => {
                    refuse!("“{piece}” is nothing at all. Type more than 0.")
                }
                good => goods.push(good),
            },
            _ => {
                let counted = counted?;
                self.add(desk, self.find(&counted.name)?, counted.count.unwrap_or(1), goods)?;
            }
        }
        Ok(())
    }

    fn find(&self, typed: &str) -> Outcome<&Named> {
        if let Some(named) = self.exactly(typed) {
            return Ok(named);
        }
        let prefixes = ["material", "item", "recipe", "enchantment"];
        let prefixed = typed.split_once(' ').and_then(|(word, rest)| {
            Some((*prefixes.iter().find(|prefix| name::same(prefix, word))?, typed::unquoted(rest)))
        });
        let (found, wanted) = match &prefixed {
            Some((prefix, rest)) => {
                let what = if self.holder == Id::NONE {
                    format!("{prefix} on offer")
                } else {
                    format!("{prefix} that this character has to give")
                };
                (
                    name::find(
                        rest,
                        &what,
                        self.named.iter().filter(|each| each.prefix == *prefix),
                        |each| &each.name,
                    )?,
                    rest.as_str(),
                )
            }
            None => (name::find(typed, &self.what, self.bare(), |each| &each.name)?, typed),
        };
        if self.whole_names_only && !name::key(wanted).starts_with(&name::key(&found.name)) {
            refuse!(
                "“{wanted}” is only part of a name. Ask for a new offer that says {}.",
                found.name
            );
        }
        Ok(found)
    }

    fn add(
        &self,
        desk: &Desk<'_>,
        named: &Named,
        count: i64,
        goods: &mut Vec<Good>,
    ) -> Outcome<()> {
        match &named.source {
            Source::Material(id) => goods.push(Good::Material(*id, count)),
            Source::Lore(id) => goods.push(Good::Lore(*id)),
            Source::Token => goods.push(Good::Token(named.name.clone(), count)),
            _ if count > limits::ITEMS_AT_ONCE => refuse!(
                "At most {} of an item can move at once. Lower the count of {}.",
                limits::ITEMS_AT_ONCE,
                named.name
            ),
            Source::Recipe(id) => goods.push(Good::NewItems(*id, count)),
            Source::Stack(ids) => {
                let left: Vec<_> =
                    ids.iter().copied().filter(|id| !goods.contains(&Good::Item(*id))).collect();
                goods.extend(
                    belongings::free_items(desk, self.holder, &left, count as usize, None)?
                        .into_iter()
                        .map(Good::Item),
                );
            }
        }
        Ok(())
    }
}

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
            Good::Lore(id) => match desk.books.entry(*id)? {
                entry if names_lore || desk.books.is_visible(*id, Visible::To(None))? => {
                    (None, format!("the {} {}", entry.kind.word(), entry.name))
                }
                entry => (None, format!("a little-known {}", entry.kind.word())),
            },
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
        (Good::Lore(id), _) => sight::teach(desk, Some(to), Topic::Lore, *id, None).map(drop),
        (Good::NewItems(recipe, count), _) => {
            OrdinaryMaterials::of(desk)?.make(desk, to, &desk.books.entry(*recipe)?, *count)
        }
        _ => refuse!("That item belongs to someone already."),
    }
}

/// What items that nobody crafted are made of: for each slot, the first common material that fits.
pub struct OrdinaryMaterials(HashMap<String, Entry>);

impl OrdinaryMaterials {
    pub fn of(desk: &Desk<'_>) -> Outcome<Self> {
        let mut by_slot = HashMap::new();
        let common = desk.books.catalogue(EntryKind::Material, Visible::To(None))?;
        for entry in common.iter().filter(|entry| entry.fields.text("secret").is_empty()) {
            for slot in [&entry.name, entry.fields.text("kind")] {
                by_slot.entry(name::key(slot)).or_insert_with(|| entry.clone());
            }
        }
        Ok(Self(by_slot))
    }

    pub fn make(&self, desk: &mut Desk<'_>, owner: Id, recipe: &Entry, count: i64) -> Outcome<()> {
        belongings::require_room(desk, owner, count as usize)?;
        let slots = recipe.fields.amounts("materials").iter();
        let materials =
            slots.filter_map(|(count, slot)| Some(self.0.get(&name::key(slot))?.times(*count)));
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
        Good::Lore(id) => {
            let lessons: Vec<_> = Sight::of(desk, Some(from))?
                .about(Topic::Lore, *id)
                .map(|known| known.id)
                .collect();
            if lessons.is_empty() {
                refuse!(
                    "{} no longer knows what they offered to teach.",
                    desk.books.get::<Character>(from)?.name
                );
            }
            lessons.into_iter().for_each(|lesson| desk.mention(lesson));
        }
        _ => take(desk, from, good)?,
    }
    give(desk, to, good)
}

fn move_item(desk: &mut Desk<'_>, from: Id, item: Id, to: Option<Id>) -> Outcome<()> {
    belongings::free_items(desk, from, &[item], 1, None)?;
    belongings::hand_over(desk, from, item, to)
}
