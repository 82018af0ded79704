//! Names that are the same, or nearly. Each is found by a key, so the work grows in step with the rows.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::{Kind, Row, Sheet, column};
use crate::name;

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
        .map(|letter| if letter == '-' { ' ' } else { letter });
    let plain: String = plain.filter(|letter| letter.is_alphanumeric() || *letter == ' ').collect();
    let words: String = plain.split(' ').map(|word| word.trim_end_matches('s')).collect();
    if words.is_empty() { name::key(name) } else { words }
}

/// Keeps one of the rows that share a name. If they disagree, the GM must choose.
pub fn settle(sheet: &mut Sheet) {
    let mut seen: HashMap<(Kind, String), (String, Row)> = HashMap::new();
    for table in sheet.tables.iter_mut().filter(|table| table.kind != Kind::Project) {
        for row in std::mem::take(&mut table.rows) {
            let key = (table.kind, name::key(&row.name));
            let Some((tab, first)) = seen.get(&key) else {
                seen.insert(key, (table.tab.clone(), row.clone()));
                table.rows.push(row);
                continue;
            };
            let tab = if *tab == table.tab { String::new() } else { format!(" of tab {tab}") };
            let twin = format!(
                "“{}” is a duplicate of “{}” in row {}{tab}",
                row.name, first.name, first.number
            );
            let (remarks, text) = match first.values == row.values {
                true => (&mut sheet.warnings, format!("{twin}, and is taken once.")),
                false => (
                    &mut sheet.errors,
                    format!("{twin}, with other values. Delete one, or rename it."),
                ),
            };
            remarks.push(table.remark(row.number, column::NAME, &text));
        }
    }
}
