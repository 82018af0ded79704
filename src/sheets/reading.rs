//! How a table was read, and what a GM has corrected in that.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::defaults::is_default;

/// What becomes of a column.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Use {
    Field {
        key: String,
        /// Of its bare numbers.
        unit: Option<String>,
    },
    /// It counts the nearest column of ingredients, or names the coin of the nearest money.
    Count,
    GmNote,
    PublicNote,
    LeftOut,
}

impl Use {
    pub fn field(key: &str, unit: Option<&str>) -> Self {
        Self::Field { key: key.to_owned(), unit: unit.map(str::to_owned) }
    }

    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Field { key, .. } => Some(key),
            _ => None,
        }
    }
}

/// What two rows with one name are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Repeats {
    /// Each counts.
    Apart,
    Merged,
}

/// Buttons and campaigns store it, so it is a released format.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Correction {
    #[serde(skip_serializing_if = "is_default")]
    pub kind: Option<Kind>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_left_out: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub has_header: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub has_sections: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub columns: BTreeMap<usize, Use>,
    /// For required fields that the sheet lacks, as typed.
    #[serde(skip_serializing_if = "is_default")]
    pub values: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "is_default")]
    pub repeats: Option<Repeats>,
}

impl Correction {
    /// Whatever was said of the old kind's fields is dropped.
    pub fn of_kind(&self, kind: Kind) -> Self {
        let mut columns = self.columns.clone();
        columns.retain(|_, used| matches!(used, Use::PublicNote | Use::LeftOut));
        let values = BTreeMap::new();
        Self { kind: Some(kind), is_left_out: false, columns, values, ..self.clone() }
    }

    /// It settles the kind too, which a change of columns must not tip over.
    pub fn with(&self, kind: Kind, uses: impl IntoIterator<Item = (usize, Use)>) -> Self {
        let mut corrected = Self { kind: Some(kind), ..self.clone() };
        corrected.columns.extend(uses);
        corrected
    }
}

/// Something that could go either way, and matters too much to guess.
#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub text: String,
    /// Each with its label.
    pub answers: Vec<(String, Correction)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ColumnReading {
    pub at: usize,
    /// `C (Price)`.
    pub label: String,
    /// As the header spells it, or else `Column C`.
    pub title: String,
    /// Its first cell that says anything.
    pub example: String,
    pub holds_numbers: bool,
    pub used: Use,
    /// What its field is called, if it has one.
    pub field: String,
    pub is_guess: bool,
    /// Why it is not the field that its heading suggests.
    pub doubt: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reading {
    pub tab: String,
    /// With none, the tab is left out.
    pub kind: Option<Kind>,
    pub is_guess: bool,
    pub header_row: Option<usize>,
    /// What its corrections are remembered under, if it has a header.
    pub header_id: Option<i64>,
    pub correction: Correction,
    pub columns: Vec<ColumnReading>,
    /// Whether any row has only one cell, and so could head a section.
    pub has_lone_cells: bool,
    /// The numbers of the rows that head a section.
    pub sections: Vec<usize>,
    /// The keys of the required fields that have no column.
    pub lacking: Vec<String>,
    pub questions: Vec<Question>,
}
