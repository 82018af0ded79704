//! What undoing an entry would do, or what stands in its way.

use crate::cards::{Look, Outcome, View, story};
use crate::catalogue::Id;
use crate::request::GmRequest;
use crate::world::viewer::GmViewer;

const BLOCKERS_SHOWN: usize = 10;
const CHANGES_SHOWN: usize = 12;

pub fn preview(gm: &GmViewer<'_>, entry: Id) -> Outcome {
    let record = gm.record(entry)?.unwrap_or_default();
    let mut view = View::new(format!("Undo entry {}?", entry.0)).with(story::headline(gm, &record));
    view.lines(story::lines(&record).into_iter().take(CHANGES_SHOWN));
    let undone = |(name, amount, is_gain)| {
        format!("{name} {} {amount}.", if is_gain { "loses" } else { "gets back" })
    };
    let mut effects: Vec<_> = gm.gains(entry)?.into_iter().map(undone).collect();
    let changes = gm.changes(entry)?;
    let (listed, rest) = changes.split_at(changes.len().min(CHANGES_SHOWN));
    effects.extend(super::changes_in_words(gm, listed, super::Told::AsUndone)?);
    view.section("What undoing it does", effects);
    view.lines((!rest.is_empty()).then(|| format!("… and {} more.", rest.len())));
    Ok(view.with_button("Confirm", Look::Danger, GmRequest::ConfirmUndo { entry: entry.0 }))
}

/// `blockers` are oldest first.
pub fn blocked(gm: &GmViewer<'_>, entry: Id, blockers: &[Id]) -> Outcome {
    let mut view = View::new(format!("Entry {} cannot be undone yet", entry.0))
        .with("These later entries depend on it. Undo them first, newest first, or correct things with /gm take, /gm project or /gm item.");
    let (earlier, listed) = blockers.split_at(blockers.len().saturating_sub(BLOCKERS_SHOWN));
    for later in listed.iter().rev() {
        view.lines(gm.record(*later)?.map(|record| story::headline(gm, &record)));
    }
    view.lines((!earlier.is_empty()).then(|| format!("… and {} earlier.", earlier.len())));
    Ok(view)
}
