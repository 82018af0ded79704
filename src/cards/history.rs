//! `/history` and **Details**: the ledger, as far as the reader may see it.

use crate::cards::{Line, Look, Outcome, View, story, words};
use crate::catalogue::Id;
use crate::refuse;
use crate::request::{GmRequest, HistoryFilter, PlayerRequest, Ref, Request};
use crate::world::viewer::{Search, SeenRecord, Viewer};

const ENTRIES_PER_PAGE: usize = 6;
const LINES_PER_ENTRY: usize = 5;

/// `project` and `material` are what the filter's names were found to mean.
pub fn page(
    viewer: &Viewer<'_>,
    filter: HistoryFilter,
    project: Option<Id>,
    material: Option<Id>,
) -> Outcome {
    let about = [project, material, viewer.own()].into_iter().flatten().collect();
    let secret_rolls = filter.secret_rolls && viewer.is_gm();
    let search = Search { about, secret_rolls, before: filter.before, ..Search::default() };
    let records = viewer.history(search, ENTRIES_PER_PAGE + 1)?;
    let whose = viewer.own().map_or(Ok(viewer.campaign.name.clone()), |id| viewer.name_of(id))?;
    let mut view =
        View::new(format!("{whose}: {}", if secret_rolls { "secret rolls" } else { "history" }));
    if records.is_empty() {
        view.line("Nothing is on record.");
    }
    for record in records.iter().take(ENTRIES_PER_PAGE) {
        view.gap();
        let details = Request::player(None, PlayerRequest::Details { entry: record.id.0 });
        view.row(story::headline(viewer, record), &record.title, words::in_view(viewer, details));
        let mut lines = match material {
            // A material's history is about where it went, so its moves come first.
            Some(_) => {
                let moves = story::moves(viewer, record, material)?;
                story::note(record).into_iter().chain(moves).chain(story::lines(record)).collect()
            }
            None => particulars(viewer, record)?,
        };
        if lines.len() > LINES_PER_ENTRY {
            lines.splice(LINES_PER_ENTRY - 1.., ["… open it below for the rest.".into()]);
        }
        view.lines(lines);
    }
    if records.len() > ENTRIES_PER_PAGE {
        let before = Some(records[ENTRIES_PER_PAGE - 1].id.0);
        let request = PlayerRequest::History(HistoryFilter {
            project: project.map(Ref::Row),
            before,
            ..filter
        });
        let older = Request::by(viewer.own(), request);
        view.button("Older", Look::Plain, words::in_view(viewer, older));
    }
    Ok(view)
}

fn particulars(viewer: &Viewer<'_>, record: &SeenRecord) -> Outcome<Vec<Line>> {
    let told = story::note(record).into_iter().chain(story::lines(record));
    Ok(told.chain(story::typed_dice(record)).chain(story::moves(viewer, record, None)?).collect())
}

pub fn details(viewer: &Viewer<'_>, entry: Id) -> Outcome {
    let Some(record) = viewer.record(entry)? else {
        refuse!("There is nothing on record to show.")
    };
    let mut view = View::new("Details").with(story::headline(viewer, &record));
    view.lines(particulars(viewer, &record)?);
    if let Some(gm) = viewer.as_gm() {
        view.section(
            "What changed",
            super::gm::changes_in_words(&gm, &gm.changes(entry)?, super::gm::Told::AsMade)?,
        );
        if record.can_be_undone {
            view.button("Undo", Look::Danger, GmRequest::Undo { entry: Some(entry.0) });
        }
    }
    Ok(view)
}
