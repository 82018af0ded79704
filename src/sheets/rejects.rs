//! The rows that an import left out, as a file to correct and import in turn.

use std::collections::BTreeMap;

use super::grid::{Grid, Line};
use super::{Cells, Reading, Remark, cell, delimited};
use crate::refusal::Refusal;

const CAUSE: &str = "import error";
/// How the name of such a file begins.
pub const FILE: &str = "rows-to-correct";

impl Cells {
    /// A name and contents for each tab that has errors. The cause comes first in a row, where no
    /// spare cell can push it aside.
    pub fn rejects(
        &self,
        readings: &[Reading],
        errors: &[Remark],
    ) -> Result<Vec<(String, Vec<u8>)>, Refusal> {
        let mut files = Vec::new();
        for (grid, reading) in self.grids.iter().zip(readings) {
            let mut causes = BTreeMap::<usize, String>::new();
            for error in errors.iter().filter(|error| error.tab == grid.tab) {
                let column = if error.column.is_empty() { "" } else { ": " };
                let cause = causes.entry(error.row).or_default();
                *cause =
                    format!("{cause} {}{column}{}", error.column, error.text).trim().to_owned();
            }
            if causes.is_empty() {
                continue;
            }
            let section_of = |row: &usize| reading.sections.iter().rfind(|top| *top < row);
            let sections: Vec<_> = causes.keys().filter_map(section_of).copied().collect();
            causes.extend(sections.into_iter().map(|row| (row, String::new())));
            causes.extend(reading.header_row.map(|row| (row, CAUSE.to_owned())));
            let mut rows =
                Vec::from_iter(reading.header_row.is_none().then(|| vec![CAUSE.to_owned()]));
            // A title that heads the first section moves under the header.
            let is_header = |line: &&Line| Some(line.number) == reading.header_row;
            let lines = grid.lines.iter().filter(is_header).chain(&grid.lines);
            let width = lines.clone().map(filled_width).max().unwrap_or_default();
            rows.extend(
                lines.filter_map(|line| Some(row(causes.remove(&line.number)?, line, width))),
            );
            let tab =
                if grid.tab.is_empty() { String::new() } else { format!("-{}", files.len() + 1) };
            files.push((format!("{FILE}{tab}.csv"), delimited::write_with(&rows, str::to_owned)?));
        }
        Ok(files)
    }
}

fn filled_width(line: &Line) -> usize {
    line.cells.last().map_or(0, |(at, _)| at + 1)
}

/// A text file's row keeps its own width, so that one with too many cells still has.
fn row(cause: String, line: &Line, widest: usize) -> Vec<String> {
    let width = if line.width > 0 { line.width } else { widest };
    let cells = (0..width).map(|at| cell::guarded_again(line.cell(at)));
    [cell::guarded(&cause)].into_iter().chain(cells).collect()
}

/// Takes the column of causes off such a file, which then has the columns that it had before.
pub fn strip_causes(grid: &mut Grid) {
    if grid.lines.first().is_none_or(|line| line.cell(0) != CAUSE) {
        return;
    }
    for line in &mut grid.lines {
        line.cells.retain(|(at, _)| *at > 0);
        line.cells.iter_mut().for_each(|(at, _)| *at -= 1);
        line.width = line.width.saturating_sub(1);
    }
    grid.lines.retain(|line| !line.cells.is_empty());
}
