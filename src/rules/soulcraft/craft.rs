//! Crafting a new item, from a known recipe or by experiment.

use super::bench::{self, Bench, Work};
use super::fields::Recipe;
use super::{awakening, dormant, experiment, magic};
use crate::dice::Dice;
use crate::fields::Fields;
use crate::item::{Item, Nature};
use crate::refusal::Refusal;
use crate::rules::{
    Action, Effect, Ending, Extras, Fact, Needs, Plan, Procedure, Role, Scene, Status, Step,
    Strategy, Terms, shared,
};
use crate::{name, refuse};

pub struct Craft;

fn bench<'a>(scene: &'a Scene, work: &'a Work) -> Bench<'a> {
    Bench {
        scene,
        recipe: Recipe::of(work.details.as_ref().unwrap_or(&scene.terms.subject.fields)),
        pieces: None,
        is_experiment: experiment::is_chosen(&scene.terms.options),
    }
}

fn awaits_details(scene: &Scene, work: &Work) -> bool {
    experiment::is_chosen(&scene.terms.options) && work.details.is_none()
}

/// Ordinary materials in slots that they do not fit, while no GM has allowed them. For a material
/// with a secret, the GM has already said what it suits.
fn unjudged(scene: &Scene, work: &Work) -> Option<String> {
    let held = scene.terms.materials.iter();
    let odd: Vec<_> = held.filter(|held| held.substitute && !shared::is_strange(held)).collect();
    (!work.approved && !odd.is_empty())
        .then(|| name::some_of(odd.iter().map(|held| &held.name), "and"))
}

fn make(bench: &Bench<'_>, step: &mut Step<Work>) {
    let terms = &bench.scene.terms;
    let invented = bench.is_experiment.then(|| experiment::recipe(terms, bench.recipe.fields));
    let nature = Nature::of(invented.as_ref().unwrap_or(&terms.subject));
    let mut item = Item::new(nature, terms.materials.clone());
    bench.finish(step, &mut item, "Made");
    if let Some(draft) = &bench.scene.item {
        dormant::carry_over(draft, &mut item);
    }
    magic::shed(&mut item, step);
    if let Some(recipe) = invented {
        step.say(format!("The experiment works: {} has a new recipe.", bench.scene.crafter.name));
        step.effects.push(Effect::Invent(recipe.into()));
    }
    step.effects.push(Effect::Make(item.into(), 1));
    if bench.is_cursed(&step.state) {
        step.effects.push(Effect::Curse);
    }
}

impl Procedure for Craft {
    type State = Work;

    fn needs(&self, terms: &Terms) -> Needs {
        match experiment::is_chosen(&terms.options) {
            true => Needs { slots: Vec::new(), extras: Extras::Added },
            false => Needs::of_recipe(terms, Extras::Substituted),
        }
    }

    fn invents(&self, options: &Fields, _: Option<&Item>) -> bool {
        experiment::is_chosen(options)
    }

    fn plan(&self, scene: &Scene) -> Result<Plan<Work>, Refusal> {
        let work = Work::default();
        let bench = bench(scene, &work);
        let mut plan = bench.plan(Work::default());
        if bench.is_experiment {
            experiment::explain(&scene.terms, &mut plan);
        } else {
            plan.coins = shared::raw_cost(&scene.terms, 0);
        }
        plan.warnings.extend(shared::surplus(&scene.terms).filter(|_| !bench.is_experiment));
        plan.warnings.extend(
            unjudged(scene, &work).map(|odd| format!("A GM must first agree to the use of {odd}.")),
        );
        Ok(plan)
    }

    fn actions(&self, scene: &Scene, work: &Work) -> Vec<Action> {
        if awaits_details(scene, work) {
            return experiment::rulings(scene);
        }
        let Some(odd) = unjudged(scene, work) else {
            return bench(scene, work).actions(work);
        };
        let question = Role::Ruling(format!(
            "{} wants to make {} with {odd} in place of the usual material. Can it serve?",
            scene.crafter.name, scene.terms.subject.name
        ));
        vec![
            Action::new("allow", "It can serve", question.clone()),
            Action::new("decline", "It cannot", question),
        ]
    }

    fn step(
        &self,
        scene: &Scene,
        work: &Work,
        action: &str,
        input: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Work>, Refusal> {
        if action == "decline" {
            let mut step = Step::to(settled(scene, work));
            step.say("The GM rules against the attempt. The materials come back.");
            bench::hand_back(scene, &mut step, "Declined");
            return Ok(step);
        }
        if awaits_details(scene, work) {
            return experiment::set_details(scene, work, action, input);
        }
        if action == "allow" {
            let mut step = Step::to(settled(scene, work));
            step.say("The GM allows the change of material. Work can begin.");
            return Ok(step);
        }
        if experiment::lacks_tool(scene, work) {
            refuse!(
                "This experiment needs a tool that {} had when its details were set, and has no longer. Get it back, or ask a GM which it is.",
                scene.crafter.name
            );
        }
        let bench = bench(scene, work);
        let mut step = bench.step(work, action, dice)?;
        if bench.is_done(&step.state) {
            make(&bench, &mut step);
        }
        Ok(step)
    }

    fn status(&self, scene: &Scene, work: &Work) -> Status {
        if awaits_details(scene, work) {
            let next = Fact::open("First, a GM sets the experiment's details in private.");
            return Status { facts: vec![next], ..Status::default() };
        }
        let mut status = bench(scene, work).status(work);
        let doomed = scene.terms.materials.iter().filter(|held| work.doomed_by == Some(held.id));
        status
            .facts
            .extend(doomed.map(|held| Fact::for_gm(format!("{} is unsuitable.", held.name))));
        status
    }

    fn abandon(&self, scene: &Scene, work: &Work, rolled: bool) -> Step<Work> {
        let mut step = Step::to(settled(scene, work));
        if rolled {
            step.say("Dice have been rolled, so the materials are lost.");
            step.ending = Some(Ending::failure("Abandoned"));
        } else {
            step.say("No dice have been rolled, so the materials come back.");
            bench::hand_back(scene, &mut step, "Abandoned");
        }
        step
    }

    fn conceal(&self, work: &Work) -> Work {
        experiment::conceal(work)
    }

    fn lumped(&self, work: Work) -> Work {
        work.lumped()
    }

    fn strategies(&self, scene: &Scene, work: &Work) -> Vec<Strategy<Work>> {
        let (mut strategy, bench) = (awakening::strategy(), bench(scene, work));
        if bench.is_experiment && !work.goal_reached {
            // For a player these are the stand-ins that `conceal` leaves.
            let (grade, progress) = (bench.recipe.grade(), work.progress);
            strategy.assumes =
                format!("The experiment is Grade {grade}, with {progress} progress.");
        }
        let (is_plain, lacks_tool) =
            (!bench.is_masterwork(work), experiment::lacks_tool(scene, work));
        strategy.lump = Box::new(move |mut work: Work| {
            // A failed test matters only to a Masterwork.
            work.failed |= is_plain;
            // The odds take lacks as met.
            if let Some(details) = work.details.as_mut().filter(|_| lacks_tool) {
                details.remove(Recipe::TOOLS);
            }
            work
        });
        vec![strategy]
    }
}

/// The work with nothing left to ask a GM, whose questions would otherwise outlive the project.
fn settled(scene: &Scene, work: &Work) -> Work {
    let mut settled = Work { approved: true, ..work.clone() };
    if awaits_details(scene, work) {
        settled.details = Some(scene.terms.subject.fields.clone());
    }
    settled
}
