//! Names that are the same, or nearly. Each is found by a key, so the work grows in step with the rows.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::{Correction, Kind, Question, Reading, Remark, Repeats, Row, Table, column};
use crate::fields::Value;
use crate::{limits, name};

/// Finds a name from another that differs only in case, accents, punctuation or plurals.
#[derive(Default)]
pub struct Lookalikes(HashMap<String, String>);

impl Lookalikes {
    pub fn add(&mut self, name: &str) {
        self.0.entry(likeness(name)).or_insert_with(|| name.to_owned());
    }

    pub fn of(&self, name: &str) -> Option<&str> {
        self.0.get(&likeness(name)).map(String::as_str)
    }
}

fn likeness(name: &str) -> String {
    let plain = name
        .nfkd()
        .flat_map(char::to_lowercase)
        .map(|letter| if ['-', '_'].contains(&letter) { ' ' } else { letter });
    let plain: String = plain.filter(|letter| letter.is_alphanumeric() || *letter == ' ').collect();
    let words: String = plain.split(' ').map(|word| word.trim_end_matches('s')).collect();
    if words.is_empty() { name::key(name) } else { words }
}

/// Settles the rows that share a name, as each table's reading says. `readings` go with `tables`.
pub fn settle(tables: &mut [Table], readings: &mut [&mut Reading], warnings: &mut Vec<Remark>) {
    let key = |kind: Kind, row: &Row| {
        (kind, name::key(&row.name), name::key(row.values.text(column::OWNER)))
    };
    let all = tables.iter().flat_map(|table| table.rows.iter().map(|row| key(table.kind, row)));
    let mut taken: HashSet<_> = all.collect();
    // The table and place of the first row of each name, and the number of the last variant.
    let mut seen = HashMap::new();
    for (at, reading) in readings.iter_mut().enumerate() {
        let (kind, mut is_asked) = (tables[at].kind, false);
        if matches!(kind, Kind::Project | Kind::Site) {
            continue;
        }
        for mut row in std::mem::take(&mut tables[at].rows) {
            let place = (at, tables[at].rows.len(), 1);
            let (table, first, variants) = match seen.entry(key(kind, &row)) {
                Entry::Occupied(earlier) if !row.faulty => earlier.into_mut(),
                entry => {
                    if !row.faulty {
                        entry.or_insert(place);
                    }
                    tables[at].rows.push(row);
                    continue;
                }
            };
            let tab = if *table == at {
                String::new()
            } else {
                format!(" of tab {}", tables[*table].tab)
            };
            let first = &mut tables[*table].rows[*first];
            let twin =
                format!("“{}” repeats “{}” in row {}{tab}", row.name, first.name, first.number);
            let is_same = first.values == row.values && kind != Kind::Holding;
            if !is_same
                && reading.correction.repeats.is_none()
                && !std::mem::replace(&mut is_asked, true)
            {
                let question =
                    question(kind, &format!("In row {}, {twin}", row.number), &reading.correction);
                reading.questions.push(question);
            }
            let number = row.number;
            let fate = match reading.correction.repeats {
                _ if is_same => "is taken once".to_owned(),
                Some(Repeats::Merged) => {
                    merge(first, &row);
                    "is merged into it".to_owned()
                }
                _ if kind == Kind::Holding && row.values.get(column::COINS).is_some() => {
                    let sum =
                        first.values.coins(column::COINS).plus(row.values.coins(column::COINS));
                    first.values.set(column::COINS, sum);
                    "is added to it".to_owned()
                }
                _ if kind == Kind::Holding => {
                    let count = |row: &Row| row.values.maybe_number(column::QUANTITY).unwrap_or(1);
                    let sum = (count(first) + count(&row)).min(limits::QUANTITY);
                    first.values.set(column::QUANTITY, sum);
                    "is added to it".to_owned()
                }
                _ => {
                    let stem = name::clipped(&first.name, limits::NAME_CHARS - 8);
                    while {
                        *variants += 1;
                        row.name = format!("{stem} ({variants})");
                        !taken.insert(key(kind, &row))
                    } {}
                    let fate = format!("is kept apart as “{}”", row.name);
                    row.export_id.clear();
                    tables[at].rows.push(row);
                    fate
                }
            };
            warnings.push(tables[at].remark(number, column::NAME, &format!("{twin}, and {fate}.")));
        }
    }
}

fn question(kind: Kind, twin: &str, correction: &Correction) -> Question {
    let (text, labels) = match kind {
        Kind::Holding => {
            ("Are such rows more of the same, or repeats?", ["Add them up", "Count once"])
        }
        _ => {
            ("Are such rows variants to keep apart, or repeats to merge?", ["Keep apart", "Merge"])
        }
    };
    let answer = |(label, repeats): (&str, Repeats)| {
        (label.to_owned(), Correction { repeats: Some(repeats), ..correction.clone() })
    };
    let answers = labels.into_iter().zip([Repeats::Apart, Repeats::Merged]).map(answer).collect();
    Question { text: format!("{twin}. {text}"), answers }
}

/// The first row's values stand. The later one fills its blanks, and adds to its ingredients.
fn merge(first: &mut Row, later: &Row) {
    for (key, value) in later.values.iter() {
        if let Value::Amounts(more) = value {
            let mut all = first.values.amounts(key).to_vec();
            for (count, name) in more {
                if all.len() < limits::LIST_LENGTH
                    && all.iter().all(|(_, it)| !name::same(it, name))
                {
                    all.push((*count, name.clone()));
                }
            }
            first.values.set(key, all);
        }
    }
    first.values = first.values.clone().or(&later.values);
}
