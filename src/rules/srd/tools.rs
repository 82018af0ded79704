//! Which tools make an item, and how well a character uses each.

use std::sync::LazyLock;

use serde::Deserialize;

use super::base::Base;
use super::fields::{Stats, Subject};
use super::{catalogue, making, rarity};
use crate::catalogue::Entry;
use crate::fields::Fields;
use crate::item::Item;
use crate::name;
use crate::rules::typed::Includes;
use crate::rules::{Crafter, Lack, Modifier, Scene};

pub static ALL: LazyLock<Vec<Tool>> =
    LazyLock::new(|| catalogue::rows(include_str!("../../../data/srd/tools.csv")));

#[derive(Deserialize)]
pub struct Tool {
    pub name: String,
    /// The key of the stat that a check with it adds.
    ability: String,
    /// The SRD lists something that it makes.
    pub crafts: bool,
}

fn names(tools: &[String]) -> Vec<&str> {
    tools.iter().map(String::as_str).collect()
}

/// Any one of these makes `subject`. With none, a GM has yet to name one.
pub fn for_making<'a>(subject: &'a Entry, base: Option<&'a Entry>) -> Vec<&'a str> {
    let named = Subject::of(subject).tools();
    if !named.is_empty() || !rarity::is_magic(subject) {
        return names(named);
    }
    let mut categories = rarity::TABLES.tools.iter();
    let usual = categories.find(|(category, _)| name::same(category, subject.category()));
    let usual = usual.map_or(&[][..], |(_, tools)| tools);
    let Some(base) = base else { return names(usual) };
    let mut of_base = names(Subject::of(base).tools());
    if of_base.iter().any(|tool| usual.includes(tool)) {
        of_base.retain(|tool| usual.includes(tool));
    }
    of_base
}

pub fn for_project(scene: &Scene) -> Vec<&str> {
    for_making(&scene.terms.subject, Base::of(scene).map(|base| base.recipe))
}

pub fn for_item(item: &Item) -> Vec<&str> {
    let base = (!item.enchantments.is_empty()).then_some(&item.face.recipe);
    for_making(making::magic_of(item), base)
}

/// A lack, if nothing says which tool makes the project's item.
pub fn unnamed(scene: &Scene) -> Option<Lack> {
    let Entry { name, kind, .. } = &scene.terms.subject;
    for_project(scene).is_empty().then(|| {
        Lack::Other(format!(
            "Tool: none is listed for {name}. A GM can add one to the {} in the catalogue.",
            kind.word()
        ))
    })
}

/// How many times the proficiency bonus counts: 0, 1, or 2 for expertise.
pub fn proficient(stats: &Fields, tool: &str) -> i64 {
    let stats = Stats::of(stats);
    if stats.expertise().includes(tool) { 2 } else { stats.training().includes(tool).into() }
}

pub fn is_proficient(crafter: &Crafter, tool: &str) -> bool {
    proficient(&crafter.stats, tool) > 0
}

pub fn proficiency_bonus(crafter: &Crafter) -> i64 {
    let stats = Stats::of(crafter);
    stats.proficiency().unwrap_or(2 + (stats.level() - 1) / 4)
}

fn ability(tool: &str) -> &'static str {
    ALL.iter().find(|each| each.name == tool).map_or("", |tool| &tool.ability)
}

pub fn bonus(crafter: &Crafter, tool: &str) -> i64 {
    crafter.stats.number(ability(tool))
        + proficiency_bonus(crafter) * proficient(&crafter.stats, tool)
}

pub fn modifiers(crafter: &Crafter, tool: &str) -> Vec<Modifier> {
    vec![Modifier::new(tool, bonus(crafter, tool))]
}

/// The one with the highest bonus, among those that are owned if any is.
pub fn best<'a>(crafter: &Crafter, tools: &[&'a str]) -> Option<&'a str> {
    tools.iter().copied().rev().max_by_key(|tool| (crafter.has_tool(tool), bonus(crafter, tool)))
}

/// A sentence, unless they are proficient with one of these.
pub fn untrained(crafter: &Crafter, any_of: &[&str]) -> Option<String> {
    (!any_of.iter().any(|tool| is_proficient(crafter, tool)) && !any_of.is_empty())
        .then(|| format!("Proficiency: {} needs {}.", crafter.name, name::some_of(any_of, "or")))
}

/// What they lack for working with one of these: proficiency, and the tool itself.
pub fn lacks(crafter: &Crafter, any_of: &[&str]) -> Vec<Lack> {
    let tools = any_of.iter().rev();
    let nearest = tools.max_by_key(|tool| (is_proficient(crafter, tool), crafter.has_tool(tool)));
    let unowned = nearest.and_then(|tool| crafter.tool_lack(tool));
    untrained(crafter, any_of).map(Lack::Other).into_iter().chain(unowned).collect()
}
