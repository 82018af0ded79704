//! Takes apart a page that holds several tables, so that each is read as a tab of its own.

use std::collections::{BTreeSet, HashSet};

use super::grid::{self, Grid, Line, Quotes};
use super::heading::Heading;
use super::{Kind, Schema, header};

const MOST_SIDE_HEADINGS: usize = 100;

/// `headers` are the numbers of the lines that are known to head a table, if the format says so.
pub fn tables(page: Grid, headers: &[usize], schema: &Schema, most: usize) -> Vec<Grid> {
    let starts = starts(&page, headers, schema, most);
    let Grid { tab, mut lines } = page;
    let mut stacked: Vec<_> = starts.into_iter().rev().map(|at| lines.split_off(at)).collect();
    stacked.push(lines);
    let mut spare = most.saturating_sub(stacked.len());
    let mut tables = Vec::new();
    for lines in stacked.into_iter().rev() {
        let lines = upright(lines, schema);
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
    let (lines, spacing) = (&page.lines, page.spacing());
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
                && (lines[pair[0]].cells.len() > 1 || above[*at].number > before.number + spacing)
        };
        pair[1] - (0..above.len()).rev().take_while(is_title).count()
    };
    new.map(with_titles).take(most.saturating_sub(1)).collect()
}

/// A roster may have a column for each character, and its headings down the side.
fn upright(lines: Vec<Line>, schema: &Schema) -> Vec<Line> {
    let spellings = schema.spellings(Kind::Character);
    let is_trait = |text: &&str| spellings.is_hint(&Heading::of(text).spelling());
    let is_heading =
        |text: &&str| is_trait(text) || !spellings.matches(&Heading::of(text)).is_empty();
    let start =
        lines.iter().take_while(|line| line.cells.len() == 1 && line.cells[0].0 == 0).count();
    let [top, rest @ ..] = &lines[start..] else { return lines };
    let side = || rest.iter().map(|line| line.cell(0));
    let is_sideways = (2..=MOST_SIDE_HEADINGS).contains(&rest.len())
        && side().any(|text| is_trait(&text))
        && 2 * side().filter(is_heading).count() > rest.len()
        && !top.cells.iter().any(|(at, text)| *at > 0 && is_heading(&text.as_str()))
        && (top.cell(0).is_empty() || spellings.finds(top.cell(0), 0))
        && lines.iter().all(|line| line.quotes == Quotes::Sound);
    if !is_sideways {
        return lines;
    }
    let filled = lines.iter().flat_map(|line| &line.cells);
    let row = |column: usize| {
        let name = if column == 0 { "Character" } else { top.cell(column) };
        let texts = [name].into_iter().chain(rest.iter().map(|line| line.cell(column)));
        let cells = texts.map(str::to_owned).enumerate().filter(|(_, text)| !text.is_empty());
        let width = if top.width > 0 { rest.len() + 1 } else { 0 };
        Line { number: top.number + column, cells: cells.collect(), width, ..Line::default() }
    };
    let rows = filled.map(|(column, _)| *column).collect::<BTreeSet<_>>().into_iter().map(row);
    lines[..start].iter().cloned().chain(rows).collect()
}

/// A header such as `Item, Cost, Item, Cost, Weight` or `Weapon, Cost, , Armor, Cost` heads two tables.
fn side_by_side(table: Grid, schema: &Schema, spare: usize) -> Vec<Grid> {
    let (at, is_header) = header::start(&table, schema);
    let top = &table.lines[at].cells;
    let is_repeated = |at: usize| top[..at].iter().any(|(_, text)| *text == top[at].1);
    let begins = |at: &usize| {
        let is_after_a_gap = || top[at - 1].0 + 1 < top[*at].0;
        top[*at].1 == top[0].1
            || is_after_a_gap() && is_repeated(at + 1) && header::names_a_row(&top[*at].1, schema)
    };
    let places: Vec<_> = (0..top.len() - 1).filter(begins).collect();
    let shares_a_heading = |at: &usize| (at + 1..top.len()).any(is_repeated);
    if !is_header
        || !(2..=spare + 1).contains(&places.len())
        || places.windows(2).any(|pair| pair[1] - pair[0] < 2)
        || !places[1..].iter().all(shares_a_heading)
    {
        return vec![table];
    }
    let mut edges: Vec<_> = places.iter().map(|at| top[*at].0).collect();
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
