//! Planning a project, and putting the rule into words.

use super::job::Job;
use super::project::Progress;
use super::rule::in_setting;
use super::{bands, project, ruin};
use crate::money::Coins;
use crate::name;
use crate::refusal::Refusal;
use crate::rules::formulas::formula::Formula;
use crate::rules::formulas::names::Name;
use crate::rules::formulas::settings::Test;
use crate::rules::shared::stake;
use crate::rules::srd::base::{self, Base, Source};
use crate::rules::srd::{self, DAY, making, rarity, tools};
use crate::rules::{Lack, Plan, Scene};

pub fn plan(scene: &Scene) -> Result<Plan<Progress>, Refusal> {
    base::check(scene)?;
    under_the_rule(scene).map_err(|why| {
        Refusal(format!("The GM's rule cannot make {}. {why}", scene.terms.subject.name))
    })
}

fn under_the_rule(scene: &Scene) -> Result<Plan<Progress>, Refusal> {
    let mut job = Job::of(scene, &Progress::default())?;
    job.state.agreed = job.agreed()?;
    let bought = Base::of(scene).filter(|base| base.source == Source::Bought);
    let mut lines = Vec::from_iter(bought.as_ref().map(|base| {
        format!("That includes buying the {}, for {}.", base.recipe.name, base.price())
    }));
    lines.extend(rule_in_words(&job)?);
    lines.extend(making::value_in_words(scene));
    if rarity::tier(&scene.terms.subject).is_none() {
        lines.clear();
    }
    let coins = job.state.agreed.cost.plus(bought.map_or(Coins::NONE, |base| base.price()));
    Ok(Plan {
        lines,
        risk: risk(&job, coins),
        warnings: Vec::from_iter(further_cost(&job)?),
        lacks: lacks(&job)?,
        coins,
        choices: Vec::from_iter(base::choice(scene)),
        ..Plan::new(job.state)
    })
}

fn risk(job: &Job<'_>, coins: Coins) -> Option<String> {
    let strikes = name::counted(job.state.agreed.strikes?, "strike");
    let paid = stake(&job.scene.terms, coins);
    let lost = match (&job.scene.item, job.rule.refund_percent()) {
        (Some(held), _) => format!("{} itself", held.face.name),
        (None, 100..) => return None,
        (None, 0) => paid?,
        (None, back) => format!("{}, less a {back}% refund", paid?),
    };
    Some(format!("{lost}, after {strikes}"))
}

/// What the work can take beyond the coins paid at the start.
fn further_cost(job: &Job<'_>) -> Result<Option<String>, Refusal> {
    let largest = match &job.rule.roll {
        Some(roll) => bands::largest_payment(&job.clone().with_dc()?, roll)?,
        None => Coins::NONE,
    };
    let fee = job.fee()?;
    let costs: Vec<_> = [
        (fee > Coins::NONE).then(|| format!("Each step costs {fee}.")),
        (largest > Coins::NONE).then(|| format!("A roll can cost up to {largest} more.")),
    ]
    .into_iter()
    .flatten()
    .collect();
    Ok((!costs.is_empty()).then(|| costs.join(" ")))
}

fn lacks(job: &Job<'_>) -> Result<Vec<Lack>, Refusal> {
    if let Some(lack) = srd::unsettled(job.scene) {
        return Ok(vec![lack]);
    }
    let mut lacks = Vec::from_iter(job.tool.and_then(|tool| job.scene.crafter.tool_lack(tool)));
    for test in &job.rule.needs {
        if !in_setting("needs", test.passes(job))? {
            lacks.push(Lack::Other(unmet(job, test)?));
        }
    }
    Ok(lacks)
}

fn unmet(job: &Job<'_>, test: &Test) -> Result<String, Refusal> {
    let crafter = &job.scene.crafter;
    if (&test.value, &test.against) == (&Formula::Name(Name::Proficient), &None)
        && let Some(untrained) = tools::untrained(crafter, &tools::for_project(job.scene))
    {
        return Ok(untrained);
    }
    let sides: Vec<_> = test.formulas().map(|side| side.result(job)).collect::<Result<_, _>>()?;
    let sides: Vec<_> = sides.iter().map(ToString::to_string).collect();
    Ok(format!("Needs: {}. For {} that is {}.", test.text, crafter.name, sides.join(" against ")))
}

/// What the next step takes and rolls.
pub fn step_in_words(job: &Job<'_>) -> Result<String, Refusal> {
    let mut takes = job.time()?.in_days(DAY);
    if let fee @ Coins(1..) = job.fee()? {
        takes += &format!(" and {fee}");
    }
    let Some(roll) = &job.rule.roll else {
        return Ok(format!("A step takes {takes}, with no roll."));
    };
    let job = job.clone().with_dc()?;
    let bonus = match job.bonus(roll)? {
        0 => String::new(),
        bonus => format!(" {bonus:+}"),
    };
    let target = if job.rule.reads_dc { format!(" against DC {}", job.dc) } else { String::new() };
    Ok(format!("A step takes {takes}, and rolls {}{bonus}{target}.", job.die(roll)?))
}

fn rule_in_words(job: &Job<'_>) -> Result<Vec<String>, Refusal> {
    let (rule, goal) = (&job.rule, job.state.goal());
    let mut lines = vec![step_in_words(job)?];
    if rule.roll.is_some() {
        lines.push(format!(
            "It is made at {} progress. Rolls: {}.",
            name::grouped(goal),
            job.scene.terms.house.text("bands")
        ));
    } else if goal > 1 {
        let in_all =
            project::time_left(job).map(|time| format!(", which is {} in all", time.in_days(DAY)));
        lines.push(format!(
            "It takes {} steps{}.",
            name::grouped(goal),
            in_all.unwrap_or_default()
        ));
    }
    let refund = ruin::in_words(rule.refund_percent());
    match job.state.agreed.strikes {
        Some(limit) => lines.push(format!(
            "It is ruined by {}, or by abandoning it after a step. {refund}",
            name::counted(limit, "strike")
        )),
        None if rule.roll.is_some() || goal > 1 => {
            lines.push(format!("Abandoning it after a step ruins it. {refund}"))
        }
        None => {}
    }
    lines.extend(
        rule.safe.map(|face| format!("You can take {face} without rolling, for twice the time.")),
    );
    lines.extend(
        rule.names(Name::Helpers)
            .then(|| "Helpers can join, and each spends the step's time.".to_owned()),
    );
    Ok(lines)
}
