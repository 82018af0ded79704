//! Who has a formula, and what one formula covers.

use super::feats::Feat;
use super::fields::{Recipe, Rune, Stats, Subject};
use super::items;
use crate::catalogue::{Entry, EntryKind};
use crate::item::Item;
use crate::name;
use crate::refusal::Refusal;
use crate::rules::typed::Includes;
use crate::rules::{Crafter, Effect, Ending, Fact, Scene, Step};

const BASIC_BOOK: &str = "Basic Crafter's Book";

pub fn is_common(subject: &Entry) -> bool {
    matches!(Subject::of(subject).rarity(), "common" | "")
}

pub fn is_known(crafter: &Crafter, subject: &Entry) -> bool {
    has_own(crafter, subject) || is_in_book(crafter, subject)
}

/// Whether they have its formula or a lower version's, however they came by it.
pub fn has_own(crafter: &Crafter, subject: &Entry) -> bool {
    crafter.taught.contains(&subject.id)
        || crafter.taught_entries.iter().any(|lower| is_higher_version(subject, lower))
}

pub fn is_in_book(crafter: &Crafter, subject: &Entry) -> bool {
    Recipe::of(subject).basic() && crafter.has_tool(BASIC_BOOK)
}

/// Whether the crafter holds an item from which its formula can be derived.
pub fn holds_example(scene: &Scene, subject: &Entry) -> bool {
    let shows = |item: &Item| {
        item.face.recipe.id == subject.id
            || item.enchantments.iter().any(|rune| rune.id == subject.id)
    };
    scene.crafter.items.iter().any(|item| !items::is_destroyed(item) && shows(item))
}

pub fn can_invent(scene: &Scene, subject: &Entry) -> bool {
    Feat::INVENTOR.is_in(Stats::of(scene)) && is_common(subject)
}

pub fn has_access(scene: &Scene, subject: &Entry) -> bool {
    Stats::of(scene).access().includes(&subject.name)
}

/// The days of work before the check.
pub fn days(crafter: &Crafter, subject: &Entry) -> i64 {
    if is_known(crafter, subject) { 1 } else { 2 }
}

pub fn are_versions(one: &Entry, other: &Entry) -> bool {
    let family = Subject::of(one).family();
    one.kind == other.kind && !family.is_empty() && name::same(family, Subject::of(other).family())
}

pub fn is_higher_version(higher: &Entry, lower: &Entry) -> bool {
    are_versions(higher, lower) && Subject::of(higher).level() > Subject::of(lower).level()
}

/// The catalogue without what is hidden from the crafter.
pub fn in_sight(scene: &Scene) -> impl Iterator<Item = &Entry> {
    let is_hidden = |entry: &Entry| match entry.kind {
        EntryKind::Enchantment => Rune::of(entry).hidden(),
        _ => Recipe::of(entry).hidden(),
    };
    scene.catalogue.iter().filter(move |it| !is_hidden(it) || scene.crafter.taught.contains(&it.id))
}

/// A family's name, such as Healing Potion, means its lowest version, which covers the rest.
pub fn named<'a>(scene: &'a Scene, typed: &str) -> Result<&'a Entry, Refusal> {
    name::find(typed, "item or rune", in_sight(scene), |entry| &entry.name).or_else(|why| {
        let family = in_sight(scene).filter(|it| name::same(Subject::of(*it).family(), typed));
        family.min_by_key(|it| Subject::of(*it).level()).ok_or(why)
    })
}

/// Teaches a formula, and ends the project.
pub fn teach<State>(scene: &Scene, subject: &Entry, step: &mut Step<State>) {
    let has_higher = in_sight(scene).any(|it| is_higher_version(it, subject));
    let also = if has_higher { ", which covers its higher versions" } else { "" };
    step.facts.push(Fact::for_crafter(format!(
        "{} has the formula for {}{also}.",
        scene.crafter.name, subject.name
    )));
    step.effects.push(Effect::Teach(subject.id));
    step.ending = Some(Ending::success("Learnt"));
}
