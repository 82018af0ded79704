//! Dormant materials, each of which is activated by a test of its own.
//!
//! An item lists the materials that an activation has worked on, dormant or not, since that may be
//! a secret. One that holds an activation and no list has had all of its materials worked on, but
//! for those that a rebuilding has added since.

use super::fields::{Enchantment, Made, Material};
use crate::catalogue::Ingredient;
use crate::fields::Fields;
use crate::item::Item;
use crate::name;
use crate::rules::typed::Includes;

fn has_activation(item: &Item) -> bool {
    item.enchantments.iter().any(|laid| Enchantment::of(laid).activates())
}

fn is_worked_on(item: &Item, material: &str) -> bool {
    let made = Made::of(item);
    has_activation(item)
        && match made.activated() {
            [] => !made.added_since_activation().includes(material),
            activated => activated.includes(material),
        }
}

pub fn is_asleep(item: &Item, material: &Ingredient) -> bool {
    Material::of(material).dormant() && !is_worked_on(item, &material.name)
}

fn names<'a>(materials: impl Iterator<Item = &'a Ingredient>) -> Vec<&'a str> {
    let mut names: Vec<_> = materials.map(|held| held.name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// The materials that an activation could work on: those asleep, and any unknown one that may be.
/// With none left, pieces that it would bind can have it again on one that is awake.
pub fn candidates(item: &Item, binds: bool) -> Vec<&str> {
    let all =
        names(item.materials.iter().filter(|held| Material::of(held).dormant() || held.veiled));
    let (done, left): (Vec<_>, Vec<_>) = all.into_iter().partition(|name| is_worked_on(item, name));
    if left.is_empty() && binds { done } else { left }
}

/// The item's material of this name, if it is dormant by nature.
pub fn named<'a>(item: &'a Item, material: &str) -> Option<&'a Ingredient> {
    let is_it =
        |held: &&Ingredient| name::same(&held.name, material) && Material::of(held).dormant();
    item.materials.iter().find(is_it)
}

/// Call it before the activation joins the item's enchantments.
pub fn work_on(item: &mut Item, material: &str) {
    let worked = item.materials.iter();
    let worked = worked.filter(|held| held.name == material || is_worked_on(item, &held.name));
    let worked: Vec<_> = names(worked).into_iter().map(str::to_owned).collect();
    item.face.fields.set(Made::ACTIVATED, worked);
    item.face.fields.remove(Made::ADDED_SINCE_ACTIVATION);
}

/// Keeps an earlier activation from reaching a material that is about to be added.
pub fn exclude(item: &mut Item, added: &Ingredient) {
    if is_worked_on(item, &added.name) && item.materials.iter().all(|held| held.id != added.id) {
        let since = [Made::of(item).added_since_activation(), std::slice::from_ref(&added.name)];
        item.face.fields.set(Made::ADDED_SINCE_ACTIVATION, since.concat());
    }
}

/// What was activated in a project under way stays so in the finished item.
pub fn carry_over(draft: &Item, made: &mut Item) {
    if let Some(worked) = draft.face.fields.get(Made::ACTIVATED) {
        made.face.fields.set(Made::ACTIVATED, worked.clone());
    }
}

/// Forgets every activation, for an item that has lost its magic.
pub fn deactivate_all(item_fields: &mut Fields) {
    item_fields.remove(Made::ACTIVATED);
    item_fields.remove(Made::ADDED_SINCE_ACTIVATION);
}
