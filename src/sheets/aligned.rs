//! Text that was copied from a page, where only spaces part the cells.

use super::grid::{Budget, Grid, Line};
use super::{content, header};
use crate::refusal::Refusal;

/// What may stand between a name and its price, or before the name in a list.
const MARKS: [char; 9] = [' ', '-', '–', '—', ':', ',', '*', '•', '…'];

/// No page has such lines, and the work on a line grows with its length times the header's.
const LONGEST_LINE: usize = 2_000;

/// A cell, with the place of its first letter in the line.
type Run = (usize, String);

/// With `None`, most of the first lines have neither a gap nor a price.
pub fn read(text: &str, most_lines: usize) -> Result<Option<Grid>, Refusal> {
    let lines = || text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let top: Vec<_> = lines().take(header::ROWS_SEARCHED).map(|(line, _)| line).collect();
    if top.iter().any(|line| line.len() > LONGEST_LINE) {
        return Ok(None);
    }
    let mostly = |test: fn(&str) -> bool| 2 * top.iter().filter(|it| test(it)).count() > top.len();
    let has_gaps = mostly(|line| runs(line).len() > 1);
    if !has_gaps && !mostly(|line| around_price(line).is_some()) {
        return Ok(None);
    }
    // The first line that is as full as most, which is the header if there is one.
    let mut counts: Vec<_> = top.iter().map(|line| runs(line).len()).collect();
    counts.sort_unstable();
    let mut candidates = top.iter().map(|line| runs(line));
    let model = candidates.find(|it| it.len() >= counts[counts.len() / 2]).unwrap_or_default();

    let (mut grid, mut budget) = (Grid::default(), Budget::default());
    for (line, number) in lines().take(most_lines) {
        let texts = match has_gaps {
            false if line.len() > LONGEST_LINE => vec![line.to_owned()],
            true => under(&model, runs(line)),
            false => around_price(line)
                .or_else(|| around_heading(line).filter(|_| grid.lines.len() < 3))
                .map_or_else(|| vec![line.to_owned()], Vec::from),
        };
        let cells = texts.iter().enumerate().map(|(at, text)| budget.cell(at, text));
        let cells: Vec<_> = cells.filter_map(Result::transpose).collect::<Result<_, _>>()?;
        if !cells.is_empty() {
            budget.row()?;
            grid.lines.push(Line { number, cells, width: texts.len(), ..Line::default() });
        }
    }
    Ok(Some(grid))
}

/// Two spaces part cells, and so does a row of dots.
fn runs(line: &str) -> Vec<Run> {
    let mut letters: Vec<_> = line.chars().collect();
    for same in letters.chunk_by_mut(|one, other| one == other) {
        if same[0].is_whitespace() || same.starts_with(&['.'; 3]) {
            same.fill(' ');
        }
    }
    let (mut runs, mut start) = (Vec::new(), 0);
    for piece in letters.iter().collect::<String>().split("  ") {
        runs.extend((!piece.trim().is_empty()).then(|| (start, piece.to_owned())));
        start += piece.chars().count() + 2;
    }
    runs
}

/// A line that has blanks puts each of its cells under the nearest of the model's.
fn under(model: &[Run], runs: Vec<Run>) -> Vec<String> {
    let Some(mut blanks) = model.len().checked_sub(runs.len()).filter(|_| runs.len() > 1) else {
        return runs.into_iter().map(|(_, text)| text).collect();
    };
    let end = |(start, text): &Run| start + text.chars().count();
    let mut cells = Vec::new();
    for run in runs {
        let distance = |top: &Run| top.0.max(run.0) as i64 - end(top).min(end(&run)) as i64;
        let skipped = (0..=blanks).min_by_key(|on| distance(&model[cells.len() + on])).unwrap_or(0);
        blanks -= skipped;
        cells.resize(cells.len() + skipped, String::new());
        cells.push(run.1);
    }
    cells.resize(model.len(), String::new());
    cells
}

/// The name, the price and the rest of `Gaff 2 lb. 5 gp Hooked`. Two prices make one unreadable cell.
fn around_price(line: &str) -> Option<[String; 3]> {
    let words: Vec<_> = line.split_whitespace().collect();
    let sum_at = |at: usize| {
        let is_number = words[at].trim_start_matches('(').starts_with(char::is_numeric);
        (1..=2).filter(|_| is_number).find_map(|length| {
            let sum = words.get(at..at + length)?.join(" ");
            let sum = sum.trim_matches(['(', ')', '.', ',']).to_owned();
            content::is_money(&sum).then_some((length, sum))
        })
    };
    let first = (1..words.len()).find(|at| sum_at(*at).is_some())?;
    let (mut price, mut rest, mut at) = (String::new(), Vec::new(), first);
    while at < words.len() {
        let Some((length, sum)) = sum_at(at) else {
            rest.push(words[at]);
            at += 1;
            continue;
        };
        let coin = sum.trim_start_matches(|it: char| !it.is_alphabetic());
        let is_another = !price.is_empty() && (!rest.is_empty() || price.contains(coin));
        price.extend([if is_another { " or " } else { " " }, &sum]);
        at += length;
    }
    let is_weight = first > 2 && words[first - 1].trim_end_matches(['.', 's']) == "lb";
    let (name, weight) = words[..first].split_at(if is_weight { first - 2 } else { first });
    let trimmed = |words: &[&str]| words.join(" ").trim_matches(MARKS).to_owned();
    Some([trimmed(name), price, trimmed(&[weight, &rest].concat())])
}

/// A header for such lines, as in `Item Weight Cost`.
fn around_heading(line: &str) -> Option<[String; 3]> {
    let mut words: Vec<_> = line.split_whitespace().collect();
    let is_price = |word: &&str| ["cost", "price", "value"].contains(&&*word.to_lowercase());
    let price = words.remove(words.iter().position(is_price).filter(|at| *at > 0)?);
    Some([words[0].to_owned(), price.to_owned(), words[1..].join(" ")])
}
