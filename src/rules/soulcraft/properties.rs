//! What a finished item is: its kind, its magic, and the phrases that describe it.

use super::awakening;
use super::materials::{self, Quality};
use crate::catalogue::Ingredient;
use crate::item::Item;
use crate::name;

/// The kinds of item that Masterworks and Awakenings treat differently.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    Weapon,
    /// Shields too.
    Armour,
    Tool,
    Accessory,
    Other,
}

impl ItemKind {
    pub const ALL: [Self; 5] =
        [Self::Weapon, Self::Armour, Self::Tool, Self::Accessory, Self::Other];

    pub fn of(category: &str) -> Self {
        match category {
            "weapon" => Self::Weapon,
            "armour" | "shield" => Self::Armour,
            "tool" => Self::Tool,
            "accessory" => Self::Accessory,
            _ => Self::Other,
        }
    }
}

pub fn is_masterwork(item: &Item) -> bool {
    item.face.fields.flag("masterwork")
}

/// Magic that shattering puts at risk. It reads no secret, because it decides whether a die is
/// asked for; a self-enchanting material is still in the pieces, and enchants them again.
pub fn has_fragile_magic(item: &Item) -> bool {
    let fields = &item.face.fields;
    !item.enchantments.is_empty()
        || !fields.text("spell effect").is_empty()
        || (item.face.recipe.fields.flag("magic") && !fields.flag("magic lost"))
}

pub const ADDED_SINCE_ACTIVATION: &str = "added since activation";

pub fn is_activated(item: &Item) -> bool {
    item.enchantments.iter().any(|laid| laid.fields.flag("activates"))
}

pub fn is_asleep(item: &Item, material: &Ingredient) -> bool {
    material.fields.flag("dormant")
        && (!is_activated(item) || item.face.fields.lists(ADDED_SINCE_ACTIVATION, &material.name))
}

pub fn dormant(item: &Item) -> impl Iterator<Item = &Ingredient> {
    item.materials.iter().filter(|held| is_asleep(item, held))
}

pub fn lose_magic(item: &mut Item) {
    item.enchantments.clear();
    let fields = &mut item.face.fields;
    fields.remove("spell effect");
    fields.remove("spell tags");
    if item.face.recipe.fields.flag("magic") {
        fields.set("magic lost", true);
    }
}

fn enchants_itself(item: &Item) -> bool {
    item.materials.iter().any(|held| held.fields.flag("self-enchanting"))
        && materials::repelling_magic(&item.materials).is_none()
}

pub fn describe(item: &Item) -> Vec<String> {
    let (fields, recipe) = (&item.face.fields, &item.face.recipe.fields);
    let is_magic = has_fragile_magic(item) || enchants_itself(item);
    let mut phrases = vec![format!("Grade {}", recipe.number("grade"))];
    let quality = Quality::lowest(&item.materials);
    if quality != Quality::Standard && !item.materials.iter().any(|held| held.veiled) {
        phrases.push(format!("{quality:?} materials"));
    }
    phrases.extend(is_magic.then(|| "Magic".to_owned()));
    phrases.extend(fields.flag("magic lost").then(|| "Its own magic is lost".to_owned()));
    phrases.extend(recipe.maybe_number("item bonus").map(|bonus| format!("Item Bonus {bonus:+}")));
    if is_masterwork(item) {
        phrases.push("Masterwork".to_owned());
        match ItemKind::of(item.category()) {
            ItemKind::Weapon => phrases.push("Silvered".to_owned()),
            ItemKind::Armour => phrases.push("Reinforced".to_owned()),
            _ => {}
        }
        if is_magic {
            phrases.push(format!("One more gemstone slot, of size {}", recipe.number("grade")));
        }
    }
    if !fields.text("spell effect").is_empty() {
        phrases.push(format!("Keeps {}: {}", fields.text("spell"), fields.text("spell effect")));
    }
    if let tier @ 1.. = awakening::tier_of(fields) {
        phrases.push(format!("Awakened, tier {tier}"));
    }
    phrases.extend_from_slice(fields.list("powers"));
    for phrase in item.materials.iter().filter_map(|held| material_effect(item, held)) {
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    if !recipe.list("tags").is_empty() {
        phrases.push(format!("Tags: {}", name::some_of(recipe.list("tags"), "and")));
    }
    phrases
}

fn material_effect(item: &Item, material: &Ingredient) -> Option<String> {
    let (fields, name) = (&material.fields, &material.name);
    match fields.text("effect") {
        _ if is_asleep(item, material) => Some(format!("{name} lies dormant")),
        _ if fields.flag("self-enchanting") && !enchants_itself(item) => None,
        "" => fields.flag("dormant").then(|| format!("{name} is active")),
        effect => Some(format!("{name}: {effect}")),
    }
}
