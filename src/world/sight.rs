//! Who knows what. Whatever may hold a secret passes through a [`Sight`] on its way to a card.

use std::collections::HashSet;
use std::rc::Rc;

use super::knowledge::{IDENTITY, laid};
use super::{Result, World};
use crate::catalogue::{Entry, Id, Ingredient, Secret};
use crate::item::{Grasp, Item};
use crate::name;
use crate::rules::{Audience, Book, Ruleset};
use crate::store::{Asset, Knowledge, LedgerEntry, Topic, Visible};

pub struct Sight {
    pub gm: bool,
    pub character: Option<Id>,
    known: Rc<[Knowledge]>,
    /// The character's tallies, where they record which items have been identified.
    tallies: HashSet<String>,
    rulebook: &'static Book,
    rules: &'static dyn Ruleset,
}

impl Sight {
    pub fn of_everyone(world: &World<'_>) -> Result<Self> {
        Self::of(world, None)
    }

    pub fn of(world: &World<'_>, character: Option<Id>) -> Result<Self> {
        let mut tallies = HashSet::new();
        if let Some(character) = character.filter(|_| world.rulebook.identifies_items()) {
            for (asset, amount) in world.store.holdings(character)? {
                if let (Asset::Tally(key), 1..) = (asset, amount) {
                    tallies.insert(key);
                }
            }
        }
        let known = world.store.knowledge_of(character)?;
        Ok(Self { gm: false, character, known, tallies, ..Self::of_gm(world) })
    }

    /// For the rules' own step, whose results are filtered afterwards.
    pub fn of_gm(world: &World<'_>) -> Self {
        let (known, tallies) = Default::default();
        Self {
            gm: true,
            character: None,
            known,
            tallies,
            rulebook: world.rulebook,
            rules: world.rules,
        }
    }

    pub fn with_gm_view(self) -> Self {
        Self { gm: true, ..self }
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
        if self.gm || !self.rulebook.identifies_items() {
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

    pub(super) fn knows_secret(&self, secret: Secret, category: &str) -> bool {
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
        let secret = material.secret(&self.rulebook.material);
        if secret.is_some_and(|secret| !self.knows_secret(secret, category)) {
            material.veil(&self.rulebook.material);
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
            inscription,
        } = item;
        let mut truth = truth.filter(|_| self.knows(Topic::Truth, id));
        face.grasp = grasp;
        if grasp == Grasp::Unidentified {
            enchantments.retain(|each| self.knows_part(id, &laid(each)));
            for nature in truth.iter_mut().chain([&mut face]) {
                nature.veil(&self.rulebook.unidentified, &self.rulebook.recipe);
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
            inscription,
        }
    }

    pub fn knows_materials_of(&self, entry: &LedgerEntry) -> bool {
        entry.story.secrets.iter().all(|secret| self.knows_secret(*secret, &entry.story.category))
    }
}
