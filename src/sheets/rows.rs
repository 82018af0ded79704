//! Reads the rows of a table, and says which lines are none.

use std::borrow::Cow;

use super::grid::{self, Line, Quotes};
use super::layout::{Layout, Source};
use super::spellings::Sense;
use super::units::{self, Measure};
use super::values::RowReader;
use super::{Kind, Reading, Remark, Row, Schema, Sheet, Table, column, content, lists, things};
use crate::fields::{Field, Reader, looks_like_score};
use crate::name::{self, Names};
use crate::refusal::Refusal;
use crate::{limits, refuse, typed};

const NAMES_SAMPLED: usize = 100;

/// Whether a list could take a name for two, or for a name with a count.
pub fn is_mistakable(name: &str) -> bool {
    name.contains(',')
        || lists::may_need_respelling(name)
            && (lists::things(name) != [name] || lists::count_first(name, true) != name)
}

/// The names that a list keeps whole: the campaign's, and the file's own.
pub fn whole_names<'a>(
    known: &'a [String],
    layouts: impl Iterator<Item = &'a Layout<'a>>,
) -> Names {
    let entries = layouts.filter(|layout| layout.kind.of_entries().is_some());
    let in_file =
        entries.flat_map(|layout| layout.body.iter().map(|line| line.cell(layout.name_at())));
    known.iter().map(String::as_str).chain(in_file).filter(|name| is_mistakable(name)).collect()
}

pub fn read(
    layout: &Layout<'_>,
    reading: &Reading,
    schema: &Schema,
    reader: Reader<'_>,
    sheet: &mut Sheet,
) -> Result<Table, Refusal> {
    let mut table = empty_table(layout, reading);
    let remark =
        |line: &Line, column: &str, text: &str| Remark::new(layout.tab, line.number, column, text);
    let stray_quote = |line: &Line| {
        let Quotes::Stray(at) = line.quotes else { return None };
        let column = reading.columns.iter().find(|column| column.at == at);
        let label = column.map_or_else(|| grid::letters(at), |column| column.label.clone());
        Some(remark(line, &label, grid::STRAY_QUOTE))
    };
    sheet.errors.extend(layout.header.and_then(stray_quote));
    // Some programs end every row but the header with one more delimiter.
    let narrowest =
        layout.body.iter().map(|line| line.width).min().filter(|_| layout.body.len() > 1);
    let earlier = sheet.tables.iter().flat_map(|table| &table.rows);
    let mut names_listed: usize = earlier.map(Row::names_listed).sum();
    let (mut section, mut is_past_the_end) = (None::<String>, false);
    for (line, count) in layout.body.iter().flat_map(|line| one_for_each(line, layout)).zip(1..) {
        if count > limits::SHEET_ROWS {
            return Err(grid::too_many_rows());
        }
        let line = &*line;
        let (is_typed, name) = (!layout.is_exported(line), line.cell(layout.name_at()));
        let is_header =
            |top: &Line| !name.is_empty() && name.eq_ignore_ascii_case(top.cell(layout.name_at()));
        is_past_the_end |= is_typed && layout.header.is_some_and(is_header);
        if is_past_the_end {
            let text = "A second table seems to begin here. Give it a tab or a file of its own.";
            sheet.errors.push(remark(line, "", text));
            continue;
        }
        if line.quotes == Quotes::AroundRows {
            let text = "A cell in quotes runs on over what looks like the next row. If that is a row, take the quotation marks out.";
            sheet.warnings.push(remark(line, "", text));
        }
        let spill = layout.header.and_then(|top| spill(line, top, narrowest.unwrap_or_default()));
        if let Some(error) = stray_quote(line).or(spill.map(|text| remark(line, "", &text))) {
            sheet.errors.push(error);
            continue;
        }
        if is_typed && layout.is_ornament(line) {
            sheet.warnings.push(remark(line, "", "Ignored: it looks like a total or a divider."));
            continue;
        }
        if layout.has_sections && layout.is_lone(line) {
            section = Some(Layout::section_title(line).to_owned());
            continue;
        }
        for (field, sources) in &layout.fields {
            if looks_like_score(field, line.cell(sources[0].at))
                && !table.scores.contains(&field.key)
            {
                table.scores.push(field.key.clone());
            }
        }
        let mut row = Row { number: line.number, ..Row::default() };
        // An owner or a site that leads its rows is often written only in the first of them.
        for (field, sources) in &layout.fields {
            if [column::OWNER, column::SITE].contains(&&*field.key)
                && (field.required && sources[0].at < layout.name_at())
                && sources.iter().all(|source| line.cell(source.at).is_empty())
                && let Some(above) = table.rows.last().and_then(|it| it.values.get(&field.key))
            {
                row.values.set(&field.key, above.clone());
                let text = "This cell is blank, so it is taken from the row above.";
                sheet.warnings.push(remark(line, &sources[0].label, text));
            }
        }
        let (errors, warnings) = (&mut sheet.errors, &mut sheet.warnings);
        let row = RowReader { layout, schema, reader, line, row, errors, warnings }
            .read(section.as_deref());
        super::require_few(&sheet.errors)?;
        names_listed += row.names_listed();
        if names_listed > limits::SHEET_LISTED_NAMES {
            refuse!(
                "That file's lists hold more than the limit of {},000 names. Split it, and import each part.",
                limits::SHEET_LISTED_NAMES / 1000
            );
        }
        if row.name.is_empty() {
            continue;
        }
        if is_typed && !row.faulty && names_no_thing(layout.kind, &row.name) {
            let is_skipped = !layout.is_literal && layout.kind.of_entries().is_some();
            let text = match is_skipped {
                true => format!("Ignored: “{}” is a result of a roll, and no thing.", row.name),
                false => format!(
                    "“{}” is taken as the name of a thing. If it is none, delete the row.",
                    row.name
                ),
            };
            sheet.warnings.push(remark(line, "", &text));
            if is_skipped {
                continue;
            }
        }
        if line.cells.len() == 1 && reading.columns.len() > 2 && layout.kind != Kind::Character {
            let text = format!(
                "“{}” has only a name. If it heads a section, say so with Change.",
                row.name
            );
            sheet.warnings.push(remark(line, "", &text));
        }
        table.rows.push(row);
    }
    let names = table.rows.iter().take(NAMES_SAMPLED).map(|row| row.name.as_str());
    table.lists_gear = things::usual_kind(names, 2) == Some(Kind::Recipe);
    sheet.warnings.extend(bare_prices(layout));
    Ok(table)
}

/// Such as `2d6 gp` or `Nothing`, in a table of loot. A site may find nothing.
fn names_no_thing(kind: Kind, name: &str) -> bool {
    match kind {
        Kind::Character | Kind::Project => false,
        Kind::Site if name::same(name, "nothing") => false,
        _ => content::is_coins_found(name) || Sense::Nothing.has(name.trim_end_matches(['.', '!'])),
    }
}

/// A warning for each column of prices that names no coin, in its heading or in any cell.
fn bare_prices(layout: &Layout<'_>) -> Vec<Remark> {
    let is_price = |field: &Field| {
        units::measure(field) == Some(Measure::Money)
            && ![Kind::Character, Kind::Project].contains(&layout.kind)
    };
    let is_bare = |source: &&Source| {
        let typed = layout.body.iter().filter(|line| !layout.is_exported(line));
        let mut cells = typed.map(|line| line.cell(source.at));
        (source.unit.is_none() && source.counted_in.is_none())
            && cells.clone().any(|text| text != "0" && content::is_number(text))
            && !cells.any(content::is_money)
    };
    let warning = |source: &Source| {
        let text = format!(
            "Column {} names no coin, so its numbers are read as gp. For another coin, choose the column under Change and set its unit.",
            source.label
        );
        Remark::new(layout.tab, 0, "", &text)
    };
    let sources = layout.fields.iter().filter(|it| is_price(it.0)).flat_map(|it| &it.1);
    sources.filter(is_bare).map(warning).collect()
}

/// A line that lists several holdings, as a line for each.
fn one_for_each<'l>(line: &'l Line, layout: &Layout<'_>) -> Vec<Cow<'l, Line>> {
    let names = &layout.fields[0].1[0];
    let is_list = names.unit.as_deref() == Some(column::SEVERAL) && line.quotes == Quotes::Sound;
    // The row's notes are kept once, with its first thing.
    let with_name = |(place, thing): (usize, String)| {
        let is_field = |at: usize| layout.fields.iter().any(|(_, from)| from[0].at == at);
        let kept = line.cells.iter().filter(|(at, _)| place == 0 || is_field(*at));
        let cells = kept.map(|(at, text)| match *at {
            at if at == names.at => (at, thing.clone()),
            at if is_field(at) => (at, name::clipped(text, limits::TEXT_CHARS)),
            at => (at, text.clone()),
        });
        Cow::Owned(Line { cells: cells.collect(), ..*line })
    };
    match is_list.then(|| typed::pieces(line.cell(names.at))) {
        Some(Ok(all)) if all.len() > 1 => all.into_iter().enumerate().map(with_name).collect(),
        _ => vec![Cow::Borrowed(line)],
    }
}

fn empty_table(layout: &Layout<'_>, reading: &Reading) -> Table {
    let columns =
        layout.fields.iter().map(|(field, from)| (field.key.clone(), from[0].label.clone()));
    let titles = reading.columns.iter().map(|column| column.title.clone());
    Table {
        kind: layout.kind,
        tab: layout.tab.to_owned(),
        header_row: reading.header_row.unwrap_or_default(),
        columns: columns.collect(),
        rows: Vec::new(),
        scores: Vec::new(),
        titles: titles.chain(layout.has_sections.then(|| Layout::SECTION.to_owned())).collect(),
        fixed: layout.fixed.clone(),
        lists_gear: false,
    }
}

/// What is wrong with a row that has more cells than its header.
fn spill(line: &Line, top: &Line, narrowest: usize) -> Option<String> {
    let spills = top.width > 0 && line.cells.last().is_some_and(|(at, _)| *at >= top.width);
    (spills || line.width > top.width.max(narrowest)).then(|| {
        format!(
            "This row has {} cells, and the header has {}. Put quotes around a cell that holds a comma, as in \"1,500 gp\".",
            line.width, top.width
        )
    })
}
