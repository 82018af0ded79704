//! Reads one row's cells into typed values.

mod from_name;
mod many;

use super::grid::Line;
use super::layout::{Layout, Source};
use super::spellings::is_many;
use super::{Kind, Remark, Row, Schema, cell, column, content, notes, sections, units};
use crate::amount::Amount;
use crate::dice::DiceSum;
use crate::fields::{Field, FieldKind, Reader, Value};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::{limits, name, refuse, typed};

/// What people put in the secret column of a material that has none.
const NO_SECRET: [&str; 6] = ["no", "n", "none", "false", "n/a", "0"];

const LONGEST_SAVED_STATE: usize = 20_000;

type Read<'a, T> = Result<T, (&'a Source, Refusal)>;

pub struct RowReader<'a> {
    pub layout: &'a Layout<'a>,
    pub schema: &'a Schema,
    pub reader: Reader<'a>,
    pub line: &'a Line,
    pub row: Row,
    pub errors: &'a mut Vec<Remark>,
    pub warnings: &'a mut Vec<Remark>,
}

impl<'a> RowReader<'a> {
    pub fn read(mut self, section: Option<&str>) -> Row {
        match (section, self.layout.section_field) {
            (Some(title), Some(field)) => {
                let text = sections::text_for(field, title).unwrap_or(title);
                match self.reader.value(field, &cell::spelt_out(field, text)) {
                    Ok(value) => {
                        value.into_iter().for_each(|it| self.row.values.set(&field.key, it))
                    }
                    Err(why) => self.fail("", why, field),
                }
            }
            (Some(title), None) => self.note(column::GM_NOTES, Layout::SECTION, title),
            (None, _) => {}
        }
        for (field, sources) in &self.layout.fields {
            match self.value(field, sources) {
                Ok(Some(Value::Text(text))) if notes::KEYS.contains(&&*field.key) => {
                    notes::append(&mut self.row.values, &field.key, &text);
                }
                Ok(Some(value)) => self.row.values.set(&field.key, value),
                Ok(None) => {}
                Err((source, why)) => self.fail(&source.label, why, field),
            }
        }
        for (key, source) in &self.layout.notes {
            let text = self.line.cell(source.at);
            match cell::read(text).unwrap_or(text) {
                "" => {}
                text => self.note(key, &source.title, text),
            }
        }
        if let Err(why) = notes::require_room(&self.row.values) {
            self.fail("", why, self.layout.fields[0].0);
        }
        let (row, name_key) = (&mut self.row, &self.layout.fields[0].0.key);
        row.name = row.values.text(name_key).to_owned();
        row.export_id = row.values.text(column::EXPORT_ID).to_owned();
        [name_key, column::EXPORT_ID].into_iter().for_each(|key| row.values.remove(key));
        self.take_from_name();
        if self.layout.kind == Kind::Holding && self.row.values.get(column::OWNER).is_none() {
            self.take_usual_owner();
        }
        self.row
    }

    fn take_usual_owner(&mut self) {
        let layout = self.layout;
        let owner = layout.fixed.text(column::OWNER);
        self.row.values.set(column::OWNER, owner);
        if let Some((_, sources)) = layout.fields.iter().find(|it| it.0.key == column::OWNER) {
            self.warn(&sources[0].label, &format!("No owner is named, so “{owner}” gets it."));
        }
    }

    fn fail(&mut self, label: &str, Refusal(why): Refusal, field: &Field) {
        let why = why.strip_prefix(&format!("{}: ", field.key)).unwrap_or(&why);
        self.errors.push(Remark::new(self.layout.tab, self.line.number, label, why));
        self.row.faulty = true;
    }

    fn warn(&mut self, label: &str, text: &str) {
        if self.warnings.len() < limits::SHEET_REMARKS {
            self.warnings.push(Remark::new(self.layout.tab, self.line.number, label, text));
        }
    }

    fn note(&mut self, key: &str, title: &str, text: &str) {
        notes::add(&mut self.row.values, key, title, text);
    }

    /// For a cell of which only a part is read.
    fn keep_whole(&mut self, source: &Source, text: &str, taken: &str) {
        self.note(column::GM_NOTES, &source.title, text);
        let text = name::clipped(text, 80);
        self.warn(
            &source.label,
            &format!("“{text}” is taken as “{taken}”, and kept whole as a note."),
        );
    }

    fn value(&mut self, field: &Field, sources: &'a [Source]) -> Read<'a, Option<Value>> {
        let value = match sources {
            _ if is_many(field) => self.many(field, sources)?,
            [only] => self.one(field, only).map_err(|why| (only, why))?,
            coins => {
                let mut sum = None;
                for source in coins {
                    if let Some(Value::Number(more)) =
                        self.one(field, source).map_err(|why| (source, why))?
                    {
                        *sum.get_or_insert(0) += more;
                    }
                }
                let sum = sum.map(|sum| self.money(field, &Coins(sum).to_string())).transpose();
                sum.map_err(|why| (&coins[0], why))?.flatten()
            }
        };
        // Only the columns that hold a name are of the kind `Recipe`.
        let is_needed = field.required || field.kind == FieldKind::Recipe;
        let is_given =
            [&self.layout.fixed, &self.row.values].iter().any(|it| it.get(&field.key).is_some());
        if value.is_none() && is_needed && !is_given {
            let remedy = match name::some_of(&field.options, "or") {
                choices if choices.is_empty() => "Fill it in".to_owned(),
                choices => format!("Choose from {choices}"),
            };
            let why = format!("This cell is blank. {remedy}, or delete the row.");
            return Err((&sources[0], Refusal(why)));
        }
        Ok(match value {
            Some(Value::Number(copper)) if field.formula => Some(in_gold(Coins(copper)).into()),
            value => value,
        })
    }

    fn one(&mut self, field: &Field, source: &Source) -> Result<Option<Value>, Refusal> {
        let text = cell::read(self.line.cell(source.at))?;
        let is_words = matches!(field.kind, FieldKind::Text | FieldKind::Recipe);
        if text.is_empty()
            || (!is_words && cell::is_nothing(text) && field.exact_option(text).is_none())
        {
            return Ok(None);
        }
        if source.unit.as_deref() == Some(column::DESCRIBED) {
            let name = self.without_description(source, text);
            return self.reader.value(field, name);
        }
        if source.unit.as_deref() == Some(column::AS_GOLD) && content::has_digit(text) {
            return self.money(field, content::in_other_money(text).map_or(text, |it| it.0));
        }
        let spelt = cell::spelt_out(field, text);
        let text = match cell::before_remark(field, &spelt) {
            Some(figure) => {
                self.keep_whole(source, text, figure);
                figure
            }
            None => &spelt,
        };
        let number = cell::plain_number(text);
        let coin = source.counted_in.as_ref().map(|coins| self.line.cell(coins.at));
        let measured = match coin.filter(|coin| !coin.is_empty()).or(source.unit.as_deref()) {
            Some(unit) if typed::thousandths(&number).is_ok() => format!("{number} {unit}"),
            _ => number.to_string(),
        };
        match (&*field.key, field.kind) {
            (_, FieldKind::Coins | FieldKind::Time) | (column::RARITY, _)
                if self.is_set_aside(field, source, text) =>
            {
                Ok(None)
            }
            (_, FieldKind::Coins) => self.money(field, &measured),
            ("cost", _) if content::is_money(&measured) => self.money(field, &measured),
            (column::RARITY, _) => self.reader.value(field, &text.replace('_', " ")),
            (column::CHANCE, _) => match cell::range(text) {
                Some((low, high)) => {
                    self.reader.value(field, &ways(&source.title, low, high).to_string())
                }
                None if source.unit.is_some()
                    && content::is_number(text)
                    && !text.ends_with('%') =>
                {
                    let face = text.parse::<u16>().unwrap_or_default().into();
                    self.reader.value(field, &ways(&source.title, face, face).to_string())
                }
                None => self.reader.value(field, &cell::figure(field, text)),
            },
            (column::QUANTITY, FieldKind::Text) => {
                Ok(Some(amount(&cell::figure(field, text))?.to_string().into()))
            }
            (column::QUANTITY | column::STOCK, _)
                if cell::is_endless(text)
                    && matches!(self.layout.kind, Kind::Stock | Kind::Site) =>
            {
                Ok(None)
            }
            (_, FieldKind::Number) => self.reader.value(field, &cell::figure(field, text)),
            ("makes", _) if content::is_number(text) || content::is_dice(text) => {
                let name = self.row.values.text(&self.layout.fields[0].0.key);
                let several = Some(amount(text)?).filter(|it| *it != Amount::Fixed(1));
                Ok(several.map(|count| format!("{count} {}", typed::quoted(name)).into()))
            }
            ("secret", _) if NO_SECRET.iter().any(|word| word.eq_ignore_ascii_case(text)) => {
                Ok(None)
            }
            (column::SAVED_STATE, _) if text.len() <= LONGEST_SAVED_STATE => Ok(Some(text.into())),
            (column::DESCRIPTION, _) => Ok(Some(self.description(source, text).into())),
            _ if units::measure(field).is_some() => self.reader.value(field, &measured),
            _ => self.reader.value(field, text),
        }
    }

    fn money(&self, field: &Field, text: &str) -> Result<Option<Value>, Refusal> {
        match field.formula {
            true => Ok(Some(Coins::read(text)?.into())),
            false => self.reader.value(field, text),
        }
    }

    /// Finds another place for a word among prices or times, or for a rarity that these rules do not have.
    fn is_set_aside(&mut self, field: &Field, source: &Source, text: &str) -> bool {
        let read = |field: &Field| field.read(&text.replace('_', " ")).ok().flatten();
        if field.required || field.key == column::RARITY && read(field).is_some() {
            return false;
        }
        // The shop would ask the catalogue's price in its place.
        let is_open = cell::is_open_price(text) && self.layout.kind != Kind::Stock;
        if field.key != column::RARITY
            && (content::has_digit(text) && !is_open || field.key == column::COINS)
        {
            return false;
        }
        let has_column = self.layout.has(column::RARITY);
        let rarity = self.schema.field(self.layout.kind, column::RARITY);
        match rarity.filter(|_| !has_column && content::is_rarity(text)).and_then(read) {
            Some(rarity) => self.row.values.set(column::RARITY, rarity),
            None => {
                self.note(column::GM_NOTES, &source.title, text);
                let (text, key) = (name::clipped(text, 40), &field.key);
                self.warn(
                    &source.label,
                    &format!("“{text}” is no {key} in these rules, so it is kept as a note."),
                );
            }
        }
        true
    }

    /// What follows the name is the description, or a note if the row has no room for one.
    fn without_description<'t>(&mut self, source: &Source, text: &'t str) -> &'t str {
        let Some((name, rest)) = content::name_and_description(text) else { return text };
        let has_column = self.layout.has(column::DESCRIPTION);
        match self.schema.field(self.layout.kind, column::DESCRIPTION).filter(|_| !has_column) {
            Some(field) => {
                let description = self.description(source, rest);
                self.row.values.set(&field.key, description);
            }
            None => self.note(column::GM_NOTES, &source.title, rest),
        }
        name
    }

    /// One that is too long runs on in the notes.
    fn description(&mut self, source: &Source, text: &str) -> String {
        let mut text = name::one_line(text);
        if let Some((limit, _)) = text.char_indices().nth(limits::TEXT_CHARS) {
            let rest = text.split_off(text[..limit].rfind(' ').unwrap_or(limit));
            self.note(column::PUBLIC_NOTES, &source.title, &rest);
        }
        text
    }
}

/// In how many ways the dice that head a column can show from `low` to `high`.
fn ways(heading: &str, low: i64, high: i64) -> i64 {
    let dice = heading
        .split_whitespace()
        .find_map(|word| DiceSum::read(word.trim_matches(['(', ')']))?.ok());
    let Some(dice) = dice.filter(|dice| (2..=4).contains(&dice.count)) else {
        return high - low + 1;
    };
    let sides = usize::from(dice.sides);
    let with_a_die = |ways: Vec<i64>, _| {
        let before =
            |total: usize| ways[total.saturating_sub(sides)..total.min(ways.len())].iter().sum();
        (0..ways.len() + sides).map(before).collect()
    };
    let totals = (0..dice.count).fold(vec![1], with_a_die).into_iter().zip(dice.plus..);
    totals.filter(|(_, total)| (low..=high).contains(total)).map(|(ways, _)| ways).sum()
}

/// A number, dice, or a range such as `2-5`, which is 1d4+1.
fn amount(text: &str) -> Result<Amount, Refusal> {
    let text = match cell::range(text) {
        Some((low, high)) if low == high => low.to_string(),
        Some((low, high)) => format!("1d{}{:+}", high - low + 1, low - 1),
        None => text.trim_matches(['x', '×']).to_owned(),
    };
    match DiceSum::read(&text) {
        Some(dice) => Ok(Amount::Rolled(dice?)),
        None if content::is_number(&text) => {
            Ok(Amount::Fixed(typed::whole_number(&text, 1, limits::QUANTITY)?))
        }
        None => refuse!("“{}” is no quantity. Type it like 2 or 1d4.", name::clipped(&text, 40)),
    }
}

fn in_gold(Coins(copper): Coins) -> String {
    match copper % 100 {
        0 => (copper / 100).to_string(),
        rest => format!("{}.{rest:02}", copper / 100),
    }
}
