//! Tables whose headings are values, laid out again with a row for each thing. A row keeps the
//! number of the line that it came from.

use super::grid::{Grid, Line};
use super::header::{Column, Outline};
use super::heading::Heading;
use super::{Correction, Kind, Question, Schema, column, content, spellings, things};
use crate::{limits, name};

/// A header, and enough rows for the file to be refused.
const MOST_LINES: usize = limits::SHEET_ROWS + 2;

/// The field of which a heading is a value, as `Rare`, `Swamp` and `Hard (15)` are, and that value.
fn value_in(text: &str) -> Option<(&'static str, String)> {
    if content::is_rarity(text) {
        return Some((column::RARITY, text.to_owned()));
    }
    let words = Heading::of(text).words;
    match spellings::field_across(words.last()?)? {
        column::DC => {
            let mut numbers = text.split(|it: char| !it.is_ascii_digit());
            Some((column::DC, numbers.find(|it| !it.is_empty())?.to_owned()))
        }
        key => Some((key, text.to_owned())),
    }
}

/// The field whose values fill a line, after any die that begins it.
pub fn field_across(line: &Line) -> Option<&'static str> {
    let mut keys = lists(line).iter().map(|(_, text)| Some(value_in(text)?.0));
    let first = keys.next()??;
    (lists(line).len() > 1 && keys.all(|key| key == Some(first))).then_some(first)
}

fn lists(header: &Line) -> &[(usize, String)] {
    let is_die = ["dice", "roll"].contains(&&*Heading::of(&header.cells[0].1).spelling());
    &header.cells[usize::from(is_die)..]
}

/// With what a preview says of it. `None` leaves the table as it is.
pub fn unfolded(
    tab: &str,
    outline: &Outline<'_>,
    schema: &Schema,
    correction: &Correction,
) -> Option<(Grid, String)> {
    let header = outline.header.filter(|_| correction.has_header != Some(false))?;
    let (rows, words) = match field_across(header) {
        Some(key) => {
            let words = format!("Each column is read as a list, whose heading gives the {key}.");
            (from_lists(outline, header, key)?, words)
        }
        None if correction.kind == Some(Kind::Holding) && is_tally(outline, schema) => {
            let words = "Each number is read as how many of a thing its owner holds.";
            (from_tally(outline, header, schema), words.to_owned())
        }
        None => return None,
    };
    let lines = outline.titles.iter().cloned().chain(rows).collect();
    Some((Grid { tab: tab.to_owned(), lines }, words))
}

fn line_of(source: &Line, cells: &[&str]) -> Line {
    let filled = cells.iter().enumerate().filter(|(_, text)| !text.is_empty());
    let width = if source.width > 0 { cells.len() } else { 0 };
    // A name or a die is repeated for each column. One that is cut is still too long to be taken.
    let cells = filled.map(|(at, text)| (at, name::clipped(text, limits::TEXT_CHARS)));
    Line { cells: cells.collect(), width, ..*source }
}

fn from_lists(outline: &Outline<'_>, header: &Line, key: &str) -> Option<Vec<Line>> {
    let lists = lists(header);
    let die = header.cells.first().filter(|_| lists.len() < header.cells.len());
    let is_in_place = |it: &Column<'_>| {
        die.is_some_and(|die| die.0 == it.at)
            || it.sample.0.is_empty()
            || !it.text.is_empty() && it.sample.variety_of_names().is_some()
    };
    outline.columns.iter().all(is_in_place).then_some(())?;
    // With no die, all the finds are equally likely.
    let (name, odds, even) = match key {
        column::SITE | column::DC => ("Find", "Chance", "1"),
        _ => ("Name", "", ""),
    };
    let mut rows = vec![line_of(header, &[name, key, die.map_or(odds, |die| &die.1)])];
    for (at, text) in lists {
        let (_, value) = value_in(text)?;
        let is_filled = |line: &&Line| line.cell(*at).contains(char::is_alphanumeric);
        let lines = outline.body.iter().filter(|line| line.cells != header.cells);
        rows.extend(lines.filter(is_filled).take(MOST_LINES - rows.len()).map(|line| {
            line_of(line, &[line.cell(*at), &value, die.map_or(even, |die| line.cell(die.0))])
        }));
    }
    Some(rows)
}

/// Names down the side, other names along the top, and counts between them.
fn is_tally(outline: &Outline<'_>, schema: &Schema) -> bool {
    let counts = |it: &Column<'_>| {
        let is_known = |kind| {
            let spellings = schema.spellings(kind);
            !spellings.matches(&it.heading).is_empty() || spellings.is_hint(&it.heading.spelling())
        };
        !it.heading.words.is_empty()
            && (!Kind::ALL.into_iter().any(is_known) || things::kind_of(&it.text).is_some())
            && !it.sample.any(|text| text.parse::<u16>().is_err())
    };
    matches!(&outline.columns[..], [names, rest @ ..]
        if rest.len() > 1 && names.sample.variety_of_names().is_some() && rest.iter().all(counts))
}

/// Figures about things fill their columns, where a tally of who holds them has gaps.
pub fn doubt_tally(
    outline: &Outline<'_>,
    schema: &Schema,
    kind: Kind,
    correction: &Correction,
) -> Option<Question> {
    let has_gaps =
        outline.body.iter().any(|it| (2..outline.columns.len()).contains(&it.cells.len()));
    (kind.of_entries().is_some() && has_gaps && is_tally(outline, schema)).then(|| {
        let answers = [("Who holds what", Kind::Holding), ("Something else", kind)];
        let answers = answers.map(|(label, kind)| (label.to_owned(), correction.of_kind(kind)));
        let text = "Do the numbers count who holds what, or are they something else?";
        Question { text: text.to_owned(), answers: answers.into() }
    })
}

fn from_tally(outline: &Outline<'_>, header: &Line, schema: &Schema) -> Vec<Line> {
    let (side, top) = (&outline.columns[0], &outline.columns[1..]);
    let share = |names: Vec<&str>| {
        10 * names.iter().filter_map(|it| things::kind_of(it)).count() / names.len()
    };
    let are_owners_on_top = schema.spellings(Kind::Holding).finds(&side.text, 0)
        || share(side.sample.0.clone()) > share(top.iter().map(|it| &*it.text).collect());
    let mut rows = vec![line_of(header, &["Owner", "Item", "Quantity"])];
    for line in outline.body.iter().filter(|line| line.cells != header.cells) {
        for counts in top.iter().filter(|it| !["", "0", "-", "–", "—"].contains(&line.cell(it.at)))
        {
            if rows.len() == MOST_LINES {
                return rows;
            }
            let mut cells = [line.cell(side.at), &counts.text, line.cell(counts.at)];
            if are_owners_on_top {
                cells.swap(0, 1);
            }
            rows.push(line_of(line, &cells));
        }
    }
    rows
}
