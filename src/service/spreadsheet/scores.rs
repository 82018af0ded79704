//! A column of ability scores, where the rules want modifiers.

use std::collections::HashMap;

use super::Import;
use crate::cards::Outcome;
use crate::fields::modifier_of;
use crate::name;
use crate::sheets::{Row, Table};

/// Asks once about each column that looks like scores, and turns it into modifiers if it is.
pub fn settle(import: &mut Import<'_, '_>, table: &mut Table) -> Outcome<()> {
    if table.scores.is_empty() {
        return Ok(());
    }
    let characters = import.tx.store.characters()?.into_iter();
    let stats: HashMap<_, _> = characters.map(|each| (name::key(&each.name), each.stats)).collect();
    for key in table.scores.clone() {
        // What the character has already is a modifier, however high.
        let is_new = |row: &Row| {
            let old = stats.get(&name::key(&row.name)).and_then(|stats| stats.get(&key));
            row.values.get(&key).is_some_and(|value| Some(value) != old)
        };
        let new = table.rows.iter().filter(|row| is_new(row));
        let highest = new.map(|row| row.values.number(&key)).max().unwrap_or_default();
        if highest < crate::fields::LEAST_SCORE {
            continue;
        }
        let words = format!(
            "Is this column ability scores, or modifiers? These rules use the modifier, and a score of {highest} gives {:+}.",
            modifier_of(highest)
        );
        let question = table.remark(table.header_row, &key, &words);
        let dialogue = &import.tx.dialogue;
        if !dialogue.has_typist() {
            import.report.warn(|| question);
            continue;
        }
        let options = ["Scores", "Modifiers"].map(|word| (word.to_owned(), word.to_owned()));
        if dialogue.ask(&question.to_string(), options.into())? == "Scores" {
            let is_score = |row: &&mut Row| {
                row.values.get(&key).is_some() && (row.export_id.is_empty() || is_new(row))
            };
            for row in table.rows.iter_mut().filter(is_score) {
                row.values.set(&key, modifier_of(row.values.number(&key)));
            }
        }
    }
    Ok(())
}
