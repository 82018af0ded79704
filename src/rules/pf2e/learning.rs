//! `/learn`: copying a formula, working one out with Craft, or asking a GM about anything else.

use serde::{Deserialize, Serialize};

use super::degree::Degree;
use super::feats::Feat;
use super::fields::{Options, Stats, Subject};
use super::job::{Aim, Job, Work};
use super::project::Project;
use super::questions::{self, Question};
use super::{formulas, plan, requirements, tables};
use crate::catalogue::Entry;
use crate::dice::Dice;
use crate::fields::Fields;
use crate::item::Item;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::rules::shared::{Research, Study};
use crate::rules::{
    Action, Choice, Cost, Crafter, Effect, Lack, Plan, Procedure, Role, Scene, Status, Step,
    Strategy, Stretch,
};
use crate::time::Minutes;
use crate::{name, refuse};

const COPY: &str = "copy";
const COPYING_TIME: Minutes = Minutes::hours(1);
const FREE_FORMULAS: i64 = 4;
/// The feats that come with formulas, and the levels of those.
const GIFTS: [(Feat, std::ops::RangeInclusive<i64>); 3] =
    [(Feat::ALCHEMICAL, 1..=1), (Feat::SNARE, 1..=1), (Feat::MAGICAL, 0..=2)];

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lesson {
    /// A formula that is bought.
    Copy(Work),
    /// One of those that come with a feat.
    Gift(Work),
    Craft(Work),
    Research(Study),
}

fn gift_tally(feat: Feat) -> String {
    format!("formulas from {}", feat.name)
}

/// The feat that still has a free formula to give, if this can be it.
fn giver(scene: &Scene, subject: &Entry) -> Option<Feat> {
    let gives = |(feat, levels): &(Feat, std::ops::RangeInclusive<i64>)| {
        feat.is_in(Stats::of(scene))
            && requirements::calls_for(subject, *feat)
            && levels.contains(&Subject::of(subject).level())
            && scene.crafter.tally(&gift_tally(*feat)) < FREE_FORMULAS
    };
    GIFTS.into_iter().find(gives).map(|(feat, _)| feat).filter(|_| formulas::is_common(subject))
}

/// The ways that are open, each with its label. The first is the usual one.
fn ways(scene: &Scene, subject: &Entry) -> Vec<(&'static str, String)> {
    let gift = giver(scene, subject).map(|feat| {
        let left = FREE_FORMULAS - scene.crafter.tally(&gift_tally(feat));
        ("feat", format!("Free with {} ({left} left)", feat.name))
    });
    let all = [
        gift,
        Some(("buy", format!("Buy it for {}", tables::formula_price(subject)))),
        formulas::holds_example(scene, subject)
            .then(|| ("derive", "Derive it from the one that you hold".to_owned())),
        formulas::can_invent(scene, subject).then(|| ("invent", "Invent it".to_owned())),
    ];
    all.into_iter().flatten().collect()
}

fn plan_formula(scene: &Scene, subject: &Entry) -> Result<Plan<Lesson>, Refusal> {
    let crafter = &scene.crafter;
    if formulas::has_own(crafter, subject) {
        refuse!("{} already has a formula that covers {}.", crafter.name, subject.name);
    }
    let mut work = Work::of(Job { aim: Aim::Formula, source: subject.id, ..Job::default() });
    let (ways, price) = (ways(scene, subject), tables::formula_price(subject));
    let asked = Options::of(scene).way();
    let Some((way, label)) = ways.iter().find(|(way, _)| asked.is_empty() || *way == asked) else {
        let open = name::some_of(ways.iter().map(|(way, _)| way), "or");
        refuse!("{} cannot get that formula that way. Set way to {open}.", crafter.name);
    };
    let copying = vec![format!("Copying it takes {COPYING_TIME} of downtime, and no roll.")];
    let mut plan = match *way {
        "feat" => Plan { lines: copying, ..Plan::new(Lesson::Gift(work)) },
        "buy" => {
            let is_sold = formulas::is_common(subject) || formulas::has_access(scene, subject);
            work.questions.extend((!is_sold).then_some(Question::ForSale));
            let warnings = Vec::from_iter(questions::warning(scene, &work));
            Plan { lines: copying, warnings, coins: price, ..Plan::new(Lesson::Copy(work)) }
        }
        _ => {
            let (level, dc) = (Subject::of(subject).level(), tables::item_dc(subject));
            work.job = Job { level, dc, days: 2, price: price.0, ..work.job };
            let attempt = work.attempt(scene);
            let chance = attempt.percent(Degree::Success);
            let mut plan = plan::complete(scene, subject, Plan::new(work))?;
            // With no odds, the plan shows its lines beside its warnings, which say the rest.
            plan.lines = vec![attempt.in_words()];
            plan.warnings.insert(
                0,
                format!("It takes 2 days and a check, which succeeds {chance}% of the time."),
            );
            plan.map(Lesson::Craft)
        }
    };
    plan.warnings.insert(0, format!("This is the formula for {}. {label}.", subject.name));
    if formulas::is_in_book(crafter, subject) {
        plan.warnings.push("Your Basic Crafter's Book already covers it.".to_owned());
    }
    if ways.len() > 1 {
        plan.choices
            .push(Choice::new(Options::WAY, "How will you get it?", ways.clone()).set_to(way));
    }
    Ok(plan)
}

fn copying(scene: &Scene, work: &Work, is_gift: bool) -> Vec<Action> {
    questions::rulings(scene, work).unwrap_or_else(|| {
        let mut lacks = requirements::to_finish(scene, work);
        if is_gift && work.subject(scene).is_some_and(|subject| giver(scene, subject).is_none()) {
            lacks.push(Lack::Other(
                "Feat: it has no free formula left for this. Abandon this, and buy it.".into(),
            ));
        }
        let action = Action::new(COPY, "Copy the formula", Role::Default);
        vec![action.costing(Cost::Downtime(COPYING_TIME)).lacking(lacks)]
    })
}

fn copy(scene: &Scene, work: &Work, action: &str, is_gift: bool) -> Result<Step<Work>, Refusal> {
    if action != COPY {
        return Ok(questions::answer(scene, work, action == questions::ALLOW));
    }
    let Some(subject) = work.subject(scene) else {
        refuse!("That formula has left the catalogue. Abandon the project.");
    };
    let mut step = Step::to(work.clone());
    let feat = giver(scene, subject).filter(|_| is_gift);
    step.effects.extend(feat.map(|feat| Effect::Tally(gift_tally(feat), 1)));
    formulas::teach(scene, subject, &mut step);
    Ok(step)
}

pub struct Learning;

impl Procedure for Learning {
    type State = Lesson;

    fn invents(&self, _: &Fields, _: Option<&Item>) -> bool {
        true
    }

    fn plan(&self, scene: &Scene) -> Result<Plan<Lesson>, Refusal> {
        let typed = &scene.terms.subject.name;
        if typed.is_empty() {
            refuse!("Say which item or rune you want the formula for, as in /learn what:Striking.");
        }
        match formulas::named(scene, typed) {
            Ok(subject) => plan_formula(scene, subject),
            Err(Refusal(why)) => {
                let mut plan = Research.plan(scene)?.map(Lesson::Research);
                plan.warnings.insert(0, why);
                Ok(plan)
            }
        }
    }

    fn actions(&self, scene: &Scene, lesson: &Lesson) -> Vec<Action> {
        match lesson {
            Lesson::Copy(work) => copying(scene, work, false),
            Lesson::Gift(work) => copying(scene, work, true),
            Lesson::Craft(work) => Project.actions(scene, work),
            Lesson::Research(study) => Research.actions(scene, study),
        }
    }

    fn stretch(&self, scene: &Scene, lesson: &Lesson) -> Option<Stretch> {
        match lesson {
            Lesson::Copy(work) | Lesson::Gift(work) => work
                .questions
                .is_empty()
                .then_some(Stretch { action: COPY, downtime: COPYING_TIME, finishes: true }),
            Lesson::Craft(work) => Project.stretch(scene, work),
            Lesson::Research(study) => Research.stretch(scene, study),
        }
    }

    fn owed(&self, lesson: &Lesson) -> Option<Coins> {
        let Lesson::Craft(work) = lesson else { return None };
        Project.owed(work)
    }

    fn step(
        &self,
        scene: &Scene,
        lesson: &Lesson,
        action: &str,
        input: &Fields,
        dice: &mut dyn Dice,
    ) -> Result<Step<Lesson>, Refusal> {
        Ok(match lesson {
            Lesson::Copy(work) => copy(scene, work, action, false)?.map(Lesson::Copy),
            Lesson::Gift(work) => copy(scene, work, action, true)?.map(Lesson::Gift),
            Lesson::Craft(work) => {
                Project.step(scene, work, action, input, dice)?.map(Lesson::Craft)
            }
            Lesson::Research(study) => {
                Research.step(scene, study, action, input, dice)?.map(Lesson::Research)
            }
        })
    }

    fn status(&self, scene: &Scene, lesson: &Lesson) -> Status {
        match lesson {
            Lesson::Copy(_) | Lesson::Gift(_) => Status::default(),
            Lesson::Craft(work) => Project.status(scene, work),
            Lesson::Research(study) => Research.status(scene, study),
        }
    }

    fn abandon(&self, scene: &Scene, lesson: &Lesson, rolled: bool) -> Step<Lesson> {
        match lesson {
            Lesson::Copy(work) | Lesson::Gift(work) => {
                Project.abandon(scene, work, rolled).map(Lesson::Copy)
            }
            Lesson::Craft(work) => Project.abandon(scene, work, rolled).map(Lesson::Craft),
            Lesson::Research(study) => Research.abandon(scene, study, rolled).map(Lesson::Research),
        }
    }

    fn conceal(&self, lesson: &Lesson) -> Lesson {
        match lesson {
            Lesson::Copy(work) => Lesson::Copy(Project.conceal(work)),
            Lesson::Gift(work) => Lesson::Gift(Project.conceal(work)),
            Lesson::Craft(work) => Lesson::Craft(Project.conceal(work)),
            Lesson::Research(study) => Lesson::Research(Research.conceal(study)),
        }
    }

    fn assistant_lacks(
        &self,
        scene: &Scene,
        lesson: &Lesson,
        helper: &Crafter,
    ) -> Option<Vec<String>> {
        let Lesson::Craft(work) = lesson else { return None };
        Project.assistant_lacks(scene, work, helper)
    }

    /// The plan gives the chance of the one check that there may be.
    fn strategies(&self, _: &Scene, _: &Lesson) -> Vec<Strategy<Lesson>> {
        Vec::new()
    }
}
