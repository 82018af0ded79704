//! What a finished item is: its kind, and the phrases that describe it.

use super::materials::Quality;
use super::{awakening, dormant, gemstones, magic};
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

pub fn describe(item: &Item) -> Vec<String> {
    let (fields, recipe) = (&item.face.fields, &item.face.recipe.fields);
    let mut phrases = vec![format!("Grade {}", recipe.number("grade"))];
    let quality = Quality::lowest(&item.materials);
    if quality != Quality::Standard && !item.materials.iter().any(|held| held.veiled) {
        phrases.push(format!("{quality:?} materials"));
    }
    phrases.extend(magic::is_magic(item).then(|| "Magic".to_owned()));
    if recipe.flag("magic") && magic::is_repelled(item) {
        phrases.push("Mundane".to_owned());
    } else if fields.flag("magic lost") {
        phrases.push("Its own magic is lost".to_owned());
    }
    phrases.extend(recipe.maybe_number("item bonus").map(|bonus| format!("Item Bonus {bonus:+}")));
    if is_masterwork(item) {
        phrases.push("Masterwork".to_owned());
        match ItemKind::of(item.category()) {
            ItemKind::Weapon => phrases.push("Silvered".to_owned()),
            ItemKind::Armour => phrases.push("Reinforced".to_owned()),
            _ => {}
        }
    }
    phrases.extend(gemstones::phrase(item));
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
        _ if dormant::is_asleep(item, material) => Some(format!("{name} lies dormant")),
        _ if fields.flag("self-enchanting") && magic::is_repelled(item) => None,
        "" => fields.flag("dormant").then(|| format!("{name} is active")),
        effect => Some(format!("{name}: {effect}")),
    }
}
