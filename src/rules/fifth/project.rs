//! A project, a day at a time, so that assistants can come and go between days.

use serde::{Deserialize, Serialize};

use super::job::{self, Method};
use super::{hirelings, market, plan, requirements, scroll};
use crate::dice::Dice;
use crate::fields::Fields;
use crate::good::Good;
use crate::money::Coins;
use crate::name;
use crate::refusal::Refusal;
use crate::rules::srd::{DAY, helpers, making};
use crate::rules::{
    Action, Bar, Cost, Crafter, Effect, Ending, Extras, Fact, Needs, Plan, Procedure, Role, Scene,
    Status, Step, Strategy, Stretch, Terms, shared, showing,
};
use crate::time::Minutes;

const WORK: &str = "work";
/// Every day that is left at once, which only the odds take.
const WORK_OUT: &str = "work out";

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The work done, with every worker's time added up.
    pub minutes: i64,
    /// The magic materials have yet to be found.
    pub searching: bool,
    /// After a miss, the game day on which the crafter can look again.
    pub next_look: i64,
    pub hirelings: i64,
    /// The copper paid to hirelings, which abandoning does not bring back.
    pub wages: i64,
}

impl Progress {
    fn workers(&self, scene: &Scene) -> i64 {
        1 + helpers::count(scene) + hirelings::at_work(scene, self)
    }

    /// For each of those who are at work now.
    fn time_left(&self, scene: &Scene) -> Minutes {
        let work = (job::time(scene).0 - self.minutes.max(0)).max(0);
        job::share(scene, Minutes(work), self.workers(scene))
    }

    fn next_day(&self, scene: &Scene) -> Action {
        let left = self.time_left(scene);
        let label = if left > DAY { "Work a day" } else { "Finish" };
        Action::new(WORK, label, Role::Default).costing(Cost::Downtime(left.min(DAY)))
    }
}

pub struct Project;

impl Procedure for Project {
    type State = Progress;

    fn needs(&self, terms: &Terms) -> Needs {
        Needs::of_recipe(terms, Extras::Added)
    }

    fn plan(&self, scene: &Scene) -> Result<Plan<Progress>, Refusal> {
        plan::plan(scene)
    }

    fn actions(&self, scene: &Scene, progress: &Progress) -> Vec<Action> {
        if progress.searching {
            return market::actions(scene, progress);
        }
        let mut lacks = requirements::to_work(scene);
        lacks.extend(hirelings::lack(scene, progress));
        let work = progress.next_day(scene).lacking(lacks);
        [work].into_iter().chain(hirelings::actions(scene, progress)).collect()
    }

    fn actions_for_odds(&self, scene: &Scene, progress: &Progress, _: Option<&str>) -> Vec<Action> {
        if progress.searching {
            return market::actions(scene, progress);
        }
        let time = Cost::Downtime(progress.time_left(scene));
        vec![Action::new(WORK_OUT, "Finish", Role::Default).costing(time)]
    }

    fn stretch(&self, scene: &Scene, progress: &Progress) -> Option<Stretch> {
        let downtime = progress.time_left(scene);
        (!progress.searching && job::can_be_made(scene)).then_some(Stretch {
            action: WORK,
            downtime,
            finishes: true,
        })
    }

    fn step(
        &self,
        scene: &Scene,
        progress: &Progress,
        action: &str,
        _: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Progress>, Refusal> {
        let mut step = Step::to(progress.clone());
        match action {
            WORK => work(scene, progress, &mut step)?,
            WORK_OUT => finish(scene, &mut step)?,
            market::LOOK => market::look(scene, dice, &mut step)?,
            market::SUPPLY => {
                (step.state.searching, step.state.next_look) = (false, 0);
                step.say("The materials are at hand, and work can begin.");
            }
            hirelings::HIRE => step.state.hirelings = hirelings::at_work(scene, progress) + 1,
            hirelings::LET_GO => step.state.hirelings = hirelings::at_work(scene, progress) - 1,
            _ => return Err(shared::not_open()),
        }
        Ok(step)
    }

    fn status(&self, scene: &Scene, progress: &Progress) -> Status {
        let time = job::time(scene).0;
        let (label, unit) = if time % DAY.0 == 0 { ("days", DAY.0) } else { ("hours", 60) };
        let goal = time.unsigned_abs().div_ceil(unit.unsigned_abs()) as i64;
        let left = progress.time_left(scene).in_days(DAY);
        let mut lines = Vec::from_iter(progress.searching.then(|| market::in_words(scene)));
        lines.push(match progress.workers(scene) {
            1 => format!("Work left: {left}."),
            workers => format!("Work left: {left} for each of {workers} workers."),
        });
        if let hired @ 1.. = hirelings::at_work(scene, progress) {
            let wages = hirelings::wages(scene, progress);
            lines.push(format!("Wages for {}: {wages} a day.", name::counted(hired, "hireling")));
        }
        Status {
            bars: vec![Bar { label, done: progress.minutes.clamp(0, time) / unit, goal }],
            facts: lines.into_iter().map(Fact::open).collect(),
            occupies: None,
        }
    }

    /// The crafting has no roll, so nothing is ever spoilt.
    fn abandon(&self, scene: &Scene, progress: &Progress, _: bool) -> Step<Progress> {
        let mut step = Step::to(progress.clone());
        let lost = if progress.wages > 0 { "time and wages spent are" } else { "time spent is" };
        step.say(format!("The {lost} lost, and the materials come back."));
        step.effects.extend(scene.terms.goods().map(|good| match good {
            Good::Coins(paid) => {
                Effect::Return(Good::Coins(Coins(paid.0 - progress.wages.clamp(0, paid.0))))
            }
            other => Effect::Return(other),
        }));
        step.ending = Some(Ending::failure("Abandoned"));
        step
    }

    fn conceal(&self, progress: &Progress) -> Progress {
        showing!(progress => Progress { minutes, searching, next_look, hirelings, wages })
    }

    fn strategies(&self, scene: &Scene, _: &Progress) -> Vec<Strategy<Progress>> {
        Vec::from_iter(job::can_be_made(scene).then(|| Strategy::plain("Working on", "")))
    }

    fn assistant_lacks(
        &self,
        scene: &Scene,
        progress: &Progress,
        assistant: &Crafter,
    ) -> Option<Vec<String>> {
        let mut lacks =
            requirements::crew(scene)?.to_join(scene, progress.workers(scene) - 1, assistant);
        lacks.extend(requirements::elsewhere(scene, assistant));
        Some(lacks)
    }
}

fn work(scene: &Scene, progress: &Progress, step: &mut Step<Progress>) -> Result<(), Refusal> {
    let wages = hirelings::wages(scene, progress);
    if wages > Coins::NONE {
        step.state.wages = progress.wages.saturating_add(wages.0);
        step.effects.push(Effect::Spend(Good::Coins(wages)));
    }
    if progress.time_left(scene) > DAY {
        step.state.minutes = progress.minutes.max(0) + DAY.times(progress.workers(scene)).0;
        step.say("A day's work is done.");
        return Ok(());
    }
    finish(scene, step)
}

fn finish(scene: &Scene, step: &mut Step<Progress>) -> Result<(), Refusal> {
    step.state.minutes = job::time(scene).0;
    if job::method(scene) != Method::Scribing {
        return making::finish(scene, Fields::default(), step);
    }
    step.effects.extend(scroll::consumed(scene));
    making::finish(scene, scroll::scribed(scene), step)
}
