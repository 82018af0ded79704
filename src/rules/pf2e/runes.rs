//! Runes on an item: which fit, which lie dormant, and etching a new or stronger one.

use super::fields::{Options, Recipe, Rune, Subject};
use super::job::{Aim, Job, Work};
use super::questions::Question;
use super::{formulas, items, tables};
use crate::catalogue::Entry;
use crate::item::Item;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::rules::{Effect, Ending, Plan, Scene, Step};
use crate::{name, refuse};

pub fn is_runestone(item: &Item) -> bool {
    name::same(item.category(), "runestone")
}

pub fn is_property(rune: &Entry) -> bool {
    rune.category() != "fundamental rune"
}

/// The highest level among the item and its runes.
pub fn level_of(item: &Item) -> i64 {
    let levels = item.enchantments.iter().map(|rune| Subject::of(rune).level());
    levels.fold(Subject::of(item).level(), i64::max)
}

/// Whether the item is of the broad kind that takes this rune. A staff is a weapon.
pub fn fits(rune: &Entry, item: &Item) -> bool {
    let kind = if name::same(item.category(), "staff") { "weapon" } else { item.category() };
    is_runestone(item)
        || (name::same(kind, Rune::of(rune).etched_on()) && !Recipe::of(item).consumable())
}

/// The catalogue does not say which weapons are melee or slashing, so a GM does.
pub fn usage_question(rune: &Entry, item: &Item) -> Option<Question> {
    let usage = Rune::of(rune).only_on();
    (!usage.is_empty() && !is_runestone(item))
        .then(|| Question::Usage { item: item.face.name.clone(), usage: usage.to_owned() })
}

/// What the item bears that it could not keep beside this rune.
pub fn rivals<'a>(rune: &'a Entry, item: &'a Item) -> impl Iterator<Item = &'a Entry> {
    item.enchantments.iter().filter(move |held| {
        is_runestone(item)
            || name::same(&held.name, &rune.name)
            || formulas::are_versions(held, rune)
    })
}

pub fn named<'a>(item: &'a Item, rune: &str) -> Option<&'a Entry> {
    item.enchantments.iter().find(|held| name::same(&held.name, rune))
}

/// The item with one rune taken off and one put in its place, and its value changed to match.
pub fn exchanged(item: &Item, leaving: Option<&Entry>, coming: Option<&Entry>) -> Item {
    let mut item = item.clone();
    let place = item.enchantments.iter().position(|held| Some(held) == leaving);
    let end = item.enchantments.len();
    item.enchantments.splice(place.map_or(end..end, |at| at..at + 1), coming.cloned());
    let [lost, gained] = [leaving, coming].map(|rune| rune.map_or(Coins::NONE, Entry::price));
    // A rune that a GM wrote in never raised the value, so losing it must not wipe that out.
    let bare = item.face.value.min(items::bare_price(&item));
    item.face.value = Coins(item.face.value.0 - lost.0).max(bare).plus(gained);
    item
}

/// The property runes beyond the item's potency, which are the last that were put on it.
pub fn dormant(item: &Item) -> Vec<&str> {
    if is_runestone(item) {
        return Vec::new();
    }
    let potency = item.enchantments.iter().map(|rune| Rune::of(rune).potency()).max();
    let properties = item.enchantments.iter().filter(|rune| is_property(rune));
    properties.skip(potency.unwrap_or(0) as usize).map(|rune| rune.name.as_str()).collect()
}

pub fn dormancy_warning(before: &Item, after: &Item) -> Option<String> {
    let mut sleeping = dormant(after);
    sleeping.retain(|rune| !dormant(before).contains(rune));
    (!sleeping.is_empty()).then(|| {
        let runes = name::some_of(sleeping, "and");
        format!(
            "{runes} will lie dormant, because {} will have too little potency.",
            after.face.name
        )
    })
}

pub fn describe(item: &Item) -> Vec<String> {
    dormant(item).into_iter().map(|rune| format!("{rune} is dormant")).collect()
}

pub fn check_target(item: &Item) -> Result<(), Refusal> {
    let name = &item.face.name;
    if item.owner.is_none() {
        refuse!("Finish {name} before putting a rune on it.");
    }
    if items::is_destroyed(item) {
        refuse!("{name} is destroyed, so it cannot take a rune. Choose another item.");
    }
    Ok(())
}

pub fn draft(scene: &Scene, item: &Item) -> Result<Plan<Work>, Refusal> {
    let (rune, name) = (&scene.terms.subject, &item.face.name);
    if !Options::of(scene).swap().is_empty() {
        refuse!("A swap needs an item to take the rune from. Choose one, or leave swap out.");
    }
    if !fits(rune, item) {
        let kind = Rune::of(rune).etched_on();
        refuse!(
            "{} is for a lasting {kind} or a runestone, and {name} is neither. Choose another.",
            rune.name
        );
    }
    let weaker = rivals(rune, item).next();
    if let Some(held) = weaker.filter(|held| !formulas::is_higher_version(rune, held)) {
        refuse!("{name} already has {}. Choose another rune, or a stronger version.", held.name);
    }
    let job = Job {
        aim: Aim::Etch,
        level: Subject::of(rune).level(),
        dc: tables::item_dc(rune),
        days: formulas::days(&scene.crafter, rune),
        price: (rune.price().0 - weaker.map_or(0, |held| held.price().0)).max(0),
        replaces: weaker.map(|held| held.name.clone()).unwrap_or_default(),
        ..Job::default()
    };
    let upgrade =
        weaker.map(|held| format!("It upgrades {}, for the difference in Price.", held.name));
    let dormancy = dormancy_warning(item, &exchanged(item, weaker, Some(rune)));
    Ok(Plan {
        warnings: upgrade.into_iter().chain(dormancy).collect(),
        ..Plan::new(Work { questions: Vec::from_iter(usage_question(rune, item)), ..Work::of(job) })
    })
}

/// The item that takes the rune, and the rune that gives way, while both are as they were planned.
pub fn target<'a>(scene: &'a Scene, job: &Job) -> Option<(&'a Item, Option<&'a Entry>)> {
    let item = scene.item.as_ref().filter(|item| !items::is_destroyed(item))?;
    let leaving = if job.replaces.is_empty() { None } else { Some(named(item, &job.replaces)?) };
    rivals(&scene.terms.subject, item).all(|held| Some(held) == leaving).then_some((item, leaving))
}

pub fn etch(scene: &Scene, item: &Item, leaving: Option<&Entry>, step: &mut Step<Work>) {
    let rune = &scene.terms.subject;
    step.say(format!("{} is etched on {}.", rune.name, item.face.name));
    step.effects.push(Effect::Rework(exchanged(item, leaving, Some(rune)).into()));
    step.ending = Some(Ending::success("Etched"));
}
