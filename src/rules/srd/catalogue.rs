//! The starters of both rulesets, built from the files in `data/srd/` when first asked for.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::fields::{Material, Recipe, Subject};
use super::rarity;
use crate::catalogue::{Entry, EntryKind};
use crate::fields::Fields;
use crate::money::Coins;
use crate::name;

pub static STARTERS: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let book = super::book("");
    let equipment =
        book.starters_in_csv(EntryKind::Recipe, include_str!("../../../data/srd/equipment.csv"));
    let magic =
        book.starters_in_csv(EntryKind::Recipe, include_str!("../../../data/srd/magic-items.csv"));
    let goods = book
        .starters_in_csv(EntryKind::Material, include_str!("../../../data/srd/trade-goods.csv"));

    let goods = goods
        .into_iter()
        .map(|good| on_sale(good.name, good.fields.with(Material::TRADE_GOOD, true)));
    let tools = equipment.iter().filter(|recipe| recipe.category() == "tool");
    let tools = tools.map(|tool| priced_material(tool.name.clone(), "tool", tool.price()));
    let components = SPELLS.iter().flat_map(Spell::components);
    let components = components.map(|(_, name, price)| priced_material(name, "component", price));
    let mut starters: Vec<_> = goods.chain(tools).chain(components).collect();

    let scrolls = SPELLS.iter().map(Spell::scroll).chain(blank_scrolls());
    let magic: Vec<_> = magic.into_iter().chain(scrolls).map(valued).collect();
    let with_base = magic.iter().filter(|recipe| !Subject::of(recipe).base().is_empty());
    let enchantments: Vec<_> =
        with_base.map(|recipe| Entry { kind: EntryKind::Enchantment, ..recipe.clone() }).collect();
    starters.extend(equipment.into_iter().chain(magic).chain(enchantments));
    starters
});

static SPELLS: LazyLock<Vec<Spell>> =
    LazyLock::new(|| rows(include_str!("../../../data/srd/spells.csv")));

#[derive(Deserialize)]
struct Spell {
    name: String,
    level: i64,
    #[serde(rename = "consumed cp")]
    consumed: Coins,
    #[serde(rename = "kept cp")]
    kept: Coins,
}

impl Spell {
    /// Each priced component's field in the scroll's recipe, its name and its price.
    fn components(&self) -> impl Iterator<Item = (&'static str, String, Coins)> {
        let both = [
            (Recipe::SPELL_CONSUMES, format!("{} Component", self.name), self.consumed),
            (Recipe::SPELL_FOCUS, format!("{} Focus", self.name), self.kept),
        ];
        both.into_iter().filter(|(.., price)| *price > Coins::NONE)
    }

    fn scroll(&self) -> Entry {
        let mut recipe = scroll(&format!("Scroll of {}", self.name), self.level);
        recipe.fields.set(Subject::SPELLS, vec![self.name.clone()]);
        self.components().for_each(|(key, name, _)| recipe.fields.set(key, name));
        recipe
    }
}

/// The SRD's spelling of a spell, if it has the spell.
pub fn spell_named(typed: &str) -> Option<&'static str> {
    SPELLS.iter().map(|spell| &*spell.name).find(|spell| name::same(spell, typed))
}

pub(super) fn rows<Row: DeserializeOwned>(file: &str) -> Vec<Row> {
    let rows = csv::Reader::from_reader(file.as_bytes()).into_deserialize();
    rows.collect::<Result<_, _>>().unwrap_or_else(|error| panic!("SRD data: {error}"))
}

fn on_sale(name: String, fields: Fields) -> Entry {
    Entry::new(EntryKind::Material, &name, fields.with("listed", true).with("for sale", true))
}

fn priced_material(name: String, kind: &str, price: Coins) -> Entry {
    on_sale(name, Fields::default().with("kind", kind).with("price", price))
}

fn scroll(name: &str, level: i64) -> Entry {
    let rarity = rarity::TABLES.scroll[level as usize].rarity.as_str();
    let fields = Fields::default().with("category", "scroll").with(Subject::RARITY, rarity);
    Entry::new(EntryKind::Recipe, name, fields.with(Recipe::SPELL_LEVEL, level))
}

/// One of each level, for the spells of other books.
fn blank_scrolls() -> impl Iterator<Item = Entry> {
    (0..rarity::TABLES.scroll.len() as i64).map(|level| match level {
        0 => scroll("Spell Scroll (cantrip)", level),
        _ => scroll(&format!("Spell Scroll (level {level})"), level),
    })
}

fn valued(mut recipe: Entry) -> Entry {
    if let Some(rates) = rarity::rates(&recipe) {
        recipe.fields.set(Subject::PRICE, rates.value);
    }
    recipe
}
