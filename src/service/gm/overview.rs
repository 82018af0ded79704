//! One page for a GM: what waits for them, what has stalled, and who is making what.

use super::inbox;
use crate::cards::{Outcome, View};
use crate::name;
use crate::service::crafting::projects;
use crate::service::shared::AsGm;
use crate::service::{GmRequest, Line, ProjectEdit, Ref, Span};
use crate::store::{Character, Project, Standing, Turn};
use crate::time::Minutes;
use crate::world::Sight;

/// Real days without a step before a project counts as stalled.
const STALLED_DAYS: i64 = 7;

pub fn overview(tx: &AsGm<'_, '_>) -> Outcome {
    let (waiting, projects) = (tx.store.inbox(Turn::Gm)?, tx.store.open_projects()?);
    let active =
        tx.store.characters()?.iter().filter(|each| each.standing == Standing::Active).count();
    let mut view = View::new(format!("{}: overview", tx.campaign.name)).with(format!(
        "Day {}. {}, {} under way, {} waiting for a GM.",
        tx.campaign.calendar(tx.now).0 / Minutes::DAY.0 + 1,
        name::counted(active as i64, "active character"),
        name::counted(projects.len() as i64, "project"),
        waiting.len()
    ));
    if let failing @ 1.. = tx.store.failing_notices()? {
        view.line(format!(
            "{} could not be posted. Let the bot send messages there, or set another gm_channel.",
            name::counted(failing, "notice")
        ));
    }
    if !waiting.is_empty() {
        view.heading("Waiting for you");
        waiting.iter().try_for_each(|inbox_entry| inbox::add_row(&mut view, tx, inbox_entry))?;
    }
    let owned = projects
        .into_iter()
        .map(|project| Ok((tx.store.get::<Character>(project.character)?, project)));
    let is_stalled = |(owner, project): &(Character, Project)| {
        owner.standing != Standing::Active || project.touched < tx.now.days_earlier(STALLED_DAYS)
    };
    let (stalled, moving): (Vec<_>, Vec<_>) =
        owned.collect::<Outcome<Vec<_>>>()?.into_iter().partition(is_stalled);
    for (heading, projects) in [("Stalled", stalled), ("Under way", moving)] {
        if !projects.is_empty() {
            view.heading(heading);
        }
        for (owner, project) in projects {
            let standing = if owner.standing == Standing::Active {
                String::new()
            } else {
                format!(" ({} is {})", owner.name, owner.standing.word())
            };
            let (label, summary) = (
                format!("{}'s {}", owner.name, project.name),
                projects::summary(tx, &project, &Sight::of_gm(tx))?,
            );
            let line = Line::strong(&label)
                .text(format!("{standing}: {summary}; last step "))
                .then(Span::Time(project.touched));
            let open = ProjectEdit {
                character: Ref::Row(owner.id),
                project: Some(Ref::Row(project.id)),
                stats: None,
                hand_to: None,
                end: false,
                reason: None,
            };
            view.row(line, label, GmRequest::Project(open));
        }
    }
    Ok(view)
}
