//! The values that taps and forms add to a request.

use crate::request::Request;

/// The keys of the values that are not declared fields. Controls store them.
pub mod blank {
    pub const AMOUNT: &str = "@amount";
    /// The field whose options an editor is showing.
    pub const FIELD: &str = "@field";
    /// The GM has agreed to add the names that the catalogue lacks.
    pub const CREATE: &str = "@create";
    pub const PRICE: &str = "@price";
    pub const TABLE: &str = "@table";
    pub const WHAT: &str = "@what";
    pub const IMAGE: &str = "@image";
    pub const MATERIALS: &str = "@materials";
    pub const NAME: &str = "@name";
    pub const NOTE: &str = "@note";
    pub const SEARCH: &str = "@search";
}

#[derive(Debug, Clone, Default)]
pub struct Blanks(Vec<(String, String)>);

impl Blanks {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(each, _)| each == key).map(|(_, text)| text.as_str())
    }

    /// Those that set a declared field.
    pub fn of_fields(&self) -> impl Iterator<Item = &(String, String)> {
        self.0.iter().filter(|(key, _)| !key.starts_with('@'))
    }
}

impl Request {
    pub(crate) fn with(self, key: &str, text: impl Into<String>) -> Self {
        self.with_value(key, Some(text.into()))
    }

    /// Leaves a place for the next of a form's answers.
    pub(crate) fn asking(self, key: &str) -> Self {
        self.with_value(key, None)
    }

    fn with_value(self, key: &str, value: Option<String>) -> Self {
        let (of, mut values) = match self {
            Self::With { of, values } => (of, values),
            other => (Box::new(other), Vec::new()),
        };
        values.retain(|(each, _)| each != key);
        values.push((key.to_owned(), value));
        Self::With { of, values }
    }

    /// Puts a form's answers in the places that wait for them, if any do.
    pub(crate) fn fill_in(&mut self, answers: &mut Option<Vec<String>>) {
        if let Self::With { values, .. } = self
            && values.iter().any(|(_, text)| text.is_none())
        {
            let mut answers = answers.take().unwrap_or_default().into_iter();
            for (_, text) in values.iter_mut().filter(|(_, text)| text.is_none()) {
                *text = Some(answers.next().unwrap_or_default());
            }
        }
    }

    pub(crate) fn blanks(&self) -> Blanks {
        let Self::With { values, .. } = self else { return Blanks::default() };
        Blanks(values.iter().filter_map(|(key, text)| Some((key.clone(), text.clone()?))).collect())
    }
}
