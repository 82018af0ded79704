//! What a campaign's world offers: materials (tools among them), recipes and enchantments.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::amount::Amount;
use crate::defaults::is_default;
use crate::fields::{Field, Fields};
use crate::money::Coins;
use crate::name::{Closeness, Names};
use crate::refusal::Refusal;
use crate::typed;

/// A material's field, for a ruleset that asks for materials by name long after a project starts.
pub const FORMER_NAMES: &str = "former names";
/// The fields that keep a spreadsheet's other columns, for an entry or a character.
pub const GM_NOTES: &str = "gm notes";
pub const PUBLIC_NOTES: &str = "public notes";

/// Names a row within one campaign. Ids grow with age, so none is ever shown to a player.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Id(pub i64);

impl Id {
    /// Of something that is not stored, such as a recipe still being invented.
    pub const NONE: Self = Self(0);
    /// A row's id is its ledger entry's number times this, plus its place in that entry.
    pub const PER_ENTRY: i64 = 1_000_000;
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum EntryKind {
    Material,
    #[default]
    Recipe,
    Enchantment,
}

impl EntryKind {
    pub const ALL: [Self; 3] = [Self::Material, Self::Recipe, Self::Enchantment];

    pub fn word(self) -> &'static str {
        match self {
            Self::Material => "material",
            Self::Recipe => "recipe",
            Self::Enchantment => "enchantment",
        }
    }
}

/// One row of the catalogue. `data/common.toml` declares the fields that every ruleset has.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub id: Id,
    pub kind: EntryKind,
    pub name: String,
    pub fields: Fields,
    /// Out of the catalogue, but still the name of whatever stock is left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub removed: bool,
}

impl Entry {
    pub fn new(kind: EntryKind, name: &str, fields: Fields) -> Self {
        Self { id: Id::NONE, kind, name: name.to_owned(), fields, removed: false }
    }

    /// A recipe's kind of item. What a character knows of a material is kept by it.
    pub fn category(&self) -> &str {
        self.fields.text("category")
    }

    pub fn price(&self) -> Coins {
        self.fields.coins("price")
    }

    /// What a recipe gives in place of one item of its own name.
    pub fn makes(&self) -> Result<Vec<(Amount, String)>, Refusal> {
        typed::pieces(self.fields.text("makes"))?.iter().map(|it| Amount::with_name(it)).collect()
    }

    pub fn is_for_sale(&self) -> bool {
        !self.removed && self.fields.flag("for sale") && self.fields.get("price").is_some()
    }

    /// The fields that a copy takes along into a project or an item, where a GM's notes have no place.
    pub fn fields_to_copy(&self) -> Fields {
        let mut fields = self.fields.clone();
        if fields.get(GM_NOTES).is_some() {
            fields.remove(GM_NOTES);
        }
        fields
    }

    pub fn times(&self, quantity: i64) -> Ingredient {
        Ingredient {
            id: self.id,
            name: self.name.clone(),
            quantity,
            fields: self.fields_to_copy(),
            substitute: false,
            veiled: false,
        }
    }
}

/// Which materials fit a recipe's slot, which asks for a whole name or a kind.
#[derive(Default)]
pub struct Slots {
    /// Each name and kind, once.
    names: Names,
    /// For each of those, the places of its materials.
    materials: Vec<Vec<usize>>,
}

impl Slots {
    pub fn of<'a>(materials: impl IntoIterator<Item = &'a Entry>) -> Self {
        let (mut slots, mut by_key) = (Self::default(), HashMap::new());
        for (at, material) in materials.into_iter().enumerate() {
            for word in [&material.name, material.fields.text("kind")] {
                let place = *by_key.entry(crate::name::key(word)).or_insert_with(|| {
                    slots.names.add(word.to_owned());
                    slots.materials.push(Vec::new());
                    slots.materials.len() - 1
                });
                if slots.materials[place].last() != Some(&at) {
                    slots.materials[place].push(at);
                }
            }
        }
        slots
    }

    pub fn has(&self, slot: &str) -> bool {
        self.names.has(slot)
    }

    /// Their places among the materials, in order.
    pub fn fitting(&self, slot: &str) -> &[usize] {
        self.names.whole(slot).map_or(&[], |(_, places)| &self.materials[places[0]])
    }

    /// A slot as the catalogue spells it, which is how the rules will know its materials.
    pub fn spelling<'a>(&'a self, slot: &'a str) -> &'a str {
        match self.names.whole(slot) {
            Some((closeness, places)) if closeness != Closeness::Exact => {
                self.names.name(places[0])
            }
            _ => slot,
        }
    }
}

/// One wording of a material's secret. Items and projects keep copies from before a GM's edit, so
/// knowing one edition must not show another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Secret {
    pub material: Id,
    /// The CRC-32 of its secret fields. It is stored, so the way to work it out must not change.
    pub edition: i64,
}

impl Secret {
    pub fn of(material: Id, fields: &Fields, declared: &[Field]) -> Self {
        let is_secret = |key: &str| declared.iter().any(|field| field.secret && field.key == key);
        let hidden: Vec<_> = fields.iter().filter(|(key, _)| is_secret(key)).collect();
        let mut sum = flate2::Crc::new();
        sum.update(serde_json::json!(hidden).to_string().as_bytes());
        Self { material, edition: sum.sum().into() }
    }
}

/// Some of a material, with a copy of its fields: in stock, in a project or in an item.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ingredient {
    pub id: Id,
    pub name: String,
    pub quantity: i64,
    pub fields: Fields,
    /// It stands in a slot of the recipe that it does not fit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub substitute: bool,
    /// Its secret fields have been replaced by an ordinary material's.
    #[serde(skip)]
    pub veiled: bool,
}

impl Ingredient {
    pub fn kind(&self) -> &str {
        self.fields.text("kind")
    }

    /// Whether a recipe's slot asks for it, by name or by kind.
    pub fn fits(&self, slot: &str) -> bool {
        crate::name::same(&self.name, slot) || crate::name::same(self.kind(), slot)
    }

    /// Whether this is its name, or was when a design or a project took the name down.
    pub fn is_called(&self, name: &str) -> bool {
        crate::name::same(&self.name, name) || self.fields.lists(FORMER_NAMES, name)
    }

    pub fn has_secret(&self) -> bool {
        !self.fields.text("secret").is_empty()
    }

    pub fn secret(&self, declared: &[Field]) -> Option<Secret> {
        self.has_secret().then(|| Secret::of(self.id, &self.fields, declared))
    }

    /// As it looks to someone who does not know its secret.
    pub fn veil(&mut self, declared: &[Field]) {
        if !self.has_secret() {
            return;
        }
        let mut seen = Fields::default();
        for field in declared.iter().filter(|field| !field.secret) {
            if let Some(value) = self.fields.get(&field.key) {
                seen.set(&field.key, value.clone());
            }
        }
        self.fields = seen.or_defaults(declared);
        self.veiled = true;
    }
}
