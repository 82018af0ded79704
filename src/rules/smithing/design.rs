//! A design's targets, as its materials and the work done so far change them.

use std::collections::BTreeMap;

use super::fields::{Material, Recipe};
use crate::catalogue::{Entry, Id, Ingredient};
use crate::item::Nature;
use crate::rules::Crafter;

const DC_PER_DIFFICULTY: i64 = 5;
const FIRST_REVELATION_EASE: i64 = 10;

pub fn is_common(recipe: &Entry) -> bool {
    Recipe::of(recipe).rarity() == "common"
}

pub fn master_benefit(piece: &Nature) -> String {
    match piece.recipe.category() {
        "weapon" => "+1 to attack and damage".to_owned(),
        "armor" => "+1 AC".to_owned(),
        _ => format!("worth {}", piece.value),
    }
}

pub struct Design<'a> {
    id: Id,
    recipe: Recipe<'a>,
    /// What the materials add to both DCs and to the Master Craft Threshold.
    pub hardship: i64,
}

impl<'a> Design<'a> {
    pub fn new(recipe: &'a Entry, materials: &[Ingredient]) -> Self {
        // A material counts once, however many slots it fills.
        let levels: BTreeMap<_, _> =
            materials.iter().map(|held| (held.id, Material::of(held).difficulty())).collect();
        let hardship = DC_PER_DIFFICULTY * levels.values().sum::<i64>();
        Self { id: recipe.id, recipe: Recipe::of(recipe), hardship }
    }

    pub fn work_checks(&self) -> i64 {
        self.recipe.work_checks()
    }

    pub fn work_dc(&self) -> i64 {
        self.recipe.work_dc() + self.hardship
    }

    pub fn craft_dc(&self, successes: i64) -> i64 {
        let further = (successes - self.work_checks()).max(0);
        self.recipe.craft_dc() + self.hardship - further
    }

    pub fn master_threshold(&self) -> Option<i64> {
        Some(self.recipe.threshold()? + self.hardship)
    }

    /// The tally of the Revelations that a smith has had from this design.
    pub fn revelations_key(&self) -> String {
        format!("revelations from:{}", self.id.0)
    }

    pub fn revelations_left(&self, smith: &Crafter) -> i64 {
        self.work_checks() - smith.tally(&self.revelations_key())
    }

    /// The total that gives this smith a Revelation, while the design has any left for them.
    pub fn revelation_threshold(&self, smith: &Crafter) -> Option<i64> {
        let left = self.revelations_left(smith);
        let ease = if left == self.work_checks() { FIRST_REVELATION_EASE } else { 0 };
        self.recipe.threshold().filter(|_| left > 0).map(|threshold| threshold - ease)
    }
}
