//! What follows from an item's rarity, or from a scroll's level.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::DAY;
use super::fields::{Recipe, Subject};
use crate::catalogue::Entry;
use crate::money::Coins;
use crate::name;
use crate::time::Minutes;

pub const MUNDANE: &str = "mundane";
pub const HIGHEST_TIER: i64 = 5;

pub(super) static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../data/srd/tables.toml"))
        .unwrap_or_else(|error| panic!("SRD tables: {error}"))
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tables {
    rarity: Vec<RarityRow>,
    pub scroll: Vec<ScrollRow>,
    pub tools: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
struct RarityRow {
    name: String,
    days: i64,
    cost: i64,
    value: i64,
}

#[derive(Deserialize)]
pub(super) struct ScrollRow {
    pub rarity: String,
    days: i64,
    cost: i64,
}

/// The tables' figures for a magic item, without any base item.
#[derive(Default)]
pub struct Rates {
    pub time: Minutes,
    pub cost: Coins,
    pub value: Coins,
}

fn scroll_row(entry: &Entry) -> Option<&'static ScrollRow> {
    TABLES.scroll.get(usize::try_from(Recipe::of(entry).spell_level()?).ok()?)
}

pub fn of(entry: &Entry) -> &str {
    match Subject::of(entry).rarity() {
        "" => scroll_row(entry).map_or(MUNDANE, |row| &row.rarity),
        rarity => rarity,
    }
}

pub fn is_magic(entry: &Entry) -> bool {
    of(entry) != MUNDANE
}

/// Those that can be made, lowest first.
pub fn all() -> impl Iterator<Item = &'static str> {
    [MUNDANE].into_iter().chain(TABLES.rarity.iter().map(|row| &*row.name))
}

/// From 0 for mundane to [`HIGHEST_TIER`] for legendary. An artifact has none.
pub fn tier(entry: &Entry) -> Option<i64> {
    all().zip(0..).find_map(|(name, tier)| (name == of(entry)).then_some(tier))
}

pub fn is_consumable(entry: &Entry) -> bool {
    let is_always = ["potion", "scroll"].iter().any(|kind| name::same(entry.category(), kind));
    is_magic(entry) && (is_always || Subject::of(entry).consumable() || scroll_row(entry).is_some())
}

pub fn rates(entry: &Entry) -> Option<Rates> {
    if let Some(row) = scroll_row(entry) {
        let cost = Coins::gold(row.cost);
        return Some(Rates { time: DAY.times(row.days), cost, value: cost.times(2) });
    }
    let row = TABLES.rarity.iter().find(|row| row.name == of(entry))?;
    let percent = if is_consumable(entry) { 50 } else { 100 };
    Some(Rates {
        time: Minutes(DAY.times(row.days).0 * percent / 100),
        cost: Coins::gold(row.cost).refund(percent),
        value: Coins::gold(row.value).refund(percent),
    })
}

/// Without any base item.
pub fn price(entry: &Entry) -> Coins {
    Subject::of(entry).price().unwrap_or_else(|| rates(entry).unwrap_or_default().value)
}
