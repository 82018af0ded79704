//! The ways in which sheets list goods and places, respelt as they would be typed.

use std::borrow::Cow;

use super::content::{self, count_in_brackets};
use crate::typed;

const JOINERS: [&str; 4] = ["|", " and ", " & ", "+"];

/// Whether a list could hold anything but names, counts before them and commas.
pub fn may_need_respelling(text: &str) -> bool {
    text.contains(['+', '(', '×', '*', '&', '|', '=']) || text.contains("and ") || {
        let is_count = |pair: &[u8]| {
            matches!(pair, [b'x' | b'X', b'0'..=b'9' | b' '] | [b'0'..=b'9', b'x' | b'X'])
        };
        text.as_bytes().windows(2).any(is_count)
            || [" of ", " - ", " lb", " oz "].iter().any(|it| text.contains(it))
    }
}

/// A list as a program writes it, such as `["Moss", "Wax"]` or `{'Moss': 2}`.
pub fn without_braces(text: &str) -> Cow<'_, str> {
    let inner = text.strip_prefix(['[', '{']).and_then(|it| it.strip_suffix([']', '}']));
    match inner.filter(|inner| !inner.contains(['[', ']', '{', '}'])) {
        Some(inner) => {
            let bare = |part: &str| part.trim().trim_matches(['"', '\'']).to_owned();
            let piece = |piece: &str| piece.split(':').map(bare).collect::<Vec<_>>().join(":");
            inner.split(',').map(piece).collect::<Vec<_>>().join(", ").into()
        }
        None => text.into(),
    }
}

/// `2 vials of Venom`, `2 oz Venom` or `Venom (2 vials)` as `2 Venom`.
pub fn in_portions(thing: &str) -> Option<String> {
    let weighed = [" lb ", " lb. ", " lbs ", " oz "]
        .iter()
        .find_map(|unit| Some(thing.split_at(thing.find(unit)? + unit.len() - 1)));
    let trailing = || thing.strip_suffix(')')?.rsplit_once(" (").map(|(name, it)| (it, name));
    let mut ways = thing.split_once(" of ").into_iter().chain(trailing()).chain(weighed);
    ways.find_map(|(portions, name)| {
        let count: u32 = content::before_portion(portions)?.parse().ok()?;
        Some(format!("{count} {}", name.trim()))
    })
}

/// The things in `Moss + Wax` or `2 Moss and 1 Wax`. `Mortar and Pestle` and `Sword +1` are one.
pub fn things(piece: &str) -> Vec<&str> {
    let mut things = vec![piece.strip_prefix("and ").unwrap_or(piece)];
    for joiner in JOINERS {
        things = things.into_iter().flat_map(|thing| split_at(thing, joiner)).collect();
    }
    things
}

fn split_at<'a>(text: &'a str, joiner: &str) -> Vec<&'a str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices(joiner) {
        let (before, after) = (&text[start..at], &text[at + joiner.len()..]);
        let parts_here = match joiner {
            "|" => true,
            "+" => {
                after.starts_with(char::is_alphabetic)
                    || before.ends_with(' ') && after.starts_with(' ')
            }
            _ => after.starts_with(|mark: char| mark.is_ascii_digit()),
        };
        if parts_here {
            parts.push(before.trim());
            start = at + joiner.len();
        }
    }
    parts.push(text[start..].trim());
    parts
}

/// `x2 Moss`, `2×Moss`, `Moss x 2`, `Moss*2`, `Moss - 2`, `(2) Moss` or `Moss (x2)` as `2 Moss`. With `has_counts`, so is
/// `Moss (2)`.
pub fn count_first(thing: &str, has_counts: bool) -> String {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    if let Some((name, count)) = count_in_brackets(thing).filter(|_| has_counts || has_times(thing))
    {
        return format!("{count} {name}");
    }
    if let Some((thing, remark)) = thing.split_once(" (")
        && let Ok(typed::Counted { count: Some(count), name }) = typed::counted(thing)
    {
        return format!("{count} {name} ({remark}");
    }
    let leading = thing.strip_prefix(['x', 'X', '×']).and_then(|rest| rest.split_once(' '));
    let marked = ["×", "*", "X "].map(|mark| thing.split_once(mark));
    let trailing =
        [" x ", " X", "*", " - ", "="].map(|mark| thing.rsplit_once(mark).map(|(a, b)| (b, a)));
    let bracketed = thing.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let mut ways = [leading, bracketed].into_iter().chain(marked).chain(trailing).flatten();
    match ways.find(|(count, name)| is_digits(count.trim()) && name.contains(char::is_alphabetic)) {
        Some((count, name)) => format!("{} {}", count.trim(), name.trim()),
        None => thing.to_owned(),
    }
}

/// The count and the name in `10x Bandage`, `Bandage x10` or `Bandage (x10)`.
pub fn times(text: &str) -> Option<(u16, &str)> {
    let count = |word: &str| {
        let word = word.trim_matches(['(', ')']);
        let digits = word.strip_suffix(['x', '×']).or(word.strip_prefix(['x', '×']))?;
        digits.parse().ok().filter(|count| *count > 1)
    };
    let ways = [text.split_once(' '), text.rsplit_once(' ').map(|(name, last)| (last, name))];
    ways.into_iter().flatten().find_map(|(word, name)| Some((count(word)?, name.trim())))
}

/// Whether each part of a list ends in a bare number, as in `Moss 2, Wax 1`.
pub fn may_end_in_counts(text: &str) -> bool {
    let is_one = |part: &str| {
        let (name, number) = part.trim().rsplit_once(' ').unwrap_or_default();
        number.parse::<u16>().is_ok_and(|_| !number.starts_with('+'))
            && (name.starts_with(char::is_alphabetic) && name.ends_with(char::is_alphabetic))
            && !name.ends_with(" x")
    };
    text.contains([',', ';']) && text.split([',', ';']).all(is_one)
}

/// Whether its last bracket is like `(x2)` or `(2x)`, which can only be a count.
pub fn has_times(thing: &str) -> bool {
    thing.rsplit_once('(').is_some_and(|(_, count)| count.contains(['x', '×']))
}

/// The sum in `50 gp of herbs` or `50 gp worth of herbs`, which is no count of anything.
pub fn coins_worth(thing: &str) -> Option<&str> {
    let sum = thing.split_once(" of ")?.0.trim_end_matches(" worth");
    (typed::is_amount(sum) && content::is_money(sum)).then_some(sum)
}

/// Whether a name that was read from a list may be several things, or have a count or markup left in it.
pub fn may_be_misread(name: &str) -> bool {
    [" and ", " & ", " or ", "/"].iter().any(|joiner| name.contains(joiner))
        || !name.contains(char::is_alphabetic)
        || name.contains(['<', '*', '[', '{', '×'])
        || name.starts_with(|mark: char| mark.is_ascii_digit())
        || ["two ", "three ", "four ", "five "]
            .iter()
            .any(|count| name.to_lowercase().starts_with(count))
}

/// `Forest/Hill` and `Swamp, or Bog` as lists.
pub fn places(text: &str) -> String {
    let text = text.trim_end_matches('.').to_owned();
    [", or ", ", and ", " or ", "/"].iter().fold(text, |text, it| text.replace(it, ", "))
}
