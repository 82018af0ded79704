//! The d20 Trait Test: what is added to it, and how it comes out.

use super::fields::{House, Stats};
use super::materials::Quality;
use super::tools::{self, Fitting};
use crate::dice::Roll;
use crate::rules::{Check, Modifier, Scene};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    CriticalFailure,
    Failure,
    Success,
    InspiredEvent,
}

impl Outcome {
    pub fn of(natural: i64, margin: i64) -> Self {
        match natural {
            20 => Self::InspiredEvent,
            1 => Self::CriticalFailure,
            _ if margin >= 0 => Self::Success,
            _ => Self::Failure,
        }
    }

    pub fn succeeded(self) -> bool {
        matches!(self, Self::Success | Self::InspiredEvent)
    }

    fn verdict(self) -> &'static str {
        match self {
            Self::CriticalFailure => "Critical Failure",
            Self::Failure => "Failure",
            Self::Success => "Success",
            Self::InspiredEvent => "Inspired Event",
        }
    }
}

pub fn judge(label: &str, roll: Roll, modifiers: Vec<Modifier>, target: i64) -> (Check, Outcome) {
    let mut check = Check::new(label, roll, modifiers, target);
    let outcome = Outcome::of(check.roll.value(), check.margin());
    outcome.verdict().clone_into(&mut check.verdict);
    (check, outcome)
}

pub fn crafting_modifiers(scene: &Scene, fitting: Fitting<'_>, quality: Quality) -> Vec<Modifier> {
    let stats = Stats::of(scene);
    let own = [Modifier::new("Trait", stats.crafting_trait()), Modifier::new("SB", stats.sb())];
    let quality = quality.modifier(House::of(scene));
    own.into_iter().chain(tools::item_bonus(scene, fitting)).chain([quality]).collect()
}
