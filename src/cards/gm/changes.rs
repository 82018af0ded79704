//! A ledger entry's changes to rows, in words. For a GM only: they may hold any secret.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::cards::Outcome;
use crate::catalogue::Id;
use crate::money::Coins;
use crate::name;
use crate::time::Minutes;
use crate::world::viewer::{Change, GmViewer};

/// Columns that only keep the books, or that another column says better.
const UNTOLD: [&str; 17] = [
    "stocked",
    "finds",
    "wants_out",
    "tries",
    "step",
    "touched",
    "channel",
    "key",
    "member",
    "rolled",
    "turn",
    "maker",
    "project",
    "invented",
    "id",
    "since",
    "public",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Told {
    AsMade,
    AsUndone,
}

/// Leaves out a change that has nothing to tell.
pub fn changes_in_words(gm: &GmViewer<'_>, changes: &[Change], told: Told) -> Outcome<Vec<String>> {
    let (mut lines, is_undone) = (Vec::new(), told == Told::AsUndone);
    let (added, way) = if is_undone { ("gone", "back") } else { ("new", "on") };
    for change in changes {
        match change {
            Change::Skipped(time) => {
                let days = name::counted(time.0 / Minutes::DAY.0, "day");
                lines.push(format!("the calendar moves {way} {days}"));
            }
            Change::Settings { .. } => lines.extend(is_undone.then(|| {
                "those settings go back to what they were, except for any change of the GM role"
                    .to_owned()
            })),
            Change::Added { table, id } => lines.push(format!("{added}: {}", gm.row(table, *id)?)),
            Change::Edited { table, id, before, after } => {
                let mut parts = Vec::new();
                let sides = if is_undone { [after, before] } else { [before, after] };
                let [before, after] = sides.map(|side| Value::Object(side.clone()));
                compare(gm, (table, ""), [&before, &after], &mut parts)?;
                if !parts.is_empty() {
                    let line = format!("{}: {}", gm.row(table, *id)?, parts.join("; "));
                    lines.push(name::clipped(&line, 300));
                }
            }
        }
    }
    Ok(lines)
}

/// The innermost values that differ.
fn compare(
    gm: &GmViewer<'_>,
    (table, key): (&str, &str),
    [before, after]: [&Value; 2],
    parts: &mut Vec<String>,
) -> Outcome<()> {
    match (before, after) {
        _ if before == after || UNTOLD.contains(&key) => {}
        (Value::Object(old), Value::Object(new)) => {
            for key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
                compare(gm, (table, key), [&before[key], &after[key]], parts)?;
            }
        }
        _ => {
            let (old, new) = (words(gm, key, before)?, words(gm, key, after)?);
            let [old, new] = [old, new].map(|text| name::clipped(&text, 80));
            parts.push(format!("{} {old} → {new}", gm.label(table, key)));
        }
    }
    Ok(())
}

/// The rules store their own words like `second_half`. What a person typed has other marks in it.
fn spelt_out(text: &str) -> String {
    let is_stored_word = text.bytes().all(|mark| mark.is_ascii_lowercase() || mark == b'_');
    if is_stored_word { text.replace('_', " ") } else { text.to_owned() }
}

fn words(gm: &GmViewer<'_>, key: &str, value: &Value) -> Outcome<String> {
    let each = |values: Vec<(&str, &Value)>, between: &str| -> Outcome<String> {
        let told = values.into_iter().filter(|(key, _)| !UNTOLD.contains(key));
        let told = told.map(|(key, value)| words(gm, key, value));
        Ok(told.collect::<Outcome<Vec<_>>>()?.join(between))
    };
    let text = match value {
        Value::Null => String::new(),
        Value::Bool(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        Value::String(text) => spelt_out(text),
        Value::Number(number) => match (key, number.as_i64().unwrap_or_default()) {
            ("owner" | "character" | "assistants" | "receiver", id) => gm.name_of(Id(id))?,
            ("price" | "value" | "coins" | "pays", copper) => Coins(copper).to_string(),
            ("paid" | "time", minutes) => Minutes(minutes).to_string(),
            _ => number.to_string(),
        },
        Value::Array(list) => {
            // A recipe's ingredient is a count and a name.
            let between = if key == "materials" && list.first().is_some_and(Value::is_number) {
                " "
            } else {
                ", "
            };
            each(list.iter().map(|value| (key, value)).collect(), between)?
        }
        Value::Object(_) if value["name"].is_string() => {
            let parts = ["quantity", "name"].map(|key| (key, &value[key]));
            each(parts.into_iter().filter(|(_, part)| !part.is_null()).collect(), " ")?
        }
        Value::Object(parts) => {
            each(parts.iter().map(|(key, value)| (key.as_str(), value)).collect(), " / ")?
        }
    };
    Ok(if text.is_empty() { "none".to_owned() } else { text })
}
