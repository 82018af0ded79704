//! Spreadsheets, to and from typed rows. Nothing here knows what a campaign holds.

mod aligned;
mod bracket;
mod cell;
mod cells;
mod columns;
mod content;
mod delimited;
mod export;
mod grid;
mod header;
mod heading;
mod kinds;
mod layout;
mod lists;
mod markdown;
pub mod notes;
mod number_format;
mod pages;
mod reading;
mod rejects;
mod rows;
mod schema;
mod sections;
mod shapes;
mod spellings;
#[cfg(test)]
mod tests;
mod things;
mod twins;
pub mod units;
mod unpacking;
mod values;
mod workbook;

use std::fmt;

pub use cells::Cells;
pub use delimited::write as write_csv;
pub use export::{Format, write};
pub use lists::may_be_misread;
pub use reading::{ColumnReading, Correction, Question, Reading, Repeats, Use};
pub use rows::is_mistakable;
pub use schema::{Kind, Schema, called, column};
use serde::{Deserialize, Serialize};
pub use spellings::is_many;
pub use things::kind_of;
pub use twins::Lookalikes;

use crate::fields::{Fields, Value};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::{limits, name, refuse};

/// A letter, so that no spreadsheet takes an export id for a number or a date.
pub const EXPORT_ID_START: &str = "fh-";

/// The owner of a holding that is no character's.
pub const STASH: &str = "The stash";

/// What a file holds, with everything that can be said against it before looking at a campaign.
/// Format 1 stored an upload in this form.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub file: String,
    /// In the order of [`Kind::ALL`], in which each kind names only earlier ones.
    pub tables: Vec<Table>,
    pub errors: Vec<Remark>,
    pub warnings: Vec<Remark>,
    /// One for each tab, in the file's order.
    #[serde(skip)]
    pub readings: Vec<Reading>,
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
    /// The titles of all its columns, under which a row's notes are kept.
    #[serde(skip)]
    pub titles: Vec<String>,
    /// The GM's values for required fields, for a new row that has none.
    #[serde(skip)]
    pub fixed: Fields,
    /// Whether its names are more of made things than of materials.
    #[serde(skip)]
    pub lists_gear: bool,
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
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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

impl Remark {
    /// As if it were about these rows, as in `rows 2, 3 and 5`.
    pub fn about(&self, rows: &str) -> String {
        let place = match (self.tab.as_str(), self.row) {
            ("", 0) => return self.text.clone(),
            (tab, 0) => format!("Tab {tab}"),
            ("", _) => format!("R{}", &rows[1..]),
            (tab, _) => format!("Tab {tab}, {rows}"),
        };
        match self.column.as_str() {
            "" => format!("{place}: {}", self.text),
            column => format!("{place}, column {column}: {}", self.text),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.about(&format!("row {}", self.row)))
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
    pub fn laid_over(&self, row: &Row, old: Fields) -> Result<Fields, Refusal> {
        let mut fields = old.clone();
        self.columns.iter().for_each(|(key, _)| fields.remove(key));
        let mut fields = row.values.clone().or(&fields);
        self.merge_notes(row, &old, &mut fields)?;
        if self.has(column::COST_TO_MAKE) {
            let mut materials = fields.amounts(column::MATERIALS).to_vec();
            let is_coins = |(count, name): &(i64, String)| Coins::in_amounts(*count, name);
            let listed = row.values.amounts(column::MATERIALS).iter().filter_map(is_coins);
            let cost = listed.fold(fields.coins(column::COST_TO_MAKE), Coins::plus);
            materials.retain(|amount| is_coins(amount).is_none());
            if cost > Coins::NONE {
                materials.insert(0, cost.as_amount()?);
            }
            [column::COST_TO_MAKE, column::MATERIALS].iter().for_each(|key| fields.remove(key));
            if !materials.is_empty() {
                fields.set(column::MATERIALS, materials);
            }
        }
        Ok(fields)
    }

    /// Gives `new` the row's notes, after any `old` ones from columns that this table lacks.
    pub fn merge_notes(&self, row: &Row, old: &Fields, new: &mut Fields) -> Result<(), Refusal> {
        for key in notes::KEYS {
            let before = old.text(key).to_owned();
            if !before.is_empty() || row.values.get(key).is_some() {
                new.set(key, if self.has(key) { String::new() } else { before });
                notes::remove(new, key, &self.titles);
                notes::append(new, key, row.values.text(key));
            }
        }
        notes::require_room(new)
    }
}

/// The best reading of a file, with no corrections.
pub fn read(
    file: &str,
    bytes: &[u8],
    schema: &Schema,
    whole_names: &[String],
) -> Result<Sheet, Refusal> {
    Cells::of(file, bytes, schema)?.read(schema, whole_names, |_, _| Correction::default())
}
