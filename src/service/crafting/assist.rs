//! Player characters who join another's project, and spend their own downtime on it.

use crate::cards::Outcome;
use crate::catalogue::Id;
use crate::refuse;
use crate::rules::Fact;
use crate::service::shared::{Transaction, project_cards};
use crate::store::{Character, Project, Stage};
use crate::time::Minutes;
use crate::world::scene::{self, Running};
use crate::world::{Sight, downtime};

const MOST_ASSISTANTS: usize = 25;

/// Joins, or leaves if already assisting.
pub fn toggle(tx: &mut Transaction<'_>, assistant: &Character, project: Id) -> Outcome {
    let Some(mut project) =
        tx.store.find::<Project>(project)?.filter(|project| project.stage == Stage::Active)
    else {
        refuse!("That project is no longer under way.");
    };
    let Running { procedure, scene, state, .. } =
        Running::seen(tx, &project, &Sight::of_everyone(tx)?)?;
    let whose = format!("{}'s {}", scene.crafter.name, project.name);
    let mut assistants = project.assistants.clone();
    if assistants.contains(&assistant.id) {
        assistants.retain(|id| *id != assistant.id);
        tx.set_title(format!("{} stops assisting with {whose}", assistant.name));
    } else {
        let is_mid_roll =
            project.paid > Minutes::NONE && procedure.stretch(&scene, &state)?.is_none();
        match procedure.assistant_lacks(&scene, &state, &scene::crafter(tx, assistant.id)?)? {
            _ if project.character == assistant.id => {
                refuse!("This is {}'s own project. Assist is for other characters.", assistant.name)
            }
            _ if is_mid_roll || project.waiting.is_some() => {
                refuse!("An assistant works the whole roll, and this one has begun. Join after it.")
            }
            _ if project.assistants.len() >= MOST_ASSISTANTS => {
                refuse!("A project takes at most {MOST_ASSISTANTS} player assistants.")
            }
            None => refuse!("Nobody can assist with this step."),
            Some(lacks) if !lacks.is_empty() => {
                refuse!("{} cannot assist. {}", assistant.name, lacks.join(" "))
            }
            Some(_) => assistants.push(assistant.id),
        }
        tx.set_title(format!("{} assists with {whose}", assistant.name));
        tx.say(Fact::open(
            "Assistants spend the same downtime as the crafter. Pressing Assist again leaves.",
        ));
    }
    if let Some(instalments) = downtime::set_assistants(tx, &mut project, assistants)? {
        tx.say(Fact::open(instalments));
    }
    scene::save(tx, &mut project)?;
    project_cards::after_step(tx, &project)
}
