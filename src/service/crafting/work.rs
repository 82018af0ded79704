//! `/work`: taking a project's next steps.

use crate::cards::{self, Outcome};
use crate::request::{PlayerRequest, Work, blank};
use crate::rules::Fact;
use crate::service::shared::{Transaction, naming, project_cards, steps};
use crate::store::{Character, Project, Stage};
use crate::world::viewer::Viewer;
use crate::world::{downtime, scene};
use crate::{name, refuse};

pub fn work(tx: &mut Transaction<'_>, character: &Character, work: Work) -> Outcome {
    let Some(project) = naming::project(tx, character, work.project.as_ref())? else {
        return steps::which_project(tx, character.id, |project| {
            PlayerRequest::Work(Work { project: Some(project), ..work.clone() })
        });
    };
    steps::require_current(tx, &project, work.step.unwrap_or(project.step))?;
    match work.action.as_deref().map(name::key).as_deref() {
        Some(Work::ABANDON) => {
            return cards::project::ask_to_abandon(
                &Viewer::of(tx, Some(character.id))?,
                project.id,
            );
        }
        Some(Work::DISMISS) if !project.assistants.is_empty() => {
            return dismiss_assistants(tx, character, project);
        }
        _ => {}
    }
    if project.stage == Stage::Requested {
        refuse!(
            "{} is waiting for a GM's approval. Its materials are held until then.",
            project.name
        );
    }
    let note = tx.blanks.get(blank::NOTE).or(work.note.as_deref()).map(str::to_owned);
    tx.because(note.as_deref())?;
    steps::carry_on(tx, project, &work)
}

pub fn role_play(tx: &Transaction<'_>, character: &Character, work: &Work) -> Outcome {
    if let Some(project) = naming::project(tx, character, work.project.as_ref())? {
        steps::require_current(tx, &project, work.step.unwrap_or(project.step))?;
    }
    Ok(cards::project::ask_for_role_play(character.id, work.clone()))
}

fn dismiss_assistants(
    tx: &mut Transaction<'_>,
    crafter: &Character,
    mut project: Project,
) -> Outcome {
    if let Some(instalments) = downtime::set_assistants(tx, &mut project, Vec::new())? {
        tx.say(Fact::open(instalments));
    }
    tx.set_title(format!("{} goes on with {} alone", crafter.name, project.name));
    scene::save(tx, &mut project)?;
    project_cards::after_step(tx, &project)
}
