//! Keeps each project's one public card in step with the ledger.

use crate::cards::project::Shape;
use crate::cards::{self, Outcome, Sequel, View};
use crate::catalogue::Id;
use crate::item::Item;
use crate::rules::Task;
use crate::service::shared::Transaction;
use crate::store::{CampaignStore, Change, Project, ProjectCard, Record, Stage};
use crate::world::viewer::Viewer;

/// The reply to a step: public, with only what everyone knows, unless the project is private.
pub fn after_step(tx: &mut Transaction<'_>, project: &Project) -> Outcome {
    let posted = match project.private {
        true => None,
        false => CampaignStore::find::<ProjectCard>(&tx.store, project.id)?,
    };
    let pressed = tx.caller().public_message.filter(|_| !project.private);
    let viewer = Viewer::of(tx, project.private.then_some(project.character))?;
    if let Some(mut view) = cards::finished::after_step(&viewer, project.id)? {
        tx.shows_project = Some(project.id);
        if view.is_public() && !tx.entry.by_clock {
            view.then(Sequel::ProjectCard(tx.campaign.id, ProjectCard::of_item(project.id)));
        }
        return Ok(view);
    }
    let shape = match (pressed, posted) {
        (Some(_), _) => Shape::Kept,
        (None, Some(_)) => Shape::Brief,
        (None, None) => Shape::Fresh,
    };
    let mut view = cards::project::after_step(&viewer, project.id, shape)?;
    if pressed.is_some() {
        view.redraw_in_public();
    }
    let is_the_card = posted.is_none_or(|card| card.message == pressed);
    if view.is_public() && is_the_card && !tx.entry.by_clock {
        tx.shows_project = Some(project.id);
        // A single test is over at once, and its card never changes.
        if posted.is_some() || project.stage != Stage::Ended {
            view.then(Sequel::ProjectCard(tx.campaign.id, project.id));
        }
    }
    Ok(view)
}

/// Marks the cards of the projects that an entry has changed and of the items that it has named, but
/// for one that the reply redraws.
pub(super) fn follow_changes(tx: &mut Transaction<'_>, view: &View) -> Outcome<()> {
    // An edit that nobody can account for would betray a secret entry.
    if tx.entry.gm_only {
        return Ok(());
    }
    let rows = tx.entry.changes.iter().filter_map(Change::row);
    let changed = rows.filter(|(table, _)| *table == Project::TABLE).map(|(_, id)| id);
    let mut changed: Vec<_> = changed.chain(tx.entry.project).collect();
    let shown = tx.shows_project.filter(|_| !tx.entry.by_clock);
    for item in tx.entry.changes.iter().filter_map(inscribed_item) {
        // The card shows the item as it now is, which would post what was laid on it in private.
        if tx.store.private_projects_on(item)?.iter().all(|it| it.terms.task != Task::Enchant) {
            changed.push(ProjectCard::of_item(item));
        }
    }
    changed.retain(|id| !view.is_the_card_of(*id));
    if let Some(project) = tx.entry.project.filter(|id| Some(*id) != shown) {
        announce(tx, project)?;
    }
    if !changed.is_empty() {
        tx.queued_notice |= tx.store.leave_cards_behind(&changed, tx.entry.id)?;
    }
    Ok(())
}

fn inscribed_item(change: &Change) -> Option<Id> {
    let Change::Edited { table, id, after, .. } = change else { return None };
    (table == Item::TABLE && after.contains_key("inscription")).then_some(*id)
}

/// Has the item's card posted, if the clock or a GM's ruling has just finished it.
fn announce(tx: &Transaction<'_>, project: Id) -> Outcome<()> {
    if !tx.has_changed_stage(project) || !Viewer::everyone(tx)?.has_made_its_item(project)? {
        return Ok(());
    }
    let Project { id, channel, private, .. } = tx.store.get(project)?;
    if let Some(channel) = channel.filter(|_| !private) {
        let posted = CampaignStore::find(&tx.store, id)?;
        let card = posted.unwrap_or(ProjectCard { id, channel, ..ProjectCard::default() });
        tx.store.save_project_card(&ProjectCard { announces: true, ..card })?;
    }
    Ok(())
}
