//! The declaration of one field, and how its value is read from and written as text.

use serde::Deserialize;

use super::Value;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::time::Minutes;
use crate::{limits, name, refuse, typed};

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
    /// A stat that only a GM sets.
    pub gm_only: bool,
    /// A material's field that is part of its secret, when it has one.
    pub secret: bool,
    /// The list that takes names typed without a key.
    pub bare: bool,
}

impl Field {
    pub fn new(key: &str, kind: FieldKind, help: &str) -> Self {
        Self { key: key.to_owned(), kind, help: help.to_owned(), ..Self::default() }
    }

    pub fn default_value(&self) -> Option<Value> {
        self.read(self.default.as_deref()?).ok().flatten()
    }

    /// Blank text reads as no value.
    pub fn read(&self, text: &str) -> Result<Option<Value>, Refusal> {
        let text = text.trim();
        let is_words = matches!(self.kind, FieldKind::Text | FieldKind::Choice);
        if text.is_empty() || (!is_words && ["none", "-"].contains(&name::key(text).as_str())) {
            return Ok(None);
        }
        self.read_value(text).map(Some).map_err(|why| Refusal(format!("{}: {why}", self.key)))
    }

    fn read_value(&self, text: &str) -> Result<Value, Refusal> {
        Ok(match self.kind {
            FieldKind::Number => {
                typed::whole_number(text, self.min.unwrap_or(0), self.max.unwrap_or(100))?.into()
            }
            FieldKind::Coins => self.bounded(Coins::read(text)?.0)?,
            FieldKind::Time => self.bounded(Minutes::read(text)?.0)?,
            FieldKind::Flag => read_flag(text)?.into(),
            FieldKind::Text => name::checked_text(text)?.into(),
            FieldKind::Recipe => name::checked(text)?.into(),
            FieldKind::Choice => self.option(text)?.into(),
            FieldKind::List => self.read_list(text)?.into(),
            FieldKind::Amounts => read_amounts(text)?.into(),
        })
    }

    fn bounded(&self, number: i64) -> Result<Value, Refusal> {
        match (self.min, self.max) {
            (Some(least), _) if number < least => {
                refuse!("Use at least {}.", self.show(&least.into()))
            }
            (_, Some(most)) if number > most => refuse!("Use at most {}.", self.show(&most.into())),
            _ => Ok(number.into()),
        }
    }

    /// The declared option that `text` spells, British or American.
    pub fn exact_option(&self, text: &str) -> Option<&String> {
        let spelling = |word: &str| name::key(word).replace("our", "or");
        let wanted = spelling(text);
        self.options.iter().find(|option| spelling(option) == wanted)
    }

    fn option(&self, text: &str) -> Result<String, Refusal> {
        if let Some(option) = self.exact_option(text) {
            return Ok(option.clone());
        }
        if self.open || self.options.is_empty() {
            return name::checked(text);
        }
        name::find(text, "choice here", &self.options, |option| option).cloned()
    }

    fn read_list(&self, text: &str) -> Result<Vec<String>, Refusal> {
        let mut names: Vec<String> = Vec::new();
        for piece in typed::pieces(text)? {
            let piece = typed::unquoted(&piece);
            if self.options.is_empty() {
                names.push(name::checked_text(&piece)?);
            } else if let option = self.option(&piece)?
                && !names.contains(&option)
            {
                names.push(option);
            }
        }
        Ok(names)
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
                    .map(|(count, name)| format!("{count} {}", typed::quoted(name)))
                    .collect(),
            ),
        }
    }
}

fn read_flag(text: &str) -> Result<bool, Refusal> {
    match name::key(text).as_str() {
        "yes" | "y" | "true" | "on" | "1" | "x" | "✓" => Ok(true),
        "no" | "n" | "false" | "off" | "0" => Ok(false),
        _ => refuse!("“{}” is neither yes nor no. Type one of them.", name::clipped(text, 40)),
    }
}

/// A name listed twice is added up.
fn read_amounts(text: &str) -> Result<Vec<(i64, String)>, Refusal> {
    let mut amounts: Vec<(i64, String)> = Vec::new();
    for piece in typed::pieces(text)? {
        let typed::Counted { count, name } = typed::counted(&piece)?;
        let count = count.unwrap_or(1);
        match amounts.iter_mut().find(|(_, listed)| name::same(listed, &name)) {
            Some((total, _)) if *total + count > limits::QUANTITY => {
                refuse!("Use at most {} {name}.", limits::QUANTITY)
            }
            Some((total, _)) => *total += count,
            None => amounts.push((count, name::checked(&name)?)),
        }
    }
    Ok(amounts)
}
