//! Tables in Markdown, as wikis and note-taking programs keep them.

use super::grid::{Budget, Grid, Line};
use super::{Remark, header};
use crate::refusal::Refusal;

const LINES_SEARCHED: usize = 200;
const STYLES: [&str; 8] = ["b", "i", "u", "em", "strong", "center", "small", "mark"];

/// Whether a header with a rule under it comes early in the text, or later and in no quoted cell.
pub fn is_table(text: &str) -> bool {
    let lines = text.lines().map(unindented).filter(|line| !line.is_empty());
    let top: Vec<_> = lines.take(LINES_SEARCHED).collect();
    let is_header =
        |pair: &[&str]| is_rule(pair[1]) && cells(pair[0]).len() == cells(pair[1]).len();
    top.windows(2).position(is_header).is_some_and(|at| {
        let quotes: usize = top[..at].iter().map(|line| line.matches('"').count()).sum();
        at < header::ROWS_SEARCHED || top[at].starts_with('|') && quotes.is_multiple_of(2)
    })
}

/// A heading becomes a row of one cell, which can head a section. With the numbers of the headers.
pub fn read(text: &str, warnings: &mut Vec<Remark>) -> Result<(Grid, Vec<usize>), Refusal> {
    let (mut headers, mut was_in_table) = (Vec::new(), [false; 2]);
    let (mut grid, mut budget) = (Grid::default(), Budget::default());
    // The place and the width of the latest header.
    let mut top = None;
    let titles = bold_titles(text);
    let is_double_spaced = text.lines().skip(1).step_by(2).all(str::is_empty);
    let step = 1 + usize::from(is_double_spaced);
    for (line, number) in text.lines().map(unindented).zip(1..).step_by(step) {
        // A rule further down a table is only a divider.
        if is_rule(line) && was_in_table == [false, true] {
            headers.push(number - step);
            let header = grid.lines.last().filter(|line| line.number + step == number);
            top = header.map(|line| (grid.lines.len() - 1, line.width));
        }
        top = top.filter(|_| was_in_table[1]);
        was_in_table = [was_in_table[1], line.contains('|')];
        let texts = match line {
            _ if is_rule(line) || line.bytes().all(|mark| mark == b'-') => continue,
            _ if top.is_some() && titles.binary_search(&number).is_ok() => {
                let mut texts = cells(line);
                let text = "This row heads a section, so its other cells are ignored.";
                let has_more = texts.drain(1..).any(|text| !text.trim().is_empty());
                warnings.extend(has_more.then(|| Remark::new("", number, "", text)));
                texts
            }
            _ if line.starts_with('|') || cells(line).len() > 1 => cells(line),
            _ if line.starts_with('#') => vec![line.trim_start_matches('#')],
            _ => {
                budget.row()?;
                warnings.push(Remark::new("", number, "", "Ignored: it is outside the table."));
                continue;
            }
        };
        let filled = texts.iter().enumerate().map(|(at, text)| budget.cell(at, &plain(text)));
        let cells: Vec<_> = filled.filter_map(Result::transpose).collect::<Result<_, _>>()?;
        if let Some((at, width)) = top.filter(|(_, width)| texts.len() > *width) {
            grid.lines[at].width = grid.lines[at].width.max(texts.len());
            let text = "This row has more cells than the header. Check that they are in the right columns.";
            let spills = cells.last().is_some_and(|(at, _)| *at >= width);
            warnings.extend(spills.then(|| Remark::new("", number, "", text)));
        }
        if !cells.is_empty() {
            budget.row()?;
            grid.lines.push(Line { number, cells, width: texts.len(), ..Line::default() });
        }
    }
    Ok((grid, headers))
}

/// The numbers of the rows that begin in bold between two rules, unless most rows begin in bold.
fn bold_titles(text: &str) -> Vec<usize> {
    let is_bold = |line: &str| {
        let first = cells(line).first().map_or("", |it| it.trim());
        line.contains('|') && first.starts_with("**") && first.ends_with("**")
    };
    let lines = text.lines().map(unindented).zip(1..).filter(|(line, _)| !line.is_empty());
    let rows = lines.clone().filter(|(line, _)| line.contains('|') && !is_rule(line));
    if 2 * rows.clone().filter(|(line, _)| is_bold(line)).count() >= rows.count() {
        return Vec::new();
    }
    let threes = lines.clone().zip(lines.clone().skip(1)).zip(lines.skip(2));
    let titles = threes
        .filter(|((above, line), below)| is_rule(above.0) && is_rule(below.0) && is_bold(line.0));
    titles.map(|((_, (_, number)), _)| number).collect()
}

fn unindented(line: &str) -> &str {
    line.trim_start_matches(['>', ' ', '\t']).trim_end()
}

fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.bytes().all(|mark| b"|-: ".contains(&mark))
}

/// A bar that is escaped, or inside a wiki's link, parts nothing.
fn cells(line: &str) -> Vec<&str> {
    let line = line.strip_prefix('|').unwrap_or(line);
    let last_close = line.rfind("]]").unwrap_or_default();
    let (mut cells, mut start, mut is_in_link) = (Vec::new(), 0, false);
    for (at, mark) in line.bytes().enumerate() {
        let before = at.checked_sub(1).map(|before| line.as_bytes()[before]);
        match (before, mark) {
            (Some(b'['), b'[') => is_in_link = at < last_close,
            (Some(b']'), b']') => is_in_link = false,
            (Some(b'\\'), _) => {}
            (_, b'|') if !is_in_link => {
                cells.push(&line[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    cells.extend(Some(&line[start..]).filter(|last| !last.is_empty()));
    cells
}

/// A cell as its page shows it. A picture gives its address.
fn plain(cell: &str) -> String {
    let mut text = cell.replace("\\|", "|");
    for (mark, shown) in
        [("<br>", "\n"), ("<br/>", "\n"), ("<br />", "\n"), ("&nbsp;", " "), ("&amp;", "&")]
    {
        text = text.replace(mark, shown);
    }
    text = replace_spans(&text, "<", ">", |tag| {
        STYLES.contains(&tag.trim_start_matches('/')).then_some("")
    });
    text = replace_spans(&text, "[[", "]]", |link| link.rsplit(['|', '/']).next());
    text = replace_spans(&text, "![", ")", |picture| Some(picture.split_once("](")?.1));
    text = replace_spans(&text, "[", ")", |link| Some(link.split_once("](")?.0));
    for mark in ["**", "__", "`", "*"] {
        text = replace_spans(&text, mark, mark, |words| {
            let is_count = |letter: char| letter.is_ascii_digit() && mark == "*";
            (words.trim() == words && !words.starts_with(is_count)).then_some(words)
        });
    }
    without_italics(&text).replace("\\*", "*")
}

/// Underscores inside a word are part of it.
fn without_italics(text: &str) -> String {
    let edges =
        |word: &str| (word.starts_with('_'), word.trim_end_matches([',', ';', '.']).ends_with('_'));
    let (opened, closed): (Vec<_>, Vec<_>) = text.split_whitespace().map(edges).unzip();
    if !opened.contains(&true) || !closed.contains(&true) {
        return text.to_owned();
    }
    let is_inner = |at: usize| {
        text[..at].ends_with(char::is_alphanumeric)
            && text[at + 1..].starts_with(char::is_alphanumeric)
    };
    text.char_indices()
        .filter(|(at, mark)| *mark != '_' || is_inner(*at))
        .map(|(_, mark)| mark)
        .collect()
}

/// Replaces what is between each pair of marks, and the marks, unless `shown` gives nothing.
fn replace_spans(
    text: &str,
    open: &str,
    close: &str,
    shown: impl Fn(&str) -> Option<&str>,
) -> String {
    let (mut done, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once(open)
        && let Some((span, after)) = after.split_once(close)
    {
        match shown(span) {
            Some(words) => done.extend([before, words]),
            None => done.extend([before, open, span, close]),
        }
        rest = after;
    }
    done + rest
}
