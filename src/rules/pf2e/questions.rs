//! What only a GM can judge: asked before work begins, or changed before the check.

use serde::{Deserialize, Serialize};

use super::fields::{Recipe, Stats, Subject};
use super::job::{self, Aim, Work};
use super::raw_materials;
use crate::fields::{Field, FieldKind, Fields};
use crate::rules::{Action, Ending, Role, Scene, Step};

pub const ALLOW: &str = "allow";
pub const DECLINE: &str = "decline";
pub const ADJUST: &str = "adjust";
const ADJUSTMENT: &str = "adjustment";

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Requirement,
    PreciousMaterial,
    Monster,
    Specialty,
    /// Whether an item is of a rune's narrower usage, such as a melee weapon.
    Usage {
        item: String,
        usage: String,
    },
    /// Whether a formula above common can be bought.
    ForSale,
}

impl Question {
    /// What the GM is asked to confirm, to follow "that".
    pub fn claim(&self, scene: &Scene, work: &Work) -> String {
        let subject = work.subject(scene).unwrap_or(&scene.terms.subject);
        let crafter = &scene.crafter.name;
        match self {
            Self::Requirement => {
                format!("{crafter} has met {}", Subject::of(subject).requirement())
            }
            Self::PreciousMaterial => {
                format!("the raw materials include {}", Recipe::of(subject).precious_material())
            }
            Self::Monster => format!(
                "{crafter} has the body of a suitable level {} monster",
                job::monster_level(scene).unwrap_or_default()
            ),
            Self::Specialty => match Stats::of(scene).specialty() {
                "" => format!("{crafter}'s specialty fits"),
                trade => format!("this is {trade}"),
            },
            Self::Usage { item, usage } => format!("{item} is a {usage}"),
            Self::ForSale => format!(
                "the {} formula for {} is for sale",
                Subject::of(subject).rarity(),
                subject.name
            ),
        }
    }
}

pub fn warning(scene: &Scene, work: &Work) -> Option<String> {
    let claims: Vec<_> =
        work.questions.iter().map(|question| question.claim(scene, work)).collect();
    (!claims.is_empty())
        .then(|| format!("A GM must first confirm that {}.", claims.join(", and that ")))
}

/// The answers to the first question, if any is open.
pub fn rulings(scene: &Scene, work: &Work) -> Option<Vec<Action>> {
    let claim = work.questions.first()?.claim(scene, work);
    let role = Role::Ruling(format!("Do you agree that {claim}?"));
    Some(vec![Action::new(ALLOW, "Agree", role.clone()), Action::new(DECLINE, "Disagree", role)])
}

pub fn answer(scene: &Scene, work: &Work, agrees: bool) -> Step<Work> {
    let mut step = Step::to(work.clone());
    let Some((question, rest)) = work.questions.split_first() else { return step };
    step.state.questions = rest.to_vec();
    let verb = if agrees { "agrees" } else { "does not agree" };
    step.say(format!("The GM {verb} that {}.", question.claim(scene, work)));
    match question {
        Question::Specialty => step.state.specialty = agrees,
        _ if agrees => {}
        Question::Usage { .. } if work.job.aim == Aim::Transfer => {
            step.state.unfit = true;
            step.say("The transfer would be a critical failure. Abandoning it costs nothing.");
        }
        _ => {
            step.state.questions.clear();
            step.effects.extend(raw_materials::all_back(&scene.terms));
            step.ending = Some(Ending::failure("Declined"));
        }
    }
    step
}

pub fn adjusting(work: &Work) -> Action {
    let field = Field {
        default: Some(work.adjustment.clamp(-10, 10).to_string()),
        min: Some(-10),
        max: Some(10),
        ..Field::new(ADJUSTMENT, FieldKind::Number, "Added to the DC, such as -2 for an easy job.")
    };
    Action::new(ADJUST, "Adjust the DC", Role::Intervention).asking(vec![field])
}

pub fn adjust(scene: &Scene, work: &Work, input: &Fields) -> Step<Work> {
    let mut step = Step::to(Work { adjustment: input.number(ADJUSTMENT), ..work.clone() });
    step.say(format!("The GM sets the DC at {}.", step.state.attempt(scene).dc));
    step
}
