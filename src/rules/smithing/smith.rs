//! What a smith brings to the anvil: a bonus, tools, a forge and the designs that they know.

use super::design;
use super::fields::{House, Material, Stats};
use crate::catalogue::{Entry, Ingredient};
use crate::name;
use crate::rules::{Crafter, Lack, Modifier, Scene};

/// The token, and the key of its tally.
pub const REVELATION: &str = "Revelation";
pub const TOOLS: &str = "Smith's Tools";
const VILLAGE_FORGE: i64 = 1;

pub fn modifiers(smith: &Crafter) -> Vec<Modifier> {
    let stats = Stats::of(smith);
    let intelligence = Modifier::new("intelligence", stats.intelligence());
    let strength = Modifier::new("strength", stats.strength());
    let ability = std::cmp::max_by_key(intelligence, strength, |stat| stat.amount);
    vec![ability, Modifier::new("proficiency", stats.proficiency())]
}

pub fn bonus(smith: &Crafter) -> i64 {
    Modifier::total(&modifiers(smith))
}

pub fn knows(smith: &Crafter, recipe: &Entry) -> bool {
    design::is_common(recipe) || smith.taught.contains(&recipe.id)
}

/// What keeps the smith from any check on this piece.
pub fn workshop_lacks(scene: &Scene) -> Vec<Lack> {
    scene.crafter.tool_lack(TOOLS).into_iter().chain(forge_lack(scene)).collect()
}

fn forge_lack(scene: &Scene) -> Option<Lack> {
    let (smith, terms) = (&scene.crafter, &scene.terms);
    let forge = Stats::of(smith).forge();
    let needs = |material: &Ingredient| forge_for(material, House::of(terms));
    let needed = terms.materials.iter().map(needs).max().unwrap_or(VILLAGE_FORGE);
    if forge >= needed {
        return None;
    }
    let too_hard = terms.materials.iter().filter(|material| needs(material) > forge);
    let work = match needed {
        VILLAGE_FORGE => "smithing".to_owned(),
        _ => format!("working {}", name::some_of(too_hard.map(|material| &material.name), "and")),
    };
    Some(Lack::Other(format!(
        "Forge: {work} takes {}, and {} has {}. A GM can raise it to {needed} with /gm character.",
        forge_name(needed),
        smith.name,
        forge_name(forge),
    )))
}

fn forge_for(material: &Ingredient, house: House<'_>) -> i64 {
    match Material::of(material).rarity() {
        "rare" => house.rare_forge(),
        "very rare" | "legendary" => house.very_rare_forge(),
        _ => VILLAGE_FORGE,
    }
}

fn forge_name(forge: i64) -> &'static str {
    match forge {
        ..=0 => "none",
        1 => "a village forge",
        2 => "a master's forge",
        3.. => "a magical forge",
    }
}
