//! What a column may be called: a field's key, its aliases, and the words in `data/synonyms.csv`.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use serde::Deserialize;

use super::heading::{Heading, words};
use super::{Kind, column, units};
use crate::fields::{Field, FieldKind};

const QUANTITY_WORDS: [&str; 5] = ["quantity", "qty", "amount", "count", "number"];

#[derive(Deserialize)]
struct Synonyms {
    kinds: String,
    field: String,
    #[serde(rename = "use")]
    sense: Sense,
    words: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sense {
    Sure,
    /// As sure, and it also says what kind of table this is.
    Kind,
    Guess,
    /// It names no field, and breaks a tie between kinds.
    Hint,
    /// It can be left out of a heading, as in `Time required`.
    Filler,
    /// It tells a list's columns apart as a number would, as in `Ingredient B`.
    Ordinal,
    /// A cell with any of these words means the first of them.
    Value,
    /// It is found in the names of such things, as `sword` is among recipes.
    Thing,
    /// It is a value of the field, and may head a column of names, as `Swamp` does.
    Across,
    /// In a title, it says that the things are owned.
    Inventory,
    /// As a row's name, it means money.
    Money,
    /// It heads a column of money that is gone.
    Spent,
    /// As a row's name, it means that a roll gives nothing.
    Nothing,
}

impl Sense {
    pub fn has(self, text: &str) -> bool {
        let mut rows = SYNONYMS.iter().filter(|row| row.sense == self);
        rows.any(|row| row.words().any(|it| it.eq_ignore_ascii_case(text)))
    }
}

impl Synonyms {
    fn is_for(&self, kind: Kind) -> bool {
        self.kinds.split(' ').any(|it| it == kind.word())
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.words.split(';').map(str::trim)
    }
}

static SYNONYMS: LazyLock<Vec<Synonyms>> = LazyLock::new(|| {
    let rows = csv::Reader::from_reader(&include_bytes!("../../data/synonyms.csv")[..]);
    let rows: Result<_, _> = rows.into_deserialize().collect();
    rows.unwrap_or_else(|error| panic!("synonyms: {error}"))
});

pub fn things(kind: Kind) -> impl Iterator<Item = String> {
    let rows = SYNONYMS.iter().filter(move |row| row.sense == Sense::Thing && row.is_for(kind));
    rows.flat_map(|row| row.words().map(|word| words(word).concat()))
}

/// The field of which a heading that ends in this word is a value.
pub fn field_across(word: &str) -> Option<&'static str> {
    let mut rows = SYNONYMS.iter().filter(|row| row.sense == Sense::Across);
    let is_it = |it: &str| it == word || word.strip_suffix('s') == Some(it);
    rows.find(|row| row.words().any(is_it)).map(|row| &*row.field)
}

/// A cell in the words that its field knows, as `dead` for `Deceased`.
pub fn meant(field: &Field, text: &str) -> Option<&'static str> {
    let mut rows =
        SYNONYMS.iter().filter(|row| row.sense == Sense::Value && row.field == field.key);
    rows.find(|row| row.words().any(|it| it.eq_ignore_ascii_case(text)))?.words().next()
}

/// Why a column is taken for a field, the best reason first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    Corrected,
    Key,
    Alias,
    Synonym,
    Guess,
    Content,
}

#[derive(Clone)]
pub struct Match {
    /// Its place among the kind's columns, of which the first names a row.
    pub field: usize,
    pub ground: Ground,
    pub unit: Option<String>,
}

pub struct Spellings {
    /// Each spelling's fields, the best first.
    fields: HashMap<String, Vec<(usize, Ground)>>,
    lists: Vec<bool>,
    measures: Vec<Option<units::Measure>>,
    /// Words for a row of this kind and no other.
    nouns: HashSet<String>,
    hints: HashSet<String>,
    fillers: HashSet<String>,
    ordinals: HashSet<String>,
}

pub fn is_many(field: &Field) -> bool {
    matches!(field.kind, FieldKind::Amounts | FieldKind::List)
}

impl Spellings {
    pub fn of(kind: Kind, declared: &[Field]) -> Self {
        let spelling = |text: &str| words(text).concat();
        let (mut named, mut nouns, mut hints) = (Vec::new(), HashSet::new(), HashSet::new());
        let (mut fillers, mut ordinals) = (HashSet::new(), HashSet::new());
        for (at, field) in declared.iter().enumerate() {
            named.push((Ground::Key, at, spelling(&field.key)));
            named.extend(field.aliases.iter().map(|alias| (Ground::Alias, at, spelling(alias))));
        }
        for row in SYNONYMS.iter().filter(|row| row.is_for(kind)) {
            let all = || row.words().map(spelling);
            let at = place(declared, &row.field)
                .filter(|_| ![Sense::Value, Sense::Across].contains(&row.sense));
            let ground = if row.sense == Sense::Guess { Ground::Guess } else { Ground::Synonym };
            named.extend(at.into_iter().flat_map(|at| all().map(move |word| (ground, at, word))));
            match row.sense {
                Sense::Kind => nouns.extend(all()),
                Sense::Hint => hints.extend(all()),
                Sense::Ordinal => ordinals.extend(all()),
                Sense::Filler => fillers.extend(all()),
                _ => {}
            }
        }
        named.sort_by_key(|(ground, ..)| *ground);
        let mut fields = HashMap::<_, Vec<_>>::new();
        for (ground, at, word) in named {
            // A list's numbered columns are often named in the singular.
            if let Some(one) = word.strip_suffix('s').filter(|_| is_many(&declared[at])) {
                fields.entry(one.to_owned()).or_default().push((at, ground.max(Ground::Alias)));
            }
            fields.entry(word).or_default().push((at, ground));
        }
        // `Material` names a row, and `Material 1` is a part of a list.
        for places in fields.values_mut() {
            places.sort_by_key(|(at, ground)| (*ground, is_many(&declared[*at])));
        }
        let (lists, measures) = declared.iter().map(|it| (is_many(it), units::measure(it))).unzip();
        Self { fields, lists, measures, nouns, hints, fillers, ordinals }
    }

    /// The fields that a heading may name, the likeliest first.
    pub fn matches(&self, heading: &Heading) -> Vec<Match> {
        let mut found = Vec::new();
        let mut look_up = |words: &[String], least: Ground, unit: Option<&str>, by_unit: bool| {
            for &(field, ground) in self.fields.get(&words.concat()).into_iter().flatten() {
                let unit = unit.filter(|unit| units::measure_of(unit) == self.measures[field]);
                if (heading.number.is_empty() || self.lists[field]) && (unit.is_some() || !by_unit)
                {
                    let (ground, unit) = (ground.max(least), unit.map(str::to_owned));
                    found.push(Match { field, ground, unit });
                }
            }
        };
        let (unit, stem) = heading.unit().unzip();
        look_up(&heading.words, Ground::Key, unit, false);
        let stem = stem.unwrap_or_else(|| heading.words.clone());
        look_up(&stem, Ground::Synonym, unit, true);
        if let [first, rest @ ..] = &stem[..]
            && (["base", "is"].contains(&first.as_str()) || self.names_a_row(first))
        {
            look_up(rest, Ground::Synonym, unit, unit.is_some());
        }
        if let [rest @ .., last] = &heading.words[..]
            && last == column::NAME
        {
            look_up(rest, Ground::Synonym, None, false);
            look_up(std::slice::from_ref(last), Ground::Guess, None, false);
        }
        if let [rest @ .., last] = &heading.words[..]
            && ["score", "mod", "modifier"].contains(&last.as_str())
        {
            look_up(rest, Ground::Synonym, None, false);
        }
        // As in `Loot Recipient`.
        if let [_, .., last] = &heading.words[..]
            && self.is_noun(last)
            && !self.names_a_row(last)
        {
            look_up(std::slice::from_ref(last), Ground::Guess, None, false);
        }
        let kept: Vec<_> = stem.iter().filter(|it| !self.fillers.contains(*it)).cloned().collect();
        if kept.len() < stem.len() {
            look_up(&kept, Ground::Guess, unit, unit.is_some());
        }
        // Two words for one field, as in `Location / Terrain`.
        let field_of = |word: &String| Some(self.fields.get(word)?.first()?.0);
        if let [one, other] = &stem[..]
            && field_of(one) == field_of(other)
            && heading.number.is_empty()
        {
            look_up(&stem[..1], Ground::Guess, unit, unit.is_some());
        }
        let (ordinals, words): (Vec<_>, _) =
            stem.into_iter().partition(|it| self.ordinals.contains(it));
        if !ordinals.is_empty() {
            let numbered =
                self.matches(&Heading { words, number: ordinals.concat(), ..heading.clone() });
            found.extend(numbered.into_iter().map(|it| Match { ground: Ground::Guess, ..it }));
        }
        found
    }

    fn names_a_row(&self, word: &str) -> bool {
        self.fields.get(word).is_some_and(|places| places.iter().any(|(at, _)| *at == 0))
    }

    /// Whether this text, as a heading, is taken for the field at this place.
    pub fn finds(&self, text: &str, field: usize) -> bool {
        self.matches(&Heading::of(text)).first().is_some_and(|first| first.field == field)
    }

    /// `Qty 1`, or `Ingredient 1 qty`.
    pub fn is_count(&self, heading: &Heading) -> bool {
        let word = heading.spelling();
        let mut ends = QUANTITY_WORDS.iter();
        let rest = ends.find_map(|end| word.strip_suffix(end).or(word.strip_prefix(end)));
        let is_list = |places: &Vec<(usize, Ground)>| places.iter().any(|(at, _)| self.lists[*at]);
        rest.is_some_and(|rest| rest.is_empty() || self.fields.get(rest).is_some_and(is_list))
    }

    pub fn is_noun(&self, word: &str) -> bool {
        has(&self.nouns, word)
    }

    pub fn is_hint(&self, word: &str) -> bool {
        has(&self.hints, word)
    }
}

fn has(words: &HashSet<String>, word: &str) -> bool {
    words.contains(word) || word.strip_suffix('s').is_some_and(|one| words.contains(one))
}

/// Some rules have a field of their own, `cost`, for the cost to make a thing.
pub fn place(declared: &[Field], key: &str) -> Option<usize> {
    let find = |key: &str| declared.iter().position(|field| field.key == key);
    find(key).or_else(|| find("cost").filter(|_| key == column::COST_TO_MAKE))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fields::Fields;
    use crate::rules::RULESETS;
    use crate::sheets::Schema;

    #[test]
    fn every_synonym_names_a_field_of_some_ruleset() {
        let house =
            |rules: &dyn crate::rules::Ruleset| Fields::default().or_defaults(&rules.book().house);
        let schemas: Vec<_> = RULESETS.iter().map(|it| Schema::new(*it, &house(*it))).collect();
        for row in SYNONYMS.iter() {
            for word in row.kinds.split(' ') {
                let kind = Kind::ALL.into_iter().find(|kind| kind.word() == word).unwrap();
                let has = |schema: &Schema| place(schema.columns(kind), &row.field).is_some();
                assert!(
                    row.field.is_empty()
                        && ![Sense::Sure, Sense::Kind, Sense::Guess].contains(&row.sense)
                        || schemas.iter().any(has),
                    "{word} {}",
                    row.field
                );
            }
        }
    }
}
