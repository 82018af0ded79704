//! A made thing: each is its own record, with its maker, materials and secrets.

use crate::refusal::Refusal;
use crate::{link, name};
use serde::{Deserialize, Serialize};

use crate::catalogue::{Entry, Id, Ingredient};
use crate::defaults::is_default;
use crate::fields::{Field, Fields};
use crate::money::Coins;

/// How much a viewer has made out of an item, under rules in which items are identified.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Grasp {
    /// Nothing is hidden, and nothing has been found out.
    #[default]
    Plain,
    /// Its enchantments are gone, and its recipe reads as an ordinary item's.
    Unidentified,
    /// They made it, identified it or were told by a GM.
    Identified,
}

/// What an item is, or what it seems to be.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nature {
    pub name: String,
    /// A copy of the recipe as it was at the making.
    pub recipe: Entry,
    pub value: Coins,
    /// The ruleset's own, declared as `[[item]]` so that a GM can correct them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fields: Fields,
    /// Set on the way to a viewer, and never stored.
    #[serde(skip)]
    pub grasp: Grasp,
}

impl Nature {
    /// An ordinary item of this recipe.
    pub fn of(recipe: &Entry) -> Self {
        Self {
            name: recipe.name.clone(),
            recipe: Entry { fields: recipe.fields_to_copy(), ..recipe.clone() },
            value: recipe.price(),
            fields: Fields::default(),
            grasp: Grasp::Plain,
        }
    }

    /// As it looks until it is identified: with no value, and these recipe fields at their defaults.
    pub fn veil(&mut self, hidden: &[String], declared: &[Field]) {
        hidden.iter().for_each(|key| self.recipe.fields.remove(key));
        self.recipe.fields = std::mem::take(&mut self.recipe.fields).or_defaults(declared);
        (self.value, self.grasp) = (Coins::NONE, Grasp::Unidentified);
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Curse {
    pub benefit: String,
    pub drawback: String,
    pub trigger: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub id: Id,
    /// Nobody, once it is sold, used up or dropped.
    pub owner: Option<Id>,
    /// Nobody, if a GM granted it.
    pub maker: Option<Id>,
    pub project: Option<Id>,
    /// What anyone sees.
    pub face: Nature,
    /// What a disguised or forged item really is. A secret.
    pub truth: Option<Nature>,
    pub materials: Vec<Ingredient>,
    /// Copies of the enchantments laid on it.
    pub enchantments: Vec<Entry>,
    /// The size of its penalty; 0 is undamaged.
    pub damage: i64,
    /// Shattered or destroyed.
    pub ruined: bool,
    /// A secret.
    pub curse: Option<Curse>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inscription: Option<Inscription>,
}

impl Item {
    pub fn new(face: Nature, materials: Vec<Ingredient>) -> Self {
        Self { face, materials, ..Self::default() }
    }

    pub fn category(&self) -> &str {
        self.face.recipe.category()
    }

    /// Its own picture, or else its recipe's.
    pub fn image(&self) -> Option<String> {
        let own = self.inscription.as_ref().map(|it| it.image.as_str()).filter(|it| !it.is_empty());
        link::picture(own.unwrap_or(self.face.recipe.fields.text("image"))).ok().flatten()
    }

    pub fn is_unidentified(&self) -> bool {
        self.face.grasp == Grasp::Unidentified
    }

    /// The tally that a character has once they have identified it.
    pub fn identified_tally(&self) -> String {
        format!("identified:{}", self.id.0)
    }

    pub fn has_enchantment(&self, enchantment: &Entry) -> bool {
        let is_same = |held: &Entry| {
            (held.id == enchantment.id && held.id != Id::NONE)
                || name::same(&held.name, &enchantment.name)
        };
        self.enchantments.iter().any(is_same)
    }
}

/// What its maker has said of an item. It stands beside the item's real name, and never in its place.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inscription {
    pub name: String,
    pub description: String,
    pub image: String,
}

impl Inscription {
    /// `None` if every part is blank.
    pub fn read(name: &str, description: &str, image: &str) -> Result<Option<Self>, Refusal> {
        let inscription = Self {
            name: if name.trim().is_empty() { String::new() } else { name::checked(name)? },
            description: name::checked_text(description)?,
            image: link::picture(image)?.unwrap_or_default(),
        };
        Ok(Some(inscription).filter(|it| *it != Self::default()))
    }
}
