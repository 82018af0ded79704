//! Named values: stats, catalogue columns, house numbers. A ruleset declares them, and one
//! reader serves commands, forms and spreadsheets.

mod formulas;
mod json;
mod reader;
mod spec;
mod values;
mod words;

use std::sync::Arc;

pub use reader::{Edits, find_field, read_edits};
use serde::Serialize;
pub use spec::{Field, FieldKind};
pub use values::{LEAST_SCORE, Reader, looks_like_score, modifier_of};
pub use words::{changes_between, differences, labelled, read_form, shown};

use crate::money::Coins;
use crate::time::Minutes;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Value {
    Flag(bool),
    /// Also copper and minutes.
    Number(i64),
    Text(String),
    List(Vec<String>),
    /// Counts with names, as in `2 metal, 1 Leather`.
    Amounts(Vec<(i64, String)>),
}

macro_rules! value_from {
    ($($source:ty => $convert:expr,)*) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                $convert(source)
            }
        }
    )*};
}

value_from! {
    bool => Value::Flag,
    i64 => Value::Number,
    String => Value::Text,
    Vec<String> => Value::List,
    Vec<(i64, String)> => Value::Amounts,
    &str => |text: &str| Value::Text(text.to_owned()),
    Coins => |coins: Coins| Value::Number(coins.0),
    Minutes => |minutes: Minutes| Value::Number(minutes.0),
}

/// A value that is absent reads as zero, false or empty. Kept in order of key, and shared between
/// copies until one changes.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Fields(Arc<Vec<(String, Value)>>);

impl Fields {
    /// Among so few keys a scan beats a search, since most differ in length.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.iter().find(|(each, _)| *each == key).map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value))
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        let pairs = Arc::make_mut(&mut self.0);
        match pairs.binary_search_by_key(&key, |(each, _)| each) {
            Ok(at) => pairs[at].1 = value.into(),
            Err(at) => pairs.insert(at, (key.to_owned(), value.into())),
        }
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.set(key, value);
        self
    }

    pub fn remove(&mut self, key: &str) {
        Arc::make_mut(&mut self.0).retain(|(each, _)| each != key);
    }

    /// Takes from `other` whatever is not set here.
    pub fn or(mut self, other: &Self) -> Self {
        for (key, value) in other.iter() {
            if self.get(key).is_none() {
                self.set(key, value.clone());
            }
        }
        self
    }

    pub fn or_defaults(mut self, declared: &[Field]) -> Self {
        for field in declared {
            if self.get(&field.key).is_none()
                && let Some(default) = field.default_value()
            {
                self.set(&field.key, default);
            }
        }
        self
    }

    pub fn maybe_number(&self, key: &str) -> Option<i64> {
        match self.get(key) {
            Some(Value::Number(number)) => Some(*number),
            _ => None,
        }
    }

    pub fn number(&self, key: &str) -> i64 {
        self.maybe_number(key).unwrap_or_default()
    }

    pub fn coins(&self, key: &str) -> Coins {
        Coins(self.number(key))
    }

    pub fn minutes(&self, key: &str) -> Minutes {
        Minutes(self.number(key))
    }

    pub fn flag(&self, key: &str) -> bool {
        self.get(key) == Some(&Value::Flag(true))
    }

    pub fn text(&self, key: &str) -> &str {
        match self.get(key) {
            Some(Value::Text(text)) => text,
            _ => "",
        }
    }

    pub fn list(&self, key: &str) -> &[String] {
        match self.get(key) {
            Some(Value::List(list)) => list,
            _ => &[],
        }
    }

    /// Whether a list holds this name, however it is spelt.
    pub fn lists(&self, key: &str, name: &str) -> bool {
        self.list(key).iter().any(|listed| crate::name::same(listed, name))
    }

    pub fn amounts(&self, key: &str) -> &[(i64, String)] {
        match self.get(key) {
            Some(Value::Amounts(amounts)) => amounts,
            _ => &[],
        }
    }
}
