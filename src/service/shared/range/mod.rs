//! What a typed list may name: the catalogue, the shop or one character's belongings.

mod list;

use std::rc::Rc;

use super::Transaction;
use crate::cards::Outcome;
use crate::catalogue::{Entry, EntryKind, Id};
use crate::good::Good;
use crate::name::{self, Names};
use crate::rules::shared::LORE;
use crate::store::{Asset, Character, Visible};
use crate::typed;
use crate::world::{belongings, lore, shop};

/// The words that can be typed before a name, to say which of several things is meant.
const PREFIXES: [&str; 6] = ["material", "item", "recipe", "enchantment", "token", LORE];

enum Source {
    Material(Id),
    Stack(Vec<Id>),
    Recipe(Id),
    Lore(Id),
    Token,
}

struct Named {
    prefix: &'static str,
    name: String,
    source: Source,
    needs_prefix: bool,
}

impl Named {
    fn new(prefix: &'static str, name: String, source: Source) -> Self {
        Self { prefix, name, source, needs_prefix: false }
    }

    fn lore_of_material(id: Id, name: String) -> Self {
        Self { needs_prefix: true, ..Self::new(LORE, name, Source::Lore(id)) }
    }

    fn lore(tx: &Transaction<'_>, entry: Entry) -> Self {
        if entry.kind == EntryKind::Material {
            return Self::lore_of_material(entry.id, entry.name);
        }
        let needs_prefix = entry.kind == EntryKind::Recipe && !tx.rules.is_document(&entry);
        Self { needs_prefix, ..Self::new(entry.kind.word(), entry.name, Source::Lore(entry.id)) }
    }
}

/// Everything that a list may name.
pub struct Range {
    named: Vec<Named>,
    /// Completes "… is no …".
    what: String,
    holder: Id,
    /// What else its typist may know of. `None` takes whole names only.
    visible: Option<Visible>,
}

/// A GM's list. A recipe's bare name means a new item of it, unless the recipe is a document.
pub fn from_catalogue(tx: &Transaction<'_>, text: &str) -> Outcome<Vec<Good>> {
    let mut named = tokens(tx);
    for (id, name) in tx.store.names(EntryKind::Material, Visible::ToGm, "", i64::MAX)? {
        if tx.rulebook.teaches_materials() {
            named.push(Named::lore_of_material(id, name.clone()));
        }
        named.push(Named::new("material", name, Source::Material(id)));
    }
    for kind in [EntryKind::Recipe, EntryKind::Enchantment] {
        for entry in tx.store.catalogue(kind, Visible::ToGm)? {
            if kind == EntryKind::Recipe && !tx.rules.is_document(&entry) {
                named.push(Named::new("item", entry.name.clone(), Source::Recipe(entry.id)));
            }
            named.push(Named::lore(tx, entry));
        }
    }
    let what = "material, item or enchantment in the catalogue".to_owned();
    Range { named, what, holder: Id::NONE, visible: Some(Visible::ToGm) }.read(tx, text)
}

fn tokens(tx: &Transaction<'_>) -> Vec<Named> {
    tx.rulebook
        .tokens
        .iter()
        .map(|token| Named::new("token", token.clone(), Source::Token))
        .collect()
}

impl Range {
    pub fn for_sale(tx: &Transaction<'_>, buyer: Option<Id>) -> Outcome<Self> {
        let named = shop::everything(tx)?
            .into_iter()
            .map(|it| match it.good {
                Good::Material(..) => Named::new("material", it.name, Source::Material(it.entry)),
                _ => Named::new("item", it.name, Source::Recipe(it.entry)),
            })
            .collect();
        let what = "thing for sale".to_owned();
        Ok(Self { named, what, holder: Id::NONE, visible: Some(Visible::To(buyer)) })
    }

    /// What a character holds, as they see it or, in GM view, as it is.
    pub fn held_by(tx: &Transaction<'_>, character: &Character) -> Outcome<Self> {
        let sight = tx.sight(Some(character.id))?;
        let mut named = tokens(tx);
        for held in belongings::stock(tx, character.id)? {
            named.push(Named::new("material", held.entry.name, Source::Material(held.entry.id)));
        }
        for stack in belongings::stacks(tx, character.id, &sight)? {
            named.push(Named::new("item", stack.handle, Source::Stack(stack.ids)));
        }
        for entry in lore::teachable(tx, &sight)? {
            named.push(Named::lore(tx, entry));
        }
        let what = format!("belonging of {}'s", character.name);
        Ok(Self { named, what, holder: character.id, visible: Some(sight.visible()) })
    }

    /// For a list that someone else typed, where part of a name must not reach something precious.
    pub fn whole_names_only(self) -> Self {
        Self { visible: None, ..self }
    }

    /// Lets a plain name stand for some of the numbered items that share it.
    pub fn also_call(&mut self, name: &str, items: Vec<Id>) {
        self.named.push(Named::new("item", name.to_owned(), Source::Stack(items)));
    }

    /// For suggestions. A token that has run out can still be named, to get a refusal that says so.
    pub fn without_spent_tokens(mut self, tx: &Transaction<'_>) -> Outcome<Self> {
        for token in &tx.rulebook.tokens {
            if tx.store.holding(self.holder, &Asset::Tally(token.clone()))? == 0 {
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

    /// The parts of a list, in which no known name is split at its comma.
    pub fn pieces(&self, tx: &Transaction<'_>, text: &str) -> Outcome<Vec<String>> {
        let known = match self.visible.filter(|_| text.contains(',')) {
            Some(visible) => tx.comma_names(visible)?,
            None => Rc::default(),
        };
        let own = self.named.iter().filter(|each| each.name.contains(','));
        let own = Names::of_handles(own.map(|each| &each.name));
        if known.is_empty() && own.is_empty() {
            return Ok(typed::pieces(text)?);
        }
        let has = |name: &str| known.has(name) || own.has(name);
        Ok(typed::pieces_around(text, |joined| {
            let rest = typed::after_all(joined).unwrap_or(joined);
            has(joined) || has(rest) || prefixed(rest).is_some_and(|it| has(&it.1))
        })?)
    }
}

pub fn has_prefix(typed: &str) -> bool {
    prefixed(typed).is_some()
}

/// The place of a name's prefix in [`PREFIXES`], and the name.
fn prefixed(typed: &str) -> Option<(usize, String)> {
    let (word, rest) = typed.split_once(' ')?;
    Some((PREFIXES.iter().position(|prefix| name::same(prefix, word))?, typed::unquoted(rest)))
}
