//! Finds where a tab's table begins, and lists its columns.

use std::collections::{BTreeMap, HashMap};

use super::content::{self, Sample};
use super::grid::{self, Grid, Line};
use super::heading::{self, Heading};
use super::{Kind, Schema, shapes};
use crate::name;

pub const ROWS_SEARCHED: usize = 20;
const GAPS_SEARCHED: usize = 200;

pub struct Column<'a> {
    pub at: usize,
    /// Blank, if it has no heading.
    pub text: String,
    pub heading: Heading,
    pub sample: Sample<'a>,
    /// Whether any cell, in the sample or past it, is a rarity above uncommon.
    pub has_high_rarity: bool,
}

impl Column<'_> {
    pub fn label(&self) -> String {
        match self.text.as_str() {
            "" => grid::letters(self.at),
            text => format!("{} ({text})", grid::letters(self.at)),
        }
    }

    pub fn title(&self) -> String {
        match self.text.as_str() {
            "" => format!("Column {}", grid::letters(self.at)),
            text => text.to_owned(),
        }
    }
}

pub struct Outline<'a> {
    pub titles: &'a [Line],
    pub header: Option<&'a Line>,
    pub body: &'a [Line],
    pub columns: Vec<Column<'a>>,
    /// The words that all the headings begin with.
    pub prefix: String,
}

impl<'a> Outline<'a> {
    /// `has_header` is the GM's word on it, if they have given one.
    pub fn of(grid: &'a Grid, schema: &Schema, has_header: Option<bool>) -> Self {
        let (at, is_header) = start(grid, schema);
        let (titles, header, body) = match has_header.unwrap_or(is_header) {
            true => (&grid.lines[..at], grid.lines.get(at), &grid.lines[at + 1..]),
            false => {
                let (comments, rows) = grid.lines.split_at(comments(grid, schema));
                (comments, None, rows)
            }
        };
        let (headings, prefix) = header.map(headings).unwrap_or_default();
        let mut columns = BTreeMap::new();
        for ((at, text), heading) in header.iter().flat_map(|line| &line.cells).zip(headings) {
            let (text, sample) = (grid::label(text), Sample::default());
            columns.insert(*at, Column { at: *at, text, heading, sample, has_high_rarity: false });
        }
        let width = header.map(|line| line.width).filter(|width| *width > 0);
        let rows = body.iter().filter(|line| header.is_none_or(|top| top.cells != line.cells));
        // A row of one cell may head a section, and says nothing of its column.
        let (full, lone): (Vec<_>, Vec<_>) = rows.partition(|line| line.cells.len() > 1);
        for (at, text) in full.into_iter().chain(lone).flat_map(|line| &line.cells) {
            if width.is_none_or(|width| *at < width) {
                let (at, heading, sample) = (*at, Heading::default(), Sample::default());
                let unnamed =
                    Column { at, text: String::new(), heading, sample, has_high_rarity: false };
                let column = columns.entry(at).or_insert(unnamed);
                column.sample.add(text);
                column.has_high_rarity |= content::is_high_rarity(text);
            }
        }
        Self { titles, header, body, columns: columns.into_values().collect(), prefix }
    }

    /// The same for any file with these headings in these places.
    pub fn header_id(&self) -> Option<i64> {
        let mut sum = flate2::Crc::new();
        for (at, text) in &self.header?.cells {
            sum.update(format!("{at} {}\n", name::key(text)).as_bytes());
        }
        Some(sum.sum().into())
    }
}

fn headings(line: &Line) -> (Vec<Heading>, String) {
    let mut headings: Vec<_> = line.cells.iter().map(|(_, text)| Heading::of(text)).collect();
    let prefix = heading::strip_shared_prefix(&mut headings);
    (headings, prefix)
}

/// How many of a line's cells name a field, for the kind that it suits best, and whether one of
/// them is the name. Several words for the name count once.
fn known(line: &Line, schema: &Schema) -> (bool, usize) {
    let (headings, _) = headings(line);
    let for_kind = |kind: Kind| {
        let matches = headings.iter().map(|heading| schema.spellings(kind).matches(heading));
        let matches: Vec<_> = matches.filter(|found| !found.is_empty()).collect();
        let names = matches.iter().filter(|found| found.iter().all(|it| it.field == 0)).count();
        let has_name = matches.iter().flatten().any(|found| found.field == 0);
        (has_name, matches.len() - names.saturating_sub(1))
    };
    Kind::ALL.into_iter().map(for_kind).max().unwrap_or_default()
}

/// Whether a heading is one for the names of some kind of table.
pub fn names_a_row(text: &str, schema: &Schema) -> bool {
    Kind::ALL.into_iter().any(|kind| schema.spellings(kind).finds(text, 0))
}

fn figures(line: &Line) -> usize {
    line.cells.iter().filter(|(_, text)| content::is_figure(text)).count()
}

fn is_value(text: &str) -> bool {
    content::is_figure(text) || content::is_rarity(text)
}

/// Whether one of a line's cells stands in the same column of any of these, as no heading would.
fn recurs<'l>(line: &Line, mut rows: impl Iterator<Item = &'l Line>) -> bool {
    rows.any(|row| line.cells.iter().any(|(at, text)| row.cell(*at) == text))
}

/// How many lines at the top are comments. `#,Name`, `#name,price` and `#1 Hook` are none.
fn comments(grid: &Grid, schema: &Schema) -> usize {
    let is_marked = |line: &Line| line.cell(0).starts_with('#');
    let is_comment = |pair: &&[Line]| {
        let (line, next, first) = (&pair[0], &pair[1], pair[0].cell(0));
        let heads_next = || {
            (!is_marked(next) && line.cells.len() >= next.cells.len())
                && known(line, schema).0
                && known(line, schema) > known(next, schema)
        };
        (is_marked(line) && !first[1..].starts_with(char::is_numeric))
            && (line.cells.len() == 1 || first.contains(' '))
            && !heads_next()
    };
    grid.lines.windows(2).take_while(is_comment).count()
}

/// The first line that names a row and another field, with how many fields it names.
fn plain_header(lines: &[Line], schema: &Schema) -> Option<(usize, usize)> {
    lines.iter().take(ROWS_SEARCHED).enumerate().find_map(|(at, line)| {
        let (has_name, fields) = known(line, schema);
        (has_name && fields > (2 * figures(line)).max(1)).then_some((at, fields))
    })
}

/// The places of the first header and of any later one, which must follow a gap or a title.
pub fn all(grid: &Grid, schema: &Schema) -> Vec<usize> {
    let ((first, true), lines) = (start(grid, schema), &grid.lines) else { return Vec::new() };
    let spacing = grid.spacing();
    let is_apart = |at: &usize| {
        let (above, line) = (&lines[at - 1], &lines[*at]);
        (above.cells.len() == 1 || above.number + spacing < line.number) && figures(line) == 0
    };
    let is_known = |text: &str| {
        let heading = Heading::of(text);
        Kind::ALL.into_iter().any(|kind| !schema.spellings(kind).matches(&heading).is_empty())
    };
    // A row such as `Gaff,Weapon,Required` has words for fields too, so those are not enough.
    let is_unlike_a_row = |at: &usize| {
        let (line, below) = (&lines[*at], &lines[at + 1]);
        let near = (first + 1).max(at.saturating_sub(ROWS_SEARCHED))..lines.len();
        let rows = near.take(2 * ROWS_SEARCHED).filter(|row| row != at && !is_apart(row));
        let tops_a_value =
            |(at, text): &(usize, String)| is_value(below.cell(*at)) && is_known(text);
        !line.cells.iter().any(|(_, text)| is_value(text))
            && (line.cells.iter().any(tops_a_value)
                || (is_known(&line.cells[0].1) || recurs(line, lines[first..=first].iter()))
                    && !recurs(line, rows.map(|row| &lines[row])))
    };
    let is_header = |at: &usize| {
        let (has_name, fields) = known(&lines[*at], schema);
        has_name && fields > 1 && 3 * fields >= lines[*at].cells.len() && is_unlike_a_row(at)
    };
    let later = (first + 2..lines.len() - 1).filter(is_apart).take(GAPS_SEARCHED).filter(is_header);
    [first].into_iter().chain(later).collect()
}

/// The line at which the table begins, and whether it is a header.
pub fn start(grid: &Grid, schema: &Schema) -> (usize, bool) {
    let comments = comments(grid, schema);
    let (at, is_header) = start_among(&grid.lines[comments..], grid.spacing(), schema);
    (comments + at, is_header)
}

fn start_among(lines: &[Line], spacing: usize, schema: &Schema) -> (usize, bool) {
    let top = &lines[..lines.len().min(ROWS_SEARCHED)];
    let widest = top.iter().map(|line| line.cells.len()).max().unwrap_or_default();
    let is_wide = |line: &Line| 2 * line.cells.len() > widest;
    let at = top.iter().position(is_wide).unwrap_or_default();
    let is_named = |line: &Line| figures(line) == 0 && known(line, schema).0;
    let (first, below) = (&top[at], &top[at + 1..]);
    let tops_values = |(column, text): &(usize, String)| {
        // It may be such a value itself, and only hard to read.
        !text.starts_with(char::is_numeric)
            && Sample(below.iter().map(|line| line.cell(*column)).collect()).mostly(is_value)
    };
    // By a blank row, or by the rule in Markdown.
    let steps = below.iter().take(2).map(|line| line.number.saturating_sub(first.number));
    let is_set_off = steps.eq([2 * spacing, 3 * spacing]) && !recurs(first, below.iter());
    let is_header = shapes::field_across(first, schema).is_some()
        || !first.cells.iter().any(|(_, text)| is_value(text))
            && (known(first, schema).1 > 0 || is_set_off || first.cells.iter().any(tops_values));
    match plain_header(top, schema) {
        // Words that name fields can stand in a row too.
        Some((later, fields)) if later > at && is_header && fields < known(first, schema).1 => {
            (at, true)
        }
        Some((at, _)) => (at, true),
        None if widest == 1 => {
            top.iter().take(3).rposition(is_named).map_or((0, false), |at| (at, true))
        }
        None => (at, is_header),
    }
}

/// How well a delimiter has split a file: by its header, or else by how even its rows are.
pub fn likeness_to_a_table(grid: &Grid, schema: &Schema) -> (usize, i64) {
    let mut widths = HashMap::<usize, i64>::new();
    let rows = &grid.lines[comments(grid, schema)..];
    rows.iter().for_each(|line| *widths.entry(line.width).or_default() += 1);
    let usual = widths.into_iter().max_by_key(|(width, lines)| (*lines, *width));
    let (width, lines) = usual.unwrap_or_default();
    match plain_header(rows, schema) {
        Some((_, fields)) => (fields, 0),
        None if width > 1 => (0, 1_000 * lines + width as i64),
        // A header of one column holds no delimiter, so none is to be preferred.
        None if rows.first().is_some_and(|line| known(line, schema).0) => (0, 0),
        None => (0, lines - rows.len() as i64),
    }
}
