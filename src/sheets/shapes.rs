//! Tables whose headings are values, laid out again with a row for each thing. A row keeps the
//! number of the line that it came from.

use std::collections::HashSet;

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

/// The field whose values fill a line, after any die or DC that begins it.
pub fn field_across(line: &Line, schema: &Schema) -> Option<&'static str> {
    let (_, lists) = odds_and_lists(line, schema);
    let mut keys = lists.iter().map(|(_, text)| Some(value_in(text)?.0));
    let first = keys.next()??;
    (lists.len() > 1 && keys.all(|key| key == Some(first))).then_some(first)
}

type Headings<'a> = &'a [(usize, String)];

/// The headings of the die, chance or DC that lead a header, and the rest.
fn odds_and_lists<'a>(header: &'a Line, schema: &Schema) -> (Headings<'a>, Headings<'a>) {
    let is_odds = |(_, text): &&(usize, String)| {
        gives(column::CHANCE, text, schema)
            || gives(column::DC, text, schema) && !content::has_digit(text)
    };
    header.cells.split_at(header.cells.iter().take(2).take_while(is_odds).count())
}

fn gives(key: &str, heading: &str, schema: &Schema) -> bool {
    let field = spellings::place(schema.columns(Kind::Site), key);
    field.is_some_and(|field| schema.spellings(Kind::Site).finds(heading, field))
}

/// Unknown headings beside a die are places if one is a word for a place, or if they share finds.
fn are_places(outline: &Outline<'_>, header: &Line, schema: &Schema) -> bool {
    let (odds, lists) = odds_and_lists(header, schema);
    let is_place = |text: &str| value_in(text).is_some_and(|(key, _)| key == column::SITE);
    let columns = || outline.columns.iter().skip(odds.len());
    let is_unknown = |it: &Column<'_>| is_place(&it.text) || !is_known(it, schema);
    let finds = || columns().flat_map(|it| it.sample.0.iter().collect::<HashSet<_>>());
    (odds.iter().any(|(_, text)| gives(column::CHANCE, text, schema)) && lists.len() > 1)
        && columns().all(|it| is_unknown(it) && it.heading.number.is_empty())
        && (lists.iter().any(|(_, text)| is_place(text))
            || finds().collect::<HashSet<_>>().len() < finds().count())
}

fn is_known(column: &Column<'_>, schema: &Schema) -> bool {
    Kind::ALL.into_iter().map(|kind| schema.spellings(kind)).any(|spellings| {
        !spellings.matches(&column.heading).is_empty()
            || spellings.is_hint(&column.heading.spelling())
    })
}

/// With what a preview says of it. `None` leaves the table as it is.
pub fn unfolded(
    tab: &str,
    outline: &Outline<'_>,
    schema: &Schema,
    correction: &Correction,
) -> Option<(Grid, String)> {
    let header = outline.header.filter(|_| correction.has_header != Some(false))?;
    let places = || are_places(outline, header, schema).then_some(column::SITE);
    let (rows, words) = match field_across(header, schema).or_else(places) {
        Some(key) => {
            let words = format!("Each column is read as a list, whose heading gives the {key}.");
            (from_lists(outline, header, key, schema)?, words)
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

fn from_lists(
    outline: &Outline<'_>,
    header: &Line,
    key: &str,
    schema: &Schema,
) -> Option<Vec<Line>> {
    let (odds, lists) = odds_and_lists(header, schema);
    let is_in_place = |it: &Column<'_>| {
        odds.iter().any(|(at, _)| *at == it.at)
            || it.sample.0.is_empty()
            || !it.text.is_empty() && it.sample.variety_of_names().is_some()
    };
    outline.columns.iter().all(is_in_place).then_some(())?;
    let die = odds.iter().find(|(_, text)| gives(column::CHANCE, text, schema));
    let are_finds = [column::SITE, column::DC].contains(&key);
    // With no die, all the finds are equally likely.
    let is_even = are_finds && die.is_none();
    let mut top = vec![if are_finds { "Find" } else { "Name" }, key];
    top.extend(odds.iter().map(|(_, text)| text.as_str()).chain(is_even.then_some("Chance")));
    let mut rows = vec![line_of(header, &top)];
    for (at, text) in lists {
        let value = value_in(text).filter(|it| it.0 == key).map_or(text.clone(), |it| it.1);
        let row = |line: &Line| {
            let is_rolled = die.is_some_and(|die| content::is_number(line.cell(die.0)));
            let name = match line.cell(*at) {
                name if name.contains(char::is_alphanumeric) => name,
                // Without these faces, the site's finds would be likelier than the table says.
                _ if key == column::SITE && is_rolled => "Nothing",
                _ => return None,
            };
            let mut cells = vec![name, &value];
            cells.extend(odds.iter().map(|(at, _)| line.cell(*at)).chain(is_even.then_some("1")));
            Some(line_of(line, &cells))
        };
        let lines = outline.body.iter().filter(|line| line.cells != header.cells);
        rows.extend(lines.filter_map(row).take(MOST_LINES - rows.len()));
    }
    Some(rows)
}

/// Names down the side, other names along the top, and counts between them.
fn is_tally(outline: &Outline<'_>, schema: &Schema) -> bool {
    let counts = |it: &Column<'_>| {
        !it.heading.words.is_empty()
            && (!is_known(it, schema) || things::kind_of(&it.text).is_some())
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
