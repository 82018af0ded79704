//! The fields that both rulesets read, as `data/srd/ruleset.toml` declares them.

use crate::money::Coins;
use crate::rules::typed::typed_fields;

typed_fields! {
    for &[&crate::rules::fifth::Fifth, &crate::rules::custom::Custom];

    Stats in stat {
        training: &'a [String] = "training",
        expertise: &'a [String] = "expertise",
        level: i64 = "level",
        proficiency: Option<i64> = "proficiency",
        assistants: i64 = "assistants",
    }

    Material in material {
        trade_good: bool = "trade good" as TRADE_GOOD,
    }

    /// What a project needs to know of a recipe and of an enchantment alike.
    Subject in recipe + enchantment {
        price: Option<Coins> = "price" as PRICE,
        rarity: &'a str = "rarity" as RARITY,
        tools: &'a [String] = "tools",
        base: &'a [String] = "base",
        bundle: Option<i64> = "bundle",
        consumable: bool = "consumable",
        attunement: &'a str = "attunement",
        spells: &'a [String] = "spells" as SPELLS,
        cursed: bool = "cursed",
    }

    Recipe in recipe {
        group: &'a str = "group",
        spell_level: Option<i64> = "spell level" as SPELL_LEVEL,
        spell_consumes: &'a str = "spell consumes" as SPELL_CONSUMES,
        spell_focus: &'a str = "spell focus" as SPELL_FOCUS,
        brewed: bool = "brewed",
        hidden: bool = "hidden",
    }

    Made in item {
        pieces: Option<i64> = "pieces" as PIECES,
        enchanting_cost: Option<Coins> = "enchanting cost" as ENCHANTING_COST,
    }

    Options in option {
        base_from: &'a str = "base from" as BASE_FROM,
    }

    House in house {
        repair_dc: i64 = "repair dc",
    }
}
