//! What a header says in brackets. It can change a column's unit or who may read it, so a column
//! whose bracket is not understood is not taken for a field.

use super::{column, units};
use crate::fields::{Field, FieldKind};
use crate::refusal::Refusal;
use crate::refuse;

/// Words that change nothing, as in `(in sp each)` and `(optional)`.
const FILLER: [&str; 22] = [
    "in", "each", "per", "unit", "piece", "pieces", "coins", "optional", "required", "if", "any",
    "only", "for", "the", "units", "doses", "approx", "normal", "standard", "regular", "base",
    "average",
];
const YES_OR_NO: [&str; 6] = ["y", "n", "yes", "no", "true", "false"];
const SECRECY: [&str; 5] = ["secret", "hidden", "private", "gm", "dm"];

/// The unit of the column's bare numbers, if `aside` names one.
pub fn unit(aside: &str, field: &Field) -> Result<Option<String>, Refusal> {
    let lower = aside.to_lowercase();
    let words = lower.split(|mark: char| mark.is_whitespace() || "()[]/,.-".contains(mark));
    let words: Vec<_> = words.filter(|word| !word.is_empty() && !FILLER.contains(word)).collect();
    let all_among = |known: &[&str]| words.iter().all(|word| known.contains(word));
    if words.is_empty()
        || (field.kind == FieldKind::Flag && all_among(&YES_OR_NO))
        || (["secret", column::GM_NOTES].contains(&&*field.key) && all_among(&SECRECY))
    {
        return Ok(None);
    }
    if is_secret(aside) {
        refuse!("“{aside}” says that it is not for the players");
    }
    match words[..] {
        ["g"] if units::measure(field) == Some(units::Measure::Money) => Ok(Some("gp".to_owned())),
        // The dice of a table of finds, or the skill of a check.
        [dice] if field.key == column::CHANCE && super::content::is_dice(dice) => Ok(None),
        [skill] if field.key == column::DC && skill.chars().all(char::is_alphabetic) => Ok(None),
        [word] if units::measure_of(word).is_some_and(|it| Some(it) == units::measure(field)) => {
            Ok(Some(word.to_owned()))
        }
        _ => refuse!("“{aside}” is not understood for {}", field.key),
    }
}

fn is_secret(aside: &str) -> bool {
    let mut words = aside.split(|mark: char| !mark.is_alphabetic());
    words.any(|word| SECRECY.iter().any(|secret| secret.eq_ignore_ascii_case(word)))
}
