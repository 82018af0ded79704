//! Reads the rows under a header into typed values.

use std::collections::BTreeSet;

use super::grid::{self, Grid, Line, Quotes};
use super::header::{Column, Header, is_many};
use super::{Kind, Remark, Row, Sheet, Table, cell, column};
use crate::fields::{Field, FieldKind, Reader, Value, looks_like_score};
use crate::money::Coins;
use crate::name::Names;
use crate::refusal::Refusal;
use crate::{limits, name, refuse, typed};

/// What people put in the secret column of a material that has none.
const NO_SECRET: [&str; 6] = ["no", "n", "none", "false", "n/a", "0"];

const LONGEST_SAVED_STATE: usize = 20_000;

/// The names with a comma, which a list keeps whole: the campaign's, and the file's own.
pub fn comma_names(known: &[String], tables: &[(&Grid, Header<'_>)]) -> Names {
    let entries = tables.iter().filter(|(_, header)| header.kind.of_entries().is_some());
    let in_file = entries.flat_map(|(grid, header)| {
        header.body(grid).iter().map(|line| line.cell(header.name_column().at))
    });
    known.iter().map(String::as_str).chain(in_file).filter(|name| name.contains(',')).collect()
}

pub fn read(
    grid: &Grid,
    header: &Header<'_>,
    reader: Reader<'_>,
    sheet: &mut Sheet,
) -> Result<Table, Refusal> {
    let (top, body) = (header.line(grid), header.body(grid));
    let columns =
        header.fields.iter().map(|(field, columns)| (field.key.clone(), columns[0].label.clone()));
    let mut table = Table {
        kind: header.kind,
        tab: grid.tab.clone(),
        header_row: top.number,
        columns: columns.collect(),
        rows: Vec::new(),
        scores: Vec::new(),
    };
    // Some programs end every row but the header with one more delimiter.
    let narrowest = body.iter().map(|line| line.width).min().filter(|_| body.len() > 1);
    let width = top.width.max(narrowest.unwrap_or_default());
    let mut headless = BTreeSet::new();
    let earlier = sheet.tables.iter().flat_map(|table| &table.rows);
    let mut names_listed: usize = earlier.map(Row::names_listed).sum();
    if top.quotes == Quotes::Stray {
        sheet.errors.push(table.remark(top.number, "", grid::STRAY_QUOTE));
    }
    for line in body.iter().filter(|line| line.cells != top.cells) {
        let (is_typed, name_at) = (!header.is_exported(line), header.name_column().at);
        if is_typed && line.cell(name_at).eq_ignore_ascii_case(top.cell(name_at)) {
            let text = "A second table seems to begin here. Give it a tab or a file of its own.";
            sheet.errors.push(table.remark(line.number, "", text));
            break;
        }
        if line.quotes == Quotes::AroundRows {
            let text = "A cell in quotes runs on over what looks like the next row. If that is a row, take the quotation marks out.";
            sheet.warnings.push(table.remark(line.number, "", text));
        }
        if is_typed && is_ornament(line, header) {
            sheet.warnings.push(table.remark(
                line.number,
                "",
                "Ignored: it looks like a total or a divider.",
            ));
            continue;
        }
        if let Err(Refusal(why)) = check_shape(line, top, width) {
            sheet.errors.push(table.remark(line.number, "", &why));
            continue;
        }
        headless.extend(line.cells.iter().map(|(at, _)| *at).filter(|at| top.cell(*at).is_empty()));
        let mut row = Row { number: line.number, ..Row::default() };
        for (field, columns) in &header.fields {
            if looks_like_score(field, line.cell(columns[0].at))
                && !table.scores.contains(&field.key)
            {
                table.scores.push(field.key.clone());
            }
            match value(field, columns, line, reader) {
                Ok(Some(value)) => row.values.set(&field.key, value),
                Ok(None) => {}
                Err((at, Refusal(why))) => {
                    let why = why.strip_prefix(&format!("{}: ", field.key)).unwrap_or(&why);
                    sheet.errors.push(Remark::new(&grid.tab, line.number, &at.label, why));
                    row.faulty = true;
                }
            }
        }
        super::require_few(&sheet.errors)?;
        names_listed += row.names_listed();
        if names_listed > limits::SHEET_LISTED_NAMES {
            refuse!(
                "That file's lists hold more than the limit of {},000 names. Split it, and import each part.",
                limits::SHEET_LISTED_NAMES / 1000
            );
        }
        let name_key = &header.fields[0].0.key;
        row.name = row.values.text(name_key).to_owned();
        row.values.remove(name_key);
        row.export_id = row.values.text(column::EXPORT_ID).to_owned();
        row.values.remove(column::EXPORT_ID);
        if line.cells.len() == 1
            && header.fields.len() > 2
            && !row.name.is_empty()
            && header.kind != Kind::Character
        {
            let text = format!("{} has only a name. If it is a heading, delete the row.", row.name);
            sheet.warnings.push(table.remark(line.number, "", &text));
        }
        if !row.name.is_empty() {
            table.rows.push(row);
        }
    }
    if !headless.is_empty() {
        let columns = name::some_of(headless.into_iter().map(grid::letters), "and");
        sheet.warnings.push(table.remark(
            top.number,
            "",
            &format!("Ignored columns with no header: {columns}."),
        ));
    }
    Ok(table)
}

/// A line drawn across the table, or a sum with nothing but figures beside it.
fn is_ornament(line: &Line, header: &Header<'_>) -> bool {
    let name = line.cell(header.name_column().at).trim_end_matches(':').to_lowercase();
    let mut texts = line.cells.iter().map(|(_, text)| text);
    if ["total", "totals", "subtotal", "sum"].contains(&name.as_str()) {
        let is_figure = |text: &&String| Coins::read(text).is_ok();
        return texts.filter(is_figure).count() + 1 == line.cells.len();
    }
    texts.all(|text| {
        text.bytes().all(|mark| mark.is_ascii_punctuation() && mark == text.as_bytes()[0])
    })
}

fn check_shape(line: &Line, top: &Line, width: usize) -> Result<(), Refusal> {
    if line.quotes == Quotes::Stray {
        refuse!("{}", grid::STRAY_QUOTE);
    }
    let spills = top.width > 0 && line.cells.last().is_some_and(|(at, _)| *at >= top.width);
    if spills || line.width > width {
        refuse!(
            "This row has {} cells, and the header has {}. Put quotes around a cell that holds a comma, as in \"1,500 gp\".",
            line.width,
            top.width
        );
    }
    Ok(())
}

type Read<'a, T> = Result<T, (&'a Column, Refusal)>;

fn value<'a>(
    field: &Field,
    columns: &'a [Column],
    line: &Line,
    reader: Reader<'_>,
) -> Read<'a, Option<Value>> {
    let first = &columns[0];
    let value = match is_many(field) {
        true => many(field, columns, line, reader)?,
        false => one(field, first, line, reader).map_err(|why| (first, why))?,
    };
    // Only the columns that hold a name are of this kind.
    if value.is_none() && (field.required || field.kind == FieldKind::Recipe) {
        let choices = name::some_of(&field.options, "or");
        let remedy = if choices.is_empty() {
            "Fill it in".to_owned()
        } else {
            format!("Choose from {choices}")
        };
        return Err((first, Refusal(format!("This cell is blank. {remedy}, or delete the row."))));
    }
    Ok(value)
}

fn one(
    field: &Field,
    column: &Column,
    line: &Line,
    reader: Reader<'_>,
) -> Result<Option<Value>, Refusal> {
    let text = cell::read(line.cell(column.at))?;
    match &column.unit {
        Some(unit) if typed::thousandths(text).is_ok() => {
            reader.value(field, &format!("{text} {unit}"))
        }
        _ if field.key == "secret"
            && NO_SECRET.iter().any(|word| word.eq_ignore_ascii_case(text)) =>
        {
            Ok(None)
        }
        _ if field.key == column::SAVED_STATE
            && (1..=LONGEST_SAVED_STATE).contains(&text.len()) =>
        {
            Ok(Some(text.into()))
        }
        _ => reader.value(field, text),
    }
}

/// A list, gathered from all of its columns. An ingredient listed twice is added up.
fn many<'a>(
    field: &Field,
    columns: &'a [Column],
    line: &Line,
    reader: Reader<'_>,
) -> Read<'a, Option<Value>> {
    let (mut names, mut amounts) = (Vec::<String>::new(), Vec::<(i64, String)>::new());
    for column in columns {
        let text = part(column, line)?;
        match reader.value(field, &text).map_err(|why| (column, why))? {
            Some(Value::List(more)) => names.extend(more),
            Some(Value::Amounts(more)) if amounts.is_empty() => amounts = more,
            Some(Value::Amounts(more)) => {
                let mut keys: Vec<_> = amounts.iter().map(|(_, name)| name::key(name)).collect();
                for (count, name) in more {
                    let key = name::key(&name);
                    match keys.iter().position(|listed| *listed == key) {
                        Some(at) => amounts[at].0 += count,
                        None => {
                            keys.push(key);
                            amounts.push((count, name));
                        }
                    }
                }
            }
            _ => {}
        }
        // Only what a character holds or knows may be longer than one list.
        let is_holding =
            [column::STOCK, column::ITEMS, column::RECIPES, column::ENCHANTMENTS, column::LORE]
                .contains(&field.key.as_str());
        let most = if is_holding { limits::ITEMS_PER_CHARACTER } else { limits::LIST_LENGTH };
        if names.len() + amounts.len() > most
            || amounts.iter().any(|(count, _)| *count > limits::QUANTITY)
        {
            return Err((
                column,
                Refusal(format!("Use at most {most} names, and {} of each.", limits::QUANTITY)),
            ));
        }
    }
    Ok((!names.is_empty()).then(|| names.into()).or((!amounts.is_empty()).then(|| amounts.into())))
}

/// One column's share of a list, as it would be typed.
fn part<'a>(column: &'a Column, line: &Line) -> Read<'a, String> {
    let text = |column: &'a Column| cell::read(line.cell(column.at)).map_err(|why| (column, why));
    let name = text(column)?;
    if let Some(counter) = column.counted_in.as_deref() {
        match (name, text(counter)?) {
            ("", "" | "0") | (_, "") => {}
            ("", _) => {
                return Err((
                    column,
                    Refusal(format!(
                        "Column {} counts this blank cell. Name the material, or clear that.",
                        counter.label
                    )),
                ));
            }
            (name, count) => {
                let count = typed::whole_number(count, 1, limits::QUANTITY)
                    .map_err(|why| (counter, why))?;
                return Ok(format!("{count} {}", typed::quoted(&typed::unquoted(name))));
            }
        }
    }
    Ok(name.to_owned())
}
