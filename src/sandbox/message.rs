//! What the bot shows to members: messages, their controls and files, forms and suggestions.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::Id;

/// One of the bot's messages, as it stood at some moment.
#[derive(Debug, Clone)]
pub struct Message {
    pub id: Id,
    pub channel: Id,
    pub audience: Audience,
    pub origin: Origin,
    pub content: String,
    pub embeds: Vec<Embed>,
    pub rows: Vec<Vec<Control>>,
    pub files: Vec<File>,
    /// The names of the members whom it pinged.
    pub pinged: Vec<String>,
    pub deleted: bool,
    /// The placeholder of a deferred answer.
    pub(super) thinking: bool,
    /// Embeds and components as the bot wrote them, to be sent back to it.
    pub(super) written: Arc<Map<String, Value>>,
}

/// Who can see a message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Audience {
    /// Ephemeral, for the member of this name.
    Only(String),
    /// Everyone who can see its channel.
    Channel,
}

/// How a message came to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// In answer to an interaction.
    Reply,
    /// Posted to a channel unasked.
    Notice,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Embed {
    #[serde(deserialize_with = "byline")]
    pub author: String,
    pub title: String,
    pub description: String,
    pub fields: Vec<Field>,
    pub color: u32,
    #[serde(deserialize_with = "byline")]
    pub image: String,
    #[serde(deserialize_with = "byline")]
    pub footer: String,
}

fn byline<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    #[derive(Deserialize)]
    struct Byline {
        #[serde(alias = "name", alias = "url")]
        text: String,
    }
    Ok(Byline::deserialize(deserializer)?.text)
}

#[derive(Debug, Clone, Deserialize)]
pub struct Field {
    pub name: String,
    pub value: String,
    #[serde(default)]
    pub inline: bool,
}

/// A button, a select menu or a form's text input.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Control {
    #[serde(rename = "type")]
    pub kind: ControlKind,
    pub custom_id: String,
    pub label: String,
    #[serde(deserialize_with = "byline")]
    pub emoji: String,
    pub url: String,
    pub disabled: bool,
    /// Of a button: 1 is coloured, and 4 is red.
    pub style: u8,
    pub placeholder: String,
    pub options: Vec<SelectOption>,
    /// What a text input is prefilled with.
    pub value: String,
    pub(super) required: Option<bool>,
    pub(super) min_length: Option<usize>,
    pub(super) max_length: Option<usize>,
    pub(super) min_values: Option<usize>,
    pub(super) max_values: Option<usize>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "u8")]
pub enum ControlKind {
    #[default]
    Button = 2,
    Select = 3,
    TextInput = 4,
}

impl TryFrom<u8> for ControlKind {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        [Self::Button, Self::Select, Self::TextInput]
            .into_iter()
            .find(|kind| *kind as u8 == number)
            .ok_or_else(|| format!("the sandbox has no component of type {number}"))
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct SelectOption {
    pub label: String,
    pub value: String,
    pub description: String,
    pub default: bool,
}

#[derive(Debug, Clone)]
pub struct File {
    pub name: String,
    pub data: Bytes,
    pub(super) id: Id,
}

/// A modal that the bot opened.
#[derive(Debug, Clone)]
pub struct Form {
    pub custom_id: String,
    pub title: String,
    pub inputs: Vec<Control>,
    pub(super) channel: Id,
    /// The message whose control opened it.
    pub(super) source: Option<Id>,
}

/// An entry of an autocomplete list, or a fixed choice.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Suggestion {
    pub name: String,
    pub value: Value,
}

/// The bot's answer to one interaction.
#[derive(Debug, Clone, Default)]
pub struct Reply {
    pub interaction: Id,
    /// The messages made or changed by the time of the answer.
    pub messages: Vec<Message>,
    pub form: Option<Form>,
    pub suggestions: Vec<Suggestion>,
    /// From sending the interaction to its answer.
    pub elapsed: Duration,
}

impl Reply {
    pub fn text(&self) -> String {
        self.messages.iter().map(Message::text).collect::<Vec<_>>().join("\n")
    }

    pub fn is_private(&self) -> bool {
        self.messages.iter().all(Message::is_private)
    }
}

impl Suggestion {
    /// The value as one would type it.
    pub fn typed(&self) -> String {
        self.value.as_str().map_or_else(|| self.value.to_string(), str::to_owned)
    }
}

impl Embed {
    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        let fields = self.fields.iter().flat_map(|field| [&field.name, &field.value]);
        [&self.author, &self.title, &self.description]
            .into_iter()
            .chain(fields)
            .chain([&self.footer])
    }
}

impl Control {
    pub(super) fn caption(&self) -> String {
        format!("{} {}", self.emoji, self.label).trim().to_owned()
    }

    pub(super) fn option(&self, typed: &str) -> Option<&SelectOption> {
        best_label(&self.options, typed, |option| option.label.clone())
            .or_else(|| self.options.iter().find(|option| option.value == typed))
    }
}

impl Message {
    pub fn is_private(&self) -> bool {
        self.audience != Audience::Channel
    }

    pub fn controls(&self) -> impl Iterator<Item = &Control> {
        self.rows.iter().flatten()
    }

    /// Every word on the message and its controls, with its markdown as sent.
    pub fn text(&self) -> String {
        let controls = self.controls().flat_map(|control| {
            let options = control.options.iter().flat_map(|o| [&o.label, &o.description]);
            [&control.label, &control.placeholder].into_iter().chain(options)
        });
        let embeds = self.embeds.iter().flat_map(Embed::texts);
        let parts = [&self.content].into_iter().chain(embeds).chain(controls);
        parts.map(String::as_str).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// The enabled button with this label, or with a label that begins with these words.
    pub fn button(&self, label: &str) -> Option<&Control> {
        let buttons = self.enabled(ControlKind::Button).filter(|button| button.url.is_empty());
        best_label(buttons, label, Control::caption)
    }

    /// The enabled select menu that offers this option.
    pub fn select(&self, option: &str) -> Option<&Control> {
        let exact =
            |select: &&Control| select.options.iter().any(|o| o.label.eq_ignore_ascii_case(option));
        let selects = || self.enabled(ControlKind::Select);
        selects().find(exact).or_else(|| selects().find(|select| select.option(option).is_some()))
    }

    fn enabled(&self, kind: ControlKind) -> impl Iterator<Item = &Control> {
        self.controls().filter(move |control| control.kind == kind && !control.disabled)
    }
}

/// The shortest label that is, or begins with, the typed words. Case and a leading emoji are ignored.
pub(super) fn best_label<'a, T: 'a>(
    candidates: impl IntoIterator<Item = &'a T>,
    typed: &str,
    label: impl Fn(&T) -> String,
) -> Option<&'a T> {
    let typed = typed.trim().to_lowercase();
    let left_over = |label: &str| {
        let rest = label.strip_prefix(&typed)?;
        (!typed.is_empty() && !rest.starts_with(char::is_alphanumeric)).then_some(rest.len())
    };
    let scored = candidates.into_iter().filter_map(|candidate| {
        let label = label(candidate).to_lowercase();
        let words = label.trim_start_matches(|c: char| !c.is_alphanumeric());
        Some((left_over(&label).or_else(|| left_over(words))?, candidate))
    });
    scored.min_by_key(|(score, _)| *score).map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::best_label;

    #[test]
    fn labels_match_by_whole_leading_words() {
        let labels = ["Work ×3", "🔨 Work", "Workshop", "Abandon it"];
        let find = |typed| best_label(&labels, typed, |label| label.to_string()).copied();
        assert_eq!(find("work"), Some("🔨 Work"));
        assert_eq!(find("Abandon"), Some("Abandon it"));
        assert_eq!([find("Wor"), find("it"), find("")], [None; 3]);
    }
}
