//! The one procedure that takes an artifact through design and construction.

use std::rc::Rc;

use super::project::{Decision, Phase, Project};
use super::{actions, document, period, plan, rulings, scale, status, strategies};
use crate::dice::Dice;
use crate::fields::Fields;
use crate::item::Item;
use crate::refusal::Refusal;
use crate::rules::{
    Action, Crafter, Ending, Extras, Needs, Plan, Procedure, Scene, Status, Step, Strategy, Terms,
    showing,
};

pub struct Craft;

impl Procedure for Craft {
    type State = Project;

    /// Nothing is needed until the first construction roll, which takes it from stock.
    fn needs(&self, _: &Terms) -> Needs {
        Needs { slots: Vec::new(), extras: Extras::Added }
    }

    fn invents(&self, _: &Fields, _: Option<&Item>) -> bool {
        true
    }

    fn plan(&self, scene: &Scene) -> Result<Plan<Project>, Refusal> {
        plan::plan(scene)
    }

    fn actions(&self, scene: &Scene, project: &Project) -> Vec<Action> {
        let mut open = actions::open(scene, project);
        open.extend(rulings::open(scene, project));
        open
    }

    fn actions_for_odds(
        &self,
        scene: &Scene,
        project: &Project,
        picked: Option<&str>,
    ) -> Vec<Action> {
        actions::taken(scene, project, picked)
            .map_or_else(|| self.actions(scene, project), |action| vec![action])
    }

    fn spend_time(&self, scene: &Scene, project: &Project, action: &str) -> Option<Project> {
        Some(period::record(scene, project, action))
    }

    fn step(
        &self,
        scene: &Scene,
        project: &Project,
        action: &str,
        form: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Project>, Refusal> {
        match rulings::claimed(action) {
            Some(action) => rulings::take(scene, project, action, form),
            None => actions::take(scene, project, action, form, dice),
        }
    }

    fn status(&self, scene: &Scene, project: &Project) -> Status {
        status::status(scene, project)
    }

    fn abandon(&self, scene: &Scene, project: &Project, rolled: bool) -> Step<Project> {
        let mut step = Step::to(project.clone());
        let is_designed = project.phase == Phase::Construction;
        step.say(match is_designed {
            true => "The design is kept, and any time spent building is lost.",
            false => "The unfinished design and the time spent are lost.",
        });
        let are_spent = if is_designed { project.building } else { rolled };
        document::end_unbuilt(scene, &mut step, Ending::failure("Abandoned"), !are_spent);
        step
    }

    fn conceal(&self, project: &Project) -> Project {
        without_margin(showing!(project => Project {
            phase, level, figures, magitech, thaumaturgy, magical, mundane, exotics, own_exotic,
            seeking_own, flaws, successes, theories, slowed, pace, haste_allowed, scale_after,
            decision, request, resources_waived, purchases, purchase_failed, laid_out, building,
            worst_workshop, craft_assistants, theory_assistants, complication, complication_words,
            bonus, lasting_bonus, rerolls, speed,
        }))
    }

    fn lumped(&self, mut project: Project) -> Project {
        project.flaws = project.flaws.lumped(project.successes_left(), project.level.major_flaw());
        if project.phase == Phase::Naming {
            // Setbacks end with the design.
            project.slowed = 0;
        }
        // The first construction roll uses up every exotic material but the tools.
        if project.building && project.exotics.iter().any(|exotic| !exotic.tool) {
            Rc::make_mut(&mut project.exotics).retain(|exotic| exotic.tool);
        }
        without_margin(project)
    }

    fn assistant_lacks(
        &self,
        _: &Scene,
        project: &Project,
        assistant: &Crafter,
    ) -> Option<Vec<String>> {
        // An assistant works the whole roll, so nobody joins one that is being settled.
        let is_between_rolls = project.is_rolling() && project.decision.is_none();
        is_between_rolls.then(|| scale::assistant_lack(project, assistant).into_iter().collect())
    }

    fn strategies(&self, scene: &Scene, project: &Project) -> Vec<Strategy<Project>> {
        strategies::all(scene, project)
    }
}

/// How far a roll fell short would give away a hidden modifier.
fn without_margin(mut project: Project) -> Project {
    if let Some(Decision::Cost { margin, .. }) = &mut project.decision {
        *margin = margin.signum();
    }
    project
}
