//! **Work by itself**: a project takes downtime as it comes, for as long as no roll or choice is due.

use crate::campaign::Moment;
use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::dice::TableDice;
use crate::fields::Fields;
use crate::request::Ref;
use crate::rules::Fact;
use crate::service::shared::{Transaction, naming, notices, steps};
use crate::store::{Character, Project, Stage, Standing};
use crate::world::downtime::{self, Payment};
use crate::world::effects;
use crate::world::scene::Running;
use crate::{limits, refuse};

pub fn switch(tx: &mut Transaction<'_>, character: &Character, project: Id, on: bool) -> Outcome {
    let found = naming::project(tx, character, Some(&Ref::Row(project)))?;
    let Some(mut project) = found.filter(|project| project.stage == Stage::Active) else {
        refuse!("That project is no longer under way.");
    };
    if project.by_itself == on {
        return cards::project::open(&tx.viewer(Some(character.id))?, project.id);
    }
    if on && Running::for_crafter(tx, &project)?.stretch()?.is_none() {
        refuse!("{} is at a roll or a choice, which needs you. /projects shows it.", project.name);
    }
    project.by_itself = on;
    tx.say(Fact::open(match on {
        true => "From now on it takes downtime as that comes.",
        false => "It no longer works by itself.",
    }));
    if on {
        put_time_in(tx, &mut project)?;
    }
    steps::finish(tx, project, &character.name)
}

/// The job. It returns when to come back, if ever.
pub fn carry_on(tx: &mut Transaction<'_>, project: Id) -> Outcome<Option<Moment>> {
    let found = tx.store.find::<Project>(project)?;
    let Some(mut project) = found.filter(|it| it.by_itself && it.stage == Stage::Active) else {
        return Ok(None);
    };
    let (crafter, before) = (tx.store.get::<Character>(project.character)?, project.clone());
    let again = put_time_in(tx, &mut project)?;
    project.by_itself = again.is_some();
    if project != before {
        tx.acted_by(crafter.id);
        let news = match &project.ending {
            _ if project.by_itself => None,
            Some(ending) => Some(format!("{}'s {}: {ending}.", crafter.name, project.name)),
            None => Some(format!("{}'s {} needs you to go on.", crafter.name, project.name)),
        };
        news.into_iter().try_for_each(|news| notices::tell_crafter(tx, &project, news))?;
        steps::finish(tx, project, &crafter.name)?;
    }
    Ok(again)
}

/// For a step that the rules have refused, such as one whose item the crafter has no room for.
pub fn give_up(tx: &mut Transaction<'_>, project: Id, why: String) -> Outcome<()> {
    let project = Project { by_itself: false, ..tx.store.get(project)? };
    let crafter = tx.store.get::<Character>(project.character)?;
    tx.acted_by(crafter.id);
    tx.say(Fact::for_crafter(format!("It no longer works by itself. {why}")));
    notices::tell_crafter(
        tx,
        &project,
        format!("{}'s {} needs you to go on.", crafter.name, project.name),
    )?;
    steps::finish(tx, project, &crafter.name).map(drop)
}

/// Spends what downtime there is. It returns when there will be more, or `None` if the stretch is over.
fn put_time_in(tx: &mut Transaction<'_>, project: &mut Project) -> Outcome<Option<Moment>> {
    let is_active = tx.store.get::<Character>(project.character)?.standing == Standing::Active;
    if !is_active {
        return Ok(Some(Moment::NEVER));
    }
    if let Some(again) = waits_its_turn(tx, project)? {
        return Ok(Some(again));
    }
    let mut chance = tx.chance();
    for _ in 0..limits::STEPS_AT_ONCE {
        let running = Running::for_crafter(tx, project)?;
        let Some((_, action)) = running.stretch()? else { return Ok(None) };
        if !action.lacks.is_empty() {
            return Ok(Some(Moment::NEVER));
        }
        if let Some(ready) = downtime::next_instalment(tx, project, action)? {
            return Ok(Some(ready));
        }
        match steps::pay(tx, project, &running, action)? {
            Payment::Short(_, ready) => return Ok(Some(ready)),
            Payment::Begun(so_far) => tx.say(Fact::open(so_far)),
            Payment::InFull => {
                effects::take(
                    tx,
                    project,
                    action,
                    &Fields::default(),
                    &mut TableDice::new(&mut chance, None),
                )?;
            }
        }
    }
    Ok(Some(tx.now))
}

/// The crafter's oldest project gets the downtime first, unless something holds it up. A younger
/// one is told when to look again.
fn waits_its_turn(tx: &Transaction<'_>, project: &Project) -> Outcome<Option<Moment>> {
    for (older, _, action) in &downtime::ahead_of(tx, project)? {
        if downtime::waits_for_assistant(tx, older, action)? {
            continue;
        }
        // An assistant may spend their downtime elsewhere by then, which wakes only the older one.
        let again = match older.assistants.is_empty() {
            true => None,
            false => downtime::next_instalment(tx, older, action)?,
        };
        return Ok(Some(again.unwrap_or(Moment::NEVER)));
    }
    Ok(None)
}
