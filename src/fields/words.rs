//! Fields to and from the words of a card or a form.

use super::{Field, Fields, Reader};
use crate::refusal::Refusal;

/// Reads a form's answers, which come in the order of its fields.
pub fn read_form(
    reader: Reader<'_>,
    form: &[Field],
    answers: &[String],
) -> Result<Fields, Refusal> {
    let mut values = Fields::default();
    for (at, field) in form.iter().enumerate() {
        match reader
            .answer(field, answers.get(at).map_or("", String::as_str))?
            .or_else(|| field.default_value())
        {
            Some(value) => values.set(&field.key, value),
            None if field.required => crate::refuse!("{} is blank. {}", field.label(), field.help),
            None => {}
        }
    }
    Ok(values)
}

/// "key: old → new" for each field that differs, as a file's columns name them.
pub fn differences(declared: &[Field], before: &Fields, after: &Fields) -> Vec<String> {
    changed(declared, before, after)
        .map(|(field, change)| format!("{}: {change}", field.key))
        .collect()
}

/// [`differences`], with labels for keys.
pub fn changes_between(declared: &[Field], before: &Fields, after: &Fields) -> Vec<String> {
    changed(declared, before, after)
        .map(|(field, change)| format!("{}: {change}", field.label()))
        .collect()
}

fn changed<'a>(
    declared: &'a [Field],
    before: &'a Fields,
    after: &'a Fields,
) -> impl Iterator<Item = (&'a Field, String)> {
    declared.iter().filter_map(move |field| {
        let (old, new) = (field.show_among(before), field.show_among(after));
        (old != new).then(|| (field, format!("{old} → {new}")))
    })
}

/// [`shown`], with labels for keys.
pub fn labelled<'a>(
    declared: &'a [Field],
    fields: &'a Fields,
) -> impl Iterator<Item = (&'a Field, String)> {
    shown(declared, fields)
        .map(|(field, line)| (field, format!("{}{}", field.label(), &line[field.key.len()..])))
}

/// "key: value" for each field that has one.
pub fn shown<'a>(
    declared: &'a [Field],
    fields: &'a Fields,
) -> impl Iterator<Item = (&'a Field, String)> {
    declared.iter().filter_map(|field| {
        let value = field.show(fields.get(&field.key)?);
        (!value.is_empty()).then(|| (field, format!("{}: {value}", field.key)))
    })
}
