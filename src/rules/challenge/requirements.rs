//! What a crafter needs to start a project, and what they need at each step of it.

use super::fields::{Enchantment, Options, Stats, Subject};
use super::{job, masterwork, training};
use crate::item::Item;
use crate::name;
use crate::rules::typed::Includes;
use crate::rules::{Crafter, Lack, Scene, Task, Terms};

pub fn to_start(scene: &Scene) -> Vec<Lack> {
    let terms = &scene.terms;
    let declared = masterwork::is_declared(terms);
    let mut missing = standing(scene, declared);
    if declared && !masterwork::is_eligible(terms) {
        missing.push(
            "Style: only a weapon, armor, shield, tool or vessel can be a Masterwork. Make it plain."
                .to_owned(),
        );
    }
    if job::lacks_formula(scene) && !Options::of(terms).example() {
        missing.push(format!(
            "Formula for {}: use /learn, have someone /give it, or offer an example to copy.",
            terms.subject.name
        ));
    }
    missing.into_iter().map(Lack::Other).chain(in_hand(scene)).collect()
}

pub fn to_work(scene: &Scene, is_masterwork: bool) -> Vec<Lack> {
    standing(scene, is_masterwork).into_iter().map(Lack::Other).chain(in_hand(scene)).collect()
}

/// Level, ranks, talents, training and workshop.
fn standing(scene: &Scene, is_masterwork: bool) -> Vec<String> {
    let (subject, crafter, tool_set) = (&scene.terms.subject, &scene.crafter, job::tool_set(scene));
    let level = Subject::of(subject).level();
    let mut missing = Vec::new();
    let stats = Stats::of(crafter);
    for (word, held, needed) in
        [("Level", stats.level(), level), ("Ranks", stats.ranks(), 1.max((level + 1) / 2))]
    {
        if held < needed {
            missing.push(format!(
                "{word}: this needs {needed}, and you have {held}. When you advance, use /character edit."
            ));
        }
    }
    for talent in training::talents_for(subject) {
        if !training::is_trained(crafter, talent) {
            missing.push(format!("Talent: {talent}. Once you have it, use /character edit."));
        }
    }
    if (is_masterwork || training::is_magic(subject)) && !training::is_trained(crafter, tool_set) {
        missing.push(format!(
            "Tool set: a Masterwork or magic item needs training in {tool_set}. Once you have it, use /character edit."
        ));
    }
    let workshop = Subject::of(subject).workshop();
    if !workshop.is_empty() && !stats.workshops().includes(workshop) {
        missing.push(format!("Workshop: {workshop}. Ask a GM to add it to your workshops."));
    }
    missing
}

/// The tools and, for an enchantment, a base that can hold it.
fn in_hand(scene: &Scene) -> impl Iterator<Item = Lack> {
    let base = scene.item.iter().filter(|_| scene.terms.task == Task::Enchant);
    let tools = tool_lack(&scene.crafter, job::tool_set(scene));
    tools.into_iter().chain(base.flat_map(|item| base_lacks(item, &scene.terms)))
}

/// The name under which a tool set is bought.
pub fn basic_tools(tool_set: &str) -> String {
    format!("{tool_set} Tools")
}

pub fn tool_lack(crafter: &Crafter, tool_set: &str) -> Option<Lack> {
    let has_made_tools = training::made_tools(crafter, tool_set).next().is_some();
    crafter.tool_lack(&basic_tools(tool_set)).filter(|_| !has_made_tools)
}

/// What keeps an item from holding the project's enchantment.
fn base_lacks(item: &Item, terms: &Terms) -> Vec<Lack> {
    let (base, magic) = (&item.face.name, &terms.subject);
    let suits = Enchantment::of(magic).suits();
    let mut missing = Vec::new();
    if item.owner.is_none() {
        missing.push(format!("Base: {base} must be finished and in your hands."));
    } else if !masterwork::is_masterwork(item) {
        missing.push(format!("Base: {base} is no Masterwork. Craft one with style:masterwork."));
    }
    if !suits.is_empty() && !suits.includes(item.category()) {
        let kinds = name::some_of(suits, "or");
        missing.push(format!("Base: {} suits only this kind of item: {kinds}.", magic.name));
    }
    if item.ruined {
        missing.push(format!("Base: {base} is Broken. Use /repair first."));
    }
    if item.has_enchantment(magic) {
        missing.push(format!("Base: {base} already has {}. Choose another.", magic.name));
    }
    missing.into_iter().map(Lack::Other).collect()
}
