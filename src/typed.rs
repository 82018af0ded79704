//! Numbers and lists as people type them: `1,500`, `2 Steel, Leather, "Shield, +1"`.

use crate::money::Coins;
use crate::refusal::Refusal;
use crate::time::Minutes;
use crate::{limits, name, refuse};

/// Coins can be called by these, and so can materials.
const METALS: [&str; 5] = ["platinum", "gold", "electrum", "silver", "copper"];

/// A number in thousandths, which keeps `2.5` exact. Takes `+3`, `−1`, `1,500`, `2.5`, `2,5`
/// and `1.500,50`.
pub fn thousandths(typed: &str) -> Result<i128, Refusal> {
    let shown = name::clipped(typed.trim(), 40);
    check_spaces(typed)?;
    let text = name::key(typed);
    let (sign, digits) = match text.strip_prefix('-') {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(&text)),
    };
    let is_grouped = |whole: &str, mark: char| {
        !whole.starts_with(['0', mark]) && whole.split(mark).skip(1).all(|group| group.len() == 3)
    };
    let before_point = digits.split('.').next().unwrap_or_default();
    let plain = match digits.split_once(',') {
        Some((whole, fraction)) if whole.contains('.') && is_grouped(whole, '.') => {
            format!("{}.{fraction}", whole.replace('.', ""))
        }
        _ if before_point.contains(',') && is_grouped(before_point, ',') => {
            before_point.replace(',', "") + &digits[before_point.len()..]
        }
        _ => digits.replace(',', "."),
    };
    let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
    if !plain.contains(|c: char| c.is_ascii_digit())
        || !whole.chars().chain(fraction.chars()).all(|c| c.is_ascii_digit())
    {
        refuse!("“{shown}” is not a number. Type it in digits, like 3 or 2.5.");
    }
    if fraction.len() == 3 && !digits.contains(',') && !whole.trim_start_matches('0').is_empty() {
        let decimal = format!("{whole}.{fraction}");
        let decimal = decimal.trim_end_matches('0').trim_end_matches('.');
        refuse!(
            "“{shown}” could be a decimal or thousands: {decimal} or {whole}{fraction}. Type the one that you mean."
        );
    }
    let fraction = fraction.trim_end_matches('0');
    if fraction.len() > 3 {
        refuse!("“{shown}” has too many decimals. Round it.");
    }
    match format!("{whole}{fraction:0<3}").parse::<i128>() {
        Ok(number) if whole.len() <= 24 => Ok(sign * number),
        _ => refuse!("“{shown}” is too large. Type a smaller number."),
    }
}

/// A space may group thousands, as in `1 500`. Any other between digits parts two numbers.
fn check_spaces(typed: &str) -> Result<(), Refusal> {
    for (word, next) in typed.split_whitespace().zip(typed.split_whitespace().skip(1)) {
        let ends_in_digit =
            word.trim_end_matches([',', '.']).ends_with(|c: char| c.is_ascii_digit());
        if ends_in_digit && !matches!(next.bytes().take_while(u8::is_ascii_digit).count(), 0 | 3) {
            refuse!(
                "“{}” has two numbers side by side. Type one.",
                name::clipped(typed.trim(), 40)
            );
        }
    }
    Ok(())
}

pub fn whole_number(typed: &str, least: i64, most: i64) -> Result<i64, Refusal> {
    let number = thousandths(typed)?;
    match i64::try_from(number / 1000) {
        _ if number % 1000 != 0 => {
            refuse!("{} is not a whole number. Use one from {least} to {most}.", typed.trim())
        }
        Ok(whole) if (least..=most).contains(&whole) => Ok(whole),
        _ => {
            refuse!("{} is out of range: use a whole number from {least} to {most}.", typed.trim())
        }
    }
}

/// Reads `2 gp 5 sp`, `1k gp` or `1.5 days` as a sum. `unit` gives each unit's worth, and is asked about
/// "" for a bare number. `None` means that the text is not such a measure at all.
pub fn measure(typed: &str, unit: impl Fn(&str) -> Option<i64>) -> Option<Result<i128, Refusal>> {
    let text = name::key(typed);
    let mut rest = text.as_str();
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
        let (word, after) =
            after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        if !number.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let thousands = || Some(unit(word.strip_prefix('k')?)? * 1000);
        parts.push((number, i128::from(unit(word).or_else(thousands)?)));
        rest = after.trim_start_matches(',');
    }
    let worth = |(number, unit): &(&str, i128)| Ok(thousandths(number)? * unit);
    (!parts.is_empty()).then(|| check_spaces(typed).and_then(|()| parts.iter().map(worth).sum()))
}

/// Whether a piece of a list can only be coins or time, and so is never a name.
pub fn is_amount(piece: &str) -> bool {
    let names_metal = || METALS.iter().any(|metal| name::key(piece).ends_with(metal));
    piece.contains(|mark: char| mark.is_ascii_digit())
        && ((Coins::in_list(piece).is_some() && !names_metal())
            || Minutes::in_list(piece, Minutes::DAY).is_some())
}

/// Splits at commas, semicolons and line ends, except inside quotes and in `1,500`. Quotes stay.
pub fn pieces(typed: &str) -> Result<Vec<String>, Refusal> {
    let letters: Vec<char> = typed.chars().collect();
    let is_digit = |at: usize| letters.get(at).is_some_and(char::is_ascii_digit);
    let groups_thousands = |at: usize| {
        at > 0 && is_digit(at - 1) && (1..=3).all(|on| is_digit(at + on)) && !is_digit(at + 4)
    };
    let (mut pieces, mut piece, mut quoted) = (Vec::new(), String::new(), false);
    for (at, &letter) in letters.iter().enumerate() {
        // An inch mark, as in 12" Blade, opens nothing.
        let opens = at == 0 || !letters[at - 1].is_alphanumeric();
        match letter {
            _ if is_quote(letter) => {
                quoted = !quoted
                    && (opens || letters[at + 1..].first().is_some_and(|next| is_quote(*next)));
                piece.push(letter);
            }
            ',' if groups_thousands(at) => piece.push(letter),
            ',' | ';' | '\n' if !quoted => pieces.push(std::mem::take(&mut piece)),
            _ => piece.push(letter),
        }
    }
    if quoted {
        refuse!("A quotation mark is never closed. Close it or take it out.");
    }
    pieces.push(piece);
    let pieces: Vec<_> = pieces
        .iter()
        .map(|piece| name::one_line(piece))
        .filter(|piece| !piece.is_empty())
        .collect();
    if pieces.len() > limits::LIST_LENGTH {
        refuse!(
            "That list has {} parts, and the limit is {}. Split it.",
            pieces.len(),
            limits::LIST_LENGTH
        );
    }
    pieces.windows(2).try_for_each(|pair| check_decimal_comma(&pair[0], &pair[1]))?;
    Ok(pieces)
}

/// In a list, `2,5 gp` could be one sum or two parts.
fn check_decimal_comma(before: &str, after: &str) -> Result<(), Refusal> {
    let count = before.rsplit('=').next().unwrap_or(before).trim();
    let is_count = !count.is_empty() && count.bytes().all(|mark| mark.is_ascii_digit());
    if is_count && (is_amount(after) || Coins::in_list(after).is_some()) {
        refuse!(
            "“{count},{after}” could be {count}.{after}, or {count} of something and then {after}. Type {count}.{after}, or say what the {count} counts."
        );
    }
    Ok(())
}

/// [`pieces`], where a comma may be inside a name. The longest that `is_name` knows wins.
pub fn pieces_around(typed: &str, is_name: impl Fn(&str) -> bool) -> Result<Vec<String>, Refusal> {
    let pieces = pieces(typed)?;
    let (mut rest, mut whole) = (pieces.as_slice(), Vec::new());
    while !rest.is_empty() {
        let joined = (2..=rest.len()).map(|length| (length, rest[..length].join(", ")));
        // Twice a name's limit leaves room for a count and a word before it.
        let joined = joined.take_while(|(_, text)| text.chars().count() <= 2 * limits::NAME_CHARS);
        let named = joined
            .filter(|(_, text)| is_name(text) || counted(text).is_ok_and(|it| is_name(&it.name)));
        let (length, piece) = named.last().unwrap_or_else(|| (1, rest[0].clone()));
        whole.push(piece);
        rest = &rest[length..];
    }
    Ok(whole)
}

/// The name in `all Steel` or `all my Steel`.
pub fn after_all(piece: &str) -> Option<&str> {
    let after = |word: &str, text| str::split_once(text, ' ').filter(|it| name::same(it.0, word));
    let (_, rest) = after("all", piece)?;
    Some(after("my", rest).map_or(rest, |(_, name)| name))
}

fn is_quote(letter: char) -> bool {
    matches!(letter, '"' | '“' | '”')
}

/// Undoes [`quoted`].
pub fn unquoted(piece: &str) -> String {
    let piece = piece.trim();
    match piece.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote)) {
        Some(inner) => inner.replace("\"\"", "\""),
        None => piece.to_owned(),
    }
}

/// A name as it must be typed inside a list.
pub fn quoted(name: &str) -> String {
    let starts_with_count = name.starts_with(|c: char| c.is_ascii_digit() || "+-−".contains(c));
    if starts_with_count
        || is_amount(&format!("1 {name}"))
        || name.contains([',', ';', '"', '“', '”', '=', ':', '×'])
    {
        format!("\"{}\"", name.replace('"', "\"\""))
    } else {
        name.to_owned()
    }
}

/// One piece of a list: a name, with its count if one was typed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Counted {
    pub count: Option<i64>,
    pub name: String,
}

/// Reads `Steel`, `2 Steel`, `2x Steel`, `Steel x2`, `Steel ×2` and `Steel:2`.
pub fn counted(piece: &str) -> Result<Counted, Refusal> {
    let is_number = |word: &str| {
        let digits = word.trim().trim_start_matches(['-', '−']);
        digits.starts_with(|c: char| c.is_ascii_digit())
            && digits.chars().all(|c| c.is_ascii_digit() || ",.^".contains(c))
    };
    let leading = piece.split_once(' ').map(|(count, rest)| {
        let rest = rest.strip_prefix("x ").or(rest.strip_prefix("× ")).unwrap_or(rest);
        (count.trim_end_matches(['x', '×']), rest)
    });
    let trailing =
        [":", " x", "×"].map(|mark| piece.rsplit_once(mark).map(|(rest, count)| (count, rest)));
    let split = leading
        .into_iter()
        .chain(trailing.into_iter().flatten())
        .find(|(count, _)| is_number(count));
    let Some((count, rest)) = split else {
        return Ok(Counted { count: None, name: unquoted(piece) });
    };
    let name = unquoted(rest);
    let count = whole_number(count, 1, limits::QUANTITY)
        .map_err(|why| Refusal(format!("The quantity of {name}: {why}")))?;
    Ok(Counted { count: Some(count), name })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_with_separators_and_signs() {
        for (typed, expected) in [
            ("1,500", 1_500_000),
            ("2.5", 2_500),
            ("2,5", 2_500),
            ("−5", -5_000),
            ("+3", 3_000),
            ("0.125", 125),
            ("0,125", 125),
            ("1 500", 1_500_000),
            ("1,500.25", 1_500_250),
            ("1.500,50", 1_500_500),
            ("1.500,00", 1_500_000),
        ] {
            assert_eq!(thousandths(typed), Ok(expected), "{typed}");
        }
        assert!(thousandths("1.500").unwrap_err().0.contains("decimal or thousands"));
        for typed in ["#N/A", "2 5", "2, 5", "1.5,0"] {
            assert!(thousandths(typed).is_err(), "{typed}");
        }
        assert!(whole_number("2.5", 1, 9).unwrap_err().0.contains("not a whole number"));
    }

    #[test]
    fn a_list_keeps_quoted_commas_and_thousands() {
        let expected = ["2 Steel", "1,500 gp", "\"Shield, +1\"", "12\" Blade"];
        assert_eq!(pieces("2 Steel,1,500 gp; \"Shield, +1\", 12\" Blade,").unwrap(), expected);
    }

    #[test]
    fn the_longest_known_name_keeps_its_commas() {
        let is_name = |name: &str| ["Shield, +1", "Shield, +1, Spiked"].contains(&name);
        assert_eq!(
            pieces_around("2 Shield, +1, Spiked, Shield,+1 x3, Shield, Axe", is_name).unwrap(),
            ["2 Shield, +1, Spiked", "Shield, +1 x3", "Shield", "Axe"]
        );
    }

    #[test]
    fn a_decimal_comma_in_a_list_is_refused_with_both_readings() {
        for typed in ["2,5 gp", "Steel, 2,5 gp", "price=2,5 gp"] {
            let Refusal(why) = pieces(typed).unwrap_err();
            assert!(why.contains("2.5 gp, or 2 of something and then 5 gp"), "{typed}: {why}");
        }
        assert_eq!(pieces("3 gp,5 sp").unwrap(), ["3 gp", "5 sp"]);
    }

    #[test]
    fn a_count_may_come_first_or_last() {
        for typed in
            ["2 Steel", "2x Steel", "2 x Steel", "Steel:2", "Steel: 2", "Steel x2", "Steel ×2"]
        {
            assert_eq!(
                counted(typed),
                Ok(Counted { count: Some(2), name: "Steel".into() }),
                "{typed}"
            );
        }
        for typed in
            ["0 Steel", "−5 Steel", "1000000000000000000 Steel", "10^18 Steel", "1.5 Steel"]
        {
            assert!(counted(typed).unwrap_err().0.contains("quantity of Steel"), "{typed}");
        }
    }

    #[test]
    fn any_name_survives_quoting() {
        for name in
            ["Shield, +1", "10 Foot Pole", "The \"Edge\", dull", "Mark:2", "12\" Blade, long", "gp"]
        {
            let listed = pieces(&format!("3 {}, Steel", quoted(name))).unwrap();
            assert_eq!(counted(&listed[0]), Ok(Counted { count: Some(3), name: name.into() }));
        }
    }
}
