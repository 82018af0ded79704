//! The time ladder: how long a roll takes, and what going slower or faster does to it.

use std::ops::RangeInclusive;

use super::BOOK;
use super::project::{Project, Request, Work};
use super::tables::TABLES;
use crate::fields::Fields;
use crate::refusal::Refusal;
use crate::rules::{Action, Cost, Role, Scene, Step};
use crate::time::Minutes;
use crate::{name, refuse};

const SLOWEST_ROW: i64 = 7;
const BONUS_PER_SLOWER_ROW: i64 = 2;
const DIFFICULTY_PER_FASTER_ROW: i64 = 3;
/// Rows faster that need no GM's yes.
const FREE_HASTE: u8 = 2;

fn base_row(project: &Project, work: Work) -> i64 {
    let slowed = if work == Work::Theory { 0 } else { project.slowed.into() };
    (project.level.row().time + slowed).min(SLOWEST_ROW)
}

/// The chosen pace, as far as the ladder goes.
fn rows_slower(project: &Project, work: Work) -> i64 {
    let base = base_row(project, work);
    (base + i64::from(project.pace)).clamp(0, SLOWEST_ROW) - base
}

pub fn bonus(project: &Project, work: Work) -> i64 {
    rows_slower(project, work).max(0) * BONUS_PER_SLOWER_ROW
}

pub fn added_difficulty(project: &Project, work: Work) -> i64 {
    (-rows_slower(project, work)).max(0) * DIFFICULTY_PER_FASTER_ROW
}

fn time_of_row(scene: &Scene, project: &Project, work: Work, row: i64) -> Cost {
    let key = usize::try_from(row).ok().and_then(|row| TABLES.ladder.get(row));
    let days = key.map_or(1, |key| scene.terms.house.number(key));
    if work == Work::Theory {
        return Cost::Calendar(Minutes::DAY.times(days));
    }
    let speed = i64::from(project.speed.max(1));
    Cost::Downtime(Minutes((BOOK.workday().times(days).0 + speed - 1) / speed))
}

pub fn cost(scene: &Scene, project: &Project, work: Work) -> Cost {
    time_of_row(scene, project, work, base_row(project, work) + rows_slower(project, work))
}

pub fn span(cost: Cost) -> String {
    match cost {
        Cost::Free => "no time".to_owned(),
        Cost::Downtime(time) => format!("{} of downtime", time.in_days(BOOK.workday())),
        Cost::Calendar(time) => format!("{} on the calendar", time.in_days(Minutes::DAY)),
    }
}

/// A setback: later Craft rolls of this phase take one row longer, and earn nothing for it.
pub fn slow_down(scene: &Scene, step: &mut Step<Project>) {
    let work = step.state.craft_work();
    if base_row(&step.state, work) < SLOWEST_ROW {
        step.state.slowed += 1;
    }
    step.say(format!("Each Craft roll now takes {}.", span(cost(scene, &step.state, work))));
}

/// Every pace that the ladder has room for, in rows slower.
pub fn range(project: &Project) -> RangeInclusive<i64> {
    let base = base_row(project, project.craft_work());
    -base..=SLOWEST_ROW - base
}

pub fn current(project: &Project) -> i64 {
    rows_slower(project, project.craft_work())
}

pub fn is_allowed(project: &Project, pace: i64) -> bool {
    -pace <= project.haste_allowed.max(FREE_HASTE).into()
}

pub fn id(pace: i64) -> String {
    format!("pace {pace:+}")
}

pub fn label(scene: &Scene, project: &Project, pace: i64) -> String {
    let work = project.craft_work();
    let time = span(time_of_row(scene, project, work, base_row(project, work) + pace));
    match pace {
        0 => format!("Usual pace: {time}"),
        1.. => format!("Slower: {time}, +{}", pace * BONUS_PER_SLOWER_ROW),
        _ => format!("Faster: {time}, difficulty +{}", -pace * DIFFICULTY_PER_FASTER_ROW),
    }
}

pub fn adjustments(scene: &Scene, project: &Project) -> Vec<Action> {
    let others = range(project).filter(|pace| *pace != i64::from(project.pace));
    let adjustment = |pace| {
        let label = match is_allowed(project, pace) {
            true => label(scene, project, pace),
            false if project.request.is_some() => return None,
            false => format!("{} (ask a GM)", label(scene, project, pace)),
        };
        Some(Action::new(id(pace), label, Role::Adjustment))
    };
    others.filter_map(adjustment).collect()
}

pub fn choose(scene: &Scene, step: &mut Step<Project>, pace: i8) {
    if is_allowed(&step.state, pace.into()) {
        step.state.pace = pace;
        step.say(format!("{}.", label(scene, &step.state, pace.into())));
    } else {
        step.state.request = Some(Request::Haste(pace.unsigned_abs()));
        let rows = name::counted(-i64::from(pace), "row");
        step.say(format!("Going {rows} faster needs a GM's yes. Until then the pace stays."));
    }
}

pub fn check_ladder(house: &Fields) -> Result<(), Refusal> {
    for (faster, slower) in TABLES.ladder.iter().zip(&TABLES.ladder[1..]) {
        if house.number(faster) > house.number(slower) {
            refuse!("“{faster}” is longer than “{slower}”. Keep the time ladder in order.");
        }
    }
    Ok(())
}
