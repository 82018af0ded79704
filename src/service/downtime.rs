//! Downtime: how it is earned as real time passes, and how a step's time is paid.

use super::desk::Desk;
use super::view::{Outcome, View};
use super::{Clock, Line, Moment, Span};
use crate::catalogue::Id;
use crate::rules::{Action, Cost};
use crate::store::{Asset, Change, Character, Project, Standing, Wait};
use crate::time::Minutes;

pub fn cap(desk: &Desk<'_>) -> Minutes {
    desk.book.workday().times(desk.campaign.cap_days)
}

pub fn earned_by_now(desk: &Desk<'_>) -> Minutes {
    desk.campaign.earned(desk.now(), desk.book.workday())
}

/// What is in the ledger, and what has been earned since.
fn balance(desk: &Desk<'_>, character: &Character) -> Outcome<(i64, i64)> {
    let held = desk.books.holding(character.id, &Asset::Downtime)?;
    let earned = (earned_by_now(desk).0 - character.earned.0).min(cap(desk).0 - held).max(0);
    Ok((held, if character.standing == Standing::Active { earned } else { 0 }))
}

pub fn in_hand(desk: &Desk<'_>, character: Id) -> Outcome<Minutes> {
    let (held, earned) = balance(desk, &desk.books.get(character)?)?;
    Ok(Minutes(held + earned))
}

/// Writes what has been earned into the ledger.
pub fn catch_up(desk: &mut Desk<'_>, character: Id) -> Outcome<()> {
    let character: Character = desk.books.get(character)?;
    let by_now = earned_by_now(desk);
    if by_now > character.earned {
        let (_, earned) = balance(desk, &character)?;
        desk.record_move(character.id, Asset::Downtime, earned, true)?;
        desk.books.save(&Character { earned: by_now, ..character })?;
    }
    Ok(())
}

pub fn skip(desk: &mut Desk<'_>, time: Minutes) -> Outcome<()> {
    desk.campaign.skipped.0 += time.0;
    desk.entry.changes.push(Change::Skipped(time));
    desk.save_campaign()
}

pub fn summary(desk: &Desk<'_>, character: Id) -> Outcome<String> {
    Ok(match desk.campaign.clock {
        Clock::Free => "Downtime: as needed".to_owned(),
        _ => format!("Downtime: {}", in_hand(desk, character)?.in_days(desk.book.workday())),
    })
}

pub fn cost_in_words(desk: &Desk<'_>, cost: Cost) -> String {
    match cost {
        Cost::Free => "no time".to_owned(),
        Cost::Downtime(time) => format!("{} of downtime", time.in_days(desk.book.workday())),
        Cost::Calendar(time) => format!("{} on the calendar", time.in_days(Minutes::DAY)),
    }
}

/// "in 3 hours", or what a manual clock waits for.
pub fn when(moment: Moment) -> Span {
    match moment {
        Moment::NEVER => Span::Text("once a GM advances time".to_owned()),
        moment => Span::Time(moment),
    }
}

/// The crafter and each assistant all work the same hours.
fn workers(project: &Project) -> impl Iterator<Item = Id> + use<> {
    [project.character].into_iter().chain(project.assistants.clone())
}

fn least_in_hand(desk: &Desk<'_>, project: &Project) -> Outcome<(Minutes, Id)> {
    let each: Vec<_> = workers(project)
        .map(|worker| Ok((in_hand(desk, worker)?, worker)))
        .collect::<Outcome<_>>()?;
    Ok(each.into_iter().min().unwrap_or_default())
}

/// When an action's time will all be there; `None` if it is there now.
pub fn ready_at(desk: &Desk<'_>, project: &Project, action: &Action) -> Outcome<Option<Moment>> {
    let campaign = &desk.campaign;
    Ok(match action.cost {
        _ if campaign.clock == Clock::Free => None,
        Cost::Free => None,
        Cost::Downtime(time) => {
            // A step longer than the cap is paid a capful at a time.
            let short =
                (time.0 - project.paid.0).min(cap(desk).0) - least_in_hand(desk, project)?.0.0;
            (short > 0)
                .then(|| campaign.when_earned(desk.now(), desk.book.workday(), Minutes(short)))
        }
        Cost::Calendar(time) => {
            let end = project
                .waiting
                .as_ref()
                .filter(|wait| wait.action == action.id)
                .map(|wait| Minutes(wait.since.0 + time.0));
            end.filter(|end| *end > campaign.calendar(desk.now()))
                .map(|end| campaign.when_dated(end))
        }
    })
}

/// Whether `times` of an action could be paid for now.
pub fn can_afford(desk: &Desk<'_>, project: &Project, cost: Cost, times: i64) -> Outcome<bool> {
    Ok(matches!(cost, Cost::Downtime(time) if least_in_hand(desk, project)?.0 >= time.times(times)))
}

pub enum Payment {
    InFull,
    /// An instalment was paid, or a wait began: the action itself comes later.
    Begun(String),
    /// Nothing could be paid, for this reason.
    Short(Line),
}

impl Payment {
    pub fn refusal(why: Line) -> super::view::Error {
        View::new("Not yet").with(why).refused()
    }
}

pub fn pay(desk: &mut Desk<'_>, project: &mut Project, action: &Action) -> Outcome<Payment> {
    match action.cost {
        Cost::Free => Ok(Payment::InFull),
        Cost::Downtime(time) => pay_downtime(desk, project, action, time),
        Cost::Calendar(time) => pay_calendar(desk, project, action, time),
    }
}

fn pay_downtime(
    desk: &mut Desk<'_>,
    project: &mut Project,
    action: &Action,
    time: Minutes,
) -> Outcome<Payment> {
    let workday = desk.book.workday();
    let due = (time.0 - project.paid.0).max(0);
    if desk.campaign.clock == Clock::Free {
        for worker in workers(project) {
            let short = due - in_hand(desk, worker)?.0;
            desk.record_move(worker, Asset::Downtime, short.max(0), true)?;
        }
    }
    let (held, poorest) = least_in_hand(desk, project)?;
    if held.0 < due && (time <= workday || held == Minutes::NONE) {
        let name = desk.books.get::<Character>(poorest)?.name;
        let (due, held) = (Minutes(due).in_days(workday), held.in_days(workday));
        let ready = ready_at(desk, project, action)?.unwrap_or(desk.now());
        let why = format!(
            "{} needs {due} of downtime, and {name} has {held}. There will be enough ",
            action.label
        );
        return Ok(Payment::Short(Line::from(why).then(when(ready)).text(".")));
    }
    let paying = due.min(held.0);
    for worker in workers(project) {
        desk.shift(worker, Asset::Downtime, -paying)?;
    }
    project.waiting = None;
    project.paid.0 += paying;
    if project.paid < time {
        let (paying, left) =
            (Minutes(paying).in_days(workday), Minutes(due - paying).in_days(workday));
        return Ok(Payment::Begun(format!(
            "{}: {paying} of work is put in, with {left} to go.",
            action.label
        )));
    }
    project.paid.0 -= time.0;
    Ok(Payment::InFull)
}

fn pay_calendar(
    desk: &mut Desk<'_>,
    project: &mut Project,
    action: &Action,
    time: Minutes,
) -> Outcome<Payment> {
    if let Some(ready) = ready_at(desk, project, action)? {
        return Ok(Payment::Short(
            Line::from(format!("{} is still under way. It will be ready ", action.label))
                .then(when(ready))
                .text("."),
        ));
    }
    let has_waited = project.waiting.take().is_some_and(|wait| wait.action == action.id);
    if has_waited || desk.campaign.clock == Clock::Free {
        return Ok(Payment::InFull);
    }
    project.waiting =
        Some(Wait { action: action.id.clone(), since: desk.campaign.calendar(desk.now()) });
    let length = time.in_days(Minutes::DAY);
    Ok(Payment::Begun(format!(
        "{} begins. It takes {length} and no downtime; other work on this project would cut it short.",
        action.label
    )))
}

/// Hands back hours that were paid and not needed.
pub fn hand_back(desk: &mut Desk<'_>, project: &Project, time: Minutes) -> Outcome<()> {
    if time > Minutes::NONE {
        workers(project).try_for_each(|worker| desk.shift(worker, Asset::Downtime, time.0))?;
    }
    Ok(())
}
