//! What several rulesets share: small rules, and house procedures for the tasks on which a game's
//! text is silent.

mod quick_job;
mod research;

pub use self::quick_job::{Attempt, QuickJob};
pub use self::research::{LORE, Research, Study};
use super::common::{House, Material, Recipe};
use super::{Crafter, Effect, Lack, Scene, Terms};
use crate::catalogue::{Id, Ingredient};
use crate::item::Item;
use crate::money::Coins;
use crate::name;
use crate::refusal::Refusal;

/// The item that a task other than crafting or learning is about.
pub fn item_of(scene: &Scene) -> Result<&Item, Refusal> {
    scene.item.as_ref().ok_or_else(|| Refusal("That item is gone. Abandon the project.".to_owned()))
}

/// For an action that a procedure did not list.
pub fn not_open() -> Refusal {
    Refusal("That step is not open now. Use /projects to see what is.".to_owned())
}

pub fn nothing_to_repair(item: &Item) -> String {
    format!("{} is not damaged, so there is nothing to repair.", item.face.name)
}

/// A warning for a plan that uses more materials than its recipe asks for.
pub fn surplus(terms: &Terms) -> Option<String> {
    let slots = Recipe::of(&terms.subject).materials();
    let asked: i64 = slots.iter().map(|(count, _)| count * terms.quantity).sum();
    let used: i64 = terms.materials.iter().map(|held| held.quantity).sum();
    (used > asked).then(|| {
        format!(
            "That is {} more than the recipe needs. All of it goes into the item.",
            used - asked
        )
    })
}

/// What a project holds, to open a [`Plan::risk`]: "The Steel", or "The 12 gp" where `coins` is all.
pub fn stake(terms: &Terms, coins: Coins) -> Option<String> {
    let mut names: Vec<_> = terms.materials.iter().map(|held| &held.name).collect();
    names.dedup();
    match (names.len(), coins > Coins::NONE, terms.has_other_ingredients) {
        (0, false, false) => None,
        (0, true, false) => Some(format!("The {coins}")),
        (1..=2, false, false) => Some(format!("The {}", name::some_of(names, "and"))),
        _ => Some("The materials".to_owned()),
    }
}

/// What each item of a batch is made of.
pub fn materials_of_one(terms: &Terms) -> Vec<Ingredient> {
    let share = |held: &Ingredient| Ingredient {
        quantity: 1.max(held.quantity / 1.max(terms.quantity)),
        ..held.clone()
    };
    terms.materials.iter().map(share).collect()
}

/// Whether it has a secret, which reads the same whether or not the crafter knows it.
pub fn is_strange(material: &Ingredient) -> bool {
    material.veiled || material.has_secret()
}

/// Orders materials for when the rules pick one unasked: plain before secret, then by price. What
/// has no price cannot be bought again, so it counts as the dearest.
pub fn dearness(material: &Ingredient) -> (bool, i64) {
    (is_strange(material), Material::of(material).price().map_or(i64::MAX, |price| price.0))
}

/// The coin that buys a project's raw materials where its recipe names none: the house's
/// `material cost` share of the price, or else half, and `extra` percent more. Only the total is
/// rounded.
pub fn raw_cost(terms: &Terms, extra: i64) -> Coins {
    if terms.names_ingredients() {
        return Coins::NONE;
    }
    let share = House::of(terms).material_cost().unwrap_or(50);
    let factors = [terms.subject.price().0, terms.quantity, share, 100 + extra];
    let exact =
        factors.into_iter().map(|factor| factor.max(0) as u128).fold(1, u128::saturating_mul);
    Coins(exact.div_ceil(100 * 100).try_into().unwrap_or(i64::MAX))
}

/// A failure that keeps one crafter from one item until the next game day.
pub struct RestBar(pub &'static str);

impl RestBar {
    /// The day on which the last of a crafter's bars ends.
    pub fn last_day(crafter: &Crafter) -> i64 {
        Self::latest(crafter, |key| key.contains(" barred until:"))
    }

    /// The same for one item, so that of several alike a barred one can be passed over.
    pub fn last_day_for(crafter: &Crafter, item: Id) -> i64 {
        let ending = format!(" barred until:{}", item.0);
        Self::latest(crafter, |key| key.ends_with(&ending))
    }

    fn latest(crafter: &Crafter, counts: impl Fn(&str) -> bool) -> i64 {
        let bars = crafter.tallies.iter().filter(|(key, _)| counts(key));
        bars.map(|(_, day)| *day).max().unwrap_or_default()
    }

    /// The tally that holds the day on which the bar from this thing ends.
    pub fn key(&self, from: impl std::fmt::Display) -> String {
        format!("{} barred until:{from}", self.0)
    }

    pub fn lack(&self, scene: &Scene, item: &Item) -> Option<Lack> {
        let crafter = &scene.crafter;
        // A bar that ends any later was imposed by a clock that ran ahead.
        (crafter.tally(&self.key(item.id.0)) == scene.today + 1).then(|| {
            Lack::Other(format!(
                "Rest: {} failed at this item today, and can try again on the next game day.",
                crafter.name
            ))
        })
    }

    pub fn impose(&self, scene: &Scene, item: &Item) -> Effect {
        let key = self.key(item.id.0);
        let days = scene.today + 1 - scene.crafter.tally(&key);
        Effect::Tally(key, days)
    }
}
