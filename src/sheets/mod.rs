//! Spreadsheets, to and from typed rows. Nothing here knows what a campaign holds.

mod bracket;
mod cell;
mod delimited;
mod export;
mod grid;
mod header;
mod number_format;
mod rows;
mod schema;
#[cfg(test)]
mod tests;
mod twins;
mod unpacking;
mod workbook;

use std::fmt;

pub use delimited::write as write_csv;
pub use export::{Format, write};
pub use schema::{Kind, Schema, column};
use serde::{Deserialize, Serialize};
pub use twins::Lookalikes;

use crate::fields::{Fields, Reader, Value};
use crate::refusal::Refusal;
use crate::{limits, name, refuse};

/// A letter, so that no spreadsheet takes an export id for a number or a date.
pub const EXPORT_ID_START: &str = "fh-";

/// What a file holds, with everything that can be said against it before looking at a campaign.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub file: String,
    /// In the order of [`Kind::ALL`], in which each kind names only earlier ones.
    pub tables: Vec<Table>,
    pub errors: Vec<Remark>,
    pub warnings: Vec<Remark>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub kind: Kind,
    /// Empty, unless the file is a workbook.
    pub tab: String,
    pub header_row: usize,
    /// The key of each field that has a column, with that column as a remark names it.
    pub columns: Vec<(String, String)>,
    pub rows: Vec<Row>,
    /// The keys of the columns in which some cell looks like an ability score.
    #[serde(default)]
    pub scores: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// As the spreadsheet numbers it.
    pub number: usize,
    pub name: String,
    pub values: Fields,
    /// As read from its column, and kept out of `values`.
    #[serde(default)]
    pub export_id: String,
    /// A cell could not be read, and is missing from `values`.
    pub faulty: bool,
}

impl Row {
    fn names_listed(&self) -> usize {
        let length = |(_, value): (_, &Value)| match value {
            Value::List(names) => names.len(),
            Value::Amounts(amounts) => amounts.len(),
            _ => 0,
        };
        self.values.iter().map(length).sum()
    }
}

/// An error or a warning, with where it is.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Remark {
    pub tab: String,
    /// 0 for the whole tab.
    pub row: usize,
    pub column: String,
    pub text: String,
}

impl Remark {
    fn new(tab: &str, row: usize, column: &str, text: &str) -> Self {
        let text = name::clipped(&name::one_line(text), 400);
        Self { tab: tab.to_owned(), row, column: column.to_owned(), text }
    }
}

/// An error is far longer than the cell that causes it, so their number has a limit too.
pub fn require_few(errors: &[Remark]) -> Result<(), Refusal> {
    if errors.len() > limits::SHEET_REMARKS {
        refuse!("That file has too many errors to list. This is the first. {}", errors[0]);
    }
    Ok(())
}

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = match (self.tab.as_str(), self.row) {
            ("", 0) => return out.write_str(&self.text),
            (tab, 0) => format!("Tab {tab}"),
            ("", row) => format!("Row {row}"),
            (tab, row) => format!("Tab {tab}, row {row}"),
        };
        match self.column.as_str() {
            "" => write!(out, "{row}: {}", self.text),
            column => write!(out, "{row}, column {column}: {}", self.text),
        }
    }
}

impl Table {
    pub fn has(&self, key: &str) -> bool {
        self.columns.iter().any(|(known, _)| known == key)
    }

    /// A remark on a row's cell for the field `key`, or on the whole row if it has no such cell.
    pub fn remark(&self, row: usize, key: &str, text: &str) -> Remark {
        let column = self.columns.iter().find(|(known, _)| known == key);
        Remark::new(&self.tab, row, column.map_or("", |(_, label)| label), text)
    }

    /// `fields` after a row: a blank cell clears its field, and a missing column leaves it alone.
    pub fn laid_over(&self, row: &Row, mut fields: Fields) -> Fields {
        self.columns.iter().for_each(|(key, _)| fields.remove(key));
        row.values.clone().or(&fields)
    }
}

/// Reads CSV, TSV or xlsx, whatever the file is called. `comma_names` are the campaign's names
/// that hold a comma, which a list may then give without quotes.
pub fn read(
    file: &str,
    bytes: &[u8],
    schema: &Schema,
    comma_names: &[String],
) -> Result<Sheet, Refusal> {
    if bytes.len() > limits::SHEET_BYTES {
        refuse!("That file is larger than the limit of {} MB.", limits::SHEET_BYTES >> 20);
    }
    let mut sheet = Sheet { file: grid::label(file), ..Sheet::default() };
    let grids = match bytes.starts_with(b"PK\x03\x04") {
        true => workbook::read(bytes, &mut sheet.warnings)?,
        false => vec![delimited::read(bytes, |grid| header::best_score(grid, schema))?],
    };
    let mut found = Vec::new();
    for grid in grids.iter().filter(|grid| !grid.lines.is_empty()) {
        found.extend(header::find(grid, schema, &mut sheet).map(|header| (grid, header)));
    }
    if found.is_empty() && sheet.errors.is_empty() {
        if grids.iter().all(|grid| grid.lines.is_empty()) {
            refuse!("That file is empty. /gm export gives a template to fill in.");
        }
        let mut lines = grids.iter().flat_map(|grid| &grid.lines);
        if let Some(line) = lines.find(|line| line.quotes == grid::Quotes::Stray) {
            refuse!("Row {}: {}", line.number, grid::STRAY_QUOTE);
        }
        refuse!(
            "That file has no header row. One of its first {} rows needs a column called name, beside columns such as {}. /gm export gives a template.",
            header::ROWS_SEARCHED,
            schema.examples()
        );
    }
    if found.iter().map(|(grid, header)| header.body(grid).len()).sum::<usize>()
        > limits::SHEET_ROWS
    {
        return Err(grid::too_many_rows());
    }
    found.sort_by_key(|(_, header)| header.kind);
    let comma_names = rows::comma_names(comma_names, &found);
    let reader =
        Reader { workday: Some(schema.workday), comma_names: Some(&comma_names), dialogue: None };
    for (grid, header) in &found {
        let table = rows::read(grid, header, reader, &mut sheet)?;
        sheet.tables.push(table);
    }
    twins::settle(&mut sheet);
    Ok(sheet)
}
