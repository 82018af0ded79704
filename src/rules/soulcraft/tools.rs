//! Artisan's Tools: which ones a crafter holds, and what the best of them adds.

use super::fields::{AsTool, House, Made, Material, Recipe, Stats};
use crate::fields::Fields;
use crate::name;
use crate::rules::typed::Includes;
use crate::rules::{Crafter, Lack, Modifier, Scene};

/// A tool in the crafter's hands, bought or made.
struct Tool<'a> {
    name: &'a str,
    fields: &'a Fields,
    damage: i64,
    /// The school and tags of the spell that a Masterwork has kept.
    spell_tags: &'a [String],
}

impl<'a> Tool<'a> {
    /// The basic tool whose place it takes, and whose training it needs.
    fn kind(&self) -> &'a str {
        match AsTool::of(self.fields).counts_as() {
            "" => self.name,
            kind => kind,
        }
    }

    fn serves_as(&self, wanted: &str) -> bool {
        name::same(self.kind(), wanted)
            || (self.kind() != self.name && name::same(self.name, wanted))
    }

    fn bonus(&self, house: House<'_>) -> i64 {
        let whole = AsTool::of(self.fields).item_bonus();
        whole.unwrap_or_else(|| house.basic_tool_bonus()).saturating_sub(self.damage).max(0)
    }
}

/// Which tools suit a piece of work.
#[derive(Clone, Copy)]
pub enum Fitting<'a> {
    Named(&'a [String]),
    /// In an experiment, where showing which tool helped would give away the GM's details.
    Any,
}

fn held<'a>(crafter: &'a Crafter, fitting: Fitting<'a>) -> impl Iterator<Item = Tool<'a>> {
    let bought = crafter.stock.iter().filter(|held| held.quantity > 0).map(|held| Tool {
        name: &held.name,
        fields: &held.fields,
        damage: 0,
        spell_tags: &[],
    });
    let made = crafter.items.iter().filter(|item| !item.ruined).map(|item| Tool {
        name: &item.face.recipe.name,
        fields: &item.face.recipe.fields,
        damage: item.damage,
        spell_tags: Made::of(item).spell_tags(),
    });
    bought.chain(made).filter(move |tool| match fitting {
        Fitting::Named(wanted) => wanted.iter().any(|each| tool.serves_as(each)),
        Fitting::Any => {
            [Material::of(tool.fields).kind(), Recipe::of(tool.fields).category()].contains(&"tool")
        }
    })
}

pub fn holds_any(crafter: &Crafter) -> bool {
    held(crafter, Fitting::Any).next().is_some()
}

pub fn missing<'a>(crafter: &Crafter, wanted: &'a [String]) -> Vec<&'a String> {
    let is_missing = |tool: &&String| {
        held(crafter, Fitting::Named(std::slice::from_ref(*tool))).next().is_none()
    };
    wanted.iter().filter(is_missing).collect()
}

pub fn lacks(crafter: &Crafter, wanted: &[String]) -> Vec<Lack> {
    missing(crafter, wanted).into_iter().map(|tool| Lack::Goods(tool.clone(), 1)).collect()
}

/// The Item Bonus of the best fitting tool that the crafter is trained in.
pub fn item_bonus(scene: &Scene, fitting: Fitting<'_>) -> Option<Modifier> {
    let (crafter, house) = (&scene.crafter, House::of(scene));
    let trained =
        held(crafter, fitting).filter(|tool| Stats::of(crafter).training().includes(tool.kind()));
    let best = trained.max_by_key(|tool| tool.bonus(house))?;
    Some(Modifier::new(best.name, best.bonus(house)))
}

/// Whether a fitting Masterwork tool has kept a spell that shares one of these Item Tags.
pub fn resonates(crafter: &Crafter, fitting: Fitting<'_>, tags: &[String]) -> bool {
    let is_shared = |kept: &String| tags.iter().any(|tag| name::same(tag, kept));
    !tags.is_empty() && held(crafter, fitting).any(|tool| tool.spell_tags.iter().any(is_shared))
}
