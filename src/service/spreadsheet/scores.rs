//! A column of ability scores, where the rules want modifiers.

use std::collections::HashMap;

use super::Import;
use crate::cards::Outcome;
use crate::fields::{LEAST_SCORE, modifier_of};
use crate::name;
use crate::sheets::{Row, Table};

/// Beside a column of scores, this is more likely a low score than a modifier.
const LEAST_LOW_SCORE: i64 = 6;

/// Asks once about the columns that look like scores, and turns them into modifiers if they are.
pub fn settle(import: &mut Import<'_, '_>, table: &mut Table) -> Outcome<()> {
    if table.scores.is_empty() {
        return Ok(());
    }
    let characters = import.tx.store.characters()?.into_iter();
    let stats: HashMap<_, _> = characters.map(|each| (name::key(&each.name), each.stats)).collect();
    // What the character has already is a modifier, however high.
    let is_new = |row: &Row, key: &str| {
        let old = stats.get(&name::key(&row.name)).and_then(|stats| stats.get(key));
        row.values.get(key).is_some_and(|value| Some(value) != old)
    };
    let highest = |key: &str| {
        let new = table.rows.iter().filter(|row| is_new(row, key));
        new.map(|row| row.values.number(key)).max().unwrap_or_default()
    };
    let is_high = |key: &String| table.scores.contains(key) && highest(key) >= LEAST_SCORE;
    let is_low = |key: &String| {
        import.schema.field(table.kind, key).is_some_and(|field| field.ability)
            && (LEAST_LOW_SCORE..LEAST_SCORE).contains(&highest(key))
    };
    let Some(example) = table.scores.iter().find(|key| is_high(key)).map(|key| highest(key)) else {
        return Ok(());
    };
    let columns = table.columns.iter().filter(|(key, _)| is_high(key) || is_low(key));
    let (keys, labels): (Vec<_>, Vec<_>) = columns.cloned().unzip();
    let words = format!(
        "{} {} ability scores, or modifiers? These rules use the modifier, and a score of {example} gives {:+}.",
        if labels.len() > 1 { "Are columns" } else { "Is column" },
        name::some_of(labels, "and"),
        modifier_of(example)
    );
    let question = table.remark(table.header_row, "", &words);
    let dialogue = &import.tx.dialogue;
    if !dialogue.has_typist() {
        import.report.warn(|| question);
        return Ok(());
    }
    let options = ["Scores", "Modifiers"].map(|word| (word.to_owned(), word.to_owned()));
    if dialogue.ask(&question.to_string(), options.into())? == "Scores" {
        for row in &mut table.rows {
            for key in &keys {
                if row.values.get(key).is_some() && (row.export_id.is_empty() || is_new(row, key)) {
                    row.values.set(key, modifier_of(row.values.number(key)));
                }
            }
        }
    }
    Ok(())
}
