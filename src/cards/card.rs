//! What the service answers with. All of its text is plain: whoever draws a card escapes it.

use serde::{Deserialize, Serialize};

use crate::campaign::{CampaignId, Moment, Snowflake};
use crate::catalogue::Id;
use crate::defaults::is_default;
use crate::request::Input;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Span {
    Text(String),
    Strong(String),
    /// Shown relative to now, as "in 3 hours".
    Time(Moment),
    /// Shown as a day of the calendar.
    Date(Moment),
    Member(Snowflake),
    Role(Snowflake),
    Channel(Snowflake),
    /// An address of the bot's own making, never a member's.
    Link(String),
    /// A line of the bot's own making that is meant to be copied.
    Code(String),
}

impl Span {
    /// "in 3 hours", or what a manual clock waits for.
    pub fn when(moment: Moment) -> Self {
        match moment {
            Moment::NEVER => Self::Text("once a GM advances time".to_owned()),
            moment => Self::Time(moment),
        }
    }
}

/// One line of a card. An empty one is a gap.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line(pub Vec<Span>);

impl Line {
    pub const GAP: Self = Self(Vec::new());

    pub fn strong(text: impl Into<String>) -> Self {
        Self(vec![Span::Strong(text.into())])
    }

    /// One of a card's fields, as in "**Takes:** 1 Steel".
    pub fn labelled(label: &str, value: impl Into<String>) -> Self {
        Self::strong(format!("{label}: ")).text(value)
    }

    pub fn text(self, text: impl Into<String>) -> Self {
        self.then(Span::Text(text.into()))
    }

    pub fn then(mut self, span: Span) -> Self {
        self.0.push(span);
        self
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Self::GAP.text(text)
    }
}

impl From<&str> for Line {
    fn from(text: &str) -> Self {
        Self::GAP.text(text)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Look {
    Main,
    #[default]
    Plain,
    Danger,
    /// No card draws it, but it is part of the stored format.
    Disabled,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Button<Target> {
    pub label: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Look,
    pub target: Target,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Select<Target> {
    pub prompt: String,
    /// Labels with their targets; at most 25.
    pub options: Vec<(String, Target)>,
    pub chosen: Option<usize>,
    /// A line under each option, where there are any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Once it leaves the service, each target is a custom id, to come back in a [`super::Press`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Card<Target = String> {
    pub title: String,
    pub lines: Vec<Line>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub footer: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tone: Tone,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub buttons: Vec<Button<Target>>,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub selects: Vec<Select<Target>>,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<File>,
    /// Whom a public card calls on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ping: Option<Snowflake>,
    /// The address of a picture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
}

impl<Target> Card<Target> {
    pub fn titled(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            lines: Vec::new(),
            footer: String::new(),
            tone: Tone::Plain,
            buttons: Vec::new(),
            selects: Vec::new(),
            files: Vec::new(),
            ping: None,
            image: None,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    /// A new message that only the caller sees.
    #[default]
    Private,
    /// A new message for the whole channel.
    Public,
    /// In place of the private message whose control was used.
    Redraw,
    /// In place of the public message whose control was used.
    PublicRedraw,
    /// A form with the card's title, whose id is that of the card's one button. Where no form can
    /// be opened, the card is sent privately instead, and its button opens the form.
    Form(Vec<Input>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub card: Card,
    pub delivery: Delivery,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sequel: Option<Sequel>,
}

impl Delivery {
    pub fn is_public(&self) -> bool {
        matches!(self, Self::Public | Self::PublicRedraw)
    }
}

/// What is left to do once a reply has been delivered.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sequel {
    /// A new message is this project's public card, and the service must be told its id.
    ProjectCard(CampaignId, Id),
    /// What only the caller may read of a public reply.
    Aside(Box<Card>),
    /// Settings that work only if Discord lets the bot mention this role, or post in this channel.
    CheckReach { role: Option<Snowflake>, channel: Option<Snowflake> },
}

/// A project's public card, drawn again because something has changed it.
#[derive(Debug, Clone, PartialEq)]
pub struct Refresh {
    pub campaign: CampaignId,
    pub project: Id,
    /// The ledger entry that it shows.
    pub entry: Id,
    pub channel: Snowflake,
    /// With none, it is the finished item's card, and is posted as a new message.
    pub message: Option<Snowflake>,
    pub card: Card,
}

/// An ordinary channel message from the outbox. It holds no secret.
#[derive(Debug, Clone, PartialEq)]
pub struct Notice {
    /// Random, so it also serves as the message's nonce.
    pub id: i64,
    /// Where to post it: the first of these that takes it.
    pub channels: Vec<Snowflake>,
    /// The one member that it may ping.
    pub ping: Option<Snowflake>,
    /// The one role that it may ping.
    pub role: Option<Snowflake>,
    pub line: Line,
    pub button: Option<Button<String>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Suggestion {
    pub label: String,
    pub value: String,
}
