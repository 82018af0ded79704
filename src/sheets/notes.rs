//! Cells that have no field, kept as `Weight: 3 lb | AC: 11`.

use super::column::{GM_NOTES, PUBLIC_NOTES};
use crate::fields::Fields;
use crate::{limits, name};

pub const KEYS: [&str; 2] = [GM_NOTES, PUBLIC_NOTES];
const BETWEEN: &str = " | ";

/// Adds a note to those under `key`. Returns whether all of it had room.
pub fn add(fields: &mut Fields, key: &str, title: &str, text: &str) -> bool {
    let note = name::one_line(&format!("{title}: {text}")).replace(BETWEEN, " / ");
    append(fields, key, &note)
}

pub fn append(fields: &mut Fields, key: &str, more: &str) -> bool {
    let all = [fields.text(key), more].into_iter().filter(|part| !part.is_empty());
    let all = all.collect::<Vec<_>>().join(BETWEEN);
    match all.is_empty() {
        true => fields.remove(key),
        false => fields.set(key, name::clipped(&all, limits::TEXT_CHARS)),
    }
    all.chars().count() <= limits::TEXT_CHARS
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
