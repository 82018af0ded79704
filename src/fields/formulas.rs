//! Fields that hold a formula, whose commas, colons, semicolons and equals signs are its own.

use super::{Field, find_field};
use crate::name;

/// On one line, where each line of a form has become a row.
pub fn on_one_line(text: &str) -> String {
    let mut whole = String::new();
    for line in text.lines().map(name::one_line).filter(|line| !line.is_empty()) {
        let runs_on = whole.is_empty()
            || whole.ends_with([',', ';', '(', '['])
            || line.starts_with([')', ']']);
        whole = format!("{whole}{} {line}", if runs_on { "" } else { ";" });
    }
    whole.trim_start().to_owned()
}

/// Takes each `key=formula` out of a list, and returns the rest of the list too. A formula runs to
/// the next separator that a declared key and an equals sign follow.
pub fn set_apart<'a>(declared: &'a [Field], text: &str) -> (Vec<(&'a Field, String)>, String) {
    let (mut formulas, mut rest) = (Vec::<(&Field, String)>::new(), String::new());
    let (mut is_in_formula, mut is_quoted) = (false, false);
    for piece in text.split_inclusive([',', ';', '\n']) {
        let assigned = piece.split_once('=').filter(|_| !is_quoted);
        match assigned.and_then(|(key, value)| Some((find_field(declared, key)?, value))) {
            Some((field, value)) if field.formula => {
                is_in_formula = true;
                formulas.push((field, value.to_owned()));
            }
            None if is_in_formula => {
                formulas.last_mut().into_iter().for_each(|(_, it)| it.push_str(piece))
            }
            _ => {
                is_in_formula = false;
                rest.push_str(piece);
            }
        }
        is_quoted ^= piece.matches(['"', '“', '”']).count() % 2 == 1;
    }
    for (_, formula) in &mut formulas {
        formula.truncate(formula.trim_end_matches([',', ';', '\n', ' ']).len());
    }
    (formulas, rest)
}

#[cfg(test)]
mod tests {
    use crate::fields::{Field, FieldKind, Fields, read_edits};

    fn formula(key: &str) -> Field {
        Field { formula: true, ..Field::new(key, FieldKind::Text, "") }
    }

    #[test]
    fn a_formula_runs_to_the_next_key_and_equals_sign() {
        let declared = [
            formula("bands"),
            formula("dc"),
            formula("needs"),
            Field::new("days", FieldKind::Number, ""),
        ];
        let text = r#"bands=nat 20: 2, clear; dc: 1; else: 0, days=3, needs=tier=0, level >= 5; dc="min(1, 2)""#;
        let fields = read_edits(&declared, text).unwrap().applied_to(Fields::default());
        assert_eq!(
            ["bands", "needs", "dc"].map(|key| fields.text(key)),
            ["nat 20: 2, clear; dc: 1; else: 0", "tier=0, level >= 5", "min(1, 2)"]
        );
        assert_eq!(fields.number("days"), 3);
    }

    #[test]
    fn the_lines_of_a_form_are_rows() {
        let read = formula("bands").read("dc: 1,\n  clear\r\n\n5: 0;\nelse: strike\n");
        assert_eq!(read, Ok(Some("dc: 1, clear; 5: 0; else: strike".into())));
    }
}
