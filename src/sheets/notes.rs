//! Cells that have no field, kept as `Weight: 3 lb | AC: 11`.

use super::column::{GM_NOTES, PUBLIC_NOTES};
use crate::fields::{Field, FieldKind, Fields};
use crate::refusal::Refusal;
use crate::{limits, name, refuse};

pub const KEYS: [&str; 2] = [GM_NOTES, PUBLIC_NOTES];
const BETWEEN: &str = " | ";

/// For the kinds of table whose notes no ruleset declares.
pub fn field(key: &str) -> Field {
    let label = (key == GM_NOTES).then(|| "GM notes".to_owned());
    Field { label, ..Field::new(key, FieldKind::Text, "") }
}

/// Adds a note to those under `key`.
pub fn add(fields: &mut Fields, key: &str, title: &str, text: &str) {
    let note = name::one_line(&format!("{title}: {text}")).replace(BETWEEN, " / ");
    append(fields, key, &note);
}

pub fn append(fields: &mut Fields, key: &str, more: &str) {
    // They will be refused, so copying them once for each further column would be wasted.
    if is_too_long(fields.text(key)) {
        return;
    }
    let all = [fields.text(key), more].into_iter().filter(|part| !part.is_empty());
    let all = all.collect::<Vec<_>>().join(BETWEEN);
    match all.is_empty() {
        true => fields.remove(key),
        false => fields.set(key, all),
    }
}

fn is_too_long(notes: &str) -> bool {
    notes.len() > limits::NOTE_CHARS && notes.chars().nth(limits::NOTE_CHARS).is_some()
}

/// Notes are never cut, so a row that has too many is refused.
pub fn require_room(fields: &Fields) -> Result<(), Refusal> {
    if KEYS.iter().any(|key| is_too_long(fields.text(key))) {
        refuse!(
            "With this row, the notes would pass their limit of {} characters. Shorten them, or leave a column out with Change.",
            name::grouped(limits::NOTE_CHARS as i64)
        );
    }
    Ok(())
}

/// Takes out the notes under these titles, and leaves those that came from anywhere else.
pub fn remove(fields: &mut Fields, key: &str, titles: &[String]) {
    let is_titled = |note: &str| {
        titles.iter().any(|title| note.strip_prefix(title).is_some_and(|it| it.starts_with(": ")))
    };
    let notes = fields.text(key).split(BETWEEN).filter(|note| !is_titled(note));
    let kept = notes.collect::<Vec<_>>().join(BETWEEN);
    fields.remove(key);
    append(fields, key, &kept);
}

/// Each note's title and text, for moving them all under one title.
pub fn as_one(fields: &Fields, key: &str) -> String {
    fields.text(key).replace(BETWEEN, ", ")
}
