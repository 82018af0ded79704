//! Who knows what. Whatever may hold a secret passes through a [`Sight`] on its way to a card.

use std::collections::HashSet;

use super::Line;
use super::desk::Desk;
use super::view::Outcome;
use crate::catalogue::{Entry, Id, Ingredient, Secret};
use crate::item::{Grasp, Item};
use crate::name;
use crate::rules::{Audience, Book, Fact, Ruleset};
use crate::store::{Asset, Knowledge, LedgerEntry, Topic, Visible};

/// The part of an item that identifying tells. A row of [`Topic::Truth`] names such a part as its
/// category, and one with no category is of the false face.
pub const IDENTITY: &str = "its identity";

/// The part of an item that its enchanter knows without identifying it.
pub fn laid(enchantment: &Entry) -> String {
    format!("the enchantment {}", enchantment.name)
}

pub struct Sight {
    pub gm: bool,
    pub character: Option<Id>,
    known: Vec<Knowledge>,
    /// The character's tallies, where they record which items have been identified.
    tallies: HashSet<String>,
    book: &'static Book,
    rules: &'static dyn Ruleset,
}

impl Sight {
    pub fn of_everyone(desk: &Desk<'_>) -> Outcome<Self> {
        Self::of(desk, None)
    }

    pub fn of(desk: &Desk<'_>, character: Option<Id>) -> Outcome<Self> {
        let mut tallies = HashSet::new();
        if let Some(character) = character.filter(|_| desk.book.identifies_items()) {
            for (asset, amount) in desk.books.holdings(character)? {
                if let (Asset::Tally(key), 1..) = (asset, amount) {
                    tallies.insert(key);
                }
            }
        }
        let known = desk.books.knowledge_of(character)?;
        Ok(Self { gm: false, character, known, tallies, ..Self::of_gm(desk) })
    }

    /// What the caller may be shown in private: the character's knowledge, or in GM view all of it.
    pub fn of_viewer(desk: &Desk<'_>, character: Option<Id>) -> Outcome<Self> {
        Ok(Self { gm: desk.gm_view, ..Self::of(desk, character)? })
    }

    /// For the rules' own step, whose results are filtered afterwards.
    pub fn of_gm(desk: &Desk<'_>) -> Self {
        let (known, tallies) = Default::default();
        Self { gm: true, character: None, known, tallies, book: desk.book, rules: desk.rules }
    }

    pub fn visible(&self) -> Visible {
        if self.gm { Visible::ToGm } else { Visible::To(self.character) }
    }

    pub fn about(&self, topic: Topic, subject: Id) -> impl Iterator<Item = &Knowledge> {
        self.known.iter().filter(move |known| known.topic == topic && known.subject == subject)
    }

    pub fn lore(&self) -> impl Iterator<Item = Id> {
        self.subjects(Topic::Lore)
    }

    pub fn subjects(&self, topic: Topic) -> impl Iterator<Item = Id> {
        self.known.iter().filter(move |known| known.topic == topic).map(|known| known.subject)
    }

    pub fn knows(&self, topic: Topic, subject: Id) -> bool {
        self.gm || self.about(topic, subject).any(|known| known.category.is_none())
    }

    pub fn knows_part(&self, item: Id, part: &str) -> bool {
        self.about(Topic::Truth, item).any(|known| known.category.as_deref() == Some(part))
    }

    /// It goes by the face alone, so that it cannot betray a fake.
    pub fn grasp(&self, item: &Item) -> Grasp {
        if self.gm || !self.book.identifies_items() {
            return Grasp::Plain;
        }
        if (self.character.is_some() && self.character == item.maker)
            || self.tallies.contains(&item.identified_tally())
            || self.knows_part(item.id, IDENTITY)
        {
            return Grasp::Identified;
        }
        let is_taught = |entry: &Entry| self.knows(Topic::Lore, entry.id);
        let recipe = &item.face.recipe;
        let knows_all = (self.rules.is_public(recipe) || is_taught(recipe))
            && item.enchantments.iter().all(|each| !each.fields.flag("rare") || is_taught(each));
        if knows_all { Grasp::Plain } else { Grasp::Unidentified }
    }

    /// The kinds of item for which it is known, where `None` is every kind.
    pub fn kinds_learnt(&self, secret: Secret) -> impl Iterator<Item = Option<&str>> {
        let lessons = self.about(Topic::Material, secret.material);
        let lessons = lessons.filter(move |known| known.edition == Some(secret.edition));
        lessons.map(|known| known.category.as_deref())
    }

    fn knows_secret(&self, secret: Secret, category: &str) -> bool {
        self.gm
            || self
                .kinds_learnt(secret)
                .any(|kind| kind.is_none_or(|kind| name::same(kind, category)))
    }

    pub fn hears(&self, audience: Audience, crafter: Option<Id>) -> bool {
        match audience {
            Audience::Everyone => true,
            Audience::Crafter => self.gm || (self.character.is_some() && self.character == crafter),
            Audience::Gm => self.gm,
        }
    }

    pub fn material(&self, mut material: Ingredient, category: &str) -> Ingredient {
        let secret = material.secret(&self.book.material);
        if secret.is_some_and(|secret| !self.knows_secret(secret, category)) {
            material.veil(&self.book.material);
        }
        material
    }

    pub fn materials(&self, materials: &[Ingredient], category: &str) -> Vec<Ingredient> {
        materials.iter().map(|material| self.material(material.clone(), category)).collect()
    }

    /// Names every field, so that a new one cannot reach a card until someone decides that it may.
    pub fn item(&self, item: Item) -> Item {
        let materials = self.materials(&item.materials, item.category());
        let grasp = self.grasp(&item);
        let Item {
            id,
            owner,
            maker,
            project,
            mut face,
            truth,
            materials: _,
            mut enchantments,
            damage,
            ruined,
            curse,
        } = item;
        let mut truth = truth.filter(|_| self.knows(Topic::Truth, id));
        face.grasp = grasp;
        if grasp == Grasp::Unidentified {
            enchantments.retain(|each| self.knows_part(id, &laid(each)));
            for nature in truth.iter_mut().chain([&mut face]) {
                nature.veil(&self.book.unidentified, &self.book.recipe);
            }
        }
        let curse = curse.filter(|_| self.knows(Topic::Curse, id));
        Item {
            id,
            owner,
            maker,
            project,
            face,
            truth,
            materials,
            enchantments,
            damage,
            ruined,
            curse,
        }
    }

    pub fn facts(&self, facts: &[Fact], crafter: Id) -> Vec<Line> {
        facts
            .iter()
            .filter(|fact| self.hears(fact.audience, Some(crafter)))
            .map(|fact| fact.text.as_str().into())
            .collect()
    }

    pub fn knows_materials_of(&self, entry: &LedgerEntry) -> bool {
        entry.story.secrets.iter().all(|secret| self.knows_secret(*secret, &entry.story.category))
    }
}

/// Teaches a character, or with `None` everyone. Says whether it was news to them.
pub fn teach(
    desk: &mut Desk<'_>,
    character: Option<Id>,
    topic: Topic,
    subject: Id,
) -> Outcome<bool> {
    let is_news = !Sight::of(desk, character)?.knows(topic, subject);
    if is_news {
        let lesson = lesson(desk, character, topic, subject);
        desk.save(&lesson)?;
    }
    Ok(is_news)
}

/// [`teach`], for a material's secret as it bears on one kind of item, or with `None` on all.
pub fn teach_secret(
    desk: &mut Desk<'_>,
    character: Option<Id>,
    secret: Secret,
    category: Option<&str>,
) -> Outcome<bool> {
    let is_news =
        !Sight::of(desk, character)?.knows_secret(secret, category.unwrap_or("every kind"));
    if is_news {
        let lesson = lesson(desk, character, Topic::Material, secret.material);
        let (category, edition) = (category.map(str::to_owned), Some(secret.edition));
        desk.save(&Knowledge { category, edition, ..lesson })?;
    }
    Ok(is_news)
}

/// [`teach`], for one part of an item. It is never news to those who need not identify the item.
pub fn teach_part(
    desk: &mut Desk<'_>,
    character: Option<Id>,
    item: &Item,
    part: &str,
) -> Outcome<bool> {
    let sight = Sight::of(desk, character)?;
    let is_news = sight.grasp(item) == Grasp::Unidentified && !sight.knows_part(item.id, part);
    if is_news {
        let lesson = lesson(desk, character, Topic::Truth, item.id);
        desk.save(&Knowledge { category: Some(part.to_owned()), ..lesson })?;
    }
    Ok(is_news)
}

/// A row of knowledge, not yet saved.
pub fn lesson(desk: &mut Desk<'_>, character: Option<Id>, topic: Topic, subject: Id) -> Knowledge {
    desk.mention(subject);
    let id = desk.new_id();
    Knowledge { id, character, topic, subject, category: None, edition: None, lapsed: false }
}

/// Makes an item's secret unknown again, so that knowing the old one never shows the new one.
pub fn lapse(desk: &mut Desk<'_>, topic: Topic, subject: Id) -> Outcome<usize> {
    let known: Vec<_> = desk
        .books
        .knowledge_about(subject)?
        .into_iter()
        .filter(|known| known.topic == topic)
        .collect();
    for knowledge in &known {
        desk.save(&Knowledge { lapsed: true, ..knowledge.clone() })?;
    }
    Ok(known.len())
}
