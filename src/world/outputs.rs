//! What a recipe `makes`, where that is not one item of its own name.

use crate::amount::Amount;
use crate::catalogue::{Entry, EntryKind, Id};
use crate::dice::Dice;
use crate::fields::Fields;
use crate::item::{Item, Nature};
use crate::refusal::Refusal;
use crate::rules::Fact;
use crate::store::Visible;
use crate::world::{Result, World, listings};
use crate::{limits, refuse, typed};

const CURSED: &str = "cursed";

/// Refuses a list that could not be carried out.
pub fn check(recipe: &Entry) -> Result<()> {
    for (amount, name) in recipe.makes().map_err(|why| Refusal(format!("makes: {why}")))? {
        if typed::is_amount(&format!("1 {name}")) {
            refuse!("makes: A recipe gives materials or items, and not {name}. Take it out.");
        }
        if !(1..=limits::QUANTITY).contains(&amount.most()) {
            refuse!("makes: {amount} {name} is out of range: use 1 to {}.", limits::QUANTITY);
        }
    }
    Ok(())
}

/// The material of this name or, failing that, the recipe.
fn entry_for(world: &World<'_>, name: &str) -> Result<Option<Entry>> {
    for kind in [EntryKind::Material, EntryKind::Recipe] {
        if let Some(entry) = world.store.entry_named(kind, name)?.filter(|it| !it.removed) {
            return Ok(Some(entry));
        }
    }
    let materials = listings::names(world, EntryKind::Material, Visible::ToGm)?;
    let spelt = materials.whole(name).map(|(_, places)| materials.name(places[0]));
    Ok(spelt.map(|name| world.store.entry_named(EntryKind::Material, name)).transpose()?.flatten())
}

/// Whether every item of this recipe is cursed, in rules that have such recipes.
pub fn is_cursed(recipe: &Entry) -> bool {
    recipe.fields.flag(CURSED)
}

/// The cursed items among what a recipe `makes`, of those whose own recipes are visible.
pub fn cursed_among(world: &World<'_>, recipe: &Entry, visible: Visible) -> Result<Vec<String>> {
    let mut cursed = Vec::new();
    for (_, name) in recipe.makes().unwrap_or_default() {
        if let Some(entry) = entry_for(world, &name)?.filter(is_cursed)
            && world.store.is_visible(entry.id, visible)?
        {
            cursed.push(entry.name);
        }
    }
    Ok(cursed)
}

/// Only an item can bear a curse, so a recipe that makes none must not promise one.
pub fn drop_idle_curse(world: &World<'_>, recipe: &mut Entry) -> Result<()> {
    if !is_cursed(recipe) || recipe.fields.get("makes").is_none() {
        return Ok(());
    }
    for (_, name) in recipe.makes()? {
        if entry_for(world, &name)?.is_some_and(|entry| entry.kind == EntryKind::Recipe) {
            return Ok(());
        }
    }
    recipe.fields.set(CURSED, false);
    Ok(())
}

/// What one making of `made`'s recipe gives. A name that the catalogue lacks becomes a material, so
/// that finished work is never lost.
pub fn roll(world: &mut World<'_>, made: &Item, dice: &mut dyn Dice) -> Result<Vec<Output>> {
    let mut outputs = Vec::new();
    for (amount, name) in made.face.recipe.makes()? {
        let count = amount.roll(dice);
        let entry = match entry_for(world, &name)? {
            Some(entry) => entry,
            None => {
                let fields = Fields::default().or_defaults(&world.rulebook.material);
                listings::store(world, Entry::new(EntryKind::Material, &name, fields))?
            }
        };
        let rolled = matches!(amount, Amount::Rolled(_)).then(|| format!(", on {amount}"));
        world.say(Fact::open(format!(
            "It yields {count} {}{}.",
            entry.name,
            rolled.unwrap_or_default()
        )));
        outputs.push(match entry.kind {
            EntryKind::Material => Output::Material(entry.id, count),
            // Only the recipe's own item has the quality that the rules gave it.
            _ if entry.id == made.face.recipe.id => Output::Items(made.clone().into(), count),
            _ => Output::Items(Item::new(Nature::of(&entry), Vec::new()).into(), count),
        });
    }
    Ok(outputs)
}

pub enum Output {
    Material(Id, i64),
    Items(Box<Item>, i64),
}
