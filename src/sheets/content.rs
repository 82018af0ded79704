//! What a column's cells look like.

use std::collections::HashSet;

use super::spellings::Sense;
use super::units::{self, Measure};
use super::{cell, column, heading, lists};
use crate::dice::DiceSum;
use crate::fields::{Field, FieldKind};
use crate::money::Coins;
use crate::{limits, name, typed};

const RARITIES: [&str; 9] = [
    "mundane",
    "common",
    "uncommon",
    "rare",
    "veryrare",
    "epic",
    "legendary",
    "artifact",
    "unique",
];

/// What a count may be given in. A length is not among them: `50 ft` of rope is one rope.
const PORTIONS: [&str; 25] = [
    "unit", "piece", "pc", "dose", "portion", "vial", "flask", "bottle", "jar", "sprig", "pinch",
    "drop", "day", "use", "lb", "pound", "oz", "bag", "sack", "set", "pair", "stick", "sheet",
    "serving", "ration",
];

/// The count in `3 vials` or `1d4 doses`.
pub fn before_portion(text: &str) -> Option<&str> {
    let (count, word) = text.rsplit_once(' ')?;
    let word = word.trim_end_matches('.').trim_end_matches('s');
    (has_digit(count) && PORTIONS.iter().any(|it| it.eq_ignore_ascii_case(word))).then_some(count)
}

pub fn is_rarity(text: &str) -> bool {
    text.len() < 12 && RARITIES.contains(&&*name::key(text).replace(['_', '-'], ""))
}

pub fn is_high_rarity(text: &str) -> bool {
    let spellings = RARITIES[3..].iter().chain(&["very rare", "very_rare"]);
    text.len() < 10 && spellings.into_iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

/// Digits with no words, even if they are no number that can be read.
pub fn is_number(text: &str) -> bool {
    has_digit(text) && !cell::plain_number(text).contains(char::is_alphabetic)
}

/// Before the number it has at most a sign or a short word, as in `$5` or `GP 5`.
fn is_led_by_a_number(text: &str) -> bool {
    text.chars().take(5).any(char::is_numeric)
}

/// With its coin named.
pub fn is_money(text: &str) -> bool {
    Coins::in_list(text).is_some()
}

/// The number and the word in `12 crowns`, if that is no coin of the rules.
pub fn in_other_money(text: &str) -> Option<(&str, &str)> {
    let (number, word) = text.trim_end_matches('.').split_at(text.find(char::is_alphabetic)?);
    (is_number(number)
        && word.chars().all(char::is_alphabetic)
        && Coins::read(text).is_err()
        && units::coin(word).is_none())
    .then(|| (number.trim(), word))
}

pub fn is_weight(text: &str) -> bool {
    let unit = in_other_money(text).map(|(_, unit)| unit);
    unit.is_some_and(|unit| ["lb", "lbs", "kg"].contains(&unit))
}

pub fn is_dice(text: &str) -> bool {
    DiceSum::read(text).is_some()
}

/// What no header would hold.
pub fn is_figure(text: &str) -> bool {
    is_number(text) || is_money(text) || (is_dice(text) && !text.starts_with(['d', 'D']))
}

/// Such as `2 Moss`.
pub fn is_counted(text: &str) -> bool {
    typed::counted(text)
        .is_ok_and(|it| it.count.is_some() && it.name.starts_with(char::is_uppercase))
        && !typed::is_amount(text)
        && before_portion(text).is_none()
}

/// Such as `2 dried moss` or `2 moss, wax`, which prose and measures can resemble.
pub fn may_be_counted_list(text: &str) -> bool {
    let has_count = |it: &String| {
        typed::counted(it).is_ok_and(|it| it.count.is_some())
            && (!typed::is_amount(it) && before_portion(it).is_none() && !is_weight(it))
    };
    typed::pieces(text).is_ok_and(|all| all.iter().any(has_count))
}

/// Such as `50 gp` or `2d6 x 10 gold pieces`.
pub fn is_coins_found(text: &str) -> bool {
    let is_idle = |word: &String| ["d", "x", "piece", "pieces"].contains(&word.as_str());
    let is_coin = |word: &String| units::coin(word).is_some() || Sense::Money.has(word);
    text.trim_start_matches(['d', '(']).starts_with(char::is_numeric) && {
        let words = heading::words(text);
        words.iter().any(is_coin) && words.iter().all(|word| is_coin(word) || is_idle(word))
    }
}

/// Such as `2 Moss, Vial`.
pub fn is_counted_list(text: &str) -> bool {
    typed::pieces(text).is_ok_and(|all| all.len() > 1 && all.iter().any(|it| is_counted(it)))
}

/// More likely what goes into a thing than its name.
pub fn is_list(text: &str) -> bool {
    text.contains([',', ';', '\n'])
        || lists::things(text).len() > 1
        || typed::counted(text).is_ok_and(|it| it.count.is_some())
}

/// Such as `2 Moss, Vial` or `Moss, Wax, Vial`, but not `Crossbow, light`.
pub fn is_several(text: &str) -> bool {
    let is_counted = |it: &String| typed::counted(it).is_ok_and(|it| it.count.is_some());
    let plain = text.split('(').next().unwrap_or_default();
    typed::pieces(plain)
        .is_ok_and(|all| all.len() > 2 || all.len() > 1 && all.iter().any(is_counted))
}

/// The two parts of `Rue. Heals a wound`, without any number that leads them, as in `3: Rue: Heals`.
pub fn name_and_description(text: &str) -> Option<(&str, &str)> {
    fn parted(text: &str) -> Option<(&str, &str)> {
        let ways =
            [". ", ": ", " - ", " – ", " — "].iter().filter_map(|mark| text.split_once(mark));
        ways.min_by_key(|(first, _)| first.len())
    }
    let (first, rest) = parted(text)?;
    let (name, rest) = if is_number(first) { parted(rest)? } else { (first, rest) };
    (name.split(' ').count() <= 6).then_some((name.trim(), rest.trim()))
}

/// The name and the count in `Moss (2)` or `Moss (x2)`.
pub fn count_in_brackets(text: &str) -> Option<(&str, u32)> {
    let (name, count) = text.strip_suffix(')')?.rsplit_once('(')?;
    let count = count.trim_matches(['x', '×']);
    let is_digits = count.starts_with(|mark: char| mark.is_ascii_digit());
    Some((name.trim(), count.parse().ok().filter(|_| is_digits)?))
}

/// The first cells of a column that say something.
#[derive(Default)]
pub struct Sample<'a>(pub Vec<&'a str>);

impl<'a> Sample<'a> {
    const SIZE: usize = 40;

    pub fn add(&mut self, text: &'a str) {
        if self.0.len() < Self::SIZE
            && !text.bytes().all(|mark| b"-=:".contains(&mark))
            && cell::read(text).is_ok_and(|text| !text.is_empty() && !cell::is_nothing(text))
        {
            self.0.push(text);
        }
    }

    pub fn any(&self, test: impl Fn(&str) -> bool) -> bool {
        self.0.iter().any(|text| test(text))
    }

    /// At least half, and at least one.
    pub fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        2 * self.0.iter().filter(|text| test(text)).count() >= self.0.len().max(1)
    }

    /// 1, 2, 3 and so on, or many numbers that only rise.
    pub fn numbers_rows(&self) -> bool {
        let rises = self
            .0
            .is_sorted_by(|a, b| a.parse::<u32>().is_ok_and(|a| b.parse().is_ok_and(|b| a < b)));
        self.counts_up(2) || self.0.len() > 5 && rises
    }

    /// 1, 2, 3 and so on, for at least so many rows.
    pub fn counts_up(&self, least: usize) -> bool {
        let from = |first: usize| self.0.iter().zip(first..).all(|(it, at)| it.parse() == Ok(at));
        self.0.len() >= least && (from(0) || from(1))
    }

    /// Whether most cells begin with a name of their own, and go on to describe it.
    pub fn has_described_names(&self) -> bool {
        let parts = self.0.iter().filter_map(|text| name_and_description(text));
        let names = parts.filter(|(_, rest)| rest.split(' ').count() > 3).map(|(name, _)| name);
        2 * names.collect::<HashSet<_>>().len() > self.0.len().max(2)
    }

    /// How many of ten cells differ from the others, if they could be names.
    pub fn variety_of_names(&self) -> Option<usize> {
        let is_code = |text: &str| has_digit(text) && text.len() > 20 && !text.contains(' ');
        let is_name = |text: &str| {
            text.chars().count() <= limits::NAME_CHARS
                && (text.len() > 1 && text.contains(char::is_alphabetic))
                && !(is_figure(text) || is_rarity(text) || is_code(text))
        };
        let distinct = self.0.iter().collect::<HashSet<_>>().len();
        (self.mostly(is_name) || self.has_described_names()).then(|| 10 * distinct / self.0.len())
    }

    /// Whether these could be the field's values, give or take some slips.
    pub fn suits(&self, field: &Field) -> bool {
        let shortened = |text: &str| {
            let spelt = cell::spelt_out(field, text);
            cell::before_remark(field, &spelt).unwrap_or(&spelt).to_owned()
        };
        let suits = |text: &str| match field.kind {
            _ if units::measure(field) == Some(Measure::Money)
                && is_counted_list(text)
                && !is_money(text) =>
            {
                false
            }
            FieldKind::Coins => is_led_by_a_number(text) || is_rarity(text),
            FieldKind::Time => is_number(text) || typed::is_amount(shortened(text).as_str()),
            // It adjusts some other DC.
            FieldKind::Number if field.key == column::DC && text.starts_with('+') => false,
            FieldKind::Number => {
                is_number(&cell::figure(field, &shortened(text)))
                    || cell::is_endless(&shortened(text))
            }
            _ if field.key == column::RARITY && is_rarity(&shortened(text)) => true,
            FieldKind::Flag | FieldKind::Choice => field.read(&shortened(text)).is_ok(),
            // A lone letter is a mark or a code.
            FieldKind::Amounts if text.len() == 1 => false,
            FieldKind::Amounts | FieldKind::Recipe => !is_number(text),
            _ if field.key == "image" => text.starts_with("https://"),
            FieldKind::Text | FieldKind::List => true,
        };
        self.0.is_empty() || self.mostly(suits)
    }
}
