//! The fields that shared code reads. A ruleset need not declare those that it has no use for.

use super::typed::typed_fields;
use crate::money::Coins;
use crate::time::Minutes;

typed_fields! {
    for super::RULESETS;

    Material in material {
        price: Option<Coins> = "price",
    }

    Recipe in recipe {
        materials: &'a [(i64, String)] = "materials",
    }

    Enchantment in enchantment {
        difficulty: i64 = "difficulty",
    }

    Options in option {
        style: &'a str = "style",
    }

    House in house {
        material_cost: Option<i64> = "material cost",
        quick_job_time: Minutes = "quick job time",
    }
}
