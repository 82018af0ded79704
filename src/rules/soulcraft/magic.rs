//! An item's magic: where it comes from, and how it is lost. No item is both magic and made of
//! something antimagic or below Standard.

use super::fields::{Made, Material, Recipe};
use super::{dormant, materials};
use crate::catalogue::Ingredient;
use crate::item::Item;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::{Fact, Step};

fn has_laid_magic(item: &Item) -> bool {
    !item.enchantments.is_empty() || !Made::of(item).spell_effect().is_empty()
}

/// Magic that shattering puts at risk. It reads no secret, because it decides whether a die is
/// asked for; a self-enchanting material is still in the pieces, and enchants them again.
pub fn is_fragile(item: &Item) -> bool {
    has_laid_magic(item) || (Recipe::of(item).magic() && !Made::of(item).magic_lost())
}

pub fn is_repelled(item: &Item) -> bool {
    materials::repelling_magic(&item.materials).is_some()
}

fn enchants_itself(material: &Ingredient) -> bool {
    Material::of(material).self_enchanting()
}

pub fn is_magic(item: &Item) -> bool {
    (is_fragile(item) || item.materials.iter().any(enchants_itself)) && !is_repelled(item)
}

pub fn lose(item: &mut Item) {
    item.enchantments.clear();
    let had_its_own = Recipe::of(item).magic();
    let fields = &mut item.face.fields;
    dormant::deactivate_all(fields);
    fields.remove(Made::SPELL_EFFECT);
    fields.remove(Made::SPELL_TAGS);
    if had_its_own {
        fields.set(Made::MAGIC_LOST, true);
    }
}

/// Takes from a finished item the magic that its materials cannot hold, and says whether it had any.
pub fn shed<State>(item: &mut Item, step: &mut Step<State>) -> bool {
    let repelling = materials::repelling_magic(&item.materials);
    let Some(material) = repelling.filter(|_| is_fragile(item)) else { return false };
    step.facts.push(Fact::for_crafter("Magic finds no hold in it, so it is mundane."));
    step.facts.push(Fact::for_gm(format!("{} cannot hold magic.", material.name)));
    lose(item);
    true
}

/// What a plan says where these materials would cost an item its magic.
pub fn warning(is_fragile: bool, used: &[&Ingredient]) -> Option<String> {
    if !is_fragile && !used.iter().any(|held| enchants_itself(held)) {
        return None;
    }
    match materials::repelling_magic(used.iter().copied()) {
        Some(material) => Some(format!(
            "Magic finds no hold in {}, so the item will come out mundane. To have it magic, use nothing antimagic or below Standard.",
            material.name
        )),
        None => used.iter().any(|held| held.veiled).then(|| {
            "If magic finds no hold in an untried material, the item will come out mundane.".into()
        }),
    }
}

pub fn check_item(item: &Item) -> Result<(), Refusal> {
    if let Some(material) = materials::repelling_magic(&item.materials)
        && has_laid_magic(item)
    {
        refuse!(
            "Magic finds no hold in {}, so {} can have no enchantments or spell effect. Leave them empty.",
            material.name,
            item.face.name
        );
    }
    Ok(())
}
