//! The tables by level, from `data/pf2e/tables.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::degree::Degree;
use super::fields::Subject;
use super::rank::Rank;
use crate::catalogue::Entry;
use crate::money::Coins;

const HIGHEST_LEVEL: i64 = 20;

#[derive(Deserialize)]
struct Tables {
    dc: Vec<i64>,
    formula: Vec<Coins>,
    income: Vec<[Coins; 5]>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../data/pf2e/tables.toml"))
        .unwrap_or_else(|error| panic!("pf2e tables: {error}"))
});

/// A level beyond either end takes the nearest row.
fn row<Row: Copy>(table: &[Row], level: i64) -> Row {
    table[level.clamp(0, table.len() as i64 - 1) as usize]
}

pub fn level_dc(level: i64) -> i64 {
    row(&TABLES.dc, level)
}

pub fn item_dc(subject: &Entry) -> i64 {
    let subject = Subject::of(subject);
    let rarity = match subject.rarity() {
        "uncommon" => 2,
        "rare" => 5,
        "unique" => 10,
        _ => 0,
    };
    level_dc(subject.level()) + rarity
}

pub fn formula_price(subject: &Entry) -> Coins {
    row(&TABLES.formula, Subject::of(subject).level())
}

/// What a day's work is worth, as for Earn Income.
pub fn income(level: i64, rank: Rank, degree: Degree) -> Coins {
    let (level, column) = (level.min(HIGHEST_LEVEL), rank.max(Rank::Trained) as usize);
    match degree {
        Degree::CriticalSuccess => row(&TABLES.income, level + 1)[column],
        Degree::Success => row(&TABLES.income, level)[column],
        Degree::Failure => row(&TABLES.income, level)[0],
        Degree::CriticalFailure => Coins::NONE,
    }
}
