//! Text files: CSV, TSV, Markdown and aligned text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::grid::{Budget, Grid, Line, Quotes};
use super::{Remark, aligned, cell, header, markdown};
use crate::refusal::Refusal;
use crate::refuse;

const DELIMITERS: [u8; 4] = *b",;\t|";

/// Splits at whichever delimiter gives the table that `score` likes best. Markdown also gives
/// the numbers of its headers.
pub fn read<S: Ord>(
    bytes: &[u8],
    warnings: &mut Vec<Remark>,
    score: impl Fn(&Grid) -> S,
) -> Result<(Grid, Vec<usize>), Refusal> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        refuse!(
            "That file is not CSV, TSV or xlsx. Save it as xlsx or CSV UTF-8, with no password."
        );
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if markdown::is_table(&text) {
        return markdown::read(&text, warnings);
    }
    // Excel hides this line, and numbers the rows from the next.
    let text = match text.split_once('\n') {
        Some((first, rest)) if first.starts_with("sep=") => rest,
        _ => &text,
    };
    let sample = from_last_comment(text);
    let top = |delimiter: &u8| split(sample, *delimiter, header::ROWS_SEARCHED);
    // It is common in cells, so it counts only where it parts the first line several times.
    let hash = sample.lines().next().filter(|it| !it.starts_with('#') && it.split('#').count() > 2);
    let delimiters = DELIMITERS.into_iter().chain(hash.map(|_| b'#'));
    let best = delimiters.rev().max_by_key(|each| top(each).ok().map(|top| score(&top)));
    let best = best.unwrap_or(b',');
    let is_aligned = !is_delimited(sample, best.into())
        && (aligned::read(sample, header::ROWS_SEARCHED).ok().flatten())
            .is_some_and(|grid| Some(score(&grid)) >= top(&best).ok().map(|top| score(&top)));
    let grid = match pasted_under_header(text, best.into()) {
        Some(text) => split(&text, b'\t', usize::MAX)?,
        None if is_aligned => aligned::read(text, usize::MAX)?.unwrap_or_default(),
        None => split(text, best, usize::MAX)?,
    };
    Ok((grid, Vec::new()))
}

/// Comments say nothing of the delimiter, but the last line that looks like one may be the header.
fn from_last_comment(mut text: &str) -> &str {
    while let Some((_, rest)) = text.split_once('\n').filter(|_| text.starts_with("# "))
        && rest.trim_start().starts_with('#')
    {
        text = rest.trim_start();
    }
    text
}

/// Whether most of the first lines have the mark, apart from the commas of prose and of `1,500`.
fn is_delimited(text: &str, mark: char) -> bool {
    let has_mark = |line: &&str| {
        let is_prose = |after: &str| after.starts_with(' ') && !after.starts_with("  ");
        let is_thousands = |after: &str| after.bytes().take_while(u8::is_ascii_digit).count() == 3;
        line.split(mark)
            .skip(1)
            .any(|after| mark != ',' || !(is_prose(after) || is_thousands(after)))
    };
    let top = || text.lines().filter(|line| !line.trim().is_empty()).take(header::ROWS_SEARCHED);
    2 * top().filter(has_mark).count() > top().count() || top().all(|line| line.contains(", "))
}

/// Rows that were pasted with tabs under a header that was typed, with tabs in the header too.
fn pasted_under_header(text: &str, delimiter: char) -> Option<String> {
    let (header, rows) = text.split_once('\n')?;
    let tabs = header.matches(delimiter).count();
    let first = rows.lines().find(|line| !line.is_empty())?;
    (delimiter != '\t'
        && tabs > 0
        && first.matches('\t').count() == tabs
        && !first.contains(delimiter))
    .then(|| format!("{}\n{rows}", header.replace(delimiter, "\t")))
}

fn split(mut text: &str, delimiter: u8, most_lines: usize) -> Result<Grid, Refusal> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let (mut reader, mark) = (builder.from_reader(text.as_bytes()), char::from(delimiter));
    let (mut grid, mut budget) = (Grid::default(), Budget::default());
    let (mut record, mut number, mut start) = (csv::StringRecord::new(), 0, 0);
    while grid.lines.len() < most_lines && reader.read_record(&mut record).map_err(failed)? {
        let end = reader.position().byte() as usize;
        let source = text.get(start..end).unwrap_or_default();
        // The reader skips blank lines, which a spreadsheet counts.
        let blanks = source.bytes().take_while(|byte| *byte == b'\n').count();
        number += 1 + blanks;
        let quotes = quotes(&record, source, mark);
        match source[blanks..].split_once('\n') {
            // A stray quote swallows the rows after it, so reading starts again at the next one.
            Some((own, after))
                if matches!(quotes, Quotes::Stray(_)) && is_row(after, own, mark) =>
            {
                budget.text(after)?;
                record = own.split(mark).collect();
                text = &text[start + blanks + own.len() + 1..];
                (reader, start) = (builder.from_reader(text.as_bytes()), 0);
            }
            _ => start = end,
        }
        let cells = record.iter().enumerate().map(|(at, text)| budget.cell(at, text));
        let cells: Vec<_> = cells.filter_map(Result::transpose).collect::<Result<_, _>>()?;
        if !cells.is_empty() {
            budget.row()?;
            grid.lines.push(Line { number, cells, width: record.len(), quotes });
        }
    }
    Ok(grid)
}

/// Whether `text` begins with a row like `model`, and not with the rest of a long cell.
fn is_row(text: &str, model: &str, delimiter: char) -> bool {
    let before_quote = model.split('"').next().unwrap_or_default();
    let least = before_quote.matches(delimiter).count();
    let first = text.trim_start_matches('\n').lines().next();
    first.is_some_and(|line| line.matches(delimiter).count() >= least)
}

/// The reader takes any quotation mark without complaint, so its cells are held against their source.
fn quotes(record: &csv::StringRecord, source: &str, delimiter: char) -> Quotes {
    let (mut rest, mut quotes) = (source.trim_start_matches('\n'), Quotes::Sound);
    for (at, cell) in record.iter().enumerate() {
        let mut length = cell.len();
        if let Some(inside) = rest.strip_prefix('"') {
            let written = cell.replace('"', "\"\"");
            let after = inside.strip_prefix(written.trim_end());
            if !after.is_some_and(|after| after.trim_start().starts_with('"')) {
                return Quotes::Stray(at);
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

pub fn write(rows: &[Vec<String>]) -> Result<Vec<u8>, Refusal> {
    write_with(rows, cell::guarded)
}

/// With a byte-order mark, without which Excel would not read it as UTF-8.
pub fn write_with(rows: &[Vec<String>], guard: fn(&str) -> String) -> Result<Vec<u8>, Refusal> {
    let start = "\u{FEFF}".as_bytes().to_vec();
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(start);
    for row in rows {
        writer.write_record(row.iter().map(|text| guard(text))).map_err(failed)?;
    }
    writer.into_inner().map_err(failed)
}

fn failed(error: impl std::fmt::Display) -> Refusal {
    Refusal(format!("That table does not work as CSV: {error}. Use xlsx."))
}
