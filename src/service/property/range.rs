//! Reads typed lists such as `2 Steel, Longsword, 15 gp, recipe Dagger`.

use super::belongings;
use crate::catalogue::{Entry, EntryKind, Id};
use crate::money::Coins;
use crate::service::Good;
use crate::service::desk::Desk;
use crate::service::sight::Sight;
use crate::service::view::Outcome;
use crate::store::{Asset, Character, Visible};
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

    /// Lets a plain name stand for some of the numbered items that share it.
    pub fn also_call(&mut self, name: &str, items: Vec<Id>) {
        self.named.push(Named::new("item", name.to_owned(), Source::Stack(items)));
    }

    /// For suggestions. A token that has run out can still be named, to get a refusal that says so.
    pub fn without_spent_tokens(mut self, desk: &Desk<'_>) -> Outcome<Self> {
        for token in &desk.book.tokens {
            if desk.books.holding(self.holder, &Asset::Tally(token.clone()))? == 0 {
                self.named
                    .retain(|each| !matches!(each.source, Source::Token) || each.name != *token);
            }
        }
        Ok(self)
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
