//! A project's steps: time, fee, roll and row, until the goal or the last strike.

use serde::{Deserialize, Serialize};

use super::fields::Made;
use super::job::{Job, MOST_STRIKES};
use super::{bands, plan, ruin};
use crate::dice::Dice;
use crate::fields::Fields;
use crate::good::Good;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::rules::formulas::names::Name;
use crate::rules::formulas::settings::{Roll, When};
use crate::rules::srd::helpers::Crew;
use crate::rules::srd::{self, making, rarity, tools};
use crate::rules::{
    Action, Bar, Check, Cost, Crafter, Effect, Ending, Extras, Fact, Lack, Modifier, Needs, Plan,
    Procedure, Role, Scene, Status, Step, Strategy, Stretch, Terms, shared, showing,
};
use crate::time::Minutes;

const WORK: &str = "work";
const SAFE: &str = "safe";
/// Where each step has its own length, no more than this many are added up.
const MOST_STEPS_SUMMED: i64 = 1_000;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub progress: i64,
    pub strikes: i64,
    /// A step has been taken, so abandoning is a ruin.
    pub begun: bool,
    pub agreed: Agreed,
}

/// What the rule came to at the start. A later change of stats does not move it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Agreed {
    /// Without any base item.
    pub cost: Coins,
    pub goal: i64,
    pub strikes: Option<i64>,
}

impl Progress {
    pub fn goal(&self) -> i64 {
        self.agreed.goal.max(1)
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

    fn actions(&self, scene: &Scene, state: &Progress) -> Vec<Action> {
        let listed = Job::of(scene, state).and_then(|job| {
            let lacks = lacks(&job)?;
            Ok(open(&job)?.into_iter().map(|action| action.lacking(lacks.clone())).collect())
        });
        listed.unwrap_or_else(stuck)
    }

    fn actions_for_odds(&self, scene: &Scene, state: &Progress, _: Option<&str>) -> Vec<Action> {
        Job::of(scene, state).and_then(|job| open(&job)).unwrap_or_else(stuck)
    }

    fn stretch(&self, scene: &Scene, state: &Progress) -> Option<Stretch> {
        rarity::tier(&scene.terms.subject)?;
        let job = Job::of(scene, state).ok().filter(|job| job.rule.roll.is_none())?;
        Some(Stretch { action: WORK, downtime: time_left(&job)?, finishes: true })
    }

    fn step(
        &self,
        scene: &Scene,
        state: &Progress,
        action: &str,
        _: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Progress>, Refusal> {
        let job = Job::of(scene, state)?;
        // The odds take lacks as met, so they learn here of a time that cannot be worked out.
        job.time()?;
        let mut step = Step::to(Progress { begun: true, ..state.clone() });
        let fee = job.fee()?;
        let applied = match (action, &job.rule.roll, job.rule.safe) {
            (WORK, Some(roll), _) => check(&job, roll, None, dice, &mut step)?,
            (SAFE, Some(roll), Some(face)) => check(&job, roll, Some(face), dice, &mut step)?,
            (WORK, None, _) => {
                step.state.progress = state.progress.max(0).saturating_add(1);
                if step.state.progress < state.goal() {
                    step.say("A step of the work is done.");
                }
                bands::Applied::default()
            }
            _ => return Err(shared::not_open()),
        };
        if let paid @ Coins(1..) = fee.plus(applied.paid) {
            step.effects.push(Effect::Spend(Good::Coins(paid)));
        }
        settle(&job, applied.mark, &mut step)?;
        Ok(step)
    }

    fn status(&self, scene: &Scene, state: &Progress) -> Status {
        let goal = state.goal();
        let mut bars = vec![Bar { label: "progress", done: state.progress.clamp(0, goal), goal }];
        let strikes = state.strikes.clamp(0, MOST_STRIKES);
        let next = Job::of(scene, state).and_then(|job| plan::step_in_words(&job));
        let mut lines = Vec::from_iter(next.ok());
        match state.agreed.strikes {
            Some(goal) => bars.push(Bar { label: "strikes", done: strikes.min(goal), goal }),
            None => lines.extend((strikes > 0).then(|| format!("Strikes: {strikes}."))),
        }
        Status { bars, facts: lines.into_iter().map(Fact::open).collect(), occupies: None }
    }

    fn abandon(&self, scene: &Scene, state: &Progress, rolled: bool) -> Step<Progress> {
        let mut step = Step::to(state.clone());
        if state.begun || rolled || state.progress > 0 {
            let percent = Job::of(scene, state).map_or(0, |job| job.rule.refund_percent());
            step.say("Work has begun, so it is ruined.");
            ruin::ruin(scene, percent, &mut step);
        } else {
            step.say("No step has been finished, so the materials come back.");
            step.effects.extend(scene.terms.goods().map(Effect::Return));
        }
        step.ending = Some(Ending::failure("Abandoned"));
        step
    }

    fn conceal(&self, state: &Progress) -> Progress {
        showing!(state => Progress { progress, strikes, begun, agreed })
    }

    fn lumped(&self, state: Progress) -> Progress {
        Progress { begun: false, ..state }
    }

    fn assistant_lacks(
        &self,
        scene: &Scene,
        state: &Progress,
        assistant: &Crafter,
    ) -> Option<Vec<String>> {
        let job = Job::of(scene, state).ok().filter(|job| job.rule.names(Name::Helpers))?;
        Some(crew(&job).to_join(scene, srd::helpers::count(scene), assistant))
    }

    fn strategies(&self, scene: &Scene, state: &Progress) -> Vec<Strategy<Progress>> {
        if rarity::tier(&scene.terms.subject).is_none() {
            return Vec::new();
        }
        let rule = Job::of(scene, state).ok().map(|job| job.rule);
        let strikes_matter = state.agreed.strikes.is_some()
            || rule.as_ref().is_some_and(|rule| rule.names(Name::Strikes));
        let way = |label: String, action: &'static str| Strategy {
            pick: Box::new(move |_| Some(action.to_owned())),
            lump: Box::new(move |state: Progress| match strikes_matter {
                true => state,
                false => Progress { strikes: 0, ..state },
            }),
            ..Strategy::plain(label, "")
        };
        match rule.and_then(|rule| rule.safe) {
            Some(face) => {
                vec![way("Always rolling".into(), WORK), way(format!("Always taking {face}"), SAFE)]
            }
            None => vec![way("Working on".into(), WORK)],
        }
    }
}

fn open(job: &Job<'_>) -> Result<Vec<Action>, Refusal> {
    let time = job.time()?;
    let label = if job.rule.roll.is_some() { "Work and roll" } else { "Work" };
    let work = Action::new(WORK, label, Role::Default).costing(Cost::Downtime(time));
    let safe = job.rule.safe.map(|face| {
        Action::new(SAFE, format!("Take {face}, in twice the time"), Role::Choice)
            .costing(Cost::Downtime(time.times(2)))
    });
    Ok([work].into_iter().chain(safe).collect())
}

/// The one action of a project whose next step cannot be worked out.
fn stuck(why: Refusal) -> Vec<Action> {
    let lack = Lack::Other(format!("The GM's rule fails at this step. {why}"));
    vec![Action::new(WORK, "Work", Role::Default).lacking(vec![lack])]
}

/// It works out all that the step could, so that nothing is refused once a die is drawn.
fn lacks(job: &Job<'_>) -> Result<Vec<Lack>, Refusal> {
    let mut most = job.fee()?;
    if let Some(roll) = &job.rule.roll {
        job.die(roll)?;
        most = most.plus(bands::largest_payment(&job.clone().with_dc()?, roll)?);
    }
    let crafter = &job.scene.crafter;
    let mut lacks = Vec::from_iter(srd::unsettled(job.scene));
    lacks.extend(job.tool.and_then(|tool| crafter.tool_lack(tool)));
    lacks.extend(crafter.coin_lack("this step can cost", most));
    lacks.extend(crew(job).to_work(job.scene));
    Ok(lacks)
}

/// Helpers need a tool's proficiency if the crafter has it.
fn crew<'a>(job: &Job<'a>) -> Crew<'a> {
    let is_proficient = job.tool.is_some_and(|tool| tools::is_proficient(&job.scene.crafter, tool));
    Crew::new(job.scene, Vec::from_iter(is_proficient.then(|| tools::for_project(job.scene))))
}

/// For a rule with no roll, unless it cannot be worked out.
pub fn time_left(job: &Job<'_>) -> Option<Minutes> {
    let (done, goal) = (job.state.progress.clamp(0, job.state.goal() - 1), job.state.goal());
    if !job.rule.step.count.names(Name::Progress) {
        return Some(job.time().ok()?.times(goal - done));
    }
    let mut later = Some(job.clone()).filter(|_| goal - done <= MOST_STEPS_SUMMED)?;
    let step_at = |progress| {
        later.state.progress = progress;
        Some(later.time().ok()?.0)
    };
    (done..goal).map(step_at).sum::<Option<i64>>().map(Minutes)
}

/// Rolls, or takes the `safe` face, and carries out the row that fits.
fn check(
    job: &Job<'_>,
    roll: &Roll,
    safe: Option<i64>,
    dice: &mut dyn Dice,
    step: &mut Step<Progress>,
) -> Result<bands::Applied, Refusal> {
    let (mut job, bonus) = (job.clone().with_dc()?, job.bonus(roll)?);
    let thrown = safe.is_none().then(|| dice.roll(job.die(roll)?)).transpose()?;
    let natural = thrown.as_ref().map(|thrown| thrown.value());
    job.total = natural.or(safe).unwrap_or_default() + bonus;
    let band = bands::fitting(&job, natural)?;
    let applied = bands::apply(&job, band, &mut step.state, dice)?;
    let mut verdict = applied.words.join(", ");
    if let When::Natural(face) = band.when {
        verdict = format!("Natural {face}: {verdict}");
    } else if let Some(initial) = verdict.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    match thrown {
        Some(thrown) => {
            let modifiers = vec![Modifier::new("bonus", bonus)];
            let target = bands::target(&job, band)?;
            step.checks
                .push(Check { verdict, ..Check::new("Crafting check", thrown, modifiers, target) });
        }
        None => step.say(format!("Careful work makes a total of {}. {verdict}.", job.total)),
    }
    Ok(applied)
}

/// The last strike ruins it, goal or not.
fn settle(job: &Job<'_>, mark: Option<String>, step: &mut Step<Progress>) -> Result<(), Refusal> {
    if step.state.agreed.strikes.is_some_and(|limit| step.state.strikes >= limit) {
        step.say("That is the last strike, and the work is ruined.");
        ruin::ruin(job.scene, job.rule.refund_percent(), step);
        step.ending = Some(Ending::failure("Ruined"));
    } else if step.state.progress >= step.state.goal() {
        let mut fields = Fields::default();
        mark.iter().for_each(|mark| fields.set(Made::MARK, mark.as_str()));
        making::finish(job.scene, fields, step)?;
        if let Some((ending, mark)) = step.ending.as_mut().zip(mark) {
            ending.marks.push(mark.into());
        }
    }
    Ok(())
}
