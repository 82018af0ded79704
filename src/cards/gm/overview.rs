//! One page for a GM: what waits for them, what has stalled, and who is making what.

use std::collections::HashMap;

use crate::cards::{self, Line, Outcome, Span, View};
use crate::name;
use crate::request::{GmRequest, ProjectEdit};
use crate::world::viewer::{GmViewer, SeenProject, Standing, Turn};

/// Real days without a step before a project counts as stalled.
const STALLED_DAYS: i64 = 7;

pub(super) fn has_stalled(gm: &GmViewer<'_>, project: &SeenProject<'_>) -> bool {
    project.touched < gm.now.days_earlier(STALLED_DAYS)
}

pub fn card(gm: &GmViewer<'_>) -> Outcome {
    let (waiting, projects) = (gm.inbox(Turn::Gm)?, gm.open_projects()?);
    let standings: HashMap<_, _> = gm.characters()?.iter().map(|it| (it.id, it.standing)).collect();
    let active = standings.values().filter(|standing| **standing == Standing::Active).count();
    let mut view = View::new(format!("{}: overview", gm.campaign.name)).with(format!(
        "Day {}. {}, {} under way, {} waiting for a GM.",
        gm.campaign.day(gm.now) + 1,
        name::counted(active as i64, "active character"),
        name::counted(projects.len() as i64, "project"),
        waiting.len()
    ));
    if let failing @ 1.. = gm.failing_notices()? {
        view.line(format!(
            "{} could not be posted. Let the bot send messages there, or set another gm_channel.",
            name::counted(failing, "notice")
        ));
    }
    if !waiting.is_empty() {
        view.heading("Waiting for you");
        waiting.iter().try_for_each(|it| super::inbox::add_row(&mut view, gm, it))?;
    }

    let standing =
        |it: &SeenProject<'_>| standings.get(&it.character).copied().unwrap_or(Standing::Struck);
    let is_stalled = |it: &SeenProject<'_>| standing(it) != Standing::Active || has_stalled(gm, it);
    let (stalled, moving): (Vec<_>, Vec<_>) = projects.into_iter().partition(is_stalled);
    for (heading, projects) in [("Stalled", stalled), ("Under way", moving)] {
        if !projects.is_empty() {
            view.heading(heading);
        }
        for project in projects {
            let why = match standing(&project) {
                Standing::Active => String::new(),
                standing => format!(" ({} is {})", project.crafter, standing.word()),
            };
            let label = format!("{}'s {}", project.crafter, project.name);
            let summary = cards::projects::summary(&project)?;
            let line = Line::strong(&label).text(format!("{why}: {summary}; last step "));
            let open = ProjectEdit::of(project.character, project.id);
            view.row(line.then(Span::Time(project.touched)), label, GmRequest::Project(open));
        }
    }
    Ok(view)
}
