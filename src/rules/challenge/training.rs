//! Tool sets, talents and ranks: what a crafter may attempt, and what they add to a check.

use super::fields::{House, Recipe, Stats};
use super::masterwork;
use crate::catalogue::{Entry, EntryKind};
use crate::item::Item;
use crate::refusal::Refusal;
use crate::rules::typed::Includes;
use crate::rules::{Crafter, Modifier};
use crate::{name, refuse};

const ALCHEMICAL: &str = "Alchemical Crafting";
const MAGICAL: &str = "Magical Crafting";
const SNARES: &str = "Snare Crafting";
/// The `talent` of a recipe that needs none, whatever its tool set.
pub const NO_TALENT: &str = "none";
pub const TALENTS: [&str; 3] = [ALCHEMICAL, MAGICAL, SNARES];

/// The category of a made tool.
pub const TOOL: &str = "tool";

const RANKS_WITH_A_TOOL_SET: [i64; 6] = [1, 3, 5, 7, 9, 11];

pub fn is_magic(entry: &Entry) -> bool {
    entry.kind == EntryKind::Enchantment || Recipe::of(entry).talent() == MAGICAL
}

/// A recipe for the Alchemy tool set is alchemical, unless its `talent` says otherwise.
pub fn is_alchemical_by_tool_set(entry: &Entry) -> bool {
    Recipe::of(entry).talent().is_empty() && name::same(Recipe::of(entry).tool_set(), "Alchemy")
}

pub fn is_alchemical(entry: &Entry) -> bool {
    Recipe::of(entry).talent() == ALCHEMICAL || is_alchemical_by_tool_set(entry)
}

pub fn talents_for(entry: &Entry) -> impl Iterator<Item = &'static str> {
    let is_snare = entry.category() == "snare" || Recipe::of(entry).talent() == SNARES;
    [(ALCHEMICAL, is_alchemical(entry)), (MAGICAL, is_magic(entry)), (SNARES, is_snare)]
        .into_iter()
        .filter_map(|(talent, needed)| needed.then_some(talent))
}

pub fn is_trained(crafter: &Crafter, tool_set_or_talent: &str) -> bool {
    Stats::of(crafter).training().includes(tool_set_or_talent)
}

/// The made tools in a crafter's hands that are meant for this tool set's work.
pub fn made_tools<'a>(crafter: &'a Crafter, tool_set: &'a str) -> impl Iterator<Item = &'a Item> {
    crafter.items.iter().filter(move |item| {
        item.category() == TOOL && !item.ruined && name::same(Recipe::of(item).serves(), tool_set)
    })
}

pub fn bonus(crafter: &Crafter, tool_set: &str, house: House<'_>) -> Vec<Modifier> {
    let mut modifiers = vec![Modifier::new("Intellect", Stats::of(crafter).intellect())];
    if is_trained(crafter, tool_set) {
        modifiers.push(Modifier::new("Crafting ranks", Stats::of(crafter).ranks()));
    }
    if made_tools(crafter, tool_set).any(masterwork::is_masterwork) {
        modifiers.push(Modifier::new("Masterwork tool", house.advantage()));
    }
    modifiers
}

pub fn check_tool_sets(stats: Stats<'_>) -> Result<(), Refusal> {
    let ranks = stats.ranks();
    let allowed = RANKS_WITH_A_TOOL_SET.iter().filter(|rank| **rank <= ranks).count();
    let training = stats.training().iter();
    let chosen: Vec<_> = training.filter(|each| !TALENTS.contains(&each.as_str())).collect();
    if chosen.len() > allowed {
        refuse!(
            "With {} you can have {}, which is too few for {}. One comes at each of ranks 1, 3, 5, 7, 9 and 11: raise ranks, or list fewer in training.",
            name::counted(ranks, "rank"),
            name::counted(allowed as i64, "tool set"),
            name::some_of(chosen, "and")
        );
    }
    Ok(())
}

pub fn check_recipe(recipe: &Entry, house: House<'_>) -> Result<(), Refusal> {
    let recipe = Recipe::of(recipe);
    for tool_set in [recipe.tool_set(), recipe.serves()] {
        if !tool_set.is_empty() && !house.tool_sets().includes(tool_set) {
            refuse!(
                "{tool_set} is not a tool set here. Choose {}, or add it to the house list of tool sets.",
                name::some_of(house.tool_sets(), "or")
            );
        }
    }
    Ok(())
}
