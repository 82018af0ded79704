//! Typed rows as files, each of which can be imported again.

use super::{Kind, Row, Schema, delimited, workbook};
use crate::fields::{Field, Value};
use crate::refusal::Refusal;
use crate::{limits, refuse};

/// What one Discord message carries.
const MOST_FILES: usize = 10;
const MOST_BYTES: usize = 24 << 20;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    /// One workbook, with a tab for each kind.
    #[default]
    Xlsx,
    /// A file for each kind.
    Csv,
}

type Part<'a> = Vec<(Kind, &'a [Row])>;

/// Names and contents. What is too large for one import is cut into numbered files.
pub fn write(
    schema: &Schema,
    tables: &[(Kind, Vec<Row>)],
    format: Format,
) -> Result<Vec<(String, Vec<u8>)>, Refusal> {
    let all: Part<'_> = tables.iter().map(|(kind, rows)| (*kind, rows.as_slice())).collect();
    let wholes = match format {
        Format::Xlsx => vec![("campaign".to_owned(), "xlsx", all)],
        Format::Csv => all
            .into_iter()
            .map(|table| (format!("{}s", table.0.word()), "csv", vec![table]))
            .collect(),
    };
    let mut files = Vec::new();
    for (stem, ending, whole) in wholes {
        let parts = fitted(schema, &whole, format)?;
        let is_cut = parts.len() > 1;
        for (number, bytes) in (1..).zip(parts) {
            let number = if is_cut { format!("-{number}") } else { String::new() };
            files.push((format!("{stem}{number}.{ending}"), bytes));
        }
    }
    if files.len() > MOST_FILES
        || files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > MOST_BYTES
    {
        refuse!("These tables are too large for one message. Try xlsx, or /campaign export.");
    }
    Ok(files)
}

fn fitted(schema: &Schema, part: &Part<'_>, format: Format) -> Result<Vec<Vec<u8>>, Refusal> {
    let count: usize = part.iter().map(|(_, rows)| rows.len()).sum();
    if count <= limits::SHEET_ROWS {
        let tab = |(kind, rows): &(Kind, &[Row])| {
            (format!("{}s", kind.word()), cells(&schema.exported_columns(*kind), rows))
        };
        let tabs: Vec<_> = part.iter().map(tab).collect();
        // Any cell may gain an apostrophe.
        let cells = tabs.iter().flat_map(|(_, rows)| rows).flatten();
        let text: usize = cells.map(|cell| cell.len() + 1).sum();
        let listed: usize = part.iter().flat_map(|(_, rows)| *rows).map(Row::names_listed).sum();
        let bytes = match format {
            Format::Xlsx => workbook::write(&tabs)?,
            Format::Csv => delimited::write(&tabs[0].1)?,
        };
        if count < 2
            || (bytes.len() <= limits::SHEET_BYTES
                && text <= limits::SHEET_TEXT_BYTES
                && listed <= limits::SHEET_LISTED_NAMES)
        {
            return Ok(vec![bytes]);
        }
    }
    let (mut first, mut second, mut room) = (Part::new(), Part::new(), count / 2);
    for (kind, rows) in part {
        let (early, late) = rows.split_at(room.min(rows.len()));
        room -= early.len();
        first.push((*kind, early));
        second.push((*kind, late));
    }
    Ok([fitted(schema, &first, format)?, fitted(schema, &second, format)?].concat())
}

/// The header and the rows. A list too long for one cell runs on into numbered columns.
fn cells(columns: &[Field], rows: &[Row]) -> Vec<Vec<String>> {
    let mut lines = vec![vec![columns[0].key.clone()]];
    lines.extend(rows.iter().map(|row| vec![row.name.clone()]));
    for field in &columns[1..] {
        let shown: Vec<_> = rows
            .iter()
            .map(|row| {
                row.values.get(&field.key).map_or_else(Vec::new, |value| pieces(field, value))
            })
            .collect();
        let width = shown.iter().map(Vec::len).max().unwrap_or_default().max(1);
        lines[0].push(field.key.clone());
        lines[0].extend((2..=width).map(|number| format!("{} {number}", field.key)));
        for (line, mut cells) in lines[1..].iter_mut().zip(shown) {
            cells.resize(width, String::new());
            line.extend(cells);
        }
    }
    lines
}

fn pieces(field: &Field, value: &Value) -> Vec<String> {
    let most = limits::LIST_LENGTH;
    match value {
        Value::List(all) => {
            all.chunks(most).map(|some| field.show(&some.to_vec().into())).collect()
        }
        Value::Amounts(all) => {
            all.chunks(most).map(|some| field.show(&some.to_vec().into())).collect()
        }
        value => vec![field.show(value)],
    }
}
