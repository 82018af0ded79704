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
            .value(field, answers.get(at).map_or("", String::as_str))?
            .or_else(|| field.default_value())
        {
            Some(value) => values.set(&field.key, value),
            None if field.required => crate::refuse!("{} is blank. {}", field.key, field.help),
            None => {}
        }
    }
    Ok(values)
}

/// "key: old → new" for each field that differs.
pub fn differences(declared: &[Field], before: &Fields, after: &Fields) -> Vec<String> {
    let show = |field: &Field, fields: &Fields| {
        fields
            .get(&field.key)
            .map(|value| field.show(value))
            .filter(|text| !text.is_empty())
            .unwrap_or_else(|| "none".to_owned())
    };
    let pairs = declared.iter().map(|field| (field, show(field, before), show(field, after)));
    pairs
        .filter(|(_, old, new)| old != new)
        .map(|(field, old, new)| format!("{}: {old} → {new}", field.key))
        .collect()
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
