//! What waits in the GMs' inbox.

use super::scene::Running;
use super::{Result, World};
use crate::catalogue::Id;
use crate::refuse;
use crate::store::{Business, InboxEntry, Project, Stage, Turn};

/// Something that the GMs should be called to.
pub struct Call {
    pub inbox_entry: Id,
    /// The channel where it arose must not hear of it.
    pub is_private: bool,
}

/// Puts something in the inbox. One command calls the GMs at most once, and news calls nobody.
pub fn raise(
    world: &mut World<'_>,
    character: Id,
    project: Option<&Project>,
    business: Business,
) -> Result<InboxEntry> {
    let is_private = match (&business, project) {
        (_, Some(project)) if project.private => true,
        (Business::Question(_), _) => world.rulebook.private_projects,
        // A question that only a secret raises must not show itself in the crafter's channel.
        (Business::Ruling(_), Some(project)) => {
            Running::for_crafter(world, project)?.questions().is_empty()
        }
        _ => false,
    };
    let calls = !matches!(business, Business::News(_) | Business::Erasure);
    let (id, opened, step) = (world.new_id(), world.now, world.entry.id.0);
    let inbox_entry = InboxEntry {
        id,
        opened,
        character,
        project: project.map(|project| project.id),
        business,
        turn: Turn::Gm,
        step,
        outcome: String::new(),
    };
    world.save(&inbox_entry)?;
    if calls {
        world.call_to_gms.get_or_insert(Call { inbox_entry: inbox_entry.id, is_private });
    }
    Ok(inbox_entry)
}

pub fn update(
    world: &mut World<'_>,
    inbox_entry: InboxEntry,
    turn: Turn,
    outcome: &str,
) -> Result<InboxEntry> {
    let inbox_entry =
        InboxEntry { turn, outcome: outcome.to_owned(), step: world.entry.id.0, ..inbox_entry };
    world.save(&inbox_entry)?;
    Ok(inbox_entry)
}

fn waiting_on(world: &World<'_>, project: &Project) -> Result<Vec<InboxEntry>> {
    let mut inbox_entries = world.store.inbox_of_project(project.id)?;
    inbox_entries.retain(|inbox_entry| {
        matches!(inbox_entry.business, Business::Ruling(_) | Business::NewProject)
    });
    Ok(inbox_entries)
}

/// Makes the inbox hold exactly the questions that the rules now ask about a project.
pub fn sync_rulings(world: &mut World<'_>, project: &Project, outcome: &str) -> Result<()> {
    let running = Running::truly(world, project)?;
    let mut asked: Vec<_> = running
        .questions()
        .into_iter()
        .map(|question| Business::Ruling(question.to_owned()))
        .collect();
    asked.extend((project.stage == Stage::Requested).then_some(Business::NewProject));
    for inbox_entry in waiting_on(world, project)? {
        match asked.iter().position(|business| *business == inbox_entry.business) {
            Some(at) => drop(asked.remove(at)),
            None => drop(update(world, inbox_entry, Turn::Settled, outcome)?),
        }
    }
    asked
        .into_iter()
        .try_for_each(|business| raise(world, project.character, Some(project), business).map(drop))
}

pub fn close_all(world: &mut World<'_>, project: &Project, outcome: &str) -> Result<()> {
    waiting_on(world, project)?
        .into_iter()
        .try_for_each(|inbox_entry| update(world, inbox_entry, Turn::Settled, outcome).map(drop))
}

pub fn stored(world: &World<'_>, inbox_entry: Id) -> Result<InboxEntry> {
    match world.store.find(inbox_entry)? {
        Some(inbox_entry) => Ok(inbox_entry),
        None => refuse!("A GM has undone what this was about. There is nothing left to do."),
    }
}
