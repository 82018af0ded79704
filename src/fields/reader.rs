//! Reads `strength=3, proficiency=2, Smith's Tools` against a set of declared fields.

use serde::{Deserialize, Serialize};

use super::{Field, FieldKind, Fields, Reader, Value, formulas};
use crate::refusal::Refusal;
use crate::{name, refuse, typed};

/// Changes to a set of fields. No value clears the field, back to its default.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edits {
    pub set: Vec<(String, Option<Value>)>,
    /// Names typed without a key join their list, and leave the rest of it alone.
    pub added: Vec<(String, String)>,
}

impl Edits {
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let set = self.set.iter().map(|(key, _)| key.as_str());
        set.chain(self.added.iter().map(|(key, _)| key.as_str()))
    }

    pub fn applied_to(&self, mut fields: Fields) -> Fields {
        for (key, value) in &self.set {
            match value {
                Some(value) => fields.set(key, value.clone()),
                None => fields.remove(key),
            }
        }
        for (key, name) in &self.added {
            if !fields.lists(key, name) {
                fields.set(key, [fields.list(key), std::slice::from_ref(name)].concat());
            }
        }
        fields
    }
}

/// The field that a key or column header names, whatever its case, spacing or underscores.
pub fn find_field<'a>(declared: &'a [Field], typed: &str) -> Option<&'a Field> {
    let spelling = |key: &str| name::key(key).replace(['_', '-'], "");
    let wanted = spelling(typed);
    let by_key = declared.iter().find(|field| spelling(&field.key) == wanted);
    by_key.or_else(|| {
        declared.iter().find(|field| field.aliases.iter().any(|alias| spelling(alias) == wanted))
    })
}

/// [`Reader::edits`], for text that needs no campaign and no typist.
pub fn read_edits(declared: &[Field], text: &str) -> Result<Edits, Refusal> {
    Reader::default().edits(declared, text)
}

impl Reader<'_> {
    pub fn edits(&self, declared: &[Field], text: &str) -> Result<Edits, Refusal> {
        let bare_list = declared.iter().find(|field| field.bare);
        let mut assigned: Vec<(&Field, String)> = Vec::new();
        let mut edits = Edits::default();
        let (formulas, text) = formulas::set_apart(declared, text);
        for piece in typed::pieces(&text)? {
            let is_known_name = bare_list.is_some_and(|list| list.exact_option(&piece).is_some());
            if let Some(assignment) = assignment(declared, &piece)? {
                assigned.push(assignment);
            } else if let Some((field, value)) = assigned.last_mut()
                && matches!(field.kind, FieldKind::List | FieldKind::Amounts | FieldKind::Text)
                && (field.bare || !is_known_name || field.exact_option(&piece).is_some())
            {
                value.push_str(&format!(", {piece}"));
            } else if let Some(choice) = sole_choice(declared, &piece).filter(|_| !is_known_name) {
                assigned.push((choice, piece));
            } else if let Some(list) = bare_list {
                if let Some(Value::List(names)) = self.value(list, &piece)? {
                    edits.added.extend(names.into_iter().map(|name| (list.key.clone(), name)));
                }
            } else {
                refuse!(
                    "“{piece}” sets nothing. Type key=value, with keys from: {}.",
                    keys(declared)
                );
            }
        }
        for (field, text) in assigned.into_iter().chain(formulas) {
            if edits.set.iter().any(|(key, _)| *key == field.key) {
                refuse!("{} is set twice. Keep one.", field.key);
            }
            let text = match field.kind {
                FieldKind::List | FieldKind::Amounts
                    if !text.starts_with(['"', '“']) || field.kind == FieldKind::List =>
                {
                    text
                }
                _ => typed::unquoted(&text),
            };
            edits.set.push((field.key.clone(), self.value(field, &text)?));
        }
        Ok(edits)
    }
}

/// The one field that has this among its choices, as `exalt` has `Solar`.
fn sole_choice<'a>(declared: &'a [Field], piece: &str) -> Option<&'a Field> {
    let mut choices = declared
        .iter()
        .filter(|field| field.kind == FieldKind::Choice && field.exact_option(piece).is_some());
    choices.next().filter(|_| choices.next().is_none())
}

/// `key=value`; also `key: value`, `strength +3`, and a flag's bare name.
fn assignment<'a>(
    declared: &'a [Field],
    piece: &str,
) -> Result<Option<(&'a Field, String)>, Refusal> {
    if let Some((key, value)) = piece.split_once('=').filter(|(key, _)| !key.contains(['"', '“']))
    {
        let Some(field) = find_field(declared, key) else {
            refuse!(
                "There is no field “{}”. The fields are: {}.",
                name::clipped(key.trim(), 40),
                keys(declared)
            );
        };
        return Ok(Some((field, value.trim().to_owned())));
    }
    let of_kind = |key, kind| find_field(declared, key).filter(|field| field.kind == kind);
    let with_colon =
        piece.split_once(':').and_then(|(key, value)| Some((find_field(declared, key)?, value)));
    let with_space = || {
        let (key, value) =
            piece.rsplit_once(' ').filter(|(_, value)| typed::thousandths(value).is_ok())?;
        Some((of_kind(key, FieldKind::Number)?, value))
    };
    let flag = || Some((of_kind(piece, FieldKind::Flag)?, "yes"));
    Ok(with_colon
        .or_else(with_space)
        .or_else(flag)
        .map(|(field, value)| (field, value.trim().to_owned())))
}

fn keys(declared: &[Field]) -> String {
    declared.iter().map(|field| field.key.as_str()).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Fields, Refusal> {
        let declared = [
            Field::new("work dc", FieldKind::Number, ""),
            Field::new("materials", FieldKind::Amounts, ""),
            Field::new("antimagic", FieldKind::Flag, ""),
            Field { bare: true, ..Field::new("training", FieldKind::List, "") },
        ];
        Ok(read_edits(&declared, text)?.applied_to(Fields::default()))
    }

    #[test]
    fn a_list_runs_on_to_the_next_key() {
        let fields =
            read("materials=2 metal, Leather, metal, Work_DC=12, Smith's Tools, antimagic")
                .unwrap();
        assert_eq!(
            fields.amounts("materials"),
            [(3, "metal".to_owned()), (1, "Leather".to_owned())]
        );
        assert_eq!(fields.number("work dc"), 12);
        assert_eq!(fields.list("training"), ["Smith's Tools"]);
        assert!(fields.flag("antimagic"));
    }

    #[test]
    fn a_number_may_follow_a_colon_or_a_space() {
        for text in ["work dc: 12", "work dc +12"] {
            assert_eq!(read(text).unwrap().number("work dc"), 12);
        }
    }

    #[test]
    fn mistakes_name_the_field() {
        assert!(read("wrk dc=1").unwrap_err().0.contains("work dc, materials"));
        assert!(read("work dc=101").unwrap_err().0.starts_with("work dc: 101 is out of range"));
        assert!(read("work dc=1, work dc=2").unwrap_err().0.contains("twice"));
    }
}
