//! What a GM says about a table on the way to importing it. Buttons store it, so it is a released
//! format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::defaults::is_default;
use crate::sheets::Correction;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ImportChoices {
    /// The table itself, if it came in a form and not in a file.
    #[serde(skip_serializing_if = "is_default")]
    pub pasted: String,
    /// By the place of the tab. Any other tab is read as its header was the last time.
    #[serde(skip_serializing_if = "is_default")]
    pub corrections: BTreeMap<usize, Correction>,
}

impl ImportChoices {
    pub fn with(&self, tab: usize, correction: Correction) -> Self {
        let mut choices = self.clone();
        choices.corrections.insert(tab, correction);
        choices
    }
}

/// Which part of a tab's reading is to be changed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ImportPart {
    /// Its kind, and one page of its columns.
    Page(usize),
    Column(usize),
}
