//! The fields that only these rules read, as `data/5e/ruleset.toml` declares them.

use crate::money::Coins;
use crate::rules::typed::typed_fields;
use crate::time::Minutes;

typed_fields! {
    for &[&super::Fifth];

    Caster in stat {
        prepared: &'a [String] = "prepared",
        save_dc: Option<i64> = "save dc",
        spell_attack: Option<i64> = "spell attack",
        level: i64 = "level",
    }

    Surroundings in stat {
        settlement: &'a str = "settlement",
        hirelings: i64 = "hirelings",
        shipyard: bool = "shipyard",
        sites: &'a [String] = "sites",
    }

    /// What a GM has laid down for one recipe or enchantment.
    Overrides in recipe + enchantment {
        cost: Option<Coins> = "cost",
        time: Option<Minutes> = "time",
        site: &'a str = "site",
    }

    Scribed in item {
        spell: &'a str = "spell" as SPELL,
        save_dc: Option<i64> = "save dc" as SAVE_DC,
        spell_attack: Option<i64> = "spell attack" as SPELL_ATTACK,
        caster_level: Option<i64> = "caster level" as CASTER_LEVEL,
    }

    Options in option {
        spell: &'a str = "spell" as SPELL,
    }

    House in house {
        edition: &'a str = "edition",
        city_chance: i64 = "city chance",
        town_chance: i64 = "town chance",
        hireling_wage: Option<Coins> = "hireling wage",
    }
}
