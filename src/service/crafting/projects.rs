//! `/projects`: draws again, in private, every project and choice that a character has open.

use super::project_card::{add_state, bar, batch};
use super::work;
use crate::cards::{Outcome, View};
use crate::catalogue::Id;
use crate::request::Control;
use crate::rules::Role;
use crate::service::gm::curse;
use crate::service::shared::{Transaction, naming};
use crate::service::{Line, Look, PlayerRequest, Ref, Request, Work};
use crate::store::{Character, LedgerEntry, Project, Stage, Turn};
use crate::world::scene::{self, Running};
use crate::world::{Sight, downtime};

/// One project in private, with its last step, so that a lost reply can be seen again.
pub fn open(tx: &Transaction<'_>, character: &Character, project: Id) -> Outcome {
    let Some(project) = naming::project(tx, character, Some(&Ref::Row(project)))? else {
        crate::refuse!("That project is gone.")
    };
    let sight = tx.sight(Some(character.id))?;
    let mut view = View::new(format!(
        "{}'s {}{}",
        character.name,
        project.name,
        batch(project.terms.quantity)
    ));
    add_state(&mut view, tx, &project, &sight)?;
    let last: LedgerEntry = tx.store.get(Id(project.step))?;
    view.section("Last step", sight.story(&last));
    if project.stage != Stage::Ended {
        let this = Some(Ref::Row(project.id));
        view.button(
            "Odds",
            Look::Plain,
            Request::by(
                character.id,
                PlayerRequest::Odds { project: this.clone(), item: None, enchantment: None },
            ),
        );
        let abandon =
            Work { project: this, action: Some(work::ABANDON.to_owned()), ..Work::default() };
        view.button(
            "Abandon",
            Look::Danger,
            Request::by(character.id, PlayerRequest::Work(abandon)),
        );
    }
    Ok(view)
}

pub fn summary(tx: &Transaction<'_>, project: &Project, sight: &Sight) -> Outcome<String> {
    let running = Running::seen(tx, project, sight)?;
    let next = match running.next_action() {
        Some(next) => format!("next: {}", next.label),
        None if running.actions.iter().any(|action| action.role == Role::Choice) => {
            "a choice to make".to_owned()
        }
        None => "waiting for a GM".to_owned(),
    };
    Ok(running
        .status()?
        .bars
        .first()
        .map(bar)
        .into_iter()
        .chain([next])
        .collect::<Vec<_>>()
        .join(", "))
}

pub fn list(tx: &Transaction<'_>, character: &Character) -> Outcome {
    let projects = scene::labelled(tx.store.open_projects_of(character.id)?);
    let sight = tx.sight(Some(character.id))?;
    let mut view = View::new(format!("{}'s projects ({})", character.name, projects.len()));
    view.card.footer = downtime::summary(tx, character.id)?;
    match &projects[..] {
        [] => view
            .line("Nothing is under way. /recipes shows what can be made, and /craft starts it."),
        [(_, only)] => view = open(tx, character, only.id)?,
        _ => {
            for (label, project) in &projects {
                let line = Line::strong(label).text(format!(": {}", summary(tx, project, &sight)?));
                view.row(
                    line,
                    label,
                    Request::by(character.id, PlayerRequest::Project { project: project.id }),
                );
            }
        }
    }
    for inbox_entry in tx
        .store
        .inbox(Turn::Crafter)?
        .into_iter()
        .filter(|inbox_entry| inbox_entry.character == character.id)
    {
        view.gap();
        view.row(
            "A GM has something for you to read and answer.",
            "Reveal",
            Request::by(character.id, curse::reading(&inbox_entry)),
        );
    }
    let others = tx
        .store
        .characters_of(tx.caller().member)?
        .into_iter()
        .filter(|other| other.id != character.id && !other.standing.is_frozen());
    let others = others
        .map(|other| (other.name, Control::redraw(Request::by(other.id, PlayerRequest::Projects))));
    view.select("Another of your characters…", others.collect(), None);
    Ok(view)
}
