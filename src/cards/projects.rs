//! `/projects`: every project and choice that a character has open.

use crate::cards::list::Pick;
use crate::cards::{Line, Look, Outcome, View, words};
use crate::catalogue::Id;
use crate::request::{PlayerRequest, Request};
use crate::rules::Role;
use crate::world::viewer::{SeenProject, Viewer};

pub(super) fn summary(project: &SeenProject<'_>) -> Outcome<String> {
    let next = match project.next() {
        Some(_) if project.by_itself => "working by itself".to_owned(),
        Some(next) => format!("next: {}", next.label),
        None if project.actions.iter().any(|it| it.role == Role::Choice) => {
            "a choice to make".to_owned()
        }
        None => "waiting for a GM".to_owned(),
    };
    let bar = project.status()?.0.first().map(words::bar);
    Ok(bar.into_iter().chain([next]).collect::<Vec<_>>().join(", "))
}

/// `others` are the caller's other characters.
pub fn list(viewer: &Viewer<'_>, character: Id, others: &[Id]) -> Outcome {
    let (name, projects) = (viewer.name_of(character)?, viewer.projects_of(character)?);
    let mut view = View::new(format!("{name}'s projects ({})", projects.len()));
    view.card.footer = words::downtime(viewer, character)?;
    match &projects[..] {
        [] => {
            view.line("Nothing is under way.");
            view.button(
                "Craft",
                Look::Main,
                Request::by(character, PlayerRequest::Browse { category: None }),
            );
        }
        [(_, only)] => view = super::project::open(viewer, *only)?,
        _ => {
            for (label, project) in projects {
                let summary = summary(&viewer.project(project)?)?;
                let line = Line::strong(&label).text(format!(": {summary}"));
                view.listed(
                    line,
                    Pick::new(
                        label,
                        summary,
                        Request::by(character, PlayerRequest::Project { project }),
                    ),
                );
            }
        }
    }
    for (inbox_entry, step) in viewer.awaiting_answer(character)? {
        view.gap();
        let read = PlayerRequest::Curse { inbox_entry, answer: None, step };
        view.row(
            "A GM has something for you to read and answer.",
            "Reveal",
            Request::by(character, read),
        );
    }
    let option =
        |id: &Id| Ok((viewer.name_of(*id)?, Request::by(*id, PlayerRequest::Projects).into()));
    view.select(
        "Another of your characters…",
        others.iter().map(option).collect::<Outcome<_>>()?,
        None,
    );
    Ok(view)
}
