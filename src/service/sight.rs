//! Who knows what. Whatever may hold a secret passes through a [`Sight`] on its way to a card.

use super::Line;
use super::desk::Desk;
use super::view::Outcome;
use crate::catalogue::{Id, Ingredient, Secret};
use crate::item::Item;
use crate::name;
use crate::rules::{Audience, Book, Fact};
use crate::store::{Knowledge, LedgerEntry, Topic, Visible};

pub struct Sight {
    pub gm: bool,
    pub character: Option<Id>,
    known: Vec<Knowledge>,
    book: &'static Book,
}

impl Sight {
    pub fn of_everyone(desk: &Desk<'_>) -> Outcome<Self> {
        Self::of(desk, None)
    }

    pub fn of(desk: &Desk<'_>, character: Option<Id>) -> Outcome<Self> {
        Ok(Self {
            gm: false,
            character,
            known: desk.books.knowledge_of(character)?,
            book: desk.book,
        })
    }

    /// What the caller may be shown in private: the character's knowledge, or in GM view all of it.
    pub fn of_viewer(desk: &Desk<'_>, character: Option<Id>) -> Outcome<Self> {
        Ok(Self { gm: desk.gm_view, ..Self::of(desk, character)? })
    }

    /// For the rules' own step, whose results are filtered afterwards.
    pub fn of_gm(desk: &Desk<'_>) -> Self {
        Self { gm: true, character: None, known: Vec::new(), book: desk.book }
    }

    pub fn visible(&self) -> Visible {
        if self.gm { Visible::ToGm } else { Visible::To(self.character) }
    }

    pub fn about(&self, topic: Topic, subject: Id) -> impl Iterator<Item = &Knowledge> {
        self.known.iter().filter(move |known| known.topic == topic && known.subject == subject)
    }

    pub fn lore(&self) -> impl Iterator<Item = Id> {
        self.known.iter().filter(|known| known.topic == Topic::Lore).map(|known| known.subject)
    }

    pub fn knows(&self, topic: Topic, subject: Id) -> bool {
        self.gm || self.about(topic, subject).next().is_some()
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
        let Item {
            id,
            owner,
            maker,
            project,
            face,
            truth,
            materials: _,
            enchantments,
            damage,
            ruined,
            curse,
        } = item;
        let truth = truth.filter(|_| self.knows(Topic::Truth, id));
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
