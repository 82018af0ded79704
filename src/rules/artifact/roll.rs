//! One design or construction roll: who may make it, at what bonus, against what.

use super::fields::{Material, Stats};
use super::outcome::Outcome;
use super::project::{Project, Request, Work};
use super::supplies::Supplies;
use super::{BOOK, document, magical, outcome, pace, period, resources, scale};
use crate::dice::{Dice, Die};
use crate::item::Item;
use crate::refusal::Refusal;
use crate::rules::{Check, Lack, Modifier, Scene, Step};

pub const DIFFICULTY: i64 = 4;
pub const OWN_EXOTIC_DIFFICULTY: i64 = 2;
pub const OWN_MATERIAL_BONUS: i64 = 2;
const WORST_THROW: i64 = -4;

fn craft_skill(scene: &Scene, magitech: bool) -> Modifier {
    match magitech {
        true => Modifier::new("Craft (Magitech)", Stats::of(scene).magitech()),
        false => Modifier::new("Craft", Stats::of(scene).craft()),
    }
}

fn own_material<'a>(scene: &Scene, mut used: impl Iterator<Item = &'a String>) -> Option<Modifier> {
    let own = used.find(|material| magical::answers_to_crafter(scene, material))?;
    Some(Modifier::new(own, OWN_MATERIAL_BONUS))
}

pub fn tool_lacks(scene: &Scene) -> impl Iterator<Item = Lack> {
    BOOK.kit.iter().filter_map(|tool| scene.crafter.tool_lack(tool))
}

pub fn quick_job_bonus(scene: &Scene, item: &Item) -> Vec<Modifier> {
    let workshop = Modifier::new("Workshop", Stats::of(scene).workshop());
    let mut modifiers =
        vec![craft_skill(scene, document::is_magitech(&document::properties(item)))];
    modifiers.extend(own_material(scene, item.materials.iter().map(|material| &material.name)));
    modifiers.extend((workshop.amount != 0).then_some(workshop));
    modifiers
}

/// A roll about to be made.
pub struct Attempt<'a> {
    scene: &'a Scene,
    project: &'a Project,
    work: Work,
    pub supplies: Supplies<'a>,
}

impl<'a> Attempt<'a> {
    pub fn new(scene: &'a Scene, project: &'a Project, work: Work) -> Self {
        let supplies = match work {
            Work::Build => Supplies::of(scene, project),
            _ => Supplies::default(),
        };
        Self { scene, project, work, supplies }
    }

    fn skill(&self) -> Modifier {
        match self.work {
            Work::Theory => Modifier::new("Occult", Stats::of(self.scene).occult()),
            _ => craft_skill(self.scene, self.project.magitech || self.supplies.thaumaturgy),
        }
    }

    fn materials(&self) -> i64 {
        let held = self.scene.terms.materials.iter().filter(|_| self.work != Work::Theory);
        // Stock shows what the crafter knows, which may be more than an onlooker does.
        let coming = self.supplies.to_take.iter().map(|(material, _)| *material);
        let coming = coming.filter(|material| !material.has_secret());
        held.chain(coming).map(|material| Material::of(material).modifier()).sum()
    }

    pub fn modifiers(&self) -> Vec<Modifier> {
        let Self { scene, project, work, .. } = *self;
        let others = [
            ("Workshop", period::workshop(scene, project, work)),
            ("Slower pace", pace::bonus(project, work)),
            ("Scale", scale::edge(scene, project, work).bonus),
            ("GM's bonus", i64::from(project.bonus) + i64::from(project.lasting_bonus)),
        ];
        let others = others.into_iter().filter(|(_, amount)| *amount != 0);
        let mut modifiers = vec![self.skill()];
        modifiers.extend(own_material(scene, project.magical.iter()));
        modifiers.extend(others.map(|(label, amount)| Modifier::new(label, amount)));
        let materials = self.materials();
        modifiers.extend((materials != 0).then(|| Modifier::of_materials("Materials", materials)));
        modifiers
    }

    fn seeks_own_exotic(&self) -> bool {
        let is_reroll = self.project.decision.is_some();
        if is_reroll { self.project.seeking_own } else { self.project.own_exotic.is_some() }
    }

    pub fn difficulty(&self) -> i64 {
        DIFFICULTY
            + pace::added_difficulty(self.project, self.work)
            + scale::edge(self.scene, self.project, self.work).difficulty
            + i64::from(self.seeks_own_exotic()) * OWN_EXOTIC_DIFFICULTY
    }

    fn bonus(&self) -> i64 {
        Modifier::total(&self.modifiers())
    }

    pub fn can_fall_short(&self) -> bool {
        WORST_THROW + self.bonus() <= self.difficulty()
    }

    /// "Craft +5 against 4".
    pub fn summary(&self) -> String {
        format!("{} {:+} against {}", self.skill().label, self.bonus(), self.difficulty())
    }

    /// "30 days of downtime".
    pub fn time(&self) -> String {
        pace::span(pace::cost(self.scene, self.project, self.work))
    }

    pub fn is_below_minimum(&self) -> bool {
        self.skill().amount < self.project.figures().minimum.into()
    }

    /// The skill and, for Craft, the tools.
    pub fn personal_lacks(&self) -> Vec<Lack> {
        let crafter = &self.scene.crafter;
        let skill = self.is_below_minimum().then(|| {
            let (Modifier { label, amount, .. }, minimum) =
                (self.skill(), self.project.figures().minimum);
            Lack::Other(format!(
                "{label} {minimum}: {} has {amount}. Record a rise with /character edit.",
                crafter.name
            ))
        });
        let tools = tool_lacks(self.scene).filter(|_| self.work != Work::Theory);
        skill.into_iter().chain(tools).collect()
    }

    pub fn lacks(&self) -> Vec<Lack> {
        let mut lacks = self.personal_lacks();
        let allowed = self.project.theories_allowed();
        if self.work != Work::Theory {
            lacks.extend(resources::shortfall(self.scene, self.project).map(Lack::Other));
        } else if self.project.theories >= allowed {
            lacks.push(Lack::Other(format!(
                "Occult can give only {allowed} of this design's successes. Experiment for the rest."
            )));
        }
        lacks.extend(self.supplies.goods_lacking.iter().cloned());
        lacks.extend(self.supplies.to_seek(self.project));
        lacks
    }

    pub fn make(&self, dice: &mut dyn Dice) -> Result<Step<Project>, Refusal> {
        let label = match self.work {
            Work::Theory => "Theory",
            Work::Experiment => "Experiment",
            Work::Build => "Construction",
        };
        let (modifiers, difficulty) = (self.modifiers(), self.difficulty());
        let lead = Modifier::total(&modifiers) - difficulty;
        let shifts = scale::edge(self.scene, self.project, self.work).shifts;
        let outcome = |value| Outcome::of(value + lead, shifts);
        let roll = dice.roll_grouped(Die::Fate, &|one, other| outcome(one) == outcome(other))?;
        let mut check = Check::new(label, roll, modifiers, difficulty);
        let mut step = Step::to(self.project.clone());
        step.state.seeking_own = self.seeks_own_exotic();
        if self.work == Work::Build {
            step.effects
                .extend(self.supplies.take_materials().chain(self.supplies.take_stand_ins()));
            step.state.building = true;
            step.state.thaumaturgy |= self.supplies.thaumaturgy;
            step.state.magitech |= self.supplies.thaumaturgy;
            step.state.request.take_if(|request| matches!(request, Request::StandIn { .. }));
        }
        check.verdict = outcome::judge(self.scene, &mut step, self.work, check.margin()).to_owned();
        step.checks.push(check);
        Ok(step)
    }
}
