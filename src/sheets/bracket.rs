//! What a header says in brackets. It can change a column's unit or who may read it, so one that is
//! not understood is an error.

use super::column;
use crate::fields::{Field, FieldKind};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::refuse;
use crate::time::Minutes;

/// Words that change nothing, as in `(in sp each)` and `(optional)`.
const FILLER: [&str; 14] = [
    "in", "each", "per", "unit", "piece", "pieces", "coins", "optional", "required", "if", "any",
    "only", "for", "the",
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
        || (field.key == "secret" && all_among(&SECRECY))
    {
        return Ok(None);
    }
    if words.iter().any(|word| SECRECY.contains(word)) {
        refuse!(
            "“{aside}” would not keep this from the players. Take it out of the header, or delete the column. A material's secret goes in a column called secret."
        );
    }
    let one = format!("1 {}", words[0]);
    let (is_unit, units) = match field.kind {
        FieldKind::Coins => (Coins::in_list(&one).is_some(), "(pp), (gp), (ep), (sp) or (cp)"),
        FieldKind::Time => {
            (Minutes::in_list(&one, Minutes::DAY).is_some(), "(days), (hours) or (minutes)")
        }
        _ if field.key == column::DOWNTIME => {
            (Minutes::in_list(&one, Minutes::DAY).is_some(), "(weeks), (days) or (hours)")
        }
        _ => refuse!(
            "“{aside}” is not understood. If the column is simply {}, take that out of the header.",
            field.key
        ),
    };
    if !is_unit || words.len() > 1 || !words[0].chars().all(char::is_alphabetic) {
        refuse!("“{aside}” is no unit for {}. Give the column in {units}.", field.key);
    }
    Ok(Some(words[0].to_owned()))
}
