//! Prompts for a GM who is designing a curse: a guide to balance, and suggestions that fit the item.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rand::Rng;
use rand::seq::IndexedRandom;
use serde::Deserialize;

use crate::item::Curse;
use crate::name;

/// Keeps a trigger that quotes a Concept under 200 characters.
const CONCEPT_CHARS: usize = 80;
/// The family of an item whose category no other family claims.
const ANY_ITEM: &str = "any";

static PROMPTS: LazyLock<Prompts> = LazyLock::new(|| {
    toml::from_str(include_str!("../data/curses.toml"))
        .unwrap_or_else(|error| panic!("curse data: {error}"))
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Prompts {
    guide: Vec<String>,
    family: Vec<Family>,
    weight: Vec<Weight>,
}

/// Kinds of item that the same curses suit, whatever a game calls them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Family {
    name: String,
    words: Vec<String>,
}

/// Parts that balance each other. Benefits and drawbacks are kept by family.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Weight {
    name: String,
    triggers: Vec<String>,
    concept_triggers: Vec<String>,
    benefits: BTreeMap<String, Vec<String>>,
    drawbacks: BTreeMap<String, Vec<String>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Suggestion {
    /// How much it gives and takes: "Light", "Moderate" or "Heavy".
    pub weight: String,
    pub curse: Curse,
}

pub fn guide() -> &'static [String] {
    &PROMPTS.guide
}

/// One curse of each weight, lightest first, for this kind of item and a crafter's Concepts.
pub fn suggestions(category: &str, concepts: &[String], chance: &mut dyn Rng) -> Vec<Suggestion> {
    let family = family_of(category);
    let suggest = |weight: &Weight| {
        let trigger = match concepts.choose(chance) {
            Some(concept) => pick(&weight.concept_triggers, chance)
                .replace("{concept}", &name::clipped(concept, CONCEPT_CHARS)),
            None => pick(&weight.triggers, chance),
        };
        let benefit = pick(&weight.benefits[family], chance);
        let drawback = pick(&weight.drawbacks[family], chance);
        Suggestion { weight: weight.name.clone(), curse: Curse { benefit, drawback, trigger } }
    };
    PROMPTS.weight.iter().map(suggest).collect()
}

fn family_of(category: &str) -> &'static str {
    let category = name::key(category);
    let claims = |family: &&Family| family.words.iter().any(|word| category.contains(word));
    PROMPTS.family.iter().find(claims).map_or(ANY_ITEM, |family| &family.name)
}

fn pick(lines: &[String], chance: &mut dyn Rng) -> String {
    lines.choose(chance).cloned().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;

    #[test]
    fn each_game_s_categories_find_their_family() {
        for (category, family) in [
            ("Exotic Weapon", "weapon"),
            ("body armor", "armour"),
            ("shield", "armour"),
            ("utility", "tool"),
            ("ammunition", "consumable"),
            ("artifact", ANY_ITEM),
            ("", ANY_ITEM),
        ] {
            assert_eq!(family_of(category), family);
        }
    }

    #[test]
    fn every_family_gets_three_different_curses_in_short_parts() {
        let mut chance = StdRng::seed_from_u64(1);
        let families = PROMPTS.family.iter().map(|family| family.name.as_str());
        for category in families.chain([ANY_ITEM]) {
            for concepts in [vec![], vec!["long ".repeat(100)]].iter().cycle().take(100) {
                let offered = suggestions(category, concepts, &mut chance);
                let parts: BTreeSet<_> = offered
                    .iter()
                    .flat_map(|each| {
                        [&each.curse.benefit, &each.curse.drawback, &each.curse.trigger]
                    })
                    .collect();
                assert_eq!(parts.len(), 9);
                assert!(parts.iter().all(|part| (1..200).contains(&part.chars().count())));
            }
        }
    }

    #[test]
    fn triggers_grow_from_a_concept_and_asking_again_gives_more() {
        let (mut chance, concepts) = (StdRng::seed_from_u64(1), ["Exiled knight".to_owned()]);
        let first = suggestions("weapon", &concepts, &mut chance);
        assert!(first.iter().all(|each| each.curse.trigger.contains("Exiled knight")));
        assert_ne!(first, suggestions("weapon", &concepts, &mut chance));
    }
}
