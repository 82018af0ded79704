//! The ways in which sheets list goods and places, respelt as they would be typed.

use super::content::count_in_brackets;
use crate::typed;

const JOINERS: [&str; 3] = [" and ", " & ", "+"];

/// Whether a list could hold anything but names, counts before them and commas.
pub fn may_need_respelling(text: &str) -> bool {
    text.contains(['+', '(', '×', '*', '&']) || text.contains("and ") || {
        let is_count = |pair: &[u8]| {
            matches!(pair, [b'x' | b'X', b'0'..=b'9' | b' '] | [b'0'..=b'9', b'x' | b'X'])
        };
        text.as_bytes().windows(2).any(is_count) || text.contains(" of ")
    }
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

/// `x2 Moss`, `2×Moss`, `Moss x 2`, `Moss*2` or `Moss (x2)` as `2 Moss`. With `has_counts`, so is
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
    let trailing = [" x ", " X", "*"].map(|mark| thing.rsplit_once(mark).map(|(a, b)| (b, a)));
    let mut ways = [leading].into_iter().chain(marked).chain(trailing).flatten();
    match ways.find(|(count, name)| is_digits(count.trim()) && name.contains(char::is_alphabetic)) {
        Some((count, name)) => format!("{} {}", count.trim(), name.trim()),
        None => thing.to_owned(),
    }
}

/// Whether its last bracket is like `(x2)` or `(2x)`, which can only be a count.
pub fn has_times(thing: &str) -> bool {
    thing.rsplit_once('(').is_some_and(|(_, count)| count.contains(['x', '×']))
}

/// The sum in `50 gp of herbs` or `50 gp worth of herbs`, which is no count of anything.
pub fn coins_worth(thing: &str) -> Option<&str> {
    let sum = thing.split_once(" of ")?.0.trim_end_matches(" worth");
    (typed::is_amount(sum) && super::content::is_money(sum)).then_some(sum)
}

/// Whether a name that was read from a list may be several things, or have a count or markup left in it.
pub fn may_be_misread(name: &str) -> bool {
    [" and ", " & ", " or ", "/"].iter().any(|joiner| name.contains(joiner))
        || !name.contains(char::is_alphabetic)
        || name.contains(['<', '*', '[', '×'])
        || name.starts_with(|mark: char| mark.is_ascii_digit())
}

/// `Forest/Hill` and `Swamp, or Bog` as lists.
pub fn places(text: &str) -> String {
    let text = text.trim_end_matches('.').to_owned();
    [", or ", ", and ", " or ", "/"].iter().fold(text, |text, it| text.replace(it, ", "))
}
