//! Downtime: how it is earned as real time passes, and how a step's time is paid.

use crate::campaign::{Clock, Moment};
use crate::catalogue::Id;
use crate::rules::{Action, Cost, Stretch};
use crate::store::{Asset, Change, Character, Project, Standing, Wait};
use crate::time::Minutes;
use crate::world::scene::Running;
use crate::world::{Result, World};

pub fn cap(world: &World<'_>) -> Minutes {
    world.rulebook.workday().times(world.campaign.cap_days)
}

pub fn earned_by_now(world: &World<'_>) -> Minutes {
    world.campaign.earned(world.now, world.rulebook.workday())
}

/// What is in the ledger, and what has been earned since.
fn balance(world: &World<'_>, character: &Character) -> Result<(i64, i64)> {
    let held = world.store.holding(character.id, &Asset::Downtime)?;
    let earned = (earned_by_now(world).0 - character.earned.0).min(cap(world).0 - held).max(0);
    Ok((held, if character.standing == Standing::Active { earned } else { 0 }))
}

pub fn in_hand(world: &World<'_>, character: Id) -> Result<Minutes> {
    let (held, earned) = balance(world, &world.store.get(character)?)?;
    Ok(Minutes(held + earned))
}

/// Writes what has been earned into the ledger.
pub fn catch_up(world: &mut World<'_>, character: Id) -> Result<()> {
    let character: Character = world.store.get(character)?;
    let by_now = earned_by_now(world);
    if by_now > character.earned {
        let (_, earned) = balance(world, &character)?;
        world.record_move(character.id, Asset::Downtime, earned, true)?;
        world.store.save(&Character { earned: by_now, ..character })?;
    }
    Ok(())
}

pub fn skip(world: &mut World<'_>, time: Minutes) -> Result<()> {
    world.campaign.skipped.0 += time.0;
    world.entry.changes.push(Change::Skipped(time));
    world.save_campaign()
}

/// The crafter and each assistant all work the same hours.
fn workers(project: &Project) -> impl Iterator<Item = Id> + use<> {
    [project.character].into_iter().chain(project.assistants.clone())
}

fn least_in_hand(world: &World<'_>, project: &Project) -> Result<(Minutes, Id)> {
    let each: Vec<_> = workers(project)
        .map(|worker| Ok((in_hand(world, worker)?, worker)))
        .collect::<Result<_>>()?;
    Ok(each.into_iter().min().unwrap_or_default())
}

/// When an action's time will all be there; `None` if it is there now.
pub fn ready_at(world: &World<'_>, project: &Project, action: &Action) -> Result<Option<Moment>> {
    let campaign = &world.campaign;
    Ok(match action.cost {
        _ if campaign.clock == Clock::Free => None,
        Cost::Free => None,
        Cost::Downtime(time) => {
            // A step longer than the cap is paid a capful at a time.
            let due = Minutes(time.0 - project.paid.0).min(cap(world));
            when_in_hand(world, due, least_in_hand(world, project)?.0)
        }
        Cost::Calendar(time) => {
            let end = project
                .waiting
                .as_ref()
                .filter(|wait| wait.action == action.id)
                .map(|wait| Minutes(wait.since.0 + time.0));
            end.filter(|end| *end > campaign.calendar(world.now))
                .map(|end| campaign.when_dated(world.now, end))
        }
    })
}

/// When there will be enough for an action or, if it is long, for a workday of it.
pub fn next_instalment(
    world: &World<'_>,
    project: &Project,
    action: &Action,
) -> Result<Option<Moment>> {
    let Cost::Downtime(time) = action.cost else { return Ok(None) };
    let due = Minutes(time.0 - project.paid.0).min(world.rulebook.workday());
    Ok(when_in_hand(world, due, least_in_hand(world, project)?.0))
}

/// Whether the crafter has more towards the next instalment than an assistant who is short of it.
pub fn waits_for_assistant(world: &World<'_>, project: &Project, action: &Action) -> Result<bool> {
    Ok(!project.assistants.is_empty()
        && next_instalment(world, project, action)?.is_some()
        && least_in_hand(world, project)?.0 < in_hand(world, project.character)?)
}

/// The crafter's older projects that work by themselves and lack nothing, each with its work ahead.
pub fn ahead_of(world: &World<'_>, project: &Project) -> Result<Vec<(Project, Stretch, Action)>> {
    let mut ahead = Vec::new();
    let all = world.store.projects_by_themselves(project.character)?;
    for older in all.into_iter().filter(|it| it.id < project.id) {
        let running = Running::for_crafter(world, &older)?;
        let open = running.stretch()?.filter(|(_, action)| action.lacks.is_empty());
        ahead.extend(open.map(|(stretch, action)| (older, stretch, action.clone())));
    }
    Ok(ahead)
}

/// When a stretch will be over if it gets all of the downtime; `None` if enough is there now.
pub fn done_at(world: &World<'_>, project: &Project, mut left: Minutes) -> Result<Option<Moment>> {
    left.0 -= project.paid.0;
    if project.by_itself {
        for (older, stretch, _) in ahead_of(world, project)? {
            left.0 += stretch.downtime.0 - older.paid.0;
        }
    }
    Ok(when_in_hand(world, left, least_in_hand(world, project)?.0))
}

pub fn when_in_hand(world: &World<'_>, needed: Minutes, held: Minutes) -> Option<Moment> {
    let (campaign, short) = (&world.campaign, Minutes(needed.0 - held.0));
    (campaign.clock != Clock::Free && short > Minutes::NONE)
        .then(|| campaign.when_earned(world.now, world.rulebook.workday(), short))
}

/// Whether `times` of an action could be paid for now.
pub fn can_afford(world: &World<'_>, project: &Project, cost: Cost, times: i64) -> Result<bool> {
    let Cost::Downtime(time) = cost else { return Ok(false) };
    Ok(world.campaign.clock == Clock::Free || least_in_hand(world, project)?.0 >= time.times(times))
}

pub enum Payment {
    InFull,
    /// An instalment was paid, or a wait began: the action itself comes later.
    Begun(String),
    /// Nothing could be paid. The words say why, and lead up to when that will change.
    Short(String, Moment),
}

pub fn pay(world: &mut World<'_>, project: &mut Project, action: &Action) -> Result<Payment> {
    match action.cost {
        Cost::Free => Ok(Payment::InFull),
        Cost::Downtime(time) => pay_downtime(world, project, action, time),
        Cost::Calendar(time) => pay_calendar(world, project, action, time),
    }
}

fn pay_downtime(
    world: &mut World<'_>,
    project: &mut Project,
    action: &Action,
    time: Minutes,
) -> Result<Payment> {
    let workday = world.rulebook.workday();
    let due = (time.0 - project.paid.0).max(0);
    if world.campaign.clock == Clock::Free {
        for worker in workers(project) {
            let short = due - in_hand(world, worker)?.0;
            world.record_move(worker, Asset::Downtime, short.max(0), true)?;
        }
    }
    let (held, poorest) = least_in_hand(world, project)?;
    if held.0 < due && (time <= workday || held == Minutes::NONE) {
        let name = world.store.get::<Character>(poorest)?.name;
        let (due, held) = (Minutes(due).in_days(workday), held.in_days(workday));
        let ready = ready_at(world, project, action)?.unwrap_or(world.now);
        let why = format!(
            "{} needs {due} of downtime, and {name} has {held}. There will be enough ",
            action.label
        );
        return Ok(Payment::Short(why, ready));
    }
    let paying = due.min(held.0);
    for worker in workers(project) {
        world.shift(worker, Asset::Downtime, -paying)?;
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
    world: &mut World<'_>,
    project: &mut Project,
    action: &Action,
    time: Minutes,
) -> Result<Payment> {
    if let Some(ready) = ready_at(world, project, action)? {
        return Ok(Payment::Short(
            format!("{} is still under way. It will be ready ", action.label),
            ready,
        ));
    }
    let has_waited = project.waiting.take().is_some_and(|wait| wait.action == action.id);
    if has_waited || world.campaign.clock == Clock::Free {
        return Ok(Payment::InFull);
    }
    project.waiting =
        Some(Wait { action: action.id.clone(), since: world.campaign.calendar(world.now) });
    let length = time.in_days(Minutes::DAY);
    Ok(Payment::Begun(format!(
        "{} begins. It takes {length} and no downtime; other work on this project would cut it short.",
        action.label
    )))
}

/// Takes the time for something that is no project. If it is not there, it says when it will be.
pub fn spend(world: &mut World<'_>, character: Id, time: Minutes) -> Result<Option<Moment>> {
    let held = in_hand(world, character)?;
    if let Some(ready) = when_in_hand(world, time, held) {
        return Ok(Some(ready));
    }
    world.record_move(character, Asset::Downtime, (time.0 - held.0).max(0), true)?;
    world.shift(character, Asset::Downtime, -time.0).map(|()| None)
}

/// Changes who assists, so that no instalment is lost or doubled. It says what became of them.
pub fn set_assistants(
    world: &mut World<'_>,
    project: &mut Project,
    assistants: Vec<Id>,
) -> Result<Option<String>> {
    let before = project.clone();
    project.assistants = assistants;
    workers(&before).chain(workers(project)).for_each(|worker| world.involve(worker));
    if project.paid == Minutes::NONE || project.assistants == before.assistants {
        return Ok(None);
    }
    let (old_time, new_time) = (step_time(world, &before)?, step_time(world, project)?);
    let (old_crew, new_crew) = (workers(&before).count() as i64, workers(project).count() as i64);
    let (workday, paid) = (world.rulebook.workday(), before.paid);
    // Each worker's share may have been rounded by up to a minute.
    let is_shared_out = old_time.zip(new_time).is_some_and(|(old, new)| {
        old != new && (old.times(old_crew).0 - new.times(new_crew).0).abs() < old_crew.max(new_crew)
    });
    if is_shared_out {
        let work = paid.times(old_crew).0;
        project.paid = Minutes(work / new_crew);
        world.shift(project.character, Asset::Downtime, work % new_crew)?;
        let each = project.paid.in_days(workday);
        return Ok(Some(format!("The work so far now counts as {each} from each worker.")));
    }
    let paid_in_words = paid.in_days(workday);
    if old_time == new_time && new_crew < old_crew {
        for leaver in before.assistants.iter().filter(|it| !project.assistants.contains(it)) {
            world.shift(*leaver, Asset::Downtime, paid.0)?;
        }
        return Ok(Some(format!("Whoever leaves gets back the {paid_in_words} that they put in.")));
    }
    hand_back(world, &before, paid)?;
    project.paid = Minutes::NONE;
    Ok(Some(format!("The step starts afresh, and each who put in {paid_in_words} gets it back.")))
}

fn step_time(world: &World<'_>, project: &Project) -> Result<Option<Minutes>> {
    Ok(match Running::for_crafter(world, project)?.next_action().map(|action| action.cost) {
        Some(Cost::Downtime(time)) => Some(time),
        _ => None,
    })
}

/// Takes one assistant off a project, as [`set_assistants`] does.
pub fn release(world: &mut World<'_>, project: &mut Project, leaver: Id) -> Result<Option<String>> {
    let rest = project.assistants.iter().copied().filter(|id| *id != leaver).collect();
    set_assistants(world, project, rest)
}

/// Hands back hours that were paid and not needed.
pub fn hand_back(world: &mut World<'_>, project: &Project, time: Minutes) -> Result<()> {
    if time > Minutes::NONE {
        workers(project).try_for_each(|worker| world.shift(worker, Asset::Downtime, time.0))?;
    }
    Ok(())
}
