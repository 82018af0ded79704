//! Enchanting: the shared quick job, under this game's rules for tools.

use super::{rank, skill};
use crate::dice::{Dice, Die};
use crate::fields::Fields;
use crate::refusal::Refusal;
use crate::rules::shared::{Attempt, QuickJob};
use crate::rules::{Action, Lack, Plan, Procedure, Scene, Status, Step};

static JOB: QuickJob = QuickJob {
    die: Die::D10,
    bonus: |scene, item| skill::with_tools(&scene.crafter, &item.face.recipe),
    difficulty: |scene, item| {
        let recipe = &item.face.recipe;
        rank::difficulty(recipe, rank::Rank::of(recipe), &scene.terms.house)
    },
};

fn tool_lacks(scene: &Scene) -> impl Iterator<Item = Lack> {
    scene.item.iter().flat_map(|item| skill::tool_lacks(&scene.crafter, &item.face.recipe))
}

pub struct Enchant;

impl Procedure for Enchant {
    type State = Attempt;

    fn plan(&self, scene: &Scene) -> Result<Plan<Attempt>, Refusal> {
        let mut plan = JOB.plan(scene)?;
        plan.lacks.extend(tool_lacks(scene));
        Ok(plan)
    }

    fn actions(&self, scene: &Scene, state: &Attempt) -> Vec<Action> {
        let mut actions = JOB.actions(scene, state);
        actions.iter_mut().for_each(|action| action.lacks.extend(tool_lacks(scene)));
        actions
    }

    fn step(
        &self,
        scene: &Scene,
        state: &Attempt,
        action: &str,
        input: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Attempt>, Refusal> {
        JOB.step(scene, state, action, input, dice)
    }

    fn status(&self, scene: &Scene, state: &Attempt) -> Status {
        JOB.status(scene, state)
    }
}
