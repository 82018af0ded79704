//! Who knows what. Whatever may hold a secret passes through a [`Sight`] on its way to a card.

use super::Line;
use super::desk::Desk;
use super::view::Outcome;
use crate::catalogue::{Id, Ingredient};
use crate::item::Item;
use crate::name;
use crate::rules::{Audience, Book, Check, Fact};
use crate::store::{Knowledge, LedgerEntry, Topic, Visible};
use crate::story::Beat;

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

    pub fn knows(&self, topic: Topic, subject: Id, category: &str) -> bool {
        self.gm
            || self
                .about(topic, subject)
                .any(|known| known.category.as_ref().is_none_or(|kind| name::same(kind, category)))
    }

    pub fn hears(&self, audience: Audience, crafter: Option<Id>) -> bool {
        match audience {
            Audience::Everyone => true,
            Audience::Crafter => self.gm || (self.character.is_some() && self.character == crafter),
            Audience::Gm => self.gm,
        }
    }

    pub fn material(&self, mut material: Ingredient, category: &str) -> Ingredient {
        if !self.knows(Topic::Material, material.id, category) {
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
        let truth = truth.filter(|_| self.knows(Topic::Truth, id, ""));
        let curse = curse.filter(|_| self.knows(Topic::Curse, id, ""));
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
        entry
            .story
            .secrets
            .iter()
            .all(|material| self.knows(Topic::Material, *material, &entry.story.category))
    }

    /// The checks and facts of a ledger entry.
    pub fn story(&self, entry: &LedgerEntry) -> Vec<Line> {
        let knows_materials = self.knows_materials_of(entry);
        let hears = |audience| self.hears(audience, entry.character);
        let line = |beat: &Beat| match beat {
            Beat::Check(check) => hears(check.audience)
                .then(|| check_line(check, knows_materials, hears(check.arithmetic))),
            Beat::Fact(fact) => hears(fact.audience).then(|| fact.text.as_str().into()),
            Beat::Aside(to, text) => {
                self.hears(Audience::Crafter, Some(*to)).then(|| text.as_str().into())
            }
        };
        entry.story.beats.iter().filter_map(line).collect()
    }
}

fn check_line(check: &Check, knows_materials: bool, sees_arithmetic: bool) -> Line {
    let mut text = format!("{}: {}", check.label, check.roll);
    for modifier in check
        .modifiers
        .iter()
        .filter(|modifier| modifier.amount != 0 && (knows_materials || !modifier.from_materials))
    {
        let sign = if modifier.amount < 0 { '−' } else { '+' };
        text.push_str(&format!(" {sign} {} {}", modifier.amount.abs(), modifier.label));
    }
    match knows_materials && sees_arithmetic {
        true => text.push_str(&format!(" = {} against {}. ", check.total(), check.target)),
        false => text.push_str(", and something unseen. "),
    }
    Line::from(text).then(super::Span::Strong(check.verdict.clone()))
}

/// Teaches a character, or with `None` everyone. Says whether it was news to them.
pub fn teach(
    desk: &mut Desk<'_>,
    character: Option<Id>,
    topic: Topic,
    subject: Id,
    category: Option<&str>,
) -> Outcome<bool> {
    if Sight::of(desk, character)?.knows(topic, subject, category.unwrap_or("every kind")) {
        return Ok(false);
    }
    let knowledge = Knowledge {
        id: desk.new_id(),
        character,
        topic,
        subject,
        category: category.map(str::to_owned),
        lapsed: false,
    };
    desk.mention(subject);
    desk.save(&knowledge)?;
    Ok(true)
}

/// Makes a secret unknown again, so that knowing the old one never shows the new one.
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
