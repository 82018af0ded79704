//! The units in which a column's bare numbers can be.

use super::column;
use crate::fields::{Field, FieldKind};
use crate::money::Coins;
use crate::time::Minutes;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Money,
    Time,
}

pub fn measure(field: &Field) -> Option<Measure> {
    match field.kind {
        FieldKind::Coins => Some(Measure::Money),
        FieldKind::Time => Some(Measure::Time),
        // A formula for gold.
        _ if field.key == "cost" => Some(Measure::Money),
        _ => (field.key == column::DOWNTIME).then_some(Measure::Time),
    }
}

pub fn measure_of(word: &str) -> Option<Measure> {
    let one = format!("1 {word}");
    match word.chars().all(char::is_alphabetic) {
        true if Coins::in_list(&one).is_some() => Some(Measure::Money),
        true if Minutes::in_list(&one, Minutes::DAY).is_some() => Some(Measure::Time),
        _ => None,
    }
}

/// What one of a unit of money is worth.
pub fn coin(unit: &str) -> Option<Coins> {
    Coins::in_list(&format!("1 {unit}"))?.ok()
}

/// Those that a GM can choose for a field. The first is what a bare number means otherwise.
pub fn choices(field: &Field) -> &'static [&'static str] {
    match measure(field) {
        Some(Measure::Money) => &["gp", "sp", "cp", "ep", "pp"],
        Some(Measure::Time) if field.kind == FieldKind::Time => {
            &["hours", "days", "minutes", "weeks"]
        }
        Some(Measure::Time) => &["days", "hours", "weeks"],
        None => &[],
    }
}
