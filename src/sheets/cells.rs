//! A file's cells, which are kept as they are so that they can be read again after a correction.

use serde::{Deserialize, Serialize};

use super::grid::{self, Grid, Quotes};
use super::header::{self, Outline};
use super::kinds::{self, Choice};
use super::layout::Layout;
use super::spellings::Ground;
use super::{
    Correction, Reading, Remark, Schema, Sheet, delimited, pages, rejects, rows, shapes, twins,
    workbook,
};
use crate::fields::Reader;
use crate::refusal::Refusal;
use crate::{limits, refuse};

#[derive(Serialize, Deserialize)]
pub struct Cells {
    pub(super) grids: Vec<Grid>,
    file: String,
    warnings: Vec<Remark>,
}

impl Cells {
    /// Opens CSV, TSV or xlsx, whatever the file is called.
    pub fn of(file: &str, bytes: &[u8], schema: &Schema) -> Result<Self, Refusal> {
        if bytes.len() > limits::SHEET_BYTES {
            refuse!("That file is larger than the limit of {} MB.", limits::SHEET_BYTES >> 20);
        }
        let mut warnings = Vec::new();
        let (mut tabs, headers) = match bytes.starts_with(b"PK\x03\x04") {
            true => (workbook::read(bytes, &mut warnings)?, Vec::new()),
            false => {
                let score = |top: &Grid| header::likeness_to_a_table(top, schema);
                let (grid, headers) = delimited::read(bytes, &mut warnings, score)?;
                (vec![grid], headers)
            }
        };
        tabs.iter_mut().for_each(rejects::strip_causes);
        tabs.retain(|grid| !grid.lines.is_empty());
        let mut grids = Vec::new();
        for (later, tab) in (0..tabs.len()).rev().zip(tabs) {
            let most = workbook::MOST_TABS - grids.len() - later;
            grids.extend(pages::tables(tab, &headers, schema, most));
        }
        if grids.is_empty() {
            refuse!("That file is empty. /gm export gives a template to fill in.");
        }
        Ok(Self { grids, file: grid::label(file), warnings })
    }

    /// `whole_names` are the campaign's names that a list must not take apart. `correction` is asked
    /// about each tab, by its place and the id of its header.
    pub fn read(
        &self,
        schema: &Schema,
        whole_names: &[String],
        correction: impl Fn(usize, Option<i64>) -> Correction,
    ) -> Result<Sheet, Refusal> {
        let (file, warnings) = (self.file.clone(), self.warnings.clone());
        let mut sheet = Sheet { file, warnings, ..Sheet::default() };
        let outline = |(at, grid)| {
            let found = Outline::of(grid, schema, None);
            let (id, correction) = (found.header_id(), correction(at, found.header_id()));
            match correction.has_header {
                Some(_) => (Outline::of(grid, schema, correction.has_header), id, correction),
                None => (found, id, correction),
            }
        };
        let outlines: Vec<_> = self.grids.iter().enumerate().map(outline).collect();
        let unfolded = outlines.iter().zip(&self.grids).map(|((outline, _, correction), grid)| {
            let (grid, words) = shapes::unfolded(&grid.tab, outline, schema, correction)?;
            sheet.warnings.push(Remark::new(&grid.tab, 0, "", &words));
            Some(grid)
        });
        let unfolded: Vec<_> = unfolded.collect();
        let outlines =
            outlines.into_iter().zip(&unfolded).map(|((outline, id, correction), grid)| {
                (
                    grid.as_ref().map_or(outline, |grid| Outline::of(grid, schema, Some(true))),
                    id,
                    correction,
                )
            });
        let outlines: Vec<_> = outlines.collect();
        let choices = outlines.iter().zip(&self.grids).map(|((outline, _, correction), grid)| {
            let file = if grid.lines[0].width > 0 { &self.file } else { "" };
            kinds::choose(outline, &format!("{file} {}", grid.tab), schema, correction)
                .filter(|_| !correction.is_left_out)
        });
        let choices: Vec<_> = choices.collect();
        let is_plain = |it: &Choice<'_>| it.judgement.ground_of(0) < Some(Ground::Content);
        let has_plain_table = choices.iter().flatten().any(is_plain);

        let (mut readings, mut layouts) = (Vec::new(), Vec::new());
        for ((choice, grid), (outline, header_id, correction)) in
            choices.into_iter().zip(&self.grids).zip(&outlines)
        {
            let mut reading = Reading {
                tab: grid.tab.clone(),
                header_row: outline.header.map(|line| line.number),
                header_id: *header_id,
                correction: correction.clone(),
                ..Reading::default()
            };
            // Beside real tables, a tab with no heading for a name is likely a page of remarks.
            let is_table =
                |it: &Choice<'_>| !has_plain_table || is_plain(it) || correction.kind.is_some();
            let mut layout = None;
            if let Some(Choice { judgement, is_guess }) = choice.filter(is_table) {
                (reading.kind, reading.is_guess) = (Some(judgement.kind), is_guess);
                reading.columns = judgement.readings();
                layout =
                    Layout::of(&self.file, &grid.tab, outline, &judgement, schema, &mut reading);
                reading.questions = judgement.questions;
            }
            match layout {
                Some(layout) => {
                    check_titles(outline, &grid.tab, &mut sheet);
                    layouts.push((readings.len(), layout));
                }
                None if correction.is_left_out => {}
                None => {
                    let text = "Left out: no column seems to hold names. Choose one with Change.";
                    sheet.warnings.push(Remark::new(&grid.tab, 0, "", text));
                }
            }
            readings.push(reading);
        }
        if layouts.iter().map(|(_, layout)| layout.body.len()).sum::<usize>() > limits::SHEET_ROWS {
            return Err(grid::too_many_rows());
        }

        let names = rows::whole_names(whole_names, layouts.iter().map(|(_, layout)| layout));
        let reader =
            Reader { workday: Some(schema.workday), comma_names: Some(&names), dialogue: None };
        for (at, layout) in &layouts {
            let table = rows::read(layout, &readings[*at], schema, reader, &mut sheet)?;
            sheet.tables.push(table);
        }
        let is_read = |at: &usize| layouts.iter().any(|(read, _)| read == at);
        let read = readings.iter_mut().enumerate().filter(|(at, _)| is_read(at));
        let mut read: Vec<_> = read.map(|(_, reading)| reading).collect();
        twins::settle(&mut sheet.tables, &mut read, &mut sheet.warnings);
        sheet.tables.sort_by_key(|table| table.kind);
        Ok(Sheet { readings, ..sheet })
    }
}

/// What stands above a header is passed over, which must not hide a row.
fn check_titles(outline: &Outline<'_>, tab: &str, sheet: &mut Sheet) {
    for line in outline.titles {
        if outline.header.is_none() {
            sheet.warnings.push(Remark::new(tab, line.number, "", "Ignored: it is a comment."));
        } else if let Quotes::Stray(at) = line.quotes {
            sheet.errors.push(Remark::new(tab, line.number, &grid::letters(at), grid::STRAY_QUOTE));
        } else if line.cells.len() > 2 && 2 * line.cells.len() > outline.columns.len() {
            sheet.warnings.push(Remark::new(
                tab,
                line.number,
                "",
                "Ignored: it is above the header.",
            ));
        }
    }
}
