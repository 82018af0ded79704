//! The fields that these rules read, as `data/challenge/ruleset.toml` declares them.

use crate::money::Coins;
use crate::rules::typed::typed_fields;
use crate::time::Minutes;

typed_fields! {
    for &[&super::Challenge];

    Stats in stat {
        level: i64 = "level",
        intellect: i64 = "intellect",
        ranks: i64 = "ranks",
        training: &'a [String] = "training",
        workspace: i64 = "workspace",
        workshops: &'a [String] = "workshops",
    }

    Material in material {
        modifier: i64 = "modifier",
        price: Option<Coins> = "price",
    }

    /// What a project needs to know of a recipe and of an enchantment alike.
    Subject in recipe + enchantment {
        level: i64 = "level",
        rarity: &'a str = "rarity",
        formula: &'a str = "formula",
        dc_rating: &'a str = "dc rating",
        time_rating: &'a str = "time rating",
        time: Option<Minutes> = "time",
        workshop: &'a str = "workshop",
        materials: &'a [(i64, String)] = "materials",
    }

    Recipe in recipe {
        tool_set: &'a str = "tool set",
        talent: &'a str = "talent" as TALENT,
        batch: Option<i64> = "batch",
        serves: &'a str = "serves",
        durability: Option<i64> = "durability",
        broken_threshold: Option<i64> = "broken threshold",
    }

    Enchantment in enchantment {
        difficulty: Option<i64> = "difficulty",
        essence: &'a str = "essence",
        suits: &'a [String] = "suits",
    }

    Made in item {
        masterwork: bool = "masterwork" as MASTERWORK,
    }

    Options in option {
        example: bool = "example",
    }

    House in house {
        tool_sets: &'a [String] = "tool sets",
        masterwork_value: i64 = "masterwork value",
        advantage: i64 = "advantage",
        batch: i64 = "batch",
        critical_time: i64 = "critical time",
        setback_time: i64 = "setback time",
        botch_time: i64 = "botch time",
    }
}
