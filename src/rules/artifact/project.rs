//! The stored state of one artifact project.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::exotics::Exotic;
use super::flaws::Flaws;
use super::level::{Figures, Level};
use super::scale::Groups;
use crate::catalogue::{Id, Ingredient};

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// A GM has yet to confirm an invention's level.
    Proposal,
    /// A GM has yet to set an N/A artifact's figures.
    Figures,
    #[default]
    Design,
    /// The design's rolls are made, and a GM has yet to name its last exotic materials.
    Naming,
    Construction,
    Done,
}

/// The three kinds of roll that make progress.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    Theory,
    Experiment,
    Build,
}

/// What the crafter must choose before the next roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    /// Fail, or succeed at a cost. The margin is kept because a GM's bonus can still raise it.
    Cost { work: Work, margin: i64 },
    /// Which flaw a success with style eases.
    Ease(Work),
    /// Slower rolls, or this phase's alternative.
    Setback,
}

/// What the crafter has asked a GM to allow. Play goes on meanwhile.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Haste(u8),
    Waiver,
    OwnExotic(String),
    StandIn { exotic: usize, item: Id, name: String },
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Project {
    pub phase: Phase,
    /// The final level, after any lowering.
    pub level: Level,
    /// A GM's figures, for an N/A artifact.
    pub figures: Option<Figures>,
    pub magitech: bool,
    /// Something made by Thaumaturgy went into it, at any depth.
    pub thaumaturgy: bool,
    /// This list and the next are shared between copies, of which the odds make thousands.
    pub magical: Rc<Vec<String>>,
    /// The design calls for no magical material.
    pub mundane: bool,
    pub exotics: Rc<Vec<Exotic>>,
    /// The crafter's own exotic material, which a GM has allowed and a success has yet to reveal.
    pub own_exotic: Option<Exotic>,
    /// The roll in hand was made at the higher difficulty, for that material.
    pub seeking_own: bool,
    pub flaws: Flaws,

    /// In this phase.
    pub successes: u8,
    /// How many of them came from Occult.
    pub theories: u8,
    /// Rows by which setbacks have slowed this phase's Craft rolls.
    pub slowed: u8,
    /// Rows chosen slower, or faster if negative.
    pub pace: i8,
    /// The most rows faster that a GM has allowed.
    pub haste_allowed: u8,
    /// Levels of Scale kept for after a success.
    pub scale_after: u8,
    pub decision: Option<Decision>,
    pub request: Option<Request>,

    pub resources_waived: bool,
    /// Resources rolls passed in this phase.
    pub purchases: u8,
    pub purchase_failed: bool,

    pub laid_out: bool,
    /// The first construction roll has been made, and has taken the materials.
    pub building: bool,
    /// So far in the period of the Craft roll in hand.
    pub worst_workshop: Option<i64>,
    /// The non-player assistants who have worked all of that period, once it has begun.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub craft_assistants: Option<Groups>,
    /// The same for the Occult roll in hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theory_assistants: Option<Groups>,
    pub complication: bool,
    pub complication_words: Option<String>,

    /// A GM's bonus to one roll.
    pub bonus: i8,
    /// A GM's bonus to every roll.
    pub lasting_bonus: i8,
    pub rerolls: u8,
    /// Craft time is divided by this, if it is above 1.
    pub speed: u16,
}

impl Project {
    pub fn figures(&self) -> Figures {
        let chosen = self.figures.filter(|_| self.level == Level::NOT_APPLICABLE);
        chosen.unwrap_or(self.level.row().figures)
    }

    pub fn is_rolling(&self) -> bool {
        matches!(self.phase, Phase::Design | Phase::Construction)
    }

    /// The Craft roll of this phase.
    pub fn craft_work(&self) -> Work {
        if self.phase < Phase::Construction { Work::Experiment } else { Work::Build }
    }

    /// Whether a material is one of the design's exotic tools, which come back.
    pub fn is_exotic_tool(&self, held: &Ingredient) -> bool {
        self.exotics.iter().any(|exotic| exotic.tool && held.is_called(&exotic.name))
    }

    pub fn theories_allowed(&self) -> u8 {
        self.figures().rolls / 2
    }

    /// Successes still to come, in both phases.
    pub fn successes_left(&self) -> u8 {
        let rolls = self.figures().rolls;
        let in_phase = rolls.saturating_sub(self.successes).max(1);
        if self.phase < Phase::Construction { in_phase.saturating_add(rolls) } else { in_phase }
    }
}
