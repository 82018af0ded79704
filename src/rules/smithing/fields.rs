//! The fields that these rules read, as `data/smithing/ruleset.toml` declares them.

use crate::rules::typed::typed_fields;
use crate::time::Minutes;

typed_fields! {
    for &[&super::Smithing];

    Stats in stat {
        strength: i64 = "strength",
        intelligence: i64 = "intelligence",
        proficiency: i64 = "proficiency",
        forge: i64 = "forge",
    }

    Material in material {
        rarity: &'a str = "rarity",
        difficulty: i64 = "difficulty",
        effect: &'a str = "effect",
    }

    Recipe in recipe {
        rarity: &'a str = "rarity",
        work_checks: i64 = "work checks",
        work_dc: i64 = "work dc",
        craft_dc: i64 = "craft dc",
        threshold: Option<i64> = "threshold",
        description: &'a str = "description",
    }

    Made in item {
        master_craft: bool = "master craft" as MASTER_CRAFT,
    }

    Options in option {
        category: &'a str = "category",
        rarity: &'a str = "rarity",
    }

    House in house {
        work_check_time: Minutes = "work check time",
        rare_forge: i64 = "rare forge",
        very_rare_forge: i64 = "very rare forge",
        master_utility_value: i64 = "master utility value",
    }
}
