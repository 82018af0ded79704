//! The fields that only these rules read, as `data/custom/ruleset.toml` declares them.

use crate::rules::typed::typed_fields;

typed_fields! {
    for &[&super::Custom];

    Stats in stat {
        rank: i64 = "rank",
    }

    Made in item {
        mark: &'a str = "mark" as MARK,
    }
}
