//! CSV and TSV.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::grid::{Budget, Grid, Line, Quotes};
use super::{cell, header};
use crate::refusal::Refusal;
use crate::refuse;

const DELIMITERS: [u8; 4] = *b",;\t|";

/// Splits at whichever delimiter gives the header that `score` likes best.
pub fn read(bytes: &[u8], score: impl Fn(&Grid) -> i64) -> Result<Grid, Refusal> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        refuse!(
            "That file is not CSV, TSV or xlsx. Save it as xlsx or CSV UTF-8, with no password."
        );
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Excel hides this line, and numbers the rows from the next.
    let text = match text.split_once('\n') {
        Some((first, rest)) if first.starts_with("sep=") => rest,
        _ => &text,
    };
    let top = |delimiter: &u8| split(text, *delimiter, header::ROWS_SEARCHED);
    let best =
        DELIMITERS.into_iter().rev().max_by_key(|each| top(each).map_or(0, |top| score(&top)));
    split(text, best.unwrap_or(b','), usize::MAX)
}

fn split(text: &str, delimiter: u8, most_lines: usize) -> Result<Grid, Refusal> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut grid, mut budget) = (Grid::default(), Budget::default());
    let (mut record, mut number, mut start) = (csv::StringRecord::new(), 0, 0);
    while grid.lines.len() < most_lines && reader.read_record(&mut record).map_err(failed)? {
        let end = reader.position().byte() as usize;
        let source = text.get(start..end).unwrap_or_default();
        start = end;
        // The reader skips blank lines, which a spreadsheet counts.
        number += 1 + source.bytes().take_while(|byte| *byte == b'\n').count();
        let cells = record.iter().enumerate().map(|(at, text)| budget.cell(at, text));
        let cells: Vec<_> = cells.filter_map(Result::transpose).collect::<Result<_, _>>()?;
        if !cells.is_empty() {
            budget.row()?;
            let quotes = quotes(&record, source, delimiter.into());
            grid.lines.push(Line { number, cells, width: record.len(), quotes });
        }
    }
    Ok(grid)
}

/// The reader takes any quotation mark without complaint, so its cells are held against their source.
fn quotes(record: &csv::StringRecord, source: &str, delimiter: char) -> Quotes {
    let (mut rest, mut quotes) = (source.trim_start_matches('\n'), Quotes::Sound);
    for cell in record {
        let mut length = cell.len();
        if let Some(inside) = rest.strip_prefix('"') {
            let written = cell.replace('"', "\"\"");
            let after = inside.strip_prefix(written.trim_end());
            if !after.is_some_and(|after| after.trim_start().starts_with('"')) {
                return Quotes::Stray;
            }
            let rows_worth = cell.matches('\n').count() * (record.len() - 1);
            if rows_worth > 0 && cell.matches(delimiter).count() == rows_worth {
                quotes = Quotes::AroundRows;
            }
            length = written.len() + 2;
        }
        rest = rest.get(length + 1..).unwrap_or_default();
    }
    quotes
}

/// With a byte-order mark, without which Excel would not read it as UTF-8.
pub fn write(rows: &[Vec<String>]) -> Result<Vec<u8>, Refusal> {
    let mut writer = csv::Writer::from_writer("\u{FEFF}".as_bytes().to_vec());
    for row in rows {
        writer.write_record(row.iter().map(|text| cell::guarded(text))).map_err(failed)?;
    }
    writer.into_inner().map_err(failed)
}

fn failed(error: impl std::fmt::Display) -> Refusal {
    Refusal(format!("That table does not work as CSV: {error}. Use xlsx."))
}
