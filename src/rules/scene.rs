//! Everything that a rule may look at.
//!
//! The service builds a scene twice. The true one goes to [`super::Procedure::step`] and to a GM.
//! Plans, status, actions and odds for anyone else get one with the secrets taken out. So a rule
//! keeps secrets by reading material fields from the scene each time, never copying them to state.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::common::Options;
use crate::catalogue::{Entry, Id, Ingredient};
use crate::defaults::is_default;
use crate::fields::Fields;
use crate::good::Good;
use crate::item::Item;
use crate::money::Coins;
use crate::name;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    #[default]
    Craft,
    Enchant,
    Repair,
    Learn,
    Identify,
}

/// What was agreed when a project started. They are copies, so later edits never reach them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub task: Task,
    /// The recipe to craft; the enchantment to lay; for repair and identifying, the recipe on the
    /// item's face. A name that the crafter cannot find in the catalogue (an invention, a subject
    /// to learn, a spell to record) is an entry with [`Id::NONE`] and default fields.
    pub subject: Entry,
    /// Held by the project since it started.
    pub materials: Vec<Ingredient>,
    /// Paid into the project so far.
    pub coins: Coins,
    /// Made things that have gone into it. Nobody owns them meanwhile.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Id>,
    /// The recipe names coins or made items too. The service sees to those, and has taken them out of
    /// the subject's `materials`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_other_ingredients: bool,
    /// The part of `coins` that the recipe's `materials` named.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recipe_coins: Coins,
    pub quantity: i64,
    /// The book's `[[option]]` fields.
    #[serde(default, skip_serializing_if = "is_default")]
    pub options: Fields,
    /// The recipe named by an option of kind `recipe`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub model: Option<Entry>,
    /// As `has_other_ingredients`, for the model.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub model_has_other_ingredients: bool,
    /// The player's own words on what they are attempting.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// A scene has every house rule. A stored project may leave out those at their defaults.
    #[serde(default, skip_serializing_if = "is_default")]
    pub house: Fields,
}

impl Terms {
    /// All that the project holds.
    pub fn goods(&self) -> impl Iterator<Item = Good> {
        let materials = self.materials.iter().map(|held| Good::Material(held.id, held.quantity));
        let items = self.items.iter().copied().map(Good::Item);
        materials.chain(items).chain([Good::Coins(self.coins)])
    }

    /// Whether the recipe says what it is made of, so that the rules need no default cost.
    pub fn names_ingredients(&self) -> bool {
        self.has_other_ingredients
            || !super::common::Recipe::of(&self.subject).materials().is_empty()
    }

    pub fn is_invention(&self) -> bool {
        self.subject.id == Id::NONE
    }

    pub fn style(&self) -> &str {
        Options::of(self).style()
    }
}

/// A character as they are now.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Crafter {
    pub id: Id,
    pub name: String,
    pub stats: Fields,
    pub coins: Coins,
    /// Materials and bought tools, the starting kit among them. Always as the crafter knows them.
    pub stock: Vec<Ingredient>,
    /// Made things in their hands, made tools among them. Always as the crafter knows them. It may
    /// hold only the scene's item and those that the ruleset
    /// [consults](super::Ruleset::items_consulted).
    pub items: Vec<Item>,
    /// The catalogue's materials that they can look up, as they know them and with no quantity.
    /// Empty unless the ruleset [looks them up](super::Ruleset::looks_up_materials).
    pub known_materials: Arc<[Ingredient]>,
    /// The entries that they were taught, or hold a formula or design for.
    pub taught: BTreeSet<Id>,
    /// Those entries in full, if the ruleset [looks them up](super::Ruleset::looks_up_taught).
    pub taught_entries: Arc<[Entry]>,
    /// Counters that the rules keep for a character, through [`super::Effect::Tally`].
    pub tallies: BTreeMap<String, i64>,
}

impl Crafter {
    pub fn tally(&self, key: &str) -> i64 {
        self.tallies.get(key).copied().unwrap_or_default()
    }

    pub fn stock_of(&self, material: &str) -> i64 {
        self.stock
            .iter()
            .filter(|held| name::same(&held.name, material))
            .map(|held| held.quantity)
            .sum()
    }

    /// A lack, unless their purse covers `due`. `need` leads up to the sum: "a success uses up".
    pub fn coin_lack(&self, need: &str, due: Coins) -> Option<super::Lack> {
        let purse = self.coins;
        (due > purse).then(|| {
            super::Lack::Other(format!("Coins: {need} {due}, and the purse holds {purse}."))
        })
    }

    /// A lack, unless they hold this tool.
    pub fn tool_lack(&self, tool: &str) -> Option<super::Lack> {
        (!self.has_tool(tool)).then(|| super::Lack::Goods(tool.to_owned(), 1))
    }

    /// Whether they hold this tool, bought or made.
    pub fn has_tool(&self, tool: &str) -> bool {
        self.stock_of(tool) > 0
            || self
                .items
                .iter()
                .any(|item| !item.ruined && name::same(&item.face.recipe.name, tool))
    }
}

#[derive(Debug, Clone, Default)]
pub struct Scene {
    pub terms: Terms,
    pub crafter: Crafter,
    /// The item being enchanted, repaired or identified. Enchanting may aim at a craft project
    /// under way: the item is then a draft with no owner, and that project sees it here too.
    pub item: Option<Item>,
    /// The player characters who have agreed to assist. The service spends their downtime.
    pub assistants: Vec<Crafter>,
    /// The [`super::Status::occupies`] of the crafter's other projects. The service fills it only
    /// for a plan, so no action, step, status or odds may depend on it.
    pub occupied: Vec<String>,
    /// Every entry that can be learnt, hidden ones too. Filled for [`Task::Learn`] only.
    pub catalogue: Vec<Entry>,
    /// The game day, from 0.
    pub today: i64,
}

/// Who is looking at an item.
#[derive(Debug, Clone, Copy)]
pub enum Onlooker<'a> {
    Anyone,
    Character(&'a Crafter),
    Gm,
}
