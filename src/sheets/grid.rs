//! A tab as rows of text, and the limits on how much of it is read.

use serde::{Deserialize, Serialize};

use crate::defaults::is_default;
use crate::refusal::Refusal;
use crate::{limits, name, refuse};

const MOST_COLUMNS: usize = 500;
const MOST_CELLS: usize = 1_000_000;
/// Room for titles and headers, which do not count against the limit on rows.
const SPARE_ROWS: usize = 1_000;

#[derive(Default, Serialize, Deserialize)]
pub struct Grid {
    pub tab: String,
    /// Without the empty ones.
    pub lines: Vec<Line>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Line {
    pub number: usize,
    /// The cells that hold something, each with its column, from left to right.
    pub cells: Vec<(usize, String)>,
    /// In a text file, how many cells it has, blank ones too. In a workbook, 0.
    pub width: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub quotes: Quotes,
}

pub const STRAY_QUOTE: &str = "A quotation mark opens here, and none closes at the end of its cell. Take it out, or put the whole cell in quotes and double those inside it.";

#[derive(Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quotes {
    #[default]
    Sound,
    /// In this column.
    Stray(usize),
    /// Well formed, but around what looks like whole rows, as two ditto marks would be.
    AroundRows,
}

impl Grid {
    /// From one row's number to the next: 2, where a blank line follows every row.
    pub fn spacing(&self) -> usize {
        let steps = self.lines.windows(2).map(|it| it[1].number.saturating_sub(it[0].number));
        steps.min().unwrap_or_default().max(1)
    }
}

impl Line {
    pub fn cell(&self, column: usize) -> &str {
        let found = self.cells.binary_search_by_key(&column, |(at, _)| *at);
        found.map_or("", |at| &self.cells[at].1)
    }
}

/// Counts what has been read, so that an oversized file is refused before it fills memory.
#[derive(Default)]
pub struct Budget {
    rows: usize,
    cells: usize,
    bytes: usize,
}

impl Budget {
    pub fn row(&mut self) -> Result<(), Refusal> {
        self.rows += 1;
        if self.rows > limits::SHEET_ROWS + SPARE_ROWS { Err(too_many_rows()) } else { Ok(()) }
    }

    pub fn text(&mut self, text: &str) -> Result<(), Refusal> {
        self.bytes += text.len();
        if self.bytes > limits::SHEET_TEXT_BYTES {
            refuse!(
                "That file's cells hold more than the limit of {} MB of text. Split it, and import each part.",
                limits::SHEET_TEXT_BYTES >> 20
            );
        }
        Ok(())
    }

    /// The cell trimmed, unless it is blank. Its spaces count either way.
    pub fn cell(&mut self, column: usize, text: &str) -> Result<Option<(usize, String)>, Refusal> {
        self.text(text)?;
        let text = text.trim();
        if text.is_empty() {
            return Ok(None);
        }
        self.cells += 1;
        if column >= MOST_COLUMNS {
            refuse!("That file has more than {MOST_COLUMNS} columns. Delete those not needed.");
        }
        if self.cells > MOST_CELLS {
            refuse!("That file has too much in its cells. Split it, and import each part.");
        }
        Ok(Some((column, text.to_owned())))
    }
}

pub fn too_many_rows() -> Refusal {
    let thousands = limits::SHEET_ROWS / 1000;
    Refusal(format!(
        "That file has more than the limit of {thousands},000 rows. Split it, and import each part."
    ))
}

/// The name of a file, tab or column, fit to show.
pub fn label(text: &str) -> String {
    name::clipped(&name::one_line(text), 60)
}

/// A, B, … Z, AA.
pub fn letters(column: usize) -> String {
    rust_xlsxwriter::utility::column_number_to_name(column as u16)
}
