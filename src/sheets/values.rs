//! Reads one row's cells into typed values.

use super::grid::Line;
use super::heading::Heading;
use super::layout::{Layout, Source};
use super::spellings::{Sense, is_many};
use super::{Kind, Remark, Row, Schema, cell, column, content, lists, notes, sections, units};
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
        let (kind, is_counted) = (self.layout.kind, row.values.get(column::QUANTITY).is_some());
        match kind {
            Kind::Holding if is_purse(&self.row.name) => self.take_coins(),
            Kind::Holding if !is_counted => self.take_count_from_name(),
            Kind::Site if !is_counted && lists::has_times(&self.row.name) => {
                self.take_count_from_name()
            }
            Kind::Site if !is_counted => self.take_dice_from_name(),
            Kind::Recipe if !self.layout.is_exported(self.line) => self.take_yield_from_name(),
            _ => {}
        }
        if kind == Kind::Holding && self.row.values.get(column::OWNER).is_none() {
            self.take_usual_owner();
        }
        self.row
    }

    /// The sum of a row such as `Coins (from the chest)`, which must stand in just one place.
    fn take_coins(&mut self) {
        let (layout, name) = (self.layout, self.row.name.clone());
        let (field, names) = &layout.fields[0];
        let in_column = |(_, source): &'a (_, Source)| {
            let (text, heading) = (self.line.cell(source.at), Heading::of(&source.title));
            let words = super::heading::words(&source.title);
            let coin = words.iter().find(|it| it.len() > 1 && units::coin(it).is_some());
            // `LB/GP` is a ratio.
            let coin = coin.filter(|_| content::is_number(text) && !source.title.contains('/'));
            let sum = Coins::in_list(&coin.map_or(text.to_owned(), |it| format!("{text} {it}")))?;
            Some((source, sum.ok().filter(|_| !Sense::Spent.has(&heading.spelling()))))
        };
        let in_name = aside(&name).and_then(Coins::in_list).map(|sum| (&names[0], sum.ok()));
        let sums: Vec<_> = layout.notes.iter().filter_map(in_column).chain(in_name).collect();
        let is_one = self.row.values.maybe_number(column::QUANTITY).is_none_or(|it| it == 1);
        let cause = match sums[..] {
            [(source, Some(sum))] if is_one => {
                self.row.values.set(column::COINS, sum);
                return self
                    .warn(&source.label, "This row is money, so this sum goes into the purse.");
            }
            [] => "no column gives its sum".to_owned(),
            [(source, Some(_))] => format!("column {} may give each or all of it", source.label),
            [(source, None)] => format!("column {} gives no sum that is held", source.label),
            [(one, _), (other, _), ..] => {
                format!("columns {} and {} both give a sum", one.label, other.label)
            }
        };
        let why = format!(
            "This row is money, and {cause}. Name one coin, as in Gold pieces, and give its quantity."
        );
        self.fail(&names[0].label, Refusal(why), field);
    }

    /// As in `1d4 Moss`.
    fn take_dice_from_name(&mut self) {
        let name = self.row.name.clone();
        if let Some((dice, thing)) = name.split_once(' ')
            && (content::is_dice(dice) && !content::is_coins_found(&name))
            && thing.starts_with(char::is_alphabetic)
            && let Ok(amount) = amount(dice)
        {
            self.row.values.set(column::QUANTITY, amount.to_string());
            thing.clone_into(&mut self.row.name);
        }
    }

    /// As in `10x Bandage`.
    fn take_yield_from_name(&mut self) {
        let (layout, name) = (self.layout, self.row.name.clone());
        let Some((count, thing)) = lists::times(&name) else { return };
        let has = |key: &str| layout.fields.iter().any(|(field, _)| field.key == key);
        // With no ingredients it is more likely a pack, priced as a whole.
        let text = if layout.is_literal || has("makes") || !has(column::MATERIALS) {
            format!(
                "“{name}” keeps its number in its name. If that is its yield, give it in a column makes."
            )
        } else {
            self.row.values.set("makes", format!("{count} {}", typed::quoted(thing)));
            thing.clone_into(&mut self.row.name);
            format!(
                "“{name}” is taken as a recipe for “{thing}” that makes {count}. Any price is that of one."
            )
        };
        self.warn(&layout.fields[0].1[0].label, &text);
    }

    fn take_usual_owner(&mut self) {
        let layout = self.layout;
        let owner = layout.fixed.text(column::OWNER);
        self.row.values.set(column::OWNER, owner);
        if let Some((_, sources)) = layout.fields.iter().find(|it| it.0.key == column::OWNER) {
            self.warn(&sources[0].label, &format!("No owner is named, so “{owner}” gets it."));
        }
    }

    /// As in `Bandage ×10` or `3 javelins`. A number in front may be a part of the name, as in `10 foot pole`.
    fn take_count_from_name(&mut self) {
        let (source, name) = (&self.layout.fields[0].1[0], &self.row.name);
        let respelt = lists::count_first(name, source.unit.as_deref() == Some(column::IN_BRACKETS));
        let Ok(typed::Counted { count: Some(count), name: thing }) = typed::counted(&respelt)
        else {
            return;
        };
        let is_measure =
            ["ft", "foot ", "feet ", "lb", "pound", "inch"].iter().any(|it| thing.starts_with(it));
        let is_listed = source.unit.as_deref() == Some(column::SEVERAL);
        // A sum in several coins is counted in the smallest.
        let (thing, count) = match Coins::in_list(name) {
            Some(Ok(sum)) if content::has_digit(&thing) => ("cp".to_owned(), sum.0),
            _ => (thing, count),
        };
        let is_plural =
            (thing.ends_with('s') || is_listed || units::coin(&thing).is_some()) && !is_measure;
        if name.starts_with(&format!("{count} ")) && !name.contains(" x ") && !is_plural {
            let text = format!(
                "“{name}” is taken as the name of one thing. If it is a count, write “{thing} x{count}”."
            );
            return self.warn(&source.label, &text);
        }
        self.row.name = thing;
        match self.layout.kind {
            Kind::Site => self.row.values.set(column::QUANTITY, count.to_string()),
            _ => self.row.values.set(column::QUANTITY, count),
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
        let has_column = self.layout.fields.iter().any(|(field, _)| field.key == column::RARITY);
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
        let has_column = self.layout.fields.iter().any(|it| it.0.key == column::DESCRIPTION);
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

    /// A list, gathered from all of its columns. An ingredient listed twice is added up.
    fn many(&mut self, field: &Field, sources: &'a [Source]) -> Read<'a, Option<Value>> {
        let (mut names, mut amounts) = (Vec::<String>::new(), Vec::<(i64, String)>::new());
        for source in sources {
            let text = self.part(field, source)?;
            match self.reader.value(field, &text).map_err(|why| (source, why))? {
                Some(Value::List(more)) => names.extend(more),
                Some(Value::Amounts(more)) if amounts.is_empty() => amounts = more,
                Some(Value::Amounts(more)) => {
                    let mut keys: Vec<_> =
                        amounts.iter().map(|(_, name)| name::key(name)).collect();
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
                let why = format!("Use at most {most} names, and {} of each.", limits::QUANTITY);
                return Err((source, Refusal(why)));
            }
        }
        Ok((!names.is_empty())
            .then(|| names.into())
            .or((!amounts.is_empty()).then(|| amounts.into())))
    }

    /// One column's share of a list, as it would be typed.
    fn part(&mut self, field: &Field, source: &'a Source) -> Read<'a, String> {
        let line = self.line;
        let text = |source: &'a Source| match cell::read(line.cell(source.at)) {
            Ok(text) => Ok(if cell::is_nothing(text) { "" } else { text }),
            Err(why) => Err((source, why)),
        };
        let (name, count) = match (text(source)?, source.counted_in.as_deref()) {
            ("" | "0", _) if source.is_a_thing() => return Ok(String::new()),
            (count, _) if source.is_a_thing() => (&*source.title, Some((source, count))),
            (name, Some(counter)) => (name, Some((counter, text(counter)?))),
            (name, None) => (name, None),
        };
        match (name, count) {
            ("", Some((_, "0"))) | (_, None | Some((_, ""))) => {
                Ok(self.as_typed(field, source, name))
            }
            ("", Some((counter, _))) => {
                let label = &counter.label;
                let why = format!(
                    "Column {label} counts this blank cell. Name the material, or clear that."
                );
                Err((source, Refusal(why)))
            }
            (name, Some((counter, count))) => {
                let count = typed::whole_number(&cell::plain_number(count), 1, limits::QUANTITY);
                let count = count.map_err(|why| (counter, why))?;
                Ok(format!("{count} {}", typed::quoted(&typed::unquoted(name))))
            }
        }
    }

    /// Respells `Moss (2) + Vial` as `2 Moss, Vial`, but for the names that are known as they stand.
    fn as_typed(&mut self, field: &Field, source: &Source, text: &str) -> String {
        if field.key == column::SITE && self.layout.kind == Kind::Site {
            return lists::places(text);
        }
        if field.kind != FieldKind::Amounts || self.layout.is_exported(self.line) {
            return text.to_owned();
        }
        let text = &*lists::without_braces(text);
        if lists::may_end_in_counts(text) {
            let text = "The numbers are taken as parts of the names. If they are counts, write them first, as in 2 Moss.";
            self.warn(&source.label, text);
        }
        if !lists::may_need_respelling(text) {
            return text.to_owned();
        }
        let has_counts = source.unit.as_deref() == Some(column::IN_BRACKETS);
        let known = self.reader.comma_names;
        let is_known = |name: &str| known.is_some_and(|known| known.has(name));
        let Ok(pieces) = typed::pieces_around(text, is_known) else { return text.to_owned() };
        let is_whole = |piece: &str| {
            piece.contains('"') || typed::counted(piece).is_ok_and(|it| is_known(&it.name))
        };
        let things = pieces.iter().flat_map(|piece| match is_whole(piece) {
            true => vec![piece.as_str()],
            false => lists::things(piece),
        });
        let respelt = |thing: &str| match lists::coins_worth(thing) {
            _ if is_whole(thing) => thing.to_owned(),
            Some(coins) => {
                self.keep_whole(source, thing, coins);
                coins.to_owned()
            }
            None => match lists::in_portions(thing) {
                Some(counted) => {
                    self.keep_whole(source, thing, &counted);
                    counted
                }
                None => lists::count_first(thing, has_counts),
            },
        };
        things.map(respelt).collect::<Vec<_>>().join(", ")
    }
}

/// What is in the brackets that end a name.
fn aside(name: &str) -> Option<&str> {
    Some(name.strip_suffix(')')?.split_once('(')?.1)
}

/// Whether a name says that it is money, and not in which coin its quantity is.
fn is_purse(name: &str) -> bool {
    let is_coin = |text: &str| text.split(' ').next().and_then(units::coin).is_some();
    Sense::Money.has(name.split('(').next().unwrap_or_default().trim())
        && !aside(name).is_some_and(is_coin)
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
