//! xlsx.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::grid::{self, Budget, Grid, Line};
use super::unpacking::{Metered, unreadable};
use super::{Remark, cell, number_format};
use crate::refusal::Refusal;
use crate::refuse;

pub const MOST_TABS: usize = 30;
/// In pixels.
const WIDEST_COLUMN: u32 = 400;

pub fn read(bytes: &[u8], warnings: &mut Vec<Remark>) -> Result<Vec<Grid>, Refusal> {
    let mut workbook = Xlsx::new(Metered::new(bytes)?).map_err(unreadable)?;
    let mut tabs = workbook.sheets_metadata().to_vec();
    tabs.retain(|tab| tab.typ == SheetType::WorkSheet);
    if tabs.len() > MOST_TABS {
        refuse!("That workbook has more than {MOST_TABS} tabs. Split it, and import each part.");
    }
    let (mut grids, mut budget, units) = (Vec::new(), Budget::default(), OnceCell::new());
    for tab in tabs {
        match tab.visible {
            SheetVisible::Visible => {
                grids.push(read_tab(&mut workbook, &tab.name, &units, &mut budget)?)
            }
            _ => {
                warnings.push(Remark::new(&grid::label(&tab.name), 0, "", "Ignored: it is hidden."))
            }
        }
    }
    Ok(grids)
}

/// Cell by cell, since a range would fill the whole rectangle out to one stray cell.
/// `units` are the words that each style shows beside a number, which all tabs share.
fn read_tab(
    workbook: &mut Xlsx<Metered<'_>>,
    tab: &str,
    units: &OnceCell<Vec<Option<String>>>,
    budget: &mut Budget,
) -> Result<Grid, Refusal> {
    let merges = workbook.merge_cells_by_sheet_name(tab).map_err(unreadable)?;
    let mut rows: BTreeMap<u32, BTreeMap<usize, String>> = BTreeMap::new();
    let mut cells = workbook.worksheet_cells_reader(tab).map_err(unreadable)?;
    while let Some(found) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
        let (row, column) = found.pos;
        let text = text_of(found.value, found.formula.is_some());
        if let Some(cell) = budget.cell(column as usize, &text)? {
            if !rows.contains_key(&row) {
                budget.row()?;
            }
            rows.entry(row).or_default().extend([cell]);
        }
    }
    let units = units.get_or_init(|| {
        let formats = cells.styles().iter().map(|style| style.number_format.as_ref());
        formats
            .map(|format| format.map(|format| number_format::words(&format.format_code)))
            .map(|words| words.filter(|words| !words.is_empty()))
            .collect()
    });
    drop(cells);
    if units.iter().any(Option::is_some) {
        let mut cells = workbook.worksheet_cells_reader(tab).map_err(unreadable)?;
        while let Some((row, column, style)) = cells.next_style_id().map_err(unreadable)? {
            if let Some(Some(unit)) = units.get(style)
                && let Some(text) =
                    rows.get_mut(&row).and_then(|row| row.get_mut(&(column as usize)))
            {
                budget.text(text)?;
                if text.parse::<f64>().is_ok_and(f64::is_finite) {
                    budget.text(unit)?;
                    *text = format!("{text} {unit}");
                }
            }
        }
    }
    // A cell merged downwards speaks for each row beside it.
    for merge in merges.iter().filter(|merge| merge.start.0 < merge.end.0) {
        let (top, column) = (merge.start.0, merge.start.1 as usize);
        let Some(text) = rows.get(&top).and_then(|row| row.get(&column)).cloned() else { continue };
        budget.text(&text)?;
        for (_, row) in rows.range_mut(top + 1..=merge.end.0) {
            row.extend(budget.cell(column, &text)?);
        }
    }
    let line = |(row, cells): (u32, BTreeMap<_, _>)| Line {
        number: row as usize + 1,
        cells: cells.into_iter().collect(),
        ..Line::default()
    };
    Ok(Grid { tab: grid::label(tab), lines: rows.into_iter().map(line).collect() })
}

fn text_of(value: DataRef<'_>, is_formula: bool) -> String {
    match value {
        DataRef::Empty if is_formula => cell::UNCALCULATED.to_owned(),
        DataRef::Empty => String::new(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::SharedString(text) => text.to_owned(),
        DataRef::Int(number) => number.to_string(),
        // Rounding drops the noise of a formula such as 0.1 + 0.2.
        DataRef::Float(number) => ((number * 1e6).round() / 1e6).to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            format!("{} min", (time.as_f64() * 24.0 * 60.0).round())
        }
        DataRef::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
    }
}

/// Each tab's first row is its header.
pub fn write(tabs: &[(String, Vec<Vec<String>>)]) -> Result<Vec<u8>, Refusal> {
    let unwritable = |error| Refusal(format!("That does not fit a workbook: {error} Use CSV."));
    fill(tabs).map_err(unwritable)
}

fn fill(tabs: &[(String, Vec<Vec<String>>)]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // The prefix keeps a cell as text even when someone edits it.
    let (bold, as_text) = (Format::new().set_bold(), Format::new().set_quote_prefix());
    for (name, rows) in tabs {
        let tab = workbook.add_worksheet().set_name(name)?.set_freeze_panes(1, 1)?;
        for (row, cells) in (0..).zip(rows) {
            for (column, text) in (0..).zip(cells).filter(|(_, text)| !text.is_empty()) {
                let number = text.parse::<u32>().ok().filter(|number| number.to_string() == *text);
                match number {
                    _ if row == 0 => tab.write_string_with_format(row, column, text, &bold)?,
                    Some(number) => tab.write_number(row, column, number)?,
                    None if cell::guarded(text) == *text => tab.write_string(row, column, text)?,
                    None => {
                        let text = cell::guarded_in_workbook(text);
                        tab.write_string_with_format(row, column, text, &as_text)?
                    }
                };
            }
        }
        tab.set_autofit_max_width(WIDEST_COLUMN).autofit();
    }
    workbook.save_to_buffer()
}
