//! Reads a stored or pasted table as the GM has corrected it, now or for an earlier file.

use std::collections::HashMap;

use super::{fault, schema};
use crate::cards::Outcome;
use crate::cards::gm::import::Draft;
use crate::catalogue::{EntryKind, Id};
use crate::refuse;
use crate::service::shared::Transaction;
use crate::sheets::{self, Cells, Correction, Reading, Sheet};
use crate::store::{Remembered, Visible};

pub struct Upload {
    /// Format 1 stored only the rows that it had read from them.
    pub cells: Option<Cells>,
    pub sheet: Sheet,
}

impl Upload {
    pub fn read(tx: &Transaction<'_>, Draft { upload, choices }: &Draft) -> Outcome<Self> {
        let schema = schema(tx);
        let cells = if *upload == Draft::PASTED {
            Cells::of("the pasted table", choices.pasted.as_bytes(), &schema)?
        } else {
            let Some(stored) = tx.store.upload(*upload)? else {
                refuse!("The bot no longer has that file. Give it to /gm import again.");
            };
            match serde_json::from_str(&stored) {
                Ok(cells) => cells,
                Err(_) => {
                    let sheet = serde_json::from_str(&stored).map_err(fault)?;
                    return Ok(Self { cells: None, sheet });
                }
            }
        };
        let remembered = tx.store.all::<Remembered>()?.into_iter();
        let remembered: HashMap<_, _> = remembered.map(|it| (it.id.0, it.correction)).collect();
        let sheet = cells.read(&schema, &whole_names(tx)?, |tab, header| {
            let earlier = || remembered.get(&header?);
            choices.corrections.get(&tab).or_else(earlier).cloned().unwrap_or_default()
        })?;
        Ok(Self { cells: Some(cells), sheet })
    }
}

/// After an import the file goes, and its corrections stay for the next with that header.
pub fn finish(tx: &Transaction<'_>, draft: &Draft, readings: &[Reading]) -> Outcome<()> {
    for (tab, correction) in &draft.choices.corrections {
        if let Some(header) = readings.get(*tab).and_then(|reading| reading.header_id) {
            // Leaving a tab out says nothing of how its header is read.
            let correction = Correction { is_left_out: false, ..correction.clone() };
            tx.store.remember(&Remembered { id: Id(header), at: tx.now, correction })?;
        }
    }
    Ok(tx.store.drop_upload(draft.upload)?)
}

/// The campaign's names that a list must not take apart.
pub fn whole_names(tx: &Transaction<'_>) -> Outcome<Vec<String>> {
    let mut names = Vec::new();
    for kind in EntryKind::ALL {
        let all = tx.store.names(kind, Visible::ToGm, "", i64::MAX)?.into_iter();
        names.extend(all.map(|(_, name)| name).filter(|name| sheets::is_mistakable(name)));
    }
    Ok(names)
}
