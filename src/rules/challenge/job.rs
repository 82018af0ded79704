//! What a project's terms come to: its tool set, DC, time, materials and first die.

use super::fields::{Enchantment, House, Material, Recipe, Stats, Subject};
use super::{masterwork, rating, training};
use crate::catalogue::{Entry, Ingredient};
use crate::dice::Die;
use crate::rules::{Modifier, Scene, Task, Terms};
use crate::time::Minutes;

pub fn is_used_up(recipe: &Entry) -> bool {
    matches!(recipe.category(), "consumable" | "ammunition" | "snare")
}

pub fn batch(terms: &Terms) -> i64 {
    let usual = if is_used_up(&terms.subject) { House::of(terms).batch() } else { 1 };
    Recipe::of(&terms.subject).batch().unwrap_or(usual)
}

/// An essence is bound with the tools that made the item.
pub fn tool_set(scene: &Scene) -> &str {
    let recipe = match &scene.item {
        Some(item) if scene.terms.task == Task::Enchant => &item.face.recipe,
        _ => &scene.terms.subject,
    };
    Recipe::of(recipe).tool_set()
}

pub fn dc(terms: &Terms) -> i64 {
    let raised = if masterwork::is_declared(terms) { masterwork::EXTRA_DC } else { 0 };
    rating::dc(&terms.subject, House::of(terms)) + raised
}

pub fn time(terms: &Terms) -> Minutes {
    rating::time(&terms.subject, House::of(terms))
}

pub fn is_essence(terms: &Terms, material: &Ingredient) -> bool {
    let named = Enchantment::of(&terms.subject).essence();
    training::is_magic(&terms.subject)
        && (material.fits("essence") || (!named.is_empty() && material.fits(named)))
}

pub fn has_formula(scene: &Scene) -> bool {
    scene.crafter.taught.contains(&scene.terms.subject.id)
}

pub fn lacks_formula(scene: &Scene) -> bool {
    let subject = Subject::of(&scene.terms.subject);
    let needed = match subject.formula() {
        "needed" => true,
        "waived" => false,
        _ => subject.rarity() != "common",
    };
    needed && !has_formula(scene)
}

pub fn modifiers(scene: &Scene) -> Vec<Modifier> {
    let mut modifiers = training::bonus(&scene.crafter, tool_set(scene), House::of(scene));
    let each = scene.terms.materials.iter().map(|held| Material::of(held).modifier());
    modifiers.extend(Modifier::of_best_and_worst(each));
    modifiers
}

pub fn checks_in_words(scene: &Scene) -> String {
    let bonus = Modifier::total(&modifiers(scene));
    format!("Checks are d20{bonus:+} against DC {}.", dc(&scene.terms))
}

/// The die of the first check, with a line on why if it is not a plain d20.
pub fn first_die(scene: &Scene, example: bool) -> (Die, Option<String>) {
    let workspace = Stats::of(scene).workspace();
    let is_common = Subject::of(&scene.terms.subject).rarity() == "common";
    let boons = [
        (workspace > 0, "a well-suited workspace"),
        (is_common && has_formula(scene), "the formula"),
        (example, "the example"),
    ];
    let boon = boons.into_iter().find_map(|(applies, source)| applies.then_some(source));
    let why = match (boon, workspace < 0) {
        (Some(source), false) => Some(format!("Fortune on the first check, from {source}.")),
        (Some(source), true) => Some(format!("Fortune from {source} offsets the poor workspace.")),
        (None, true) => Some("Misfortune on the first check, from a poor workspace.".to_owned()),
        (None, false) => None,
    };
    (Die::d20_with(boon.is_some(), workspace < 0), why)
}
