//! What a cell's text says, and keeping it from being taken for a formula on the way out.

use std::borrow::Cow;

use super::{column, content, spellings};
use crate::fields::{Field, FieldKind, modifier_of};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::{refuse, typed};

/// Stands in for a formula whose result the workbook does not hold.
pub const UNCALCULATED: &str = "#UNCALCULATED!";

/// Text that a spreadsheet or [`read`] would take for something else. Any apostrophes are looked
/// past, so that text which has its own survives too.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['=', '+', '-', '@']) || is_dash(text) || is_error(text)
}

fn is_dash(text: &str) -> bool {
    matches!(text, "-" | "–" | "—")
}

fn is_error(text: &str) -> bool {
    let shouts = text.starts_with('#') && !text.contains(|c: char| c.is_lowercase() || c == ' ');
    text == "#N/A" || (shouts && text.len() > 4 && text.ends_with(['!', '?']))
}

/// For a text file, where only an apostrophe can mark a cell as text.
pub fn guarded(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

/// For a workbook, whose cells are typed: only what [`read`] would otherwise change is marked.
pub fn guarded_in_workbook(text: &str) -> String {
    if read(text) == Ok(text) { text.to_owned() } else { guarded(text) }
}

/// What a cell says. A lone dash is how people write "nothing".
pub fn read(text: &str) -> Result<&str, Refusal> {
    if text == UNCALCULATED {
        refuse!("This formula has no saved result. Open the file in a spreadsheet and save it.");
    }
    if is_error(text) {
        refuse!("{text} is a spreadsheet error. Fix the formula, type a value or clear the cell.");
    }
    Ok(if is_dash(text) { "" } else { unguarded(text) })
}

fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}

/// For a cell that is written out again, to be read as it was. An error stays one: it is no formula.
pub fn guarded_again(text: &str) -> String {
    if is_error(text) || is_dash(text) { text.to_owned() } else { guarded(unguarded(text)) }
}

/// Words that stand for a blank where a number or a choice belongs.
pub fn is_nothing(text: &str) -> bool {
    ["n/a", "na", "none", "null", "nan", "--", "---", "[]"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text))
}

/// A stock that never runs out.
pub fn is_endless(text: &str) -> bool {
    ["∞", "unlimited", "infinite"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Spells out the notation in which a spreadsheet saves some numbers, such as `1E+02`.
pub fn plain_number(text: &str) -> Cow<'_, str> {
    let has_exponent = ["E+", "e+", "E-", "e-"].iter().any(|mark| text.contains(mark));
    match has_exponent.then(|| text.replace(',', ".").parse::<f64>()) {
        Some(Ok(number)) if number.abs() < 1e24 => number.to_string().into(),
        _ => text.into(),
    }
}

/// A number without the words that repeat its column, as in `DC 12`, `x3`, `7 days` or `15%`.
pub fn figure<'a>(field: &Field, text: &'a str) -> Cow<'a, str> {
    let bare = match &*field.key {
        key if key.ends_with(column::DC) => text.trim_start_matches("DC"),
        column::QUANTITY => content::before_portion(text).unwrap_or(text).trim_matches(['x', '×']),
        column::RESTOCK => text.trim_end_matches('s').trim_end_matches("day"),
        column::CHANCE => text.trim_end_matches('%'),
        _ => text,
    };
    plain_number(bare.trim())
}

/// Shorthand as the field's reader takes it: `10g each`, `2 workweeks`, or a score with its modifier.
pub fn spelt_out<'a>(field: &Field, text: &'a str) -> Cow<'a, str> {
    if let Some(meant) = spellings::meant(field, text) {
        return meant.into();
    }
    let spelt = match field.kind {
        FieldKind::Coins => coins_spelt_out(text),
        FieldKind::Text if field.key == "cost" => coins_spelt_out(text),
        FieldKind::Time => {
            [("workweek", 5), ("work week", 5), ("wk", 7)].into_iter().find_map(|(week, days)| {
                let weeks = text.to_lowercase();
                let weeks: u16 =
                    weeks.trim_end_matches('s').strip_suffix(week)?.trim().parse().ok()?;
                Some(format!("{} days", days * u32::from(weeks)))
            })
        }
        FieldKind::Number if field.ability => modifier_beside_score(text),
        _ => None,
    };
    spelt.map_or(text.into(), Cow::Owned)
}

fn coins_spelt_out(text: &str) -> Option<String> {
    const IDLE: [&str; 6] = ["each", "ea", "apiece", "piece", "pieces", "coins"];
    if text.ends_with(|mark: char| mark == 'p' || mark.is_ascii_digit()) {
        return None;
    }
    let lower = text.to_lowercase();
    let words = lower.trim_end_matches('.').split_whitespace().filter(|it| !IDLE.contains(it));
    let coin = |word: &str| match word.trim_start_matches(|it: char| !it.is_alphabetic()) {
        "g" | "s" | "c" => format!("{word}p"),
        _ => word.to_owned(),
    };
    Some(words.map(coin).collect::<Vec<_>>().join(" ")).filter(|it| content::is_money(it))
}

/// `+3`, from `16 (+3)` or `+3 (16)`.
fn modifier_beside_score(text: &str) -> Option<String> {
    let (one, other) = text.strip_suffix(')')?.split_once('(')?;
    let [one, other] = [one, other].map(|it| typed::whole_number(it, -100, 100).ok());
    let mut orders = [(one?, other?), (other?, one?)].into_iter();
    let (_, modifier) = orders.find(|(score, modifier)| modifier_of(*score) == *modifier)?;
    Some(format!("{modifier:+}"))
}

/// The figure in `4 gp (10 ft.)`, `2 gp/lb` or `3 (in the cart)`, or in `$5`, which is taken for gold.
pub fn before_remark<'a>(field: &Field, text: &'a str) -> Option<&'a str> {
    let unsigned = text.trim_matches(['$', '€', '£', '¥']);
    if field.kind == FieldKind::Coins && unsigned != text && content::is_number(unsigned) {
        return Some(unsigned.trim());
    }
    if field.kind == FieldKind::Coins {
        let unmarked = text.trim_matches(['~', '≈', '*', '†']).trim();
        if unmarked != text && Coins::read(unmarked).is_ok() {
            return Some(unmarked);
        }
        if let Some((number, word)) = content::in_other_money(text)
            && spellings::meant(field, word) == Some("gp")
        {
            return Some(number);
        }
    }
    // Both `1 week supply` and `50 ft` are one thing.
    if let (column::QUANTITY, Some((count, rest))) = (&*field.key, text.split_once(' '))
        && (content::is_number(count) && content::before_portion(text).is_none())
        && (count == "1" && !content::has_digit(rest) && !rest.starts_with("doz")
            || ["ft", "ft.", "feet"].contains(&rest))
    {
        return Some("1");
    }
    let (figure, remark) = [" (", " per ", "/"].iter().find_map(|mark| text.split_once(mark))?;
    let is_figure = match field.kind {
        FieldKind::Coins => content::is_money(figure) && !content::is_money(remark),
        // A number in the remark may be the one that is meant.
        FieldKind::Number => {
            content::is_number(&self::figure(field, figure)) && !content::has_digit(remark)
        }
        FieldKind::Time => typed::is_amount(figure) && text.ends_with(')'),
        _ if field.key == column::RARITY => content::is_rarity(figure) && text.ends_with(')'),
        _ => false,
    };
    is_figure.then_some(figure.trim())
}

/// Such as `5-10 gp`, `2,000+ gp`, `1d6 gp` or `x4`, which name no one price.
pub fn is_open_price(text: &str) -> bool {
    let is_sum = |text: &str| {
        text.trim().starts_with(|it: char| it.is_ascii_digit()) && Coins::read(text).is_ok()
    };
    let ends = ["-", "–", " to "].iter().find_map(|mark| text.split_once(mark));
    ends.is_some_and(|(low, high)| is_sum(low) && is_sum(high))
        || text.rsplit_once(' ').is_some_and(|(dice, _)| content::is_dice(dice))
        || text.strip_prefix(['x', '×']).is_some_and(content::is_number)
        || text.split_once('+').is_some_and(|(low, rest)| !content::has_digit(rest) && is_sum(low))
}

/// The ends of `2-5`. On percentile dice, `00` is 100.
pub fn range(text: &str) -> Option<(i64, i64)> {
    let (low, high) = text.split_once(['-', '–'])?;
    let high = if high.trim() == "00" { 100 } else { high.trim().parse::<u16>().ok()? };
    let low = low.trim().parse::<u16>().ok()?;
    (low <= high).then_some((low.into(), high.into()))
}
