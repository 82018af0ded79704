//! One skill check, rolled or taken with Assurance.

use super::degree::Degree;
use super::feats::Feat;
use super::fields::Stats;
use super::rank::{Rank, Skill};
use super::tools;
use crate::dice::{Dice, Die};
use crate::refusal::Refusal;
use crate::rules::{Action, Check, Cost, Crafter, Lack, Modifier, Role, Step};

pub const ROLL: &str = "roll";
pub const ASSURANCE: &str = "assurance";

pub struct Attempt {
    pub label: String,
    pub skill: Skill,
    pub modifiers: Vec<Modifier>,
    pub dc: i64,
    pub has_assurance: bool,
    /// A success counts as critical.
    pub is_impeccable: bool,
    /// Any result counts as a critical failure.
    pub is_doomed: bool,
}

impl Attempt {
    /// With only the attribute and proficiency.
    pub fn plain(skill: Skill, dc: i64) -> Self {
        Self {
            label: format!("{} check", skill.name),
            skill,
            modifiers: skill.modifiers(),
            dc,
            has_assurance: false,
            is_impeccable: false,
            is_doomed: false,
        }
    }

    /// A Crafting check with the best bonus of each type. `feat` is one whose +1 applies.
    pub fn crafting(crafter: &Crafter, tool: &str, feat: Option<Feat>, dc: i64) -> Self {
        let stats = Stats::of(crafter);
        let mut attempt = Self::plain(Skill::crafting(stats), dc);
        let from_feat = feat.map_or(0, |_| if attempt.skill.rank >= Rank::Master { 2 } else { 1 });
        let bonuses = [
            ("Item bonus", stats.item_bonus().max(tools::bonus(crafter, tool).unwrap_or(0))),
            ("Circumstance bonus", stats.circumstance_bonus().max(from_feat)),
            ("Status bonus", stats.status_bonus()),
        ];
        let bonuses = bonuses.into_iter().filter(|(_, amount)| *amount > 0);
        attempt.modifiers.extend(bonuses.map(|(label, amount)| Modifier::new(label, amount)));
        Self { has_assurance: Feat::ASSURANCE.is_in(stats), ..attempt }
    }

    fn settled(&self, degree: Degree) -> Degree {
        match degree {
            _ if self.is_doomed => Degree::CriticalFailure,
            Degree::Success if self.is_impeccable => Degree::CriticalSuccess,
            other => other,
        }
    }

    fn on_face(&self, face: i64) -> Degree {
        self.settled(Degree::of_roll(face, face + Modifier::total(&self.modifiers) - self.dc))
    }

    fn assured_total(&self) -> i64 {
        10 + self.skill.proficiency()
    }

    fn assured(&self) -> Degree {
        self.settled(Degree::of_margin(self.assured_total() - self.dc))
    }

    /// The chance that a roll is at least this good, in percent.
    pub fn percent(&self, least: Degree) -> usize {
        5 * (1..=20).filter(|face| self.on_face(*face) >= least).count()
    }

    /// Whether Assurance is certain of something that a roll could fall short of, and succeeds.
    pub fn is_assurance_better(&self) -> bool {
        self.assured().succeeded() && self.percent(self.assured()) < 100
    }

    pub fn in_words(&self) -> String {
        format!("{}: d20{:+} against DC {}.", self.label, Modifier::total(&self.modifiers), self.dc)
    }

    pub fn advice(&self) -> Option<String> {
        let better = if self.is_assurance_better() { "Assurance" } else { "Rolling" };
        (self.has_assurance && !self.is_doomed).then(|| {
            format!(
                "{better} is better. Assurance gives {}, a sure {}. A roll succeeds {}% of the time, and critically {}%.",
                self.assured_total(),
                self.assured().name().to_lowercase(),
                self.percent(Degree::Success),
                self.percent(Degree::CriticalSuccess)
            )
        })
    }

    /// For a plan, whose chance is that of a roll.
    pub fn certainty(&self) -> Option<String> {
        (self.has_assurance && self.is_assurance_better()).then(|| {
            let result = self.assured().name().to_lowercase();
            format!("With Assurance you need not roll: it is a sure {result}.")
        })
    }

    pub fn actions(&self, cost: Cost, lacks: &[Lack]) -> Vec<Action> {
        let bonus = Modifier::total(&self.modifiers);
        let label = format!("Roll {} at {bonus:+} against DC {}", self.skill.name, self.dc);
        let roll = Action::new(ROLL, label, Role::Default);
        let assurance = self.has_assurance.then(|| {
            let result = self.assured().name().to_lowercase();
            Action::new(ASSURANCE, format!("Use Assurance: {result}"), Role::Choice)
        });
        let both = [roll].into_iter().chain(assurance);
        both.map(|action| action.costing(cost).lacking(lacks.to_vec())).collect()
    }

    /// Carries out one of [`Self::actions`], and records it in the step.
    pub fn make<State>(
        &self,
        action: &str,
        dice: &mut dyn Dice,
        step: &mut Step<State>,
    ) -> Result<Degree, Refusal> {
        if action == ASSURANCE {
            let (total, degree) = (self.assured_total(), self.assured());
            step.say(format!("Assurance: {total} against DC {}. {}.", self.dc, degree.name()));
            return Ok(degree);
        }
        let roll =
            dice.roll_grouped(Die::D20, &|one, other| self.on_face(one) == self.on_face(other))?;
        let degree = self.on_face(roll.value());
        let check = Check::new(&self.label, roll, self.modifiers.clone(), self.dc);
        step.checks.push(Check { verdict: degree.name().to_owned(), ..check });
        Ok(degree)
    }
}
