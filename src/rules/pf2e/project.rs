//! Craft from start to finish: the first days, the check, then paying or working off the rest.

use super::check::{ASSURANCE, ROLL};
use super::degree::Degree;
use super::job::{self, Aim, Work};
use super::{
    DAY, formulas, helpers, items, odds, plan, questions, raw_materials, requirements, runes,
    transfer,
};
use crate::dice::Dice;
use crate::fields::Fields;
use crate::good::Good;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::{
    Action, Bar, Cost, Crafter, Effect, Ending, Extras, Fact, Needs, Plan, Procedure, Role, Scene,
    Status, Step, Strategy, Stretch, Task, Terms, shared, showing,
};

const PREPARE: &str = "prepare";
const WORK: &str = "work";
pub const PAY: &str = "pay";
/// Every day that is left at once, which only the odds take.
const WORK_OFF: &str = "work off";

pub struct Project;

impl Procedure for Project {
    type State = Work;

    fn needs(&self, terms: &Terms) -> Needs {
        let extras = if terms.task == Task::Craft { Extras::Added } else { Extras::Refused };
        Needs::of_recipe(terms, extras)
    }

    fn plan(&self, scene: &Scene) -> Result<Plan<Work>, Refusal> {
        let draft = match scene.terms.task {
            Task::Enchant => transfer::draft_or_etch(scene)?,
            _ => items::draft(scene)?,
        };
        plan::complete(scene, &scene.terms.subject, draft)
    }

    fn actions(&self, scene: &Scene, work: &Work) -> Vec<Action> {
        if let Some(rulings) = questions::rulings(scene, work) {
            return rulings;
        }
        if work.succeeded {
            return pay_or_work(scene, work);
        }
        let lacks = requirements::to_attempt(scene, work);
        let mut actions = if work.prepared {
            work.attempt(scene).actions(Cost::Free, &lacks)
        } else {
            let time = Cost::Downtime(DAY.times(work.job.days));
            vec![
                Action::new(PREPARE, "Work up to the check", Role::Default)
                    .costing(time)
                    .lacking(lacks),
            ]
        };
        actions.push(questions::adjusting(work));
        actions
    }

    fn actions_for_odds(&self, scene: &Scene, work: &Work, _: Option<&str>) -> Vec<Action> {
        let mut actions = self.actions(scene, work);
        for day in actions.iter_mut().filter(|action| action.id == WORK) {
            (day.id, day.cost) =
                (WORK_OFF.to_owned(), Cost::Downtime(DAY.times(work.days_left(scene))));
        }
        actions
    }

    fn stretch(&self, scene: &Scene, work: &Work) -> Option<Stretch> {
        let (action, days) = match (work.prepared, work.succeeded) {
            _ if !work.questions.is_empty() => return None,
            (_, true) if work.owed() > Coins::NONE => (WORK, work.days_left(scene)),
            (false, false) => (PREPARE, work.job.days),
            _ => return None,
        };
        Some(Stretch { action, downtime: DAY.times(days), finishes: work.succeeded })
    }

    fn owed(&self, work: &Work) -> Option<Coins> {
        Some(work.owed())
    }

    fn step(
        &self,
        scene: &Scene,
        work: &Work,
        action: &str,
        input: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Work>, Refusal> {
        let mut step = Step::to(work.clone());
        match action {
            questions::ALLOW | questions::DECLINE => {
                return Ok(questions::answer(scene, work, action == questions::ALLOW));
            }
            questions::ADJUST => return Ok(questions::adjust(scene, work, input)),
            PREPARE => {
                (step.state.prepared, step.decision) = (true, work.attempt(scene).has_assurance);
                step.say("The work is ready for its check.");
            }
            ROLL | ASSURANCE => check(scene, work, action, dice, &mut step)?,
            WORK => work_for(scene, 1, &mut step),
            WORK_OFF => work_for(scene, work.days_left(scene), &mut step),
            PAY => {
                step.say("The rest is paid.");
                step.effects.push(Effect::Spend(Good::Coins(work.owed())));
            }
            _ => return Err(shared::not_open()),
        }
        if action == PAY || (step.state.succeeded && step.state.owed() == Coins::NONE) {
            finish(scene, &mut step)?;
        }
        Ok(step)
    }

    fn status(&self, scene: &Scene, work: &Work) -> Status {
        if !work.succeeded {
            let attempt = work.attempt(scene);
            // Once the roll is the next action, its label has these figures.
            let check = (!work.prepared).then(|| Fact::open(attempt.in_words()));
            let advice = attempt.advice().filter(|_| work.prepared).map(Fact::for_crafter);
            return Status {
                facts: check.into_iter().chain(advice).collect(),
                ..Status::default()
            };
        }
        let (done, left) = (work.extra_days.max(0), work.days_left(scene));
        Status {
            bars: vec![Bar { label: "days", done, goal: done.saturating_add(left) }],
            facts: vec![Fact::open(format!("Each day of work takes off {}.", work.daily(scene)))],
            occupies: None,
        }
    }

    /// A failure would return the materials too, so giving up costs no more than that.
    fn abandon(&self, scene: &Scene, work: &Work, _: bool) -> Step<Work> {
        let mut step = Step::to(Work { questions: Vec::new(), ..work.clone() });
        step.say("The time spent is lost, and the materials come back.");
        step.effects.extend(raw_materials::all_back(&scene.terms));
        step.ending = Some(Ending::failure("Abandoned"));
        step
    }

    fn conceal(&self, work: &Work) -> Work {
        showing!(work => Work {
            job, questions, adjustment, specialty, unfit, prepared, succeeded, critical, rate,
            helpers, worked_off, extra_days,
        })
    }

    fn assistant_lacks(&self, scene: &Scene, work: &Work, helper: &Crafter) -> Option<Vec<String>> {
        helpers::lacks(scene, work, helper)
    }

    fn strategies(&self, scene: &Scene, work: &Work) -> Vec<Strategy<Work>> {
        odds::strategies(scene, work)
    }
}

fn pay_or_work(scene: &Scene, work: &Work) -> Vec<Action> {
    let owed = work.owed();
    let mut lacks = requirements::to_finish(scene, work);
    if owed == Coins::NONE {
        return vec![Action::new(PAY, "Finish", Role::Default).lacking(lacks)];
    }
    lacks.extend(scene.crafter.coin_lack("the rest is", owed));
    vec![
        Action::new(WORK, format!("Work off {}", work.daily(scene).min(owed)), Role::Default)
            .costing(Cost::Downtime(DAY))
            .lacking(requirements::to_work(scene, work)),
        Action::new(PAY, format!("Pay {owed} and finish"), Role::Choice).lacking(lacks),
    ]
}

fn check(
    scene: &Scene,
    work: &Work,
    action: &str,
    dice: &mut dyn Dice,
    step: &mut Step<Work>,
) -> Result<(), Refusal> {
    let (attempt, terms) = (work.attempt(scene), &scene.terms);
    match attempt.make(action, dice, step)? {
        Degree::CriticalFailure => {
            let loss = raw_materials::Loss::of(terms, terms.coins, scene.crafter.coins);
            step.say(match loss.in_words() {
                Some(lost) => format!("The work fails, and ruins {lost} of the materials."),
                None => "The work fails.".to_owned(),
            });
            step.effects.extend(loss.effects(terms));
            step.ending = Some(Ending::failure(Degree::CriticalFailure.name()));
        }
        Degree::Failure => {
            step.say("The work fails, but the materials can be used again.");
            step.effects.extend(raw_materials::all_back(terms));
            step.ending = Some(Ending::failure(Degree::Failure.name()));
        }
        degree => {
            let saving = job::junk_saving(scene, work, degree);
            if saving > Coins::NONE {
                step.say(format!("Junk saves {saving}."));
            }
            let state = &mut step.state;
            (state.succeeded, state.critical) = (true, degree == Degree::CriticalSuccess);
            (state.rate, state.worked_off) =
                (job::rate(scene, degree).0, work.worked_off.max(0) + saving.0);
            if state.owed() > Coins::NONE {
                helpers::roll(scene, attempt.dc, dice, step)?;
                step.say("Pay the rest now, or work it off day by day.");
                step.decision = true;
            }
        }
    }
    Ok(())
}

fn work_for(scene: &Scene, days: i64, step: &mut Step<Work>) {
    let work = &mut step.state;
    let saved = work.daily(scene).times(days).min(work.owed());
    work.worked_off = work.worked_off.max(0) + saved.0;
    work.extra_days = work.extra_days.max(0).saturating_add(days);
    step.say(format!("A day's work takes off {saved}."));
}

fn finish(scene: &Scene, step: &mut Step<Work>) -> Result<(), Refusal> {
    let (work, subject) = (step.state.clone(), &scene.terms.subject);
    let finished = match work.job.aim {
        Aim::Make => {
            items::make(scene, step);
            Some(())
        }
        Aim::Upgrade => {
            items::being_upgraded(scene, &work.job).map(|old| items::upgrade(scene, old, step))
        }
        Aim::Etch => {
            runes::target(scene, &work.job).map(|(item, old)| runes::etch(scene, item, old, step))
        }
        Aim::Transfer => transfer::ends(scene, &work.job).map(|ends| transfer::finish(&ends, step)),
        Aim::Formula => work.subject(scene).map(|sought| formulas::teach(scene, sought, step)),
    };
    if finished.is_none() {
        refuse!("Something that this project works on is gone or has changed. Abandon it.");
    }
    let tally = job::made_tally(subject);
    if work.job.aim.makes_something() && scene.crafter.tally(&tally) == 0 {
        step.effects.push(Effect::Tally(tally, 1));
    }
    step.ending = step.ending.take().map(|ending| ending.marked(work.degree().name(), true));
    Ok(())
}
