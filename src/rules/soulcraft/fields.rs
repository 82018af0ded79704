//! The fields that these rules read, as `data/soulcraft/ruleset.toml` declares them.

use crate::rules::typed::typed_fields;
use crate::time::Minutes;

typed_fields! {
    for &[&super::Soulcraft];

    Stats in stat {
        crafting_trait: i64 = "trait",
        sb: i64 = "sb",
        casting: Option<i64> = "casting",
        training: &'a [String] = "training",
        spell_list: &'a [String] = "spell list",
    }

    Material in material {
        kind: &'a str = "kind",
        quality: &'a str = "quality",
        effect: &'a str = "effect",
        suits: &'a [String] = "suits",
        unsuitable: &'a [String] = "unsuitable",
        antimagic: bool = "antimagic",
        dormant: bool = "dormant",
        dormant_ttv: Option<i64> = "dormant ttv",
        self_enchanting: bool = "self-enchanting",
        reinforces: bool = "reinforces",
    }

    Recipe in recipe {
        category: &'a str = "category",
        grade: i64 = "grade",
        tools: &'a [String] = "tools" as TOOLS,
        rare: bool = "rare" as RARE,
        magic: bool = "magic",
        gemstone_slots: i64 = "gemstone slots",
        tags: &'a [String] = "tags",
    }

    /// A tool is a material if it was bought, and has a recipe if it was made.
    AsTool in recipe + material {
        counts_as: &'a str = "counts as",
        item_bonus: Option<i64> = "item bonus",
    }

    Enchantment in enchantment {
        difficulty: i64 = "difficulty",
        fits: &'a [String] = "fits",
        skills: &'a [String] = "skills",
        barred_lists: &'a [String] = "barred lists",
        variants: &'a [String] = "variants",
        activates: bool = "activates",
        gemstone: Option<i64> = "gemstone",
        effect: &'a str = "effect" as EFFECT,
        rare: bool = "rare",
    }

    Made in item {
        masterwork: bool = "masterwork" as MASTERWORK,
        awakening: i64 = "awakening" as AWAKENING,
        powers: &'a [String] = "powers" as POWERS,
        spell: &'a str = "spell" as SPELL,
        spell_effect: &'a str = "spell effect" as SPELL_EFFECT,
        spell_tags: &'a [String] = "spell tags" as SPELL_TAGS,
        magic_bound: bool = "magic bound" as MAGIC_BOUND,
        magic_lost: bool = "magic lost" as MAGIC_LOST,
        activated: &'a [String] = "activated" as ACTIVATED,
        added_since_activation: &'a [String] = "added since activation" as ADDED_SINCE_ACTIVATION,
    }

    Options in option {
        style: &'a str = "style",
        activate: &'a str = "activate",
    }

    House in house {
        test_time: Minutes = "test time",
        repair_time: Minutes = "repair time",
        enchanting_time: Minutes = "enchanting time",
        degree: i64 = "degree",
        basic_tool_bonus: i64 = "basic tool bonus",
        failures_to_curse: i64 = "failures to curse",
        crude_modifier: i64 = "crude modifier",
        poor_modifier: i64 = "poor modifier",
        fine_modifier: i64 = "fine modifier",
        superior_modifier: i64 = "superior modifier",
        exquisite_modifier: i64 = "exquisite modifier",
    }
}
