//! A card being put together, whose controls are still requests.

use serde::{Deserialize, Serialize};

use super::{
    Button, Card, Delivery, GmRequest, Input, Line, Look, Request, Select, Snowflake, Span, Tone,
};
use crate::fields::{Field, FieldKind, Fields, Reader};
use crate::name::Answer;
use crate::odds::Question;
use crate::refusal::Refusal;
use crate::world;

pub type Outcome<T = View> = Result<T, Error>;

pub enum Error {
    /// Nothing is changed, and the caller is told why in private.
    Refused(Box<View>),
    Fault(anyhow::Error),
}

impl From<Refusal> for Error {
    fn from(Refusal(why): Refusal) -> Self {
        View::new("Not done").with(why).refused()
    }
}

impl From<world::Error> for Error {
    fn from(error: world::Error) -> Self {
        match error {
            world::Error::Refused(refusal) => refusal.into(),
            world::Error::Fault(fault) => fault.into(),
        }
    }
}

impl From<crate::store::Error> for Error {
    fn from(fault: crate::store::Error) -> Self {
        Self::Fault(fault.into())
    }
}

/// What a button or a select's option does. Stored, so it is a released format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Control {
    pub request: Request,
    #[serde(default)]
    pub manner: Manner,
    #[serde(default, skip_serializing_if = "Given::is_empty")]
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

impl Given {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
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
    /// Its answer replaces the private card.
    Redraw,
    /// Opens this form, whose answers then go with the request.
    Form(String, Vec<Input>),
}

impl Control {
    pub fn once(request: impl Into<Request>) -> Self {
        Self { manner: Manner::Once, ..request.into().into() }
    }

    pub fn redraw(request: impl Into<Request>) -> Self {
        Self { manner: Manner::Redraw, ..request.into().into() }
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

pub struct View {
    pub card: Card<Control>,
    pub delivery: Delivery,
    /// Solved after the transaction, and added at the end.
    pub odds: Option<Box<Question>>,
    /// Controls that belong to a line, and so follow it to its page.
    openers: Vec<(usize, String, Control)>,
    is_paged: bool,
}

const SELECT_OPTIONS: usize = 25;
const PAGE_LINES: usize = 20;
/// Leaves room for escaping within the platform's 4,096.
const PAGE_CHARS: usize = 2_800;

impl View {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            card: Card::titled(title),
            delivery: Delivery::Private,
            odds: None,
            openers: Vec::new(),
            is_paged: true,
        }
    }

    pub fn form(title: &str, inputs: Vec<Input>, submit: impl Into<Request>) -> Self {
        let mut view = Self::new(title).with("Press the button to open the form.");
        view.button("Open form", Look::Main, Control::form(title, inputs.clone(), submit));
        Self { delivery: Delivery::Form(inputs), ..view }
    }

    pub fn public(self) -> Self {
        Self { delivery: Delivery::Public, ..self }
    }

    /// Public, with a ping for one member.
    pub fn addressed_to(mut self, member: Option<Snowflake>) -> Self {
        self.card.ping = member;
        self.public()
    }

    pub fn refused(mut self) -> Error {
        self.card.tone = Tone::Bad;
        self.delivery = Delivery::Private;
        Error::Refused(Box::new(self))
    }

    pub fn with(mut self, line: impl Into<Line>) -> Self {
        self.line(line);
        self
    }

    pub fn line(&mut self, line: impl Into<Line>) {
        self.card.lines.push(line.into());
    }

    pub fn lines<L: Into<Line>>(&mut self, lines: impl IntoIterator<Item = L>) {
        self.card.lines.extend(lines.into_iter().map(Into::into));
    }

    pub fn gap(&mut self) {
        if self.card.lines.last().is_some_and(|last| *last != Line::GAP) {
            self.line(Line::GAP);
        }
    }

    pub fn heading(&mut self, heading: impl Into<String>) {
        self.gap();
        self.line(Line::strong(heading));
    }

    /// Nothing at all if there are no lines.
    pub fn section<L: Into<Line>>(&mut self, heading: &str, lines: Vec<L>) {
        if !lines.is_empty() {
            self.heading(heading);
            self.lines(lines);
        }
    }

    pub fn button(&mut self, label: impl Into<String>, look: Look, control: impl Into<Control>) {
        self.card.buttons.push(Button { label: label.into(), look, target: control.into() });
    }

    pub fn select(
        &mut self,
        prompt: impl Into<String>,
        mut options: Vec<(String, Control)>,
        chosen: Option<usize>,
    ) {
        let mut prompt = prompt.into();
        if options.len() > SELECT_OPTIONS {
            options.truncate(SELECT_OPTIONS);
            prompt = format!("{prompt} (or type another in the command)");
        }
        if !options.is_empty() {
            self.card.selects.push(Select {
                prompt,
                chosen: chosen.filter(|at| *at < options.len()),
                options,
            });
        }
    }

    /// Buttons for a few options, and selects for more.
    pub fn offer(&mut self, mut options: Vec<(String, Control)>) {
        if options.len() > 5 {
            let rest = options.split_off(options.len().min(SELECT_OPTIONS));
            [options, rest].into_iter().for_each(|some| self.select("Choose…", some, None));
        } else {
            options
                .into_iter()
                .for_each(|(label, control)| self.button(label, Look::Main, control));
        }
    }

    /// A line of a list, with the control that opens it.
    pub fn row(
        &mut self,
        line: impl Into<Line>,
        label: impl Into<String>,
        control: impl Into<Control>,
    ) {
        self.openers.push((self.card.lines.len(), label.into(), control.into()));
        self.line(line);
    }

    pub fn controls(&mut self) -> impl Iterator<Item = &mut Control> {
        let options = self.card.selects.iter_mut().flat_map(|select| &mut select.options);
        let buttons = self.card.buttons.iter_mut().map(|button| &mut button.target);
        buttons.chain(options.map(|(_, control)| control))
    }

    /// Whether the card has these words in it.
    pub fn states(&self, words: &str) -> bool {
        let has =
            |span: &Span| matches!(span, Span::Text(it) | Span::Strong(it) if it.contains(words));
        self.card.title.contains(words) || self.card.lines.iter().flat_map(|line| &line.0).any(has)
    }

    pub fn rows(&self) -> usize {
        self.openers.len()
    }

    /// For a card that would read differently if it were asked for again.
    pub fn keep_whole(&mut self) {
        self.is_paged = false;
    }

    /// Cuts the lines down to one page, with buttons that ask `request` for the others.
    pub fn turn_to(&mut self, page: usize, request: &Request) {
        let starts = self.page_starts();
        let page = page.min(starts.len() - 1);
        let shown = starts[page]..starts.get(page + 1).copied().unwrap_or(self.card.lines.len());
        self.card.lines = self.card.lines[shown.clone()].to_vec();
        let openers =
            std::mem::take(&mut self.openers).into_iter().filter(|(line, ..)| shown.contains(line));
        let openers: Vec<_> = openers.map(|(_, label, control)| (label, control)).collect();
        self.offer(openers);
        if starts.len() > 1 {
            self.card.footer =
                format!("Page {} of {}. {}", page + 1, starts.len(), self.card.footer)
                    .trim()
                    .to_owned();
            let others = [
                ("Previous", page.checked_sub(1)),
                ("Next", Some(page + 1).filter(|next| *next < starts.len())),
            ];
            for (label, page) in others.into_iter().filter_map(|(label, page)| Some((label, page?)))
            {
                self.button(
                    label,
                    Look::Plain,
                    Control::redraw(Request::Page { of: Box::new(request.clone()), page }),
                );
            }
        }
    }

    fn page_starts(&self) -> Vec<usize> {
        let width = |span: &Span| match span {
            Span::Text(text) | Span::Strong(text) => text.chars().count() + 4,
            _ => 24,
        };
        let rows_before = |at: usize| self.openers.partition_point(|(line, ..)| *line < at);
        let (mut starts, mut start, mut used) = (vec![0], 0, 0);
        for (at, line) in self.card.lines.iter().enumerate() {
            let length: usize = line.0.iter().map(width).sum();
            let rows = rows_before(at) - rows_before(start);
            // Short lines cost little room, so only rows that open count against the lower limit.
            if self.is_paged
                && at > start
                && (rows >= PAGE_LINES
                    || at - start >= 2 * PAGE_LINES
                    || used + length > PAGE_CHARS)
            {
                starts.push(at);
                (start, used) = (at, 0);
            }
            used += length;
        }
        starts
    }
}

/// A form's box for a declared field.
pub fn input_for(field: &Field) -> Input {
    let (label, value) = (field.key.clone(), field.default.clone().unwrap_or_default());
    Input {
        label,
        hint: field.help.clone(),
        value,
        required: field.required,
        long: field.kind == FieldKind::Text,
    }
}

/// Reads a form's answers, which come in the order of its fields.
pub fn read_form(
    reader: Reader<'_>,
    form: &[Field],
    answers: &[String],
) -> Result<Fields, Refusal> {
    let mut values = Fields::default();
    for (at, field) in form.iter().enumerate() {
        match reader
            .value(field, answers.get(at).map_or("", String::as_str))?
            .or_else(|| field.default_value())
        {
            Some(value) => values.set(&field.key, value),
            None if field.required => crate::refuse!("{} is blank. {}", field.key, field.help),
            None => {}
        }
    }
    Ok(values)
}

/// "key: old → new" for each field that differs.
pub fn differences(declared: &[Field], before: &Fields, after: &Fields) -> Vec<String> {
    let show = |field: &Field, fields: &Fields| {
        fields
            .get(&field.key)
            .map(|value| field.show(value))
            .filter(|text| !text.is_empty())
            .unwrap_or_else(|| "none".to_owned())
    };
    let pairs = declared.iter().map(|field| (field, show(field, before), show(field, after)));
    pairs
        .filter(|(_, old, new)| old != new)
        .map(|(field, old, new)| format!("{}: {old} → {new}", field.key))
        .collect()
}

/// "key: value" for each field that has one.
pub fn shown<'a>(
    declared: &'a [Field],
    fields: &'a Fields,
) -> impl Iterator<Item = (&'a Field, String)> {
    declared.iter().filter_map(|field| {
        let value = field.show(fields.get(&field.key)?);
        (!value.is_empty()).then(|| (field, format!("{}: {value}", field.key)))
    })
}
