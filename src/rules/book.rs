//! A ruleset's numbers and words, read from the TOML in `data/`.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::LazyLock;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::OwnRule;
use crate::catalogue::{Entry, EntryKind};
use crate::fields::{Field, Fields, find_field};
use crate::refusal::Refusal;
use crate::refuse;
use crate::time::Minutes;

/// Where a rule comes from, so that a GM knows what to compare with their own book.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    #[default]
    Text,
    /// Our reading, where the text is ambiguous or silent.
    Ruling,
    /// Our numbers, where the text's table is missing.
    House,
}

/// One rule in a sentence or two, for `/help`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleNote {
    pub text: String,
    #[serde(default)]
    pub origin: Origin,
}

/// One of a game's own words, explained for someone who has read nothing.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    /// Spelt as it is on cards.
    pub name: String,
    /// One sentence, to follow the name and a colon.
    pub meaning: String,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Book {
    pub name: String,
    /// A few words on which game it is, for someone who is choosing one.
    pub tagline: String,
    /// One sentence on how a project goes.
    pub summary: String,
    pub credit: String,
    /// Notices that a licence requires, to be shown word for word.
    pub attribution: Vec<String>,
    pub workday_hours: i64,
    /// The default cap on saved downtime.
    pub cap_days: i64,
    /// The game's own check, as a formula, for a gathering site that names none.
    pub gathering_roll: String,
    /// Whether projects are private unless the crafter says otherwise.
    pub private_projects: bool,
    /// The word for a ruined item, such as "Shattered".
    pub ruined: String,
    /// The starter materials that a new character may get, and cannot trade.
    pub kit: Vec<String>,
    /// The kinds of starter material that the rules themselves ask for, besides tools.
    pub needed_kinds: Vec<String>,
    /// Tallies that characters can see and give to each other, in the singular.
    pub tokens: Vec<String>,
    /// The recipe fields that an item hides, with its enchantments and value, until it is identified.
    /// With none, items need no identifying.
    pub unidentified: Vec<String>,
    /// Stats for the example in `/help`, and for the ready characters of `forgehand play`.
    pub example_stats: String,
    /// The surroundings and grants that those characters need besides, to craft at once.
    pub example_surroundings: String,
    pub example_grant: Vec<String>,
    pub rule: Vec<RuleNote>,
    pub term: Vec<Term>,

    /// The keys of `data/common.toml` that mean nothing in this game.
    pub without: Vec<String>,
    pub stat: Vec<Field>,
    #[serde(deserialize_with = "hidden_unless_visible")]
    pub material: Vec<Field>,
    pub recipe: Vec<Field>,
    pub enchantment: Vec<Field>,
    /// What a made item carries in [`crate::item::Nature::fields`].
    pub item: Vec<Field>,
    /// What a crafter may choose when planning. `/craft style:` sets the one keyed `style`.
    pub option: Vec<Field>,
    pub house: Vec<Field>,
    /// The numbers and flags at the top of a procedure's state that a GM can correct. Each takes its
    /// kind from the state.
    pub progress: Vec<Field>,
    /// Where some house fields make up a crafting rule that the GM writes.
    pub own_rule: Option<OwnRule>,

    #[serde(skip)]
    pub starters: Starters,
}

/// Reads `[[material]]` declarations, so that one whose author forgot about secrets leaks nothing.
fn hidden_unless_visible<'de, D: Deserializer<'de>>(data: D) -> Result<Vec<Field>, D::Error> {
    let declare = |mut row: toml::Table| {
        let visible: bool = row.remove("visible").map_or(Ok(false), toml::Value::try_into)?;
        Ok(Field { secret: !visible, ..row.try_into()? })
    };
    let fields: Result<_, toml::de::Error> =
        Vec::<toml::Table>::deserialize(data)?.into_iter().map(declare).collect();
    fields.map_err(D::Error::custom)
}

/// The catalogue with which a campaign begins.
#[derive(Debug, Clone)]
pub enum Starters {
    Own(Vec<Entry>),
    /// A long list, which is not read until a campaign needs it.
    Shared(&'static LazyLock<Vec<Entry>>),
}

impl Default for Starters {
    fn default() -> Self {
        Self::Own(Vec::new())
    }
}

impl Deref for Starters {
    type Target = [Entry];

    fn deref(&self) -> &[Entry] {
        match self {
            Self::Own(entries) => entries,
            Self::Shared(entries) => entries,
        }
    }
}

impl<'a> IntoIterator for &'a Starters {
    type Item = &'a Entry;
    type IntoIter = std::slice::Iter<'a, Entry>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// `[[material]]`, `[[recipe]]` and `[[enchantment]]` rows, with values as they would be typed.
type StarterRows = BTreeMap<EntryKind, Vec<BTreeMap<String, toml::Value>>>;

impl Book {
    /// # Panics
    /// If the data is malformed. It is compiled in, and every test of the ruleset loads it.
    pub fn load(ruleset: &str, starters: &str) -> Self {
        let book = Self::declared(&[ruleset]);
        let starters: StarterRows =
            toml::from_str(starters).unwrap_or_else(|error| panic!("starter data: {error}"));
        let mut entries = Vec::new();
        for (kind, rows) in starters {
            for row in rows {
                let cells = row.iter().map(|(key, value)| match value {
                    toml::Value::String(text) => (key, text.clone()),
                    toml::Value::Integer(number) => (key, number.to_string()),
                    toml::Value::Boolean(flag) => (key, flag.to_string()),
                    _ => panic!("starter {row:?}: {key} is not text, a whole number or a flag"),
                });
                let entry = book.starter(kind, cells);
                entries.push(entry.unwrap_or_else(|why| panic!("starter {row:?}: {why}")));
            }
        }
        Self { starters: Starters::Own(entries), ..book }
    }

    /// A book with no starters, from files whose lists are joined in order. It panics as
    /// [`Self::load`] does.
    pub fn declared(files: &[&str]) -> Self {
        let parse = |files: &[&str]| {
            Self::joined(files).unwrap_or_else(|error| panic!("ruleset data: {error}"))
        };
        let (mut book, common) = (parse(files), parse(&[include_str!("../../data/common.toml")]));
        for (own, mut shared) in [
            (&mut book.material, common.material),
            (&mut book.recipe, common.recipe),
            (&mut book.enchantment, common.enchantment),
            (&mut book.house, common.house),
            (&mut book.progress, common.progress),
        ] {
            shared.retain(|field| {
                find_field(own, &field.key).is_none() && !book.without.contains(&field.key)
            });
            own.extend(shared);
        }
        book
    }

    fn joined(files: &[&str]) -> Result<Self, toml::de::Error> {
        let mut whole = toml::Table::new();
        for file in files {
            for (key, value) in toml::from_str::<toml::Table>(file)? {
                match (whole.get_mut(&key), value) {
                    (Some(toml::Value::Array(list)), toml::Value::Array(more)) => list.extend(more),
                    (_, value) => drop(whole.insert(key, value)),
                }
            }
        }
        whole.try_into()
    }

    /// Reads starters from a file whose columns are field keys, with cells as a GM would type them.
    /// It panics as [`Self::load`] does.
    pub(super) fn starters_in_csv(&self, kind: EntryKind, file: &str) -> Vec<Entry> {
        let entry = |row: csv::Result<BTreeMap<String, String>>| {
            let row = row.unwrap_or_else(|error| panic!("starter data: {error}"));
            let cells = row.iter().filter(|(_, text)| !text.is_empty());
            self.starter(kind, cells).unwrap_or_else(|why| panic!("starter {row:?}: {why}"))
        };
        csv::Reader::from_reader(file.as_bytes()).into_deserialize().map(entry).collect()
    }

    /// Reads a row of keys, each with its value as it would be typed.
    fn starter<'a>(
        &self,
        kind: EntryKind,
        cells: impl Iterator<Item = (&'a String, impl AsRef<str>)>,
    ) -> Result<Entry, Refusal> {
        let mut entry = Entry::new(kind, "", Fields::default());
        if kind == EntryKind::Material {
            entry.fields.set("listed", true);
        }
        for (key, text) in cells {
            match self.fields_of(kind).iter().find(|field| field.key == *key) {
                Some(field) => field
                    .read(text.as_ref())?
                    .into_iter()
                    .for_each(|value| entry.fields.set(&field.key, value)),
                None if key == "name" => text.as_ref().clone_into(&mut entry.name),
                None => refuse!("{key} is not declared"),
            }
        }
        self.completed(entry)
    }

    /// Fills in an entry's defaults, and refuses it if a required field is missing.
    pub fn completed(&self, mut entry: Entry) -> Result<Entry, Refusal> {
        let declared = self.fields_of(entry.kind);
        entry.fields = entry.fields.or_defaults(declared);
        let missing = declared
            .iter()
            .filter(|field| field.required && entry.fields.get(&field.key).is_none());
        let missing: Vec<_> = missing.map(|field| field.key.as_str()).collect();
        if !missing.is_empty() {
            refuse!(
                "The {} {} needs a value for {}.",
                entry.kind.word(),
                entry.name,
                crate::name::some_of(missing, "and")
            );
        }
        Ok(entry)
    }

    pub fn fields_of(&self, kind: EntryKind) -> &[Field] {
        match kind {
            EntryKind::Material => &self.material,
            EntryKind::Recipe => &self.recipe,
            EntryKind::Enchantment => &self.enchantment,
        }
    }

    /// The house rules that a new campaign has set: the first preset, where the GM writes the rule.
    pub fn first_house(&self) -> Fields {
        let first =
            |rule: &OwnRule| Some(rule.with_preset(rule.presets.first()?, Fields::default()));
        self.own_rule.as_ref().and_then(first).unwrap_or_default()
    }

    /// Whether the rules would lack something without this starter, whatever the recipes are.
    pub fn needs(&self, starter: &Entry) -> bool {
        let kind = starter.fields.text("kind");
        starter.kind == EntryKind::Material
            && (kind == "tool" || self.needed_kinds.iter().any(|needed| needed == kind))
    }

    pub fn identifies_items(&self) -> bool {
        !self.unidentified.is_empty()
    }

    /// Whether materials are learnt as recipes are. A ruleset says so by letting them be `rare`.
    pub fn teaches_materials(&self) -> bool {
        self.material.iter().any(|field| field.key == "rare")
    }

    /// Whether a material's secret can be more than words, and so must hide a roll's arithmetic.
    pub fn secrets_bend_rolls(&self) -> bool {
        self.material.iter().any(|field| field.secret && field.key != "secret")
    }

    pub fn workday(&self) -> Minutes {
        Minutes::hours(self.workday_hours)
    }
}

#[cfg(test)]
mod tests {
    use super::Book;
    use crate::fields::find_field;
    use crate::rules::RULESETS;

    #[test]
    fn a_material_field_is_hidden_unless_declared_visible() {
        let data = "[[material]]\nkey = 'aura'\n[[material]]\nkey = 'weight'\nvisible = true";
        let book = Book::load(
            data,
            "[[material]]\nname = 'Ore'\nsecret = 'Hums'\naura = 'Red'\nweight = 'Light'",
        );
        let mut ore = book.starters[0].times(1);
        ore.veil(&book.material);
        assert_eq!(["aura", "secret", "weight"].map(|key| ore.fields.text(key)), ["", "", "Light"]);
    }

    #[test]
    fn every_field_has_a_label_of_its_own_and_help_that_fit_a_form() {
        for book in RULESETS.iter().map(|rules| rules.book()) {
            let Book { stat, material, recipe, enchantment, item, option, house, progress, .. } =
                book;
            for section in [stat, material, recipe, enchantment, item, option, house, progress] {
                for field in section {
                    let (label, place) = (field.label(), format!("{}: {}", book.name, field.key));
                    assert!((1..=45).contains(&label.chars().count()), "{place}");
                    assert!(!field.help.is_empty(), "{place}");
                    let alike = section.iter().filter(|other| other.label() == label);
                    assert_eq!(alike.count(), 1, "{place}");
                }
            }
            // Discord cuts a form's hint at 100 characters.
            let long = stat.iter().find(|field| field.help.chars().count() > 100);
            assert_eq!(long, None);
        }
    }

    #[test]
    fn every_ruleset_explains_each_of_its_terms_once_and_in_one_sentence() {
        for book in RULESETS.iter().map(|rules| rules.book()) {
            assert!(!book.term.is_empty(), "{}", book.name);
            for term in &book.term {
                assert!(term.meaning.ends_with('.') && !term.meaning.contains(". "), "{term:?}");
                assert_eq!(book.term.iter().filter(|other| other.name == term.name).count(), 1);
            }
        }
    }

    #[test]
    fn an_ability_answers_to_its_first_three_letters() {
        let abilities = [
            "strength",
            "dexterity",
            "constitution",
            "intelligence",
            "intellect",
            "wisdom",
            "charisma",
        ];
        let mut found = 0;
        for stats in RULESETS.iter().map(|rules| &rules.book().stat) {
            for ability in stats.iter().filter(|stat| abilities.contains(&stat.key.as_str())) {
                assert_eq!(find_field(stats, &ability.key[..3].to_uppercase()), Some(ability));
                found += 1;
            }
        }
        assert!(found > 0);
    }
}
