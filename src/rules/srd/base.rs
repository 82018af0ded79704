//! The weapon, armor or ammunition that a magic item is made from.

use super::fields::{Made, Options, Recipe, Subject};
use super::{catalogue, making, rarity, tools};
use crate::catalogue::{Entry, EntryKind};
use crate::item::Item;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::rules::shared::item_of;
use crate::rules::typed::Includes;
use crate::rules::{Choice, Lack, Scene, Task};
use crate::{name, refuse};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Bought,
    Crafted,
    Held,
}

pub struct Base<'a> {
    pub recipe: &'a Entry,
    pub source: Source,
    /// How many pieces of its bundle the magic item takes.
    pub pieces: i64,
}

impl<'a> Base<'a> {
    pub fn of(scene: &'a Scene) -> Option<Self> {
        let (recipe, source) = match (scene.terms.task, Options::of(scene).base_from()) {
            (Task::Enchant, _) => (&scene.item.as_ref()?.face.recipe, Source::Held),
            (_, "crafted") => (scene.terms.model.as_ref()?, Source::Crafted),
            _ => (scene.terms.model.as_ref()?, Source::Bought),
        };
        let pieces = Subject::of(&scene.terms.subject).bundle().unwrap_or(1);
        Some(Self { recipe, source, pieces: pieces.min(bundle(recipe)) })
    }

    /// The price of the pieces that are used, rounded up to the copper.
    pub fn price(&self) -> Coins {
        let whole = self.recipe.price().times(self.pieces).0.unsigned_abs();
        Coins(whole.div_ceil(bundle(self.recipe).unsigned_abs()) as i64)
    }
}

pub fn bundle(recipe: &Entry) -> i64 {
    Subject::of(recipe).bundle().unwrap_or(1).max(1)
}

pub fn pieces(item: &Item) -> i64 {
    Made::of(item).pieces().unwrap_or_else(|| bundle(&item.face.recipe))
}

fn suits(subject: &Entry, base: &Entry) -> bool {
    let allowed = Subject::of(subject).base();
    let words = [&base.name, base.category(), Recipe::of(base).group()];
    !rarity::is_magic(base) && (allowed.is_empty() || words.iter().any(|it| allowed.includes(it)))
}

fn is_wanted(scene: &Scene) -> bool {
    scene.terms.task == Task::Craft && !Subject::of(&scene.terms.subject).base().is_empty()
}

/// Refuses a base from which the magic item cannot be made.
pub fn check(scene: &Scene) -> Result<(), Refusal> {
    let subject = &scene.terms.subject;
    if scene.terms.task == Task::Enchant {
        check_held(scene, item_of(scene)?)?;
    }
    match Base::of(scene) {
        Some(base) if base.source != Source::Held && !is_wanted(scene) => {
            refuse!("{} is not made from a base item. Leave base out.", subject.name)
        }
        Some(base) if !suits(subject, base.recipe) => refuse!(
            "{} cannot be made from {}. Its base is nonmagical, and one of: {}.",
            subject.name,
            base.recipe.name,
            name::some_of(Subject::of(subject).base(), "or")
        ),
        _ => Ok(()),
    }
}

fn check_held(scene: &Scene, item: &Item) -> Result<(), Refusal> {
    let (name, needed) = (&item.face.name, Base::of(scene).map_or(1, |base| base.pieces));
    if item.owner.is_none() {
        refuse!("Finish {name} before enchanting it.");
    } else if item.ruined {
        refuse!("{name} is in pieces. Use /repair first.");
    } else if rarity::is_magic(making::magic_of(item)) {
        refuse!("{name} is already a magic item. Choose a nonmagical one.");
    } else if pieces(item) < needed {
        refuse!("This takes {needed} pieces, and only {} are left of {name}.", pieces(item));
    }
    Ok(())
}

/// A lack, if the base is still to be chosen, or the held one no longer serves.
pub fn lack(scene: &Scene) -> Option<Lack> {
    if let Err(Refusal(why)) = check(scene) {
        return Some(Lack::Other(why));
    }
    (is_wanted(scene) && scene.terms.model.is_none()).then(|| {
        Lack::Other("Base: choose one on the plan, or use /enchant on one that you hold.".into())
    })
}

/// The SRD's bases for the item, those that the crafter can work first. Others can be typed.
pub fn choice(scene: &Scene) -> Option<Choice> {
    let subject = Some(&scene.terms.subject).filter(|_| is_wanted(scene))?;
    let recipes = catalogue::STARTERS.iter().filter(|entry| entry.kind == EntryKind::Recipe);
    let mut bases: Vec<_> = recipes.filter(|base| suits(subject, base)).collect();
    bases.sort_by_cached_key(|base| {
        tools::untrained(&scene.crafter, &tools::for_making(subject, Some(base))).is_some()
    });
    Some(Choice::new("base", "Made from which base?", bases.iter().map(|it| (&it.name, &it.name))))
}
