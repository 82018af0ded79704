//! Checks on single texts, numbers and sets of fields.
//!
//! The rules join and lengthen what people type, so these bounds are looser than a command's.

use std::ops::RangeInclusive;

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::vetting::{damaged, require};
use crate::campaign::{Moment, Snowflake};
use crate::fields::{Field, FieldKind, Fields, Value};
use crate::time::Minutes;
use crate::{limits, name};

/// A thousand of them can be added without overflow.
pub const LARGEST: i64 = 1_000 * limits::COINS;
const LONGEST_NAME: usize = 2 * limits::NAME_CHARS;
const LONGEST_TEXT: usize = limits::NOTE_CHARS;
/// A line of history can list a hundred names.
const LONGEST_LINE: usize = 2 * limits::LIST_LENGTH * LONGEST_NAME;
const LONGEST_LIST: usize = 1_000;
/// The year 5138.
const LATEST: i64 = 100_000_000_000;

/// A row, with the control characters taken out of every text in it, as typing does.
pub fn cleaned<T: DeserializeOwned>(row: &RawValue) -> Result<T> {
    let json = row.get();
    // Most rows are too short and plain to need it, and are read without building a tree.
    if json.len() <= LONGEST_TEXT
        && is_plain(json)
        && let Ok(row) = serde_json::from_str(json)
    {
        return Ok(row);
    }
    let mut tree = serde_json::from_str(json).map_err(damaged)?;
    clean(&mut tree)?;
    T::deserialize(tree).map_err(damaged)
}

/// With no escape, and no character that [`clean`] would take out.
fn is_plain(json: &str) -> bool {
    // With no early exit, this is compiled to test many bytes at once.
    let is_printable = json.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte));
    !json.contains('\\') && (is_printable || !json.contains(name::is_invisible))
}

fn clean(row: &mut Json) -> Result<()> {
    match row {
        Json::String(words) => {
            words.retain(|letter| !name::is_invisible(letter));
            short(words, LONGEST_LINE)
        }
        Json::Array(list) => list.iter_mut().try_for_each(clean),
        Json::Object(map) => map.iter_mut().try_for_each(|(key, value)| {
            require(!key.contains(name::is_invisible), "a key holds a control character")?;
            text(key).and_then(|()| clean(value))
        }),
        _ => Ok(()),
    }
}

fn short(text: &str, most: usize) -> Result<()> {
    if text.len() > most && text.chars().count() > most {
        return Err(damaged(format!(
            "“{}” has more than {most} characters",
            name::clipped(text, 20)
        )));
    }
    Ok(())
}

pub fn name(name: &str) -> Result<()> {
    require(!name.trim().is_empty(), "a name is blank")?;
    short(name, LONGEST_NAME)
}

pub fn text(text: &str) -> Result<()> {
    short(text, LONGEST_TEXT)
}

pub fn list<T>(list: &[T], each: impl FnMut(&T) -> Result<()>) -> Result<()> {
    require(list.len() <= LONGEST_LIST, "a list is too long")?;
    list.iter().try_for_each(each)
}

pub fn number(what: &str, number: i64, range: RangeInclusive<i64>) -> Result<()> {
    if !range.contains(&number) {
        return Err(damaged(format!(
            "{what} is {number}, and must be from {} to {}",
            range.start(),
            range.end()
        )));
    }
    Ok(())
}

pub fn amount(what: &str, amount: i64) -> Result<()> {
    number(what, amount, 0..=LARGEST)
}

pub fn signed(what: &str, amount: i64) -> Result<()> {
    number(what, amount, -LARGEST..=LARGEST)
}

pub fn moment(Moment(seconds): Moment) -> Result<()> {
    number("a time", seconds, 0..=LATEST)
}

pub fn member(member: Option<Snowflake>) -> Result<()> {
    require(member != Some(Snowflake(0)), "a member's id is 0")
}

/// A project's progress, whose shape only its rules know.
pub fn progress(state: &Json) -> Result<()> {
    match state {
        Json::Number(figure) => {
            signed("a figure of its progress", figure.as_i64().unwrap_or(i64::MAX))
        }
        Json::String(words) => text(words),
        Json::Array(parts) => list(parts, progress),
        Json::Object(parts) => list(&parts.values().collect::<Vec<_>>(), |part| progress(part)),
        Json::Null | Json::Bool(_) => Ok(()),
    }
}

pub fn fields(fields: &Fields, declared: &[Field]) -> Result<()> {
    list(&fields.iter().collect::<Vec<_>>(), |&(key, value)| {
        match declared.iter().find(|field| field.key == key) {
            Some(field) => declared_value(field, value),
            None => stray_value(key, value),
        }
    })
}

pub fn required(fields: &Fields, declared: &[Field]) -> Result<()> {
    match declared.iter().find(|field| field.required && fields.get(&field.key).is_none()) {
        Some(field) => Err(damaged(format!("{} is missing", field.key))),
        None => Ok(()),
    }
}

fn declared_value(field: &Field, value: &Value) -> Result<()> {
    let within = |value: &i64, most| {
        number(&field.key, *value, field.min.unwrap_or(0)..=field.max.unwrap_or(most))
    };
    match (field.kind, value) {
        (FieldKind::Number, Value::Number(value)) => within(value, 100),
        (FieldKind::Coins, Value::Number(value)) => within(value, limits::COINS),
        (FieldKind::Time, Value::Number(value)) => {
            within(value, Minutes::DAY.times(limits::DAYS).0)
        }
        (FieldKind::Choice, Value::Text(choice))
            if !(field.open || field.options.is_empty() || field.options.contains(choice)) =>
        {
            Err(damaged(format!("{} cannot be “{}”", field.key, name::clipped(choice, 40))))
        }
        (FieldKind::Flag, Value::Flag(_))
        | (FieldKind::Text | FieldKind::Choice | FieldKind::Recipe, Value::Text(_))
        | (FieldKind::List, Value::List(_))
        | (FieldKind::Amounts, Value::Amounts(_)) => stray_value(&field.key, value),
        // JSON has one empty list for both kinds.
        (FieldKind::Amounts, Value::List(list)) if list.is_empty() => Ok(()),
        _ => Err(damaged(format!("{} holds the wrong kind of value", field.key))),
    }
}

/// A field may outlive its declaration, as a skill does that a house rule once added.
fn stray_value(key: &str, value: &Value) -> Result<()> {
    match value {
        Value::Flag(_) => Ok(()),
        Value::Number(value) => number(key, *value, -100..=100),
        Value::Text(words) => text(words),
        Value::List(names) => list(names, |words| text(words)),
        Value::Amounts(amounts) => list(amounts, |(count, what)| {
            number(key, *count, 1..=limits::QUANTITY).and_then(|()| name(what))
        }),
    }
}
