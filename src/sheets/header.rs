//! Finds a tab's header row, and from its columns the kind of table.

use std::cmp::Reverse;

use super::grid::{self, Grid, Line};
use super::{Kind, Remark, Schema, Sheet, bracket};
use crate::fields::{Field, FieldKind};
use crate::name;
use crate::refusal::Refusal;

pub const ROWS_SEARCHED: usize = 20;
const QUANTITY_WORDS: [&str; 5] = ["quantity", "qty", "amount", "count", "number"];

/// What speaks for a kind of table.
const OWN_KEY: i64 = 3;
const OTHER_SPELLING: i64 = 2;
const NAMED_IN_TITLE: i64 = 3;
const LACKS_REQUIRED: i64 = -2;

pub struct Header<'a> {
    pub kind: Kind,
    /// Its place among the grid's lines.
    at: usize,
    /// The fields that have a column; the first names the row.
    pub fields: Vec<(&'a Field, Vec<Column>)>,
    ignored: Vec<String>,
    /// Two columns that claim one value.
    clashes: Vec<(String, String)>,
    score: i64,
}

#[derive(Clone)]
pub struct Column {
    pub at: usize,
    pub label: String,
    /// The header from its first bracket on.
    aside: String,
    /// From a header such as `Price (sp)`.
    pub unit: Option<String>,
    /// The column that counts this one's ingredient.
    pub counted_in: Option<Box<Column>>,
    /// From a header such as `Ingredient 2`.
    number: String,
    is_own_key: bool,
}

impl Header<'_> {
    pub fn line<'g>(&self, grid: &'g Grid) -> &'g Line {
        &grid.lines[self.at]
    }

    pub fn body<'g>(&self, grid: &'g Grid) -> &'g [Line] {
        &grid.lines[self.at + 1..]
    }

    pub fn name_column(&self) -> &Column {
        &self.fields[0].1[0]
    }

    /// Whether an export wrote this line, which is then a row whatever it is called.
    pub fn is_exported(&self, line: &Line) -> bool {
        let ids = self.fields.iter().find(|(field, _)| field.key == super::column::EXPORT_ID);
        ids.is_some_and(|(_, columns)| line.cell(columns[0].at).starts_with(super::EXPORT_ID_START))
    }
}

pub fn best_score(grid: &Grid, schema: &Schema) -> i64 {
    readings(grid, schema).iter().map(|header| 10 + header.score).max().unwrap_or_default()
}

/// With no header to be sure of, says why in `sheet`.
pub fn find<'a>(grid: &Grid, schema: &'a Schema, sheet: &mut Sheet) -> Option<Header<'a>> {
    let mut readings = readings(grid, schema);
    for header in &mut readings {
        let titles = grid.lines[..header.at].iter().map(|line| line.cells[0].1.as_str());
        let own_name = if grid.tab.is_empty() { &sheet.file } else { &grid.tab };
        let names_kind = |title: &str| title.to_lowercase().contains(header.kind.word());
        if titles.chain([own_name.as_str()]).any(names_kind) {
            header.score += NAMED_IN_TITLE;
        }
    }
    // A later header belongs to a second table, which the rows will report.
    let first = readings.iter().find(|header| header.fields.len() > 1).or(readings.first());
    let Some(at) = first.map(|header| header.at) else {
        sheet.warnings.push(Remark::new(&grid.tab, 0, "", "Ignored: it has no name column."));
        return None;
    };
    readings.retain(|header| header.at == at);
    readings.sort_by_key(|header| Reverse(header.score));
    let best = readings[0].score;
    readings.retain(|header| header.score == best);
    let remark =
        |column: &str, text: &str| Remark::new(&grid.tab, grid.lines[at].number, column, text);
    if readings.len() > 1 {
        let kinds =
            name::some_of(readings.iter().map(|each| format!("{}s", each.kind.word())), "or");
        let place = if grid.tab.is_empty() { "file" } else { "tab" };
        let text = format!("These columns fit {kinds}. Put the right word in the {place}'s name.");
        sheet.errors.push(remark("", &text));
        return None;
    }
    let mut header = readings.pop()?;
    for (field, columns) in &mut header.fields {
        for column in columns {
            for column in [Some(&*column), column.counted_in.as_deref()].into_iter().flatten() {
                if let Err(Refusal(why)) = bracket::unit(&column.aside, field) {
                    sheet.errors.push(remark(&column.label, &why));
                }
            }
            column.unit = bracket::unit(&column.aside, field).unwrap_or_default();
        }
    }
    for (first, second) in &header.clashes {
        sheet.errors.push(remark(second, &format!("Column {first} gives this too. Delete one.")));
    }
    if !header.ignored.is_empty() {
        let text = format!("Ignored columns: {}.", header.ignored.join(", "));
        sheet.warnings.push(Remark { text, ..remark("", "") });
    }
    Some(header)
}

/// Every way of taking one of the first lines as the header of some kind of table.
fn readings<'a>(grid: &Grid, schema: &'a Schema) -> Vec<Header<'a>> {
    let lines = grid.lines.iter().take(ROWS_SEARCHED).enumerate();
    let each = lines.flat_map(|(at, line)| Kind::ALL.map(|kind| reading(line, at, kind, schema)));
    each.flatten().collect()
}

fn reading<'a>(line: &Line, at: usize, kind: Kind, schema: &'a Schema) -> Option<Header<'a>> {
    let declared = schema.columns(kind);
    let mut found: Vec<Vec<Column>> = vec![Vec::new(); declared.len()];
    let (mut quantities, mut ignored, mut clashes) = (Vec::new(), Vec::new(), Vec::new());
    let spellings = Spellings::of(declared);
    for (at, text) in &line.cells {
        let (word, mut column) = column(*at, text);
        match spellings.field(&word, &column.number) {
            Some(field) => {
                column.is_own_key = spelling(&declared[field].key) == word;
                found[field].push(column);
            }
            None if spellings.is_quantity(&word) => quantities.push(column),
            None => ignored.push(column),
        }
    }
    for quantity in quantities {
        let amounts =
            declared.iter().zip(&mut found).filter(|(field, _)| field.kind == FieldKind::Amounts);
        let free = amounts.flat_map(|(_, columns)| columns).filter(|column| {
            column.counted_in.is_none()
                && (quantity.number.is_empty() || column.number == quantity.number)
        });
        match free.min_by_key(|column| column.at.abs_diff(quantity.at)) {
            Some(column) => column.counted_in = Some(Box::new(quantity)),
            None => ignored.push(quantity),
        }
    }
    for (field, columns) in declared.iter().zip(&mut found).filter(|(field, _)| !is_many(field)) {
        columns.sort_by_key(|column| !column.is_own_key);
        for other in columns.split_off(columns.len().min(1)) {
            match other.is_own_key == columns[0].is_own_key && field.key != declared[0].key
                || other.is_own_key
            {
                true => clashes.push((columns[0].label.clone(), other.label)),
                false => ignored.push(other),
            }
        }
    }
    let lacks_required =
        declared.iter().zip(&found).any(|(field, columns)| field.required && columns.is_empty());
    let name = found[0].first()?;
    // A project is nothing without its crafter, and its other columns are everyday words.
    if kind == Kind::Project && lacks_required && found.iter().flatten().count() < line.cells.len()
    {
        return None;
    }
    // A column called `character` speaks as much for projects as for characters.
    let has_crafter = kind == Kind::Project && found[1].iter().any(|column| column.is_own_key);
    let names_kind = has_crafter || spelling(line.cell(name.at)).contains(kind.word());
    let worth = |column: &Column| if column.is_own_key { OWN_KEY } else { OTHER_SPELLING };
    let score = found[1..].iter().filter_map(|columns| columns.first()).map(worth).sum::<i64>()
        + if names_kind { NAMED_IN_TITLE + OWN_KEY } else { 0 }
        + if lacks_required { LACKS_REQUIRED } else { 0 };
    ignored.sort_by_key(|column| column.at);
    let ignored = ignored.into_iter().map(|column| column.label).collect();
    let fields = declared.iter().zip(found).filter(|(_, columns)| !columns.is_empty()).collect();
    Some(Header { kind, at, fields, ignored, clashes, score })
}

/// A column whose own key, as a header, would be taken for another column or for none.
pub fn mistakable(declared: &[Field]) -> Option<&Field> {
    let spellings = Spellings::of(declared);
    let is_mistaken = |(at, field): &(usize, &Field)| {
        let (word, column) = column(*at, &field.key);
        spellings.field(&word, &column.number) != Some(*at)
    };
    declared.iter().enumerate().find(is_mistaken).map(|(_, field)| field)
}

pub fn is_many(field: &Field) -> bool {
    matches!(field.kind, FieldKind::Amounts | FieldKind::List)
}

/// A header's letters, without its number or whatever is in brackets, and its column.
fn column(at: usize, text: &str) -> (String, Column) {
    let text = grid::label(text);
    let (word, aside) = text.split_at(text.find(['(', '[']).unwrap_or(text.len()));
    let column = Column {
        at,
        label: format!("{} ({text})", grid::letters(at)),
        aside: aside.to_owned(),
        unit: None,
        counted_in: None,
        number: word.chars().filter(char::is_ascii_digit).collect(),
        is_own_key: false,
    };
    (spelling(word), column)
}

fn spelling(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// What each field may be called: keys first, so that they win over aliases.
struct Spellings<'a> {
    declared: &'a [Field],
    words: Vec<(String, usize)>,
}

impl<'a> Spellings<'a> {
    fn of(declared: &'a [Field]) -> Self {
        let fields = || declared.iter().zip(0..);
        let keys = fields().map(|(field, at)| (spelling(&field.key), at));
        let aliases = fields()
            .flat_map(|(field, at)| field.aliases.iter().map(move |alias| (spelling(alias), at)));
        Self { declared, words: keys.chain(aliases).collect() }
    }

    /// Only a list can have numbered columns, and those are often named in the singular.
    fn field(&self, word: &str, number: &str) -> Option<usize> {
        let lists = || self.words.iter().filter(|(_, at)| is_many(&self.declared[*at]));
        let plain = self.words.iter().find(|(known, _)| known == word && number.is_empty());
        let listed =
            || lists().find(|(known, _)| known == word || known.strip_suffix('s') == Some(word));
        plain.or_else(listed).map(|(_, at)| *at)
    }

    /// `Qty 1`, or `Ingredient 1 qty`.
    fn is_quantity(&self, word: &str) -> bool {
        let rest = QUANTITY_WORDS
            .iter()
            .find_map(|quantity| word.strip_suffix(quantity).or(word.strip_prefix(quantity)));
        rest.is_some_and(|rest| rest.is_empty() || self.field(rest, "1").is_some())
    }
}
