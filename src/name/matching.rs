//! Which names a typed text could mean, and how surely.

use std::collections::HashMap;

use unicode_normalization::char::is_combining_mark;

use super::key;

/// Parts a suggestion's name from what its label says about it.
pub const LABEL_MARK: &str = " · ";
/// Follows the name of something that is still being made.
pub const UNDER_WAY: &str = " (under way)";
/// The least Jaro-Winkler likeness at which a text passes for a slip of the finger.
const SLIP: f64 = 0.85;
const MOST_EXTRA_LETTERS: usize = 3;
/// Names this close to the likeliest are offered beside it.
const TIE: f64 = 0.02;

/// The surest comes first. Case, spacing and the kind of apostrophe never matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    Exact,
    ButForAccents,
    ButForPlural,
    BeginsWord,
    /// Inside a word, or misspelt.
    Near,
}

impl Closeness {
    pub fn is_whole(self) -> bool {
        self <= Self::ButForPlural
    }
}

/// How close the closest names are, and their places in the list.
pub type Found = (Closeness, Vec<usize>);

/// A list of names to look typed text up in.
#[derive(Debug, Default)]
pub struct Names {
    /// Each with its [`plain`] spelling.
    names: Vec<(String, String)>,
    by_plain: HashMap<String, Vec<usize>>,
}

impl<S: Into<String>> FromIterator<S> for Names {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let mut all = Self::default();
        names.into_iter().for_each(|name| all.add(name.into()));
        all
    }
}

impl Names {
    /// For what a character holds, where `Longsword #2` also answers to `Longsword`.
    pub fn of_handles<S: Into<String>>(handles: impl IntoIterator<Item = S>) -> Self {
        let mut all: Self = handles.into_iter().collect();
        for (at, (handle, _)) in all.names.iter().enumerate() {
            if stem(handle) != handle {
                all.by_plain.entry(plain(stem(handle))).or_default().push(at);
            }
        }
        all
    }

    pub fn add(&mut self, name: String) {
        let spelling = plain(&name);
        self.by_plain.entry(spelling.clone()).or_default().push(self.names.len());
        self.names.push((name, spelling));
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn name(&self, at: usize) -> &str {
        &self.names[at].0
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|(name, _)| name.as_str())
    }

    pub fn has(&self, typed: &str) -> bool {
        self.whole(typed).is_some()
    }

    pub fn has_exactly(&self, typed: &str) -> bool {
        self.spelt(typed).is_some_and(|(closeness, _)| closeness == Closeness::Exact)
    }

    /// The names of which `typed` is the whole. A suggestion's label stands for its name.
    pub fn whole(&self, typed: &str) -> Option<Found> {
        if self.is_empty() {
            return None;
        }
        let heads = typed.rmatch_indices(LABEL_MARK).map(|(at, _)| &typed[..at]);
        [typed].into_iter().chain(heads).find_map(|text| self.spelt(text)).or_else(|| {
            let mut others = other_numbers(typed).into_iter();
            Some((Closeness::ButForPlural, others.find_map(|other| self.spelt(&other))?.1))
        })
    }

    fn spelt(&self, typed: &str) -> Option<Found> {
        let (spelling, exact) = (plain(typed), key(typed));
        let alike = self.by_plain.get(&spelling)?;
        let tests: [(_, &dyn Fn(usize) -> bool); 4] = [
            (Closeness::Exact, &|at| key(self.name(at)) == exact),
            (Closeness::Exact, &|at| key(stem(self.name(at))) == exact),
            (Closeness::ButForAccents, &|at| self.names[at].1 == spelling),
            (Closeness::ButForAccents, &|_| true),
        ];
        tests.into_iter().find_map(|(closeness, test)| {
            found(closeness, alike.iter().copied().filter(|at| test(*at)))
        })
    }

    pub fn closest(&self, typed: &str) -> Option<Found> {
        self.whole(typed).or_else(|| self.begun(typed)).or_else(|| self.near(typed))
    }

    /// The names with a word that `typed` begins. A bare number begins none: it is a stray count.
    pub fn begun(&self, typed: &str) -> Option<Found> {
        if !typed.contains(char::is_alphabetic) {
            return None;
        }
        let wanted = plain(typed);
        let begins =
            |at: &usize| word_starts(self.name(*at)).any(|rest| plain(rest).starts_with(&wanted));
        found(Closeness::BeginsWord, self.containing(&wanted).filter(begins))
    }

    fn containing(&self, part: &str) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(move |at| !part.is_empty() && self.names[*at].1.contains(part))
    }

    fn near(&self, typed: &str) -> Option<Found> {
        let wanted = plain(typed);
        let singular = plain(&pluralizer::pluralize(typed, 1, false));
        let inside = |part: &String| found(Closeness::Near, self.containing(part));
        inside(&wanted).or_else(|| inside(&singular)).or_else(|| {
            // A name with a count or another name after it is no slip, however alike they begin.
            let digits = |text: &str| text.replace(|mark: char| !mark.is_ascii_digit(), "");
            let likeness = |(_, name): &(String, String)| {
                let is_comparable = wanted.len() <= name.len() + MOST_EXTRA_LETTERS;
                let likeness =
                    if is_comparable { strsim::jaro_winkler(&wanted, name) } else { 0.0 };
                if likeness > SLIP && digits(&wanted).len() > digits(name).len() {
                    0.0
                } else {
                    likeness
                }
            };
            let likeness: Vec<_> = self.names.iter().map(likeness).collect();
            let least = likeness.iter().fold(SLIP, |least, each| least.max(each - TIE));
            found(Closeness::Near, (0..likeness.len()).filter(|at| likeness[*at] > least))
        })
    }

    /// The name that `typed` is most likely meant for, however loosely.
    pub fn likeliest(&self, typed: &str) -> Option<&str> {
        self.closest(typed).map(|(_, places)| self.name(places[0]))
    }
}

fn found(closeness: Closeness, places: impl Iterator<Item = usize>) -> Option<Found> {
    let places: Vec<_> = places.collect();
    (!places.is_empty()).then_some((closeness, places))
}

/// A name's [`key`] without accents. Only Latin letters are respelt: different words of another
/// script can sound alike.
pub fn plain(name: &str) -> String {
    let key = key(name);
    if key.is_ascii() {
        return key;
    }
    let mut plain = String::new();
    for letter in key.chars() {
        let is_latin = matches!(letter, 'À'..='ɏ' | 'Ḁ'..='ỿ') && letter.is_alphabetic();
        match deunicode::deunicode_char(letter).filter(|_| is_latin) {
            Some(letters) => plain.push_str(&letters.to_ascii_lowercase()),
            None if is_combining_mark(letter) && plain.ends_with(|last: char| last.is_ascii()) => {}
            None => plain.push(letter),
        }
    }
    plain
}

/// A handle without what tells it from its namesakes.
pub fn stem(handle: &str) -> &str {
    let name = handle.strip_suffix(UNDER_WAY).unwrap_or(handle);
    let numbered = name.rsplit_once(" #").filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(name, |(name, _)| name)
}

/// The name from the start of each of its words.
fn word_starts(name: &str) -> impl Iterator<Item = &str> {
    let is_break =
        |mark: char| !mark.is_alphanumeric() && !"'’".contains(mark) && !is_combining_mark(mark);
    let breaks = name.match_indices(is_break);
    [name].into_iter().chain(breaks.map(|(at, mark)| &name[at + mark.len()..]))
}

/// `typed` with its noun in the other number. The noun is the last word or, as in
/// `Potions of Healing` and `Shields, +1`, the last before a qualifier.
fn other_numbers(typed: &str) -> Vec<String> {
    let typed = typed.trim().to_lowercase();
    let qualifier =
        [" of ", ",", " (", " +", " #"].iter().filter_map(|mark| typed.find(mark)).min();
    let mut others = Vec::new();
    for end in [Some(typed.len()), qualifier].into_iter().flatten() {
        let (head, tail) = typed.split_at(end);
        let (before, noun) = head.split_at(head.rfind(' ').map_or(0, |space| space + 1));
        if !noun.ends_with(char::is_alphabetic) {
            continue;
        }
        let inflected = [1, 2].map(|count| pluralizer::pluralize(noun, count, false));
        // Invented words, and `Dwarfs`, take the regular ending whatever the dictionary says.
        let regular = ["s", "es"].into_iter().filter_map(|ending| noun.strip_suffix(ending));
        let nouns = inflected.iter().map(String::as_str).chain(regular);
        others.extend(nouns.map(|noun| format!("{before}{noun}{tail}")));
    }
    others
}

#[cfg(test)]
mod tests {
    use super::Closeness::*;
    use super::*;

    fn assert_finds(names: &Names, cases: &[(&str, Closeness, &[&str])]) {
        for (typed, closeness, meant) in cases {
            let (found, places) = names.closest(typed).unwrap_or_else(|| panic!("{typed}"));
            let places: Vec<_> = places.into_iter().map(|at| names.name(at)).collect();
            assert_eq!((found, &places[..]), (*closeness, *meant), "{typed}");
        }
    }

    #[test]
    fn case_spacing_apostrophes_accents_and_plurals_do_not_matter() {
        let names = [
            "Smith's Tools",
            "Ydrǣsk",
            "Frédéric",
            "Søren",
            "Ruby",
            "Knife",
            "Wolf Tooth",
            "Potion of Healing",
            "Shield, +1",
        ];
        assert_finds(
            &names.into_iter().collect(),
            &[
                ("  smith’s   TOOLS", Exact, &["Smith's Tools"]),
                ("ydræ\u{304}sk", Exact, &["Ydrǣsk"]),
                ("Ydraesk", ButForAccents, &["Ydrǣsk"]),
                ("Frederic", ButForAccents, &["Frédéric"]),
                ("soren", ButForAccents, &["Søren"]),
                ("Rubies", ButForPlural, &["Ruby"]),
                ("knives", ButForPlural, &["Knife"]),
                ("Wolf Teeth", ButForPlural, &["Wolf Tooth"]),
                ("Smith's Tool", ButForPlural, &["Smith's Tools"]),
                ("Potions of Healing", ButForPlural, &["Potion of Healing"]),
                ("Shields, +1", ButForPlural, &["Shield, +1"]),
                ("Ruby · 50 gp", Exact, &["Ruby"]),
            ],
        );
    }

    #[test]
    fn an_exact_spelling_wins() {
        assert_finds(
            &["Épée", "Epee", "Ash", "Ashes", "刀", "到"].into_iter().collect(),
            &[
                ("épée", Exact, &["Épée"]),
                ("epee", Exact, &["Epee"]),
                ("épee", ButForAccents, &["Épée", "Epee"]),
                ("ashes", Exact, &["Ashes"]),
                ("刀", Exact, &["刀"]),
            ],
        );
    }

    #[test]
    fn the_start_of_a_word_is_surer_than_its_middle_or_a_slip() {
        let names = ["Steel", "Silvered Steel", "Repeating Crossbow", "Potion 2"];
        let names = names.into_iter().collect();
        assert_finds(
            &names,
            &[
                ("steel", Exact, &["Steel"]),
                ("silv", BeginsWord, &["Silvered Steel"]),
                ("cross", BeginsWord, &["Repeating Crossbow"]),
                ("stee", BeginsWord, &["Steel", "Silvered Steel"]),
                ("ep", Near, &["Repeating Crossbow"]),
                ("Steal", Near, &["Steel"]),
                ("2", Near, &["Potion 2"]),
            ],
        );
        for typed in ["Mithral", "Steel and Leather", "Steel 3"] {
            assert_eq!(names.closest(typed), None, "{typed}");
        }
    }

    #[test]
    fn only_handles_answer_to_the_name_without_its_number() {
        let handles = ["Axe #1", "Axe #2", "Axe of Doom", "Bow (under way)"];
        assert_finds(
            &Names::of_handles(handles),
            &[
                ("axe", Exact, &["Axe #1", "Axe #2"]),
                ("axe #2", Exact, &["Axe #2"]),
                ("bow", Exact, &["Bow (under way)"]),
            ],
        );
        assert!(!Names::from_iter(handles).has("axe"));
    }
}
