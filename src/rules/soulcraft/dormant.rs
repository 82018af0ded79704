//! Dormant materials, each of which is activated by a test of its own.
//!
//! An item lists the materials that an activation has worked on, dormant or not, since that may be
//! a secret. One that holds an activation and no list has had all of its materials worked on, but
//! for those that a rebuilding has added since.

use crate::catalogue::Ingredient;
use crate::fields::Fields;
use crate::item::Item;
use crate::name;

const ACTIVATED: &str = "activated";
const ADDED_SINCE: &str = "added since activation";

fn has_activation(item: &Item) -> bool {
    item.enchantments.iter().any(|laid| laid.fields.flag("activates"))
}

fn is_worked_on(item: &Item, material: &str) -> bool {
    let fields = &item.face.fields;
    has_activation(item)
        && match fields.list(ACTIVATED) {
            [] => !fields.lists(ADDED_SINCE, material),
            _ => fields.lists(ACTIVATED, material),
        }
}

pub fn is_asleep(item: &Item, material: &Ingredient) -> bool {
    material.fields.flag("dormant") && !is_worked_on(item, &material.name)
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
        names(item.materials.iter().filter(|held| held.fields.flag("dormant") || held.veiled));
    let (done, left): (Vec<_>, Vec<_>) = all.into_iter().partition(|name| is_worked_on(item, name));
    if left.is_empty() && binds { done } else { left }
}

/// The item's material of this name, if it is dormant by nature.
pub fn named<'a>(item: &'a Item, material: &str) -> Option<&'a Ingredient> {
    let is_it =
        |held: &&Ingredient| name::same(&held.name, material) && held.fields.flag("dormant");
    item.materials.iter().find(is_it)
}

/// Call it before the activation joins the item's enchantments.
pub fn work_on(item: &mut Item, material: &str) {
    let worked = item.materials.iter();
    let worked = worked.filter(|held| held.name == material || is_worked_on(item, &held.name));
    let worked: Vec<_> = names(worked).into_iter().map(str::to_owned).collect();
    item.face.fields.set(ACTIVATED, worked);
    item.face.fields.remove(ADDED_SINCE);
}

/// Keeps an earlier activation from reaching a material that is about to be added.
pub fn exclude(item: &mut Item, added: &Ingredient) {
    if is_worked_on(item, &added.name) && item.materials.iter().all(|held| held.id != added.id) {
        let fields = &mut item.face.fields;
        fields.set(
            ADDED_SINCE,
            [fields.list(ADDED_SINCE), std::slice::from_ref(&added.name)].concat(),
        );
    }
}

/// What was activated in a project under way stays so in the finished item.
pub fn carry_over(draft: &Item, made: &mut Item) {
    if let Some(worked) = draft.face.fields.get(ACTIVATED) {
        made.face.fields.set(ACTIVATED, worked.clone());
    }
}

/// Forgets every activation, for an item that has lost its magic.
pub fn lull(item_fields: &mut Fields) {
    item_fields.remove(ACTIVATED);
    item_fields.remove(ADDED_SINCE);
}
