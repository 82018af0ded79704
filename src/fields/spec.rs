//! The declaration of one field, and how its value is read from and written as text.

use serde::Deserialize;

use super::{Fields, Reader, Value};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::time::Minutes;
use crate::{name, typed};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FieldKind {
    /// A whole number from `min` to `max` (0 to 100 unless declared).
    Number,
    Coins,
    /// Working time; `min` and `max` are minutes.
    Time,
    Flag,
    #[default]
    Text,
    /// One of `options`.
    Choice,
    /// Any of `options`, or any names if there are none or the field is `open`.
    List,
    Amounts,
    /// The name of a recipe that the crafter can see.
    Recipe,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Field {
    /// Lower case, with spaces: `work dc`.
    pub key: String,
    /// Read it through [`Self::label`].
    pub label: Option<String>,
    pub kind: FieldKind,
    /// One short sentence, shown in forms, suggestions and help.
    pub help: String,
    /// As it would be typed.
    pub default: Option<String>,
    pub min: Option<i64>,
    pub max: Option<i64>,
    pub options: Vec<String>,
    /// `options` are suggestions, and other names are allowed.
    pub open: bool,
    pub aliases: Vec<String>,
    pub required: bool,
    /// A stat that only a GM sets, or an entry's field that only a GM sees.
    pub gm_only: bool,
    /// A material's field that is part of its secret, when it has one. No data sets this: it
    /// holds for every `[[material]]` that is not declared `visible`.
    #[serde(skip)]
    pub secret: bool,
    /// The list that takes names typed without a key.
    pub bare: bool,
    /// The modifier of a d20 ability, in whose place people tend to type the score.
    pub ability: bool,
    /// A choice that the ruleset turns into a number, so that a site's roll can name it.
    pub counted: bool,
    /// Text that the ruleset parses. No list splits it, and its lines are kept apart by `;`.
    pub formula: bool,
    /// Amounts that may hold coins, which are kept as a count of `gp`, `sp` or `cp`.
    pub takes_coins: bool,
}

impl Field {
    pub fn new(key: &str, kind: FieldKind, help: &str) -> Self {
        Self { key: key.to_owned(), kind, help: help.to_owned(), ..Self::default() }
    }

    /// What a form or a card calls it: its declared label, or else its key with a capital.
    pub fn label(&self) -> String {
        self.label.clone().unwrap_or_else(|| {
            let mut letters = self.key.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        })
    }

    pub fn has_options(&self) -> bool {
        matches!(self.kind, FieldKind::Choice | FieldKind::List) && !self.options.is_empty()
    }

    pub fn default_value(&self) -> Option<Value> {
        self.read(self.default.as_deref()?).ok().flatten()
    }

    /// [`Reader::value`], for text that needs no campaign and no typist.
    pub fn read(&self, text: &str) -> Result<Option<Value>, Refusal> {
        Reader::default().value(self, text)
    }

    /// The declared option that `text` spells, British or American.
    pub fn exact_option(&self, text: &str) -> Option<&String> {
        let spelling = |word: &str| name::plain(word).replace("our", "or");
        let wanted = spelling(text);
        self.options.iter().find(|option| spelling(option) == wanted)
    }

    /// [`Self::show`], for its value among `values`, or else its default, or else "none".
    pub fn show_among(&self, values: &Fields) -> String {
        let value = values.get(&self.key).cloned().or_else(|| self.default_value());
        let shown = value.map(|value| self.show(&value));
        shown.filter(|text| !text.is_empty()).unwrap_or_else(|| "none".to_owned())
    }

    /// Text that [`Self::read`] turns back into the same value.
    pub fn show(&self, value: &Value) -> String {
        let joined = |parts: Vec<String>| parts.join(", ");
        match (value, self.kind) {
            (Value::Number(copper), FieldKind::Coins) => Coins(*copper).to_string(),
            (Value::Number(minutes), FieldKind::Time) => Minutes(*minutes).to_string(),
            (Value::Number(number), _) => number.to_string(),
            (Value::Flag(flag), _) => if *flag { "yes" } else { "no" }.to_owned(),
            (Value::Text(text), _) => text.clone(),
            (Value::List(names), _) => {
                joined(names.iter().map(|name| typed::quoted(name)).collect())
            }
            (Value::Amounts(amounts), _) => joined(
                amounts
                    .iter()
                    .map(|(count, name)| match Coins::in_amounts(*count, name) {
                        Some(coins) if self.takes_coins => coins.to_string(),
                        _ => format!("{count} {}", typed::quoted(name)),
                    })
                    .collect(),
            ),
        }
    }
}
