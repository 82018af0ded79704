//! Who may work on another character's project.

use super::fields::Stats;
use super::tools;
use crate::name;
use crate::rules::{Crafter, Lack, Scene};

/// What a project asks of those who help with it.
pub struct Crew<'a> {
    /// How many may help, besides the crafter.
    pub limit: i64,
    /// Of each list, a helper must be proficient with one.
    pub proficiencies: Vec<Vec<&'a str>>,
}

impl<'a> Crew<'a> {
    /// With the limit that the GM has set for the crafter.
    pub fn new(scene: &Scene, proficiencies: Vec<Vec<&'a str>>) -> Self {
        Self { limit: Stats::of(scene).assistants(), proficiencies }
    }

    fn untrained(&self, helper: &Crafter) -> impl Iterator<Item = String> {
        self.proficiencies.iter().filter_map(|any_of| tools::untrained(helper, any_of))
    }

    fn limit_in_words(&self, scene: &Scene) -> String {
        let most = name::counted(self.limit, "assistant");
        format!("Assistants: {} may have {most}, unless a GM allows more.", scene.crafter.name)
    }

    /// What stops one more from joining the `present` helpers.
    pub fn to_join(&self, scene: &Scene, present: i64, helper: &Crafter) -> Vec<String> {
        let full = (present >= self.limit).then(|| self.limit_in_words(scene));
        self.untrained(helper).chain(full).collect()
    }

    /// What stops those who have joined from going on.
    pub fn to_work(&self, scene: &Scene) -> Vec<Lack> {
        let too_many = (count(scene) > self.limit).then(|| self.limit_in_words(scene));
        let untrained = scene.assistants.iter().flat_map(|helper| self.untrained(helper));
        untrained.chain(too_many).map(Lack::Other).collect()
    }
}

/// The player characters who are helping.
pub fn count(scene: &Scene) -> i64 {
    scene.assistants.len() as i64
}
