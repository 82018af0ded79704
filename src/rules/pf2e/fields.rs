//! The fields that these rules read, as `data/pf2e/ruleset.toml` declares them.

use crate::money::Coins;
use crate::rules::typed::typed_fields;

typed_fields! {
    for &[&super::Pf2e];

    Stats in stat {
        level: i64 = "level",
        intelligence: i64 = "intelligence",
        crafting: &'a str = "crafting",
        feats: &'a [String] = "feats",
        specialty: &'a str = "specialty",
        spells: &'a [String] = "spells",
        item_bonus: i64 = "item bonus",
        circumstance_bonus: i64 = "circumstance bonus",
        status_bonus: i64 = "status bonus",
        survival: &'a str = "survival",
        wisdom: i64 = "wisdom",
        workshop: bool = "workshop",
        access: &'a [String] = "access",
        helping_rank: &'a str = "helping rank",
        helping_modifier: i64 = "helping modifier",
    }

    /// What a project needs to know of an item's recipe and of a rune alike.
    Subject in recipe + enchantment {
        level: i64 = "level",
        rarity: &'a str = "rarity",
        family: &'a str = "family",
        rank: &'a str = "rank",
        casting: &'a str = "casting",
        requirement: &'a str = "requirement",
    }

    Recipe in recipe {
        feats: &'a [String] = "feats",
        precious_material: &'a str = "precious material",
        consumable: bool = "consumable",
        bundle: Option<i64> = "bundle",
        workshop: bool = "workshop",
        basic: bool = "basic",
        trade: &'a str = "trade",
        base_item: &'a str = "base item",
        hardness: i64 = "hardness",
        hp: Option<i64> = "hp",
        hidden: bool = "hidden",
    }

    /// A bought tool is a material, and a made one has a recipe.
    Tool in material + recipe {
        counts_as: &'a str = "counts as",
        item_bonus: i64 = "item bonus",
    }

    Rune in enchantment {
        etched_on: &'a str = "etched on",
        only_on: &'a str = "only on",
        potency: i64 = "potency",
        hidden: bool = "rare",
    }

    Made in item {
        shoddy: bool = "shoddy" as SHODDY,
        spell: &'a str = "spell" as SPELL,
        upgrades: Option<Coins> = "upgrades" as UPGRADES,
    }

    Options in option {
        upgrade: &'a str = "upgrade" as UPGRADE,
        spell: &'a str = "spell" as SPELL,
        specialty: bool = "specialty" as SPECIALTY,
        shoddy: bool = "shoddy" as SHODDY,
        monster_level: Option<i64> = "monster level" as MONSTER_LEVEL,
        from: &'a str = "from" as FROM,
        swap: &'a str = "swap" as SWAP,
        way: &'a str = "way" as WAY,
    }

    House in house {
        repeat_adjustment: i64 = "repeat adjustment",
    }
}
