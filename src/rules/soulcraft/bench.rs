//! Working towards a Progress Goal, for a new item or for one rebuilt from its pieces.

use serde::{Deserialize, Serialize};

use super::awakening::{self, TOP_TIER};
use super::fields::{House, Made, Recipe};
use super::magic;
use super::materials::{self, Quality};
use super::tools::{self, Fitting};
use super::trait_test::{self, Outcome};
use crate::catalogue::{Id, Ingredient};
use crate::dice::{Dice, Die};
use crate::fields::Fields;
use crate::good::Good;
use crate::item::Item;
use crate::money::Coins;
use crate::name;
use crate::refusal::Refusal;
use crate::rules::{
    Action, Audience, Bar, Cost, Effect, Ending, Fact, Lack, Modifier, Plan, Role, Scene, Status,
    Step,
};

/// The house keys of each Grade's TTV and Progress Goal.
const GRADES: [(&str, &str); 5] = [
    ("grade 1 ttv", "grade 1 goal"),
    ("grade 2 ttv", "grade 2 goal"),
    ("grade 3 ttv", "grade 3 goal"),
    ("grade 4 ttv", "grade 4 goal"),
    ("grade 5 ttv", "grade 5 goal"),
];

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    pub progress: i64,
    /// Whether any test has failed, which rules out a Masterwork.
    pub failed: bool,
    pub critical_failures: i64,
    /// Tiers gained in this project. Their powers are picked once the goal is reached.
    pub awakenings: i64,
    pub goal_reached: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub powers: Vec<String>,
    /// A GM has let an ordinary material stand in for one of another kind.
    pub approved: bool,
    /// An experiment's recipe fields, as the GM set them. A secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub details: Option<Fields>,
    /// The material that the GM has ruled unsuitable for an experiment. A secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doomed_by: Option<Id>,
}

impl Work {
    /// The odds ask only whether the item Awakens, and not how often.
    pub fn lumped(self) -> Self {
        let most = if self.powers.is_empty() { 1 } else { TOP_TIER };
        Self { awakenings: self.awakenings.min(most), ..self }
    }
}

pub struct Bench<'a> {
    pub scene: &'a Scene,
    /// The recipe being followed.
    pub recipe: Recipe<'a>,
    /// The Shattered item being rebuilt.
    pub pieces: Option<&'a Item>,
    pub is_experiment: bool,
}

impl<'a> Bench<'a> {
    fn house(&self) -> House<'a> {
        House::of(self.scene)
    }

    fn grade_keys(&self) -> (&'static str, &'static str) {
        GRADES[self.recipe.grade().clamp(1, 5) as usize - 1]
    }

    fn ttv(&self) -> i64 {
        self.house().fields.number(self.grade_keys().0)
    }

    fn goal(&self) -> i64 {
        self.house().fields.number(self.grade_keys().1)
    }

    pub fn category(&self) -> &'a str {
        self.recipe.category()
    }

    fn materials(&self) -> impl Iterator<Item = &'a Ingredient> {
        self.pieces.into_iter().flat_map(|item| &item.materials).chain(&self.scene.terms.materials)
    }

    fn fitting(&self) -> Fitting<'a> {
        if self.is_experiment { Fitting::Any } else { Fitting::Named(self.recipe.tools()) }
    }

    fn modifiers(&self) -> Vec<Modifier> {
        trait_test::crafting_modifiers(
            self.scene,
            self.fitting(),
            Quality::lowest(self.materials()),
        )
    }

    fn tier_before(&self) -> i64 {
        self.pieces.map_or(0, awakening::tier_of)
    }

    fn tier(&self, work: &Work) -> i64 {
        (self.tier_before() + work.awakenings.clamp(0, TOP_TIER)).min(TOP_TIER)
    }

    pub fn is_cursed(&self, work: &Work) -> bool {
        work.critical_failures >= self.house().failures_to_curse()
    }

    pub fn is_masterwork(&self, work: &Work) -> bool {
        !work.failed && Quality::lowest(self.materials()) >= Quality::Fine
    }

    /// The powers that the crafter must now pick between, if any.
    pub fn powers_on_offer(&self, work: &Work) -> &'a [String] {
        let next = self.tier_before() + work.powers.len() as i64 + 1;
        match work.goal_reached && next <= self.tier(work) {
            true => awakening::powers(self.house(), self.category(), next),
            false => &[],
        }
    }

    /// Whether the goal is reached and every power is picked.
    pub fn is_done(&self, work: &Work) -> bool {
        work.goal_reached && self.powers_on_offer(work).is_empty()
    }

    /// Only a GM is shown the tools that an experiment's details name.
    fn tool_lacks(&self, work: &Work) -> Vec<Lack> {
        let crafter = &self.scene.crafter;
        let is_unset = self.is_experiment && work.details.is_none();
        let mut lacks = tools::lacks(crafter, if is_unset { &[] } else { self.recipe.tools() });
        if self.is_experiment && !tools::holds_any(crafter) {
            lacks.push(Lack::Other(
                "Tools: an experiment needs Artisan's Tools of some kind. /buy lists them."
                    .to_owned(),
            ));
        }
        lacks
    }

    pub fn lacks(&self) -> Vec<Lack> {
        let (recipe, crafter) = (&self.scene.terms.subject, &self.scene.crafter);
        let mut lacks = self.tool_lacks(&Work::default());
        let is_known = recipe.id == Id::NONE || crafter.taught.contains(&recipe.id);
        if Recipe::of(recipe).rare() && !is_known && !self.is_experiment {
            lacks.push(Lack::Other(format!(
                "Recipe: {} is rare. Find a teacher, or research it with /learn.",
                recipe.name
            )));
        }
        lacks
    }

    pub fn plan<State>(&self, state: State) -> Plan<State> {
        let doubts = self.scene.terms.materials.iter().filter_map(|held| self.warning(held));
        let magic = magic::warning(self.has_magic_at_stake(), &Vec::from_iter(self.materials()));
        let ones = name::counted(self.house().failures_to_curse(), "natural 1");
        Plan {
            lines: self.plan_lines(),
            risk: Some(format!("A Curse on the item, after {ones}")),
            warnings: doubts.chain(magic).collect(),
            lacks: self.lacks(),
            unfit: self.unfit(),
            ..Plan::new(state)
        }
    }

    fn plan_lines(&self) -> Vec<String> {
        let house = self.house();
        let bonus = Modifier::total(&self.modifiers());
        let mut lines = vec![
            match self.is_experiment {
                true => format!("Tests are d20{bonus:+} with Disadvantage, against a hidden TTV."),
                false => format!(
                    "Grade {}: {} progress, from tests of d20{bonus:+} against TTV {}.",
                    self.recipe.grade(),
                    self.goal(),
                    self.ttv()
                ),
            },
            format!(
                "Each test takes {} of downtime. A success adds 1 progress, and 1 more for each full {} over.",
                house.test_time(),
                house.degree()
            ),
            format!(
                "A natural 20 Awakens the item. It is Cursed after {}.",
                name::counted(house.failures_to_curse(), "natural 1")
            ),
        ];
        if self.is_masterwork(&Work::default()) {
            lines.push("It will be a Masterwork if no test fails.".to_owned());
        }
        lines
    }

    fn has_magic_at_stake(&self) -> bool {
        self.pieces.map_or(self.recipe.magic(), magic::is_fragile)
    }

    /// What would be lost as unsuitable, or would cost the item its magic.
    fn unfit(&self) -> Vec<Id> {
        let is_unfit = |held: &&Ingredient| {
            (!self.is_experiment && materials::is_unsuitable(held, self.category()))
                || self.is_expected_to_spoil(held)
                || (self.has_magic_at_stake() && materials::repelling_magic([*held]).is_some())
        };
        self.scene.terms.materials.iter().filter(is_unfit).map(|held| held.id).collect()
    }

    fn warning(&self, material: &Ingredient) -> Option<String> {
        let is_unsuitable = materials::is_unsuitable(material, self.category());
        let warning = match material.veiled {
            true if self.is_expected_to_spoil(material) => {
                "has proved unsuitable for this kind of item before: expect to lose it"
            }
            true => "is untried here: it may prove unsuitable after one test, and be lost",
            false if is_unsuitable && !self.is_experiment => {
                "does not suit this kind of item: it will be lost"
            }
            false => return None,
        };
        Some(format!("{} {warning}.", material.name))
    }

    /// All that the crafter knows of it is that it has spoiled this kind of item before.
    fn is_expected_to_spoil(&self, material: &Ingredient) -> bool {
        material.veiled
            && !self.is_experiment
            && self.scene.crafter.tally(&self.spoiled_key(material)) > 0
    }

    /// The tally of the times that a material has spoiled a crafter's work on this kind of item.
    fn spoiled_key(&self, material: &Ingredient) -> String {
        format!("unsuitable:{}:{}", material.id.0, name::key(self.category()))
    }

    pub fn actions(&self, work: &Work) -> Vec<Action> {
        if !work.goal_reached {
            let time = Cost::Downtime(self.house().test_time());
            let test = Action::new("test", "Crafting Test", Role::Default);
            return vec![test.costing(time).lacking(self.tool_lacks(work))];
        }
        match self.powers_on_offer(work) {
            [] => vec![Action::new("finish", "Finish", Role::Default)],
            powers => awakening::actions(powers),
        }
    }

    /// Makes a test or picks a power. The caller finishes the item once the work [`Self::is_done`].
    pub fn step(
        &self,
        work: &Work,
        action: &str,
        dice: &mut dyn Dice,
    ) -> Result<Step<Work>, Refusal> {
        let mut step = Step::to(work.clone());
        if !work.goal_reached {
            self.test(&mut step, dice)?;
        } else if let Some(power) = awakening::picked(self.powers_on_offer(work), action) {
            step.say(format!("It awakens to {power}."));
            step.state.powers.push(power.clone());
        }
        step.decision = !self.powers_on_offer(&step.state).is_empty();
        Ok(step)
    }

    /// Only the odds step through a scene with veiled materials.
    fn unsuitable(&self, work: &Work) -> Vec<&'a Ingredient> {
        let spoils = |held: &&Ingredient| {
            work.doomed_by == Some(held.id)
                || materials::is_unsuitable(held, self.category())
                || self.is_expected_to_spoil(held)
        };
        self.scene.terms.materials.iter().filter(spoils).collect()
    }

    fn test(&self, step: &mut Step<Work>, dice: &mut dyn Dice) -> Result<(), Refusal> {
        let (modifiers, ttv) = (self.modifiers(), self.ttv());
        let (lead, degree) = (Modifier::total(&modifiers) - ttv, self.house().degree());
        let result = |natural| {
            let margin: i64 = natural + lead;
            (Outcome::of(natural, margin), margin.max(0) / degree.max(1))
        };
        let die = Die::d20_with(false, self.is_experiment);
        let roll = dice.roll_grouped(die, &|one, other| result(one) == result(other))?;
        let (_, degrees) = result(roll.value());
        let (mut check, outcome) = trait_test::judge("Crafting Test", roll, modifiers, ttv);
        if self.is_experiment {
            check.arithmetic = Audience::Gm;
        }
        let lost = self.unsuitable(&step.state);
        if lost.is_empty() {
            self.record(step, outcome, degrees);
        } else {
            "Unsuitable material".clone_into(&mut check.verdict);
            self.spoil(step, &lost);
        }
        step.checks.push(check);
        Ok(())
    }

    fn spoil(&self, step: &mut Step<Work>, lost: &[&Ingredient]) {
        step.say(
            "The work will not come together. What does not suit it is lost; the rest comes back.",
        );
        let names = name::some_of(lost.iter().map(|held| &held.name), "and");
        step.facts.push(Fact::for_crafter(format!("Unsuitable for this kind of item: {names}.")));
        let kept = self.scene.terms.materials.iter().filter(|held| !lost.contains(held));
        step.effects
            .extend(kept.map(|held| Effect::Return(Good::Material(held.id, held.quantity))));
        step.effects.extend(refund(self.scene));
        // An experiment's kind is the GM's secret, which a later plan's warning would give away.
        let remembered = lost.iter().filter(|_| !self.is_experiment);
        step.effects.extend(remembered.map(|held| Effect::Tally(self.spoiled_key(held), 1)));
        step.ending = Some(Ending::failure("Unsuitable"));
    }

    fn record(&self, step: &mut Step<Work>, outcome: Outcome, degrees: i64) {
        if outcome.succeeded() {
            let resonates =
                tools::resonates(&self.scene.crafter, self.fitting(), self.recipe.tags());
            let gain = 1 + degrees + i64::from(resonates);
            step.state.progress = step.state.progress.saturating_add(gain);
            let audience = if self.is_experiment { Audience::Gm } else { Audience::Everyone };
            let source = if resonates { ", 1 of it from a Masterwork tool" } else { "" };
            step.facts.push(Fact { audience, text: format!("+{gain} progress{source}.") });
        } else {
            step.state.failed = true;
        }
        if outcome == Outcome::InspiredEvent && self.tier(&step.state) < TOP_TIER {
            step.state.awakenings = step.state.awakenings.max(0) + 1;
            step.say(format!("The item Awakens to tier {}.", self.tier(&step.state)));
        }
        if outcome == Outcome::CriticalFailure && !self.is_cursed(&step.state) {
            step.state.critical_failures += 1;
            step.facts.push(Fact::for_crafter(match self.is_cursed(&step.state) {
                true => {
                    "A Curse takes root. You and a GM will settle it when the item is finished."
                }
                false => "Something dark stirs in the work.",
            }));
        }
        if step.state.progress >= self.goal() {
            step.state.progress = self.goal();
            step.state.goal_reached = true;
        }
    }

    /// Gives the item what the work has earned, and ends the project.
    pub fn finish(&self, step: &mut Step<Work>, item: &mut Item, label: &'static str) {
        let is_masterwork = self.is_masterwork(&step.state);
        awakening::bestow(item, &step.state.powers);
        item.face.fields.remove(Made::MASTERWORK);
        if is_masterwork {
            item.face.fields.set(Made::MASTERWORK, true);
        }
        let praise = if is_masterwork { ", and it is a Masterwork" } else { "" };
        step.say(format!("{} is finished{praise}.", item.face.name));
        step.effects.push(Effect::LearnMaterials(self.category().to_owned()));
        step.ending = Some(
            Ending::success(label)
                .marked("Masterwork", is_masterwork)
                .marked("Awakened", !step.state.powers.is_empty())
                .marked("Cursed", self.is_cursed(&step.state)),
        );
    }

    pub fn status(&self, work: &Work) -> Status {
        let mut status = Status::default();
        let (bonus, ttv, goal) = (Modifier::total(&self.modifiers()), self.ttv(), self.goal());
        if self.is_experiment {
            let progress = work.progress;
            status
                .facts
                .push(Fact::for_gm(format!("{progress}/{goal} progress, against TTV {ttv}.")));
        } else {
            status.bars.push(Bar { label: "progress", done: work.progress.clamp(0, goal), goal });
        }
        status.facts.push(Fact::open(match (work.goal_reached, self.is_experiment) {
            (true, _) if self.is_done(work) => "The goal is reached.".to_owned(),
            (true, _) => "Next: choose the power that it awakens to.".to_owned(),
            (false, true) => {
                format!("Tests are d20{bonus:+} with Disadvantage, against a hidden TTV.")
            }
            (false, false) => format!("Tests are d20{bonus:+} against TTV {ttv}."),
        }));
        if !work.goal_reached && self.tier(work) > self.tier_before() {
            let tier = self.tier(work);
            status
                .facts
                .push(Fact::open(format!("Awakened, tier {tier}. Choose powers at the end.")));
        }
        if self.is_masterwork(work) {
            status.facts.push(Fact::open("It will be a Masterwork if no test fails."));
        }
        if self.is_cursed(work) {
            status.facts.push(Fact::for_crafter("It will be Cursed."));
        }
        status
    }
}

fn refund(scene: &Scene) -> Option<Effect> {
    (scene.terms.coins > Coins::NONE).then_some(Effect::Return(Good::Coins(scene.terms.coins)))
}

/// Ends a project with nothing lost.
pub fn hand_back<State>(scene: &Scene, step: &mut Step<State>, label: &'static str) {
    let held = scene.terms.materials.iter();
    step.effects.extend(held.map(|held| Effect::Return(Good::Material(held.id, held.quantity))));
    step.effects.extend(refund(scene));
    step.ending = Some(Ending::failure(label));
}
