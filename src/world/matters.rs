//! What waits in the GMs' inbox.

use super::scene::Running;
use super::{Result, World};
use crate::catalogue::Id;
use crate::refuse;
use crate::store::{Business, Matter, Project, Stage, Turn};

/// Something that the GMs should be called to.
pub struct Call {
    pub matter: Id,
    /// The channel where it arose must not hear of it.
    pub is_private: bool,
}

/// Puts something in the inbox. One command calls the GMs at most once, and news calls nobody.
pub fn raise(
    world: &mut World<'_>,
    character: Id,
    project: Option<&Project>,
    business: Business,
) -> Result<Matter> {
    let is_private = match (&business, project) {
        (_, Some(project)) if project.private => true,
        // A question that only a secret raises must not show itself in the crafter's channel.
        (Business::Ruling(_), Some(project)) => {
            Running::for_crafter(world, project)?.questions().is_empty()
        }
        _ => false,
    };
    let calls = !matches!(business, Business::News(_) | Business::Erasure);
    let (id, opened, step) = (world.new_id(), world.now, world.entry.id.0);
    let matter = Matter {
        id,
        opened,
        character,
        project: project.map(|project| project.id),
        business,
        turn: Turn::Gm,
        step,
        outcome: String::new(),
    };
    world.save(&matter)?;
    if calls {
        world.call_to_gms.get_or_insert(Call { matter: matter.id, is_private });
    }
    Ok(matter)
}

pub fn update(world: &mut World<'_>, matter: Matter, turn: Turn, outcome: &str) -> Result<Matter> {
    let matter = Matter { turn, outcome: outcome.to_owned(), step: world.entry.id.0, ..matter };
    world.save(&matter)?;
    Ok(matter)
}

fn waiting_on(world: &World<'_>, project: &Project) -> Result<Vec<Matter>> {
    let mut matters = world.books.waiting_matters_of(project.id)?;
    matters.retain(|matter| matches!(matter.business, Business::Ruling(_) | Business::NewProject));
    Ok(matters)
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
    for matter in waiting_on(world, project)? {
        match asked.iter().position(|business| *business == matter.business) {
            Some(at) => drop(asked.remove(at)),
            None => drop(update(world, matter, Turn::Settled, outcome)?),
        }
    }
    asked
        .into_iter()
        .try_for_each(|business| raise(world, project.character, Some(project), business).map(drop))
}

pub fn close_all(world: &mut World<'_>, project: &Project, outcome: &str) -> Result<()> {
    waiting_on(world, project)?
        .into_iter()
        .try_for_each(|matter| update(world, matter, Turn::Settled, outcome).map(drop))
}

pub fn stored(world: &World<'_>, matter: Id) -> Result<Matter> {
    match world.books.find(matter)? {
        Some(matter) => Ok(matter),
        None => refuse!("A GM has undone what this was about. There is nothing left to do."),
    }
}
