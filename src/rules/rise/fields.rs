//! The fields that these rules read, as `data/rise/ruleset.toml` declares them.

use crate::money::Coins;
use crate::rules::typed::typed_fields;
use crate::time::Minutes;

typed_fields! {
    for &[&super::Rise];

    Stats in stat {
        intelligence: i64 = "intelligence",
        engineering: bool = "engineering",
        tools: &'a str = "tools",
        improvised_penalty: i64 = "improvised penalty",
    }

    Material in material {
        modifier: i64 = "modifier",
    }

    Recipe in recipe {
        rank: i64 = "rank",
        skill: &'a str = "skill" as SKILL,
        consumable: Option<bool> = "consumable",
        purpose: &'a str = "purpose",
        common: i64 = "common",
        tool: &'a str = "tool",
        improvised_penalty: i64 = "improvised penalty",
        improvisable: bool = "improvisable",
        engineering: bool = "engineering",
        rare: bool = "rare",
        materials: &'a [(i64, String)] = "materials",
        price: Option<Coins> = "price",
        description: &'a str = "description",
    }

    Enchantment in enchantment {
        effect: &'a str = "effect",
    }

    Made in item {
        flaw: &'a str = "flaw" as FLAW,
        style: &'a str = "style" as STYLE,
        maker_modifier: i64 = "maker modifier" as MAKER_MODIFIER,
        unseen_materials: &'a [String] = "unseen materials" as UNSEEN_MATERIALS,
    }

    Options in option {
        ill_suited: bool = "ill-suited",
    }

    House in house {
        extra_skills: &'a [String] = "extra skills",
        check_time: Minutes = "check time",
        doubling: bool = "doubling",
        base_difficulty: i64 = "base difficulty",
        hard_difficulty: i64 = "hard difficulty",
        alchemy_time: Minutes = "alchemy time",
        item_time: Minutes = "item time",
        armor_time: Minutes = "armor time",
    }
}
