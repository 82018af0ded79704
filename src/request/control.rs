//! What a button, a menu's option or a form does when it is used.

use serde::{Deserialize, Serialize};

use super::{GmRequest, Request};
use crate::defaults::is_default;
use crate::name::Answer;

/// What a button or a select's option does. Stored, so it is a released format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Control {
    pub request: Request,
    #[serde(default, skip_serializing_if = "is_default")]
    pub manner: Manner,
    #[serde(default, skip_serializing_if = "is_default")]
    pub given: Given,
}

/// What the caller has said on the way to a control, besides its request.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Given {
    /// What they meant by unclear text in it.
    pub meant: Vec<Answer>,
    /// The answers of a form that they have filled in.
    pub form: Option<Vec<String>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Manner {
    #[default]
    Repeatable,
    /// Succeeding spends every such control of its card.
    Once,
    /// Carries on a once-only control of this other card, and spends that one too.
    InPlaceOf(i64),
    /// Older cards hold it. It means the same as `Repeatable`, since every private card is redrawn.
    Redraw,
    /// Opens this form, whose answers then go with the request.
    Form(String, Vec<Input>),
}

impl Control {
    pub fn once(request: impl Into<Request>) -> Self {
        Self { manner: Manner::Once, ..request.into().into() }
    }

    pub fn form(title: &str, inputs: Vec<Input>, submit: impl Into<Request>) -> Self {
        Self { manner: Manner::Form(title.to_owned(), inputs), ..submit.into().into() }
    }
}

impl<R: Into<Request>> From<R> for Control {
    fn from(request: R) -> Self {
        Self { request: request.into(), manner: Manner::Repeatable, given: Given::default() }
    }
}

impl From<GmRequest> for Request {
    fn from(request: GmRequest) -> Self {
        Self::Gm(request)
    }
}

/// One box of a form.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub label: String,
    pub hint: String,
    pub value: String,
    pub required: bool,
    pub long: bool,
}

impl Input {
    pub(crate) fn new(label: &str, hint: &str) -> Self {
        Self { label: label.to_owned(), hint: hint.to_owned(), ..Self::default() }
    }

    pub(crate) fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub(crate) fn long(self) -> Self {
        Self { long: true, ..self }
    }

    pub(crate) fn holding(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }
}
