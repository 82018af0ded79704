//! Chances and times as text that never claims more than is so.

use super::Chance;
use crate::name::grouped;
use crate::time::Minutes;

const BAR_CELLS: usize = 8;

/// To a tenth of a percent. Only the impossible is 0%, and only the certain 100%.
pub fn percent(chance: Chance) -> String {
    match chance.value * 100.0 {
        _ if chance.is_certain => "100%".to_owned(),
        _ if !chance.is_possible => "0%".to_owned(),
        ..0.1 => "<0.1%".to_owned(),
        percent if percent > 99.9 => ">99.9%".to_owned(),
        percent => format!("{}%", tenths(percent)),
    }
}

/// Only the impossible is empty, and only the certain full.
pub fn bar(chance: Chance) -> String {
    let filled = match (chance.is_certain, chance.is_possible) {
        (true, _) => BAR_CELLS,
        (_, false) => 0,
        _ => (settled(chance.value * BAR_CELLS as f64).round() as usize).clamp(1, BAR_CELLS - 1),
    };
    "█".repeat(filled) + &"░".repeat(BAR_CELLS - filled)
}

/// Without its rounding error, so that equal figures that fall on a half are shown alike.
fn settled(figure: f64) -> f64 {
    (figure * 1e9).round() / 1e9
}

fn tenths(figure: f64) -> f64 {
    settled(figure * 10.0).round() / 10.0
}

/// Hours and minutes below a day, and then days to a tenth.
pub fn span(minutes: f64, day: Minutes) -> String {
    let whole = Minutes(minutes.round() as i64);
    match tenths(minutes / day.0 as f64) {
        _ if whole < day => whole.to_string(),
        1.0 => "1 day".to_owned(),
        days @ ..100.0 => format!("{days} days"),
        days => format!("{} days", grouped(days.round() as i64)),
    }
}

/// To the minute.
pub fn exactly(time: Minutes, day: Minutes) -> String {
    let days = time.0 / day.0;
    time.in_days(day).replacen(&days.to_string(), &grouped(days), 1)
}

/// A time that is only close, to two significant figures.
pub fn roughly(time: Minutes, day: Minutes) -> String {
    let days = time.0 as f64 / day.0 as f64;
    let unit = 10_f64.powf(days.max(1.0).log10().floor() - 1.0);
    format!("about {}", span((days / unit).round() * unit * day.0 as f64, day))
}
