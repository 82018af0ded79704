//! The fields that these rules read, as `data/artifact/ruleset.toml` declares them.

use crate::rules::typed::typed_fields;

typed_fields! {
    for &[&super::Artifact];

    Stats in stat {
        craft: i64 = "craft",
        occult: i64 = "occult",
        exalt: &'a str = "exalt",
        scale: i64 = "scale",
        magitech: i64 = "magitech",
        lore: i64 = "lore",
        resources: i64 = "resources",
        workshop: i64 = "workshop",
        assistants: &'a [(i64, String)] = "assistants",
        assistant_skill: Option<i64> = "assistant skill",
    }

    Material in material {
        kind: &'a str = "kind" as KIND,
        exalts: &'a [String] = "exalts",
        thaumaturgy: bool = "thaumaturgy" as THAUMATURGY,
        modifier: i64 = "modifier",
        for_sale: bool = "for sale",
    }

    Recipe in recipe {
        design_of: &'a str = "design of" as DESIGN_OF,
        materials: &'a [(i64, String)] = "materials",
        magical_materials: &'a [String] = "magical materials" as MAGICAL_MATERIALS,
        exotic_materials: &'a [String] = "exotic materials" as EXOTIC_MATERIALS,
        exotic_tools: &'a [String] = "exotic tools" as EXOTIC_TOOLS,
    }

    /// What a recipe states, and an inventor proposes. An item keeps its level and `magitech`.
    Outline in recipe + option {
        level: &'a str = "level" as LEVEL,
        magitech: bool = "magitech" as MAGITECH,
        stores_essence: bool = "stores essence",
    }

    /// What a design passes on to an artifact, and building may add to.
    Workmanship in recipe + item {
        thaumaturgy: bool = "thaumaturgy" as THAUMATURGY,
        flaws: &'a [String] = "flaws" as FLAWS,
        flaw_ratings: &'a [String] = "flaw ratings" as FLAW_RATINGS,
        fixed_flaw: i64 = "fixed flaw" as FIXED_FLAW,
    }

    Options in option {
        material: &'a str = "material",
        lower: &'a str = "lower",
        flaw_rating: Option<i64> = "flaw rating",
    }

    House in house {
        month: i64 = "month",
        exotics_from_table: bool = "exotics from table",
    }
}
