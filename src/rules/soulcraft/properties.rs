//! What a finished item is: its kind, and the phrases that describe it.

use super::fields::{AsTool, Made, Material, Recipe};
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
    Made::of(item).masterwork()
}

pub fn describe(item: &Item) -> Vec<String> {
    let (made, recipe) = (Made::of(item), Recipe::of(item));
    let mut phrases = vec![format!("Grade {}", recipe.grade())];
    let quality = Quality::lowest(&item.materials);
    if quality != Quality::Standard && !item.materials.iter().any(|held| held.veiled) {
        phrases.push(format!("{quality:?} materials"));
    }
    phrases.extend(magic::is_magic(item).then(|| "Magic".to_owned()));
    if recipe.magic() && magic::is_repelled(item) {
        phrases.push("Mundane".to_owned());
    } else if made.magic_lost() {
        phrases.push("Its own magic is lost".to_owned());
    }
    phrases.extend(AsTool::of(item).item_bonus().map(|bonus| format!("Item Bonus {bonus:+}")));
    if is_masterwork(item) {
        phrases.push("Masterwork".to_owned());
        match ItemKind::of(item.category()) {
            ItemKind::Weapon => phrases.push("Silvered".to_owned()),
            ItemKind::Armour => phrases.push("Reinforced".to_owned()),
            _ => {}
        }
    }
    phrases.extend(gemstones::phrase(item));
    if !made.spell_effect().is_empty() {
        phrases.push(format!("Keeps {}: {}", made.spell(), made.spell_effect()));
    }
    if let tier @ 1.. = awakening::tier_of(item) {
        phrases.push(format!("Awakened, tier {tier}"));
    }
    phrases.extend_from_slice(made.powers());
    for phrase in item.materials.iter().filter_map(|held| material_effect(item, held)) {
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    if !recipe.tags().is_empty() {
        phrases.push(format!("Tags: {}", name::some_of(recipe.tags(), "and")));
    }
    phrases
}

fn material_effect(item: &Item, held: &Ingredient) -> Option<String> {
    let (name, material) = (&held.name, Material::of(held));
    match material.effect() {
        _ if dormant::is_asleep(item, held) => Some(format!("{name} lies dormant")),
        _ if material.self_enchanting() && magic::is_repelled(item) => None,
        "" => material.dormant().then(|| format!("{name} is active")),
        effect => Some(format!("{name}: {effect}")),
    }
}
