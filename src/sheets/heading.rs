//! One cell of a header, taken apart.

use super::{grid, units};
use crate::dice::DiceSum;

#[derive(Clone, Default)]
pub struct Heading {
    /// In lower case, without digits or whatever is in brackets.
    pub words: Vec<String>,
    /// From a heading such as `Ingredient 2`.
    pub number: String,
    /// From its first bracket on.
    pub aside: String,
}

impl Heading {
    pub fn of(text: &str) -> Self {
        let text = grid::label(text);
        let (main, aside) = text.split_at(text.find(['(', '[']).unwrap_or(text.len()));
        let main = match main.trim() {
            "#" => "number",
            main if main == "d%" || DiceSum::read(main).is_some() => "dice",
            main => main,
        };
        let number = main.chars().filter(char::is_ascii_digit).collect();
        Self { words: words(main), number, aside: aside.to_owned() }
    }

    pub fn spelling(&self) -> String {
        self.words.concat()
    }

    /// The unit in a heading such as `price_gp`, and the other words.
    pub fn unit(&self) -> Option<(&str, Vec<String>)> {
        let is_unit = |word: &&String| word.len() > 1 && units::measure_of(word).is_some();
        let unit = self.words.iter().find(is_unit)?;
        let is_left = |word: &&String| *word != unit && !["in", "pieces"].contains(&word.as_str());
        Some((unit, self.words.iter().filter(is_left).cloned().collect()))
    }
}

/// Parted by anything but a letter, and where a capital follows a small letter.
pub fn words(text: &str) -> Vec<String> {
    let (mut spaced, mut after_small) = (String::new(), false);
    for letter in text.chars() {
        if !letter.is_alphabetic() || (after_small && letter.is_uppercase()) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|_| letter.is_alphabetic()));
        after_small = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// Takes off the words that all the headings begin with, and returns them.
pub fn strip_shared_prefix(headings: &mut [Heading]) -> String {
    let mut prefix = Vec::new();
    while let [first, _, ..] = &*headings
        && headings.iter().all(|each| each.words.len() > 1 && each.words[0] == first.words[0])
    {
        prefix.push(first.words[0].clone());
        headings.iter_mut().for_each(|each| drop(each.words.remove(0)));
    }
    prefix.join(" ")
}
