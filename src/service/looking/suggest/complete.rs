//! Matches candidates to what has been typed so far: a name, a list or `key=value` fields.

use crate::cards::Outcome;
use crate::fields::{Field, FieldKind, find_field};
use crate::name;
use crate::service::Suggestion;

pub fn names<S: AsRef<str>>(typed: &str, all: impl IntoIterator<Item = S>) -> Vec<Suggestion> {
    best(
        typed,
        all.into_iter().map(|name| Suggestion {
            label: name.as_ref().to_owned(),
            value: name.as_ref().to_owned(),
        }),
    )
}

/// Those that contain what was typed, with those that start with it first.
pub fn best(typed: &str, all: impl IntoIterator<Item = Suggestion>) -> Vec<Suggestion> {
    let wanted = name::plain(typed);
    let position = |each: &Suggestion| {
        name::plain(&each.value).find(&wanted).or_else(|| name::plain(&each.label).find(&wanted))
    };
    let mut found: Vec<_> =
        all.into_iter().filter_map(|each| Some((position(&each)? > 0, each))).collect();
    found.sort_by_key(|(is_inside, _)| *is_inside);
    found.dedup();
    found.into_iter().map(|(_, each)| each).collect()
}

/// What is finished in a list, and the piece that is being typed.
fn last_piece(typed: &str) -> (&str, &str) {
    let piece = typed.rsplit([',', ';']).next().unwrap_or(typed).trim_start();
    (&typed[..typed.len() - piece.len()], piece)
}

/// A client that is given a choice sends its value, but edits its label, so the two are the same.
fn after(head: &str, found: Vec<Suggestion>) -> Vec<Suggestion> {
    found
        .into_iter()
        .map(|each| format!("{head}{}", each.value))
        .map(|value| Suggestion { label: value.clone(), value })
        .collect()
}

/// Completes the name at the end of a list, and keeps its count.
pub fn list(
    typed: &str,
    candidates: impl FnOnce(&str) -> Outcome<Vec<String>>,
) -> Outcome<Vec<Suggestion>> {
    let part = last_piece(typed)
        .1
        .trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
    let head = &typed[..typed.len() - part.len()];
    let head = if head.ends_with(|letter: char| letter != ' ') {
        format!("{head} ")
    } else {
        head.to_owned()
    };
    let part = part.trim_start_matches('"');
    Ok(after(&head, names(part, candidates(part)?)))
}

/// Completes a key, or the value of a key that has options.
pub fn fields(declared: &[Field], typed: &str) -> Vec<Suggestion> {
    let (head, piece) = last_piece(typed);
    if let Some((key, value)) = piece.split_once('=') {
        let options = find_field(declared, key).map(|field| {
            if field.kind == FieldKind::Flag {
                vec!["yes".to_owned(), "no".to_owned()]
            } else {
                field.options.clone()
            }
        });
        return after(&format!("{head}{key}="), names(value, options.unwrap_or_default()));
    }
    let keys = declared.iter().map(|field| format!("{}=", field.key));
    after(
        head,
        names(
            piece,
            keys.chain(
                declared.iter().filter(|field| field.bare).flat_map(|field| field.options.clone()),
            ),
        ),
    )
}
