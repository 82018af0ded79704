//! Names as people type them: cleaning, comparing and looking up.

mod dialogue;
mod matching;

pub use dialogue::{Answer, Dialogue, Doubt, Reading};
pub use matching::{Closeness, LABEL_MARK, Names, UNDER_WAY, plain, stem};
use unicode_normalization::UnicodeNormalization;

use crate::refusal::Refusal;
use crate::{limits, refuse};

/// What two spellings of one name share: case, spacing and the kind of apostrophe are dropped.
/// It is stored under a unique index, so it keeps accents: `Épée` and `Epee` can both exist.
pub fn key(name: &str) -> String {
    if let Some(letters) = plain_key(name) {
        return letters.map(char::from).collect();
    }
    name.replace('´', "'")
        .nfkc()
        .flat_map(char::to_lowercase)
        .filter(|letter| !letter.is_whitespace() && !is_invisible(*letter))
        .map(|letter| match letter {
            '’' | '‘' | 'ʼ' | '`' | '′' => '\'',
            '“' | '”' => '"',
            '‐' | '–' | '—' | '−' => '-',
            other => other,
        })
        .collect()
}

/// A short cut for the odds, which compare names in their inner loop. Nearly all names are plain.
fn plain_key(name: &str) -> Option<impl Iterator<Item = u8>> {
    let letters = name.bytes().filter(u8::is_ascii_graphic);
    (name.is_ascii() && !name.contains('`'))
        .then(|| letters.map(|letter| letter.to_ascii_lowercase()))
}

/// Most names differ in this, and then so do their keys.
fn initial(name: &str) -> Option<u8> {
    name.bytes().next().filter(u8::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase())
}

pub fn same(one: &str, other: &str) -> bool {
    if let (Some(one), Some(other)) = (initial(one), initial(other))
        && one != other
    {
        return false;
    }
    one == other
        || match (plain_key(one), plain_key(other)) {
            (Some(one), Some(other)) => one.eq(other),
            _ => key(one) == key(other),
        }
}

/// Control characters, and marks that hide in or reorder text. Joiners stay, for emoji.
pub fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{200B}' | '\u{FEFF}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Text on one line, with single spaces.
pub fn one_line(typed: &str) -> String {
    let words = typed.split_whitespace();
    let visible = words.map(|word| word.replace(is_invisible, ""));
    let kept: Vec<_> = visible.filter(|word| !word.is_empty()).collect();
    kept.join(" ")
}

/// A new name, fit to store.
pub fn checked(typed: &str) -> Result<String, Refusal> {
    let name = one_line(typed);
    if name.is_empty() {
        refuse!("The name is empty. Type one.");
    }
    within(name, limits::NAME_CHARS, "name")
}

/// Free text, fit to store.
pub fn checked_text(typed: &str) -> Result<String, Refusal> {
    within(one_line(typed), limits::TEXT_CHARS, "text")
}

/// [`checked_text`], for notes.
pub fn checked_note(typed: &str) -> Result<String, Refusal> {
    within(one_line(typed), limits::NOTE_CHARS, "note")
}

fn within(text: String, most: usize, what: &str) -> Result<String, Refusal> {
    let length = text.chars().count();
    if length > most {
        refuse!("That {what} has {length} characters, and the limit is {most}. Shorten it.");
    }
    Ok(text)
}

/// "206,972".
pub fn grouped(count: i64) -> String {
    match count {
        ..1_000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1_000), count % 1_000),
    }
}

/// At most `most` characters, ending in an ellipsis if any were cut.
pub fn clipped(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_owned();
    }
    text.chars().take(most - 1).chain(['…']).collect()
}

/// [`Dialogue::find`], where there is nobody to ask.
pub fn find<T>(
    typed: &str,
    what: &str,
    all: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> &str,
) -> Result<T, Refusal> {
    Dialogue::default().find(typed, what, all, name)
}

/// "A, B and C", cut short after a dozen.
pub fn some_of<S: AsRef<str>>(names: impl IntoIterator<Item = S>, conjunction: &str) -> String {
    const MOST: usize = 12;
    let mut names: Vec<String> = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
    if names.len() > MOST + 1 {
        let others = names.split_off(MOST).len();
        names.push(format!("{others} others"));
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => names.concat(),
    }
}

/// "1 day", "3 days".
pub fn counted(count: i64, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// " ×3" after a name, or nothing for one.
pub fn batch(quantity: i64) -> String {
    if quantity > 1 { format!(" ×{quantity}") } else { String::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look_up(typed: &str) -> Result<&'static str, Refusal> {
        find(typed, "material", ["Steel", "Silvered Steel", "Smith's Tools", "Ydrǣsk"], |name| {
            name
        })
    }

    #[test]
    fn case_spacing_and_apostrophes_do_not_matter() {
        assert_eq!(look_up("  smith’s   TOOLS"), Ok("Smith's Tools"));
        assert_eq!(look_up("ydræ\u{304}sk"), Ok("Ydrǣsk"));
    }

    #[test]
    fn an_exact_name_wins_and_several_partial_ones_are_listed() {
        assert_eq!(look_up("steel"), Ok("Steel"));
        assert!(look_up("stee").unwrap_err().0.contains("Steel or Silvered Steel"));
    }

    #[test]
    fn a_typo_is_offered_a_name_but_not_taken_for_it() {
        assert!(look_up("Steal").unwrap_err().0.contains("Did you mean Steel?"));
    }

    #[test]
    fn a_stored_name_has_no_control_characters() {
        assert_eq!(checked("a\u{1b}[2J\n b\u{202E}"), Ok("a[2J b".to_owned()));
        assert!(checked(" \u{200B} ").is_err());
    }
}
