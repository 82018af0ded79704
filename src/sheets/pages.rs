//! Takes apart a page that holds several tables, so that each is read as a tab of its own.

use std::collections::HashSet;

use super::grid::{self, Grid, Line};
use super::{Schema, header};

/// `headers` are the numbers of the lines that are known to head a table, if the format says so.
pub fn tables(page: Grid, headers: &[usize], schema: &Schema, most: usize) -> Vec<Grid> {
    let starts = starts(&page, headers, schema, most);
    let Grid { tab, mut lines } = page;
    let mut stacked: Vec<_> = starts.into_iter().rev().map(|at| lines.split_off(at)).collect();
    stacked.push(lines);
    let mut spare = most.saturating_sub(stacked.len());
    let mut tables = Vec::new();
    for lines in stacked.into_iter().rev() {
        let parts = side_by_side(Grid { tab: tab.clone(), lines }, schema, spare);
        spare -= parts.len() - 1;
        tables.extend(parts);
    }
    if tables.len() > 1 {
        name(&mut tables);
    }
    tables
}

/// Where each table after the first begins, with its titles. One with the same header runs on.
fn starts(page: &Grid, headers: &[usize], schema: &Schema, most: usize) -> Vec<usize> {
    let lines = &page.lines;
    let found = match headers {
        [] => header::all(page, schema),
        _ => (0..lines.len())
            .filter(|at| headers.binary_search(&lines[*at].number).is_ok())
            .collect(),
    };
    let new = found.windows(2).filter(|pair| lines[pair[0]].cells != lines[pair[1]].cells);
    let with_titles = |pair: &[usize]| {
        let above = &lines[pair[0] + 1..pair[1]];
        let is_title = |at: &usize| {
            let before = &lines[pair[0] + at];
            // In a table of one column, only a gap tells a title from a row.
            above[*at].cells.len() == 1
                && (lines[pair[0]].cells.len() > 1 || above[*at].number > before.number + 1)
        };
        pair[1] - (0..above.len()).rev().take_while(is_title).count()
    };
    new.map(with_titles).take(most.saturating_sub(1)).collect()
}

/// A header such as `Item, Cost, Item, Cost` heads two tables.
fn side_by_side(table: Grid, schema: &Schema, spare: usize) -> Vec<Grid> {
    let (at, is_header) = header::start(&table, schema);
    let top = &table.lines[at].cells;
    let repeats = |width: &usize| {
        top.len().is_multiple_of(*width) && top.iter().zip(&top[*width..]).all(|(a, b)| a.1 == b.1)
    };
    let widths = (2..=top.len() / 2).find(repeats);
    let Some(width) = widths.filter(|width| is_header && top.len() / width <= spare + 1) else {
        return vec![table];
    };
    let mut edges: Vec<_> = top.iter().step_by(width).map(|(column, _)| *column).collect();
    edges[0] = 0;
    edges.push(usize::MAX);
    let part = |edges: &[usize]| {
        let cut = |line: &Line| {
            let cells = line.cells.iter().filter(|(at, _)| (edges[0]..edges[1]).contains(at));
            Some(Line { cells: cells.cloned().collect(), ..*line })
                .filter(|it| !it.cells.is_empty())
        };
        Grid { tab: table.tab.clone(), lines: table.lines.iter().filter_map(cut).collect() }
    };
    edges.windows(2).map(part).collect()
}

/// By the title that is nearest above each, or else by its place. Remarks find a tab by its name.
fn name(tables: &mut [Grid]) {
    let mut taken = HashSet::new();
    for (table, place) in tables.iter_mut().zip(1..) {
        let title = table.lines.iter().take_while(|line| line.cells.len() == 1).last();
        let title = title.map_or("", |line| line.cells[0].1.trim_end_matches(':'));
        let name = grid::label(&format!("{} {title}", table.tab));
        table.tab = match !title.is_empty() && taken.insert(name.clone()) {
            true => name,
            false => format!("{name} #{place}").trim_start().to_owned(),
        };
    }
}
