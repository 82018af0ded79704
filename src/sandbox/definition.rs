//! Slash commands as the bot registered them.

use serde::Deserialize;

use super::Suggestion;

/// A command, a group, a subcommand or an option: Discord gives them one shape.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Definition {
    #[serde(rename = "type")]
    pub kind: Kind,
    pub name: String,
    pub description: String,
    pub options: Vec<Definition>,
    pub required: bool,
    pub autocomplete: bool,
    pub choices: Vec<Suggestion>,
    pub channel_types: Vec<u8>,
    pub min_value: Option<f64>,
    pub max_value: Option<f64>,
    pub min_length: Option<usize>,
    pub max_length: Option<usize>,
}

/// Numbered as on the wire.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "u8")]
pub(super) enum Kind {
    #[default]
    Command = 1,
    Group = 2,
    Text = 3,
    Integer = 4,
    Boolean = 5,
    User = 6,
    Channel = 7,
    Role = 8,
    Mentionable = 9,
    Number = 10,
    Attachment = 11,
}

impl TryFrom<u8> for Kind {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        use Kind::*;
        [
            Command,
            Group,
            Text,
            Integer,
            Boolean,
            User,
            Channel,
            Role,
            Mentionable,
            Number,
            Attachment,
        ]
        .into_iter()
        .find(|kind| *kind as u8 == number)
        .ok_or_else(|| format!("there is no option of type {number}"))
    }
}

impl Definition {
    pub fn is_option(&self) -> bool {
        !matches!(self.kind, Kind::Command | Kind::Group)
    }

    pub fn has_subcommands(&self) -> bool {
        self.options.iter().any(|child| !child.is_option())
    }

    /// A line of help for each command that can be run at or below this one.
    pub fn usage(&self, prefix: &str) -> Vec<String> {
        let path = format!("{prefix}{}", self.name);
        if self.has_subcommands() {
            let prefix = format!("{path} ");
            return self.options.iter().flat_map(|child| child.usage(&prefix)).collect();
        }
        let options = self.options.iter().map(|option| match option.required {
            true => format!(" {}", option.name),
            false => format!(" [{}]", option.name),
        });
        vec![path + &options.collect::<String>()]
    }
}

pub(super) fn names<'a>(definitions: impl IntoIterator<Item = &'a Definition>) -> String {
    let names: Vec<_> = definitions.into_iter().map(|d| d.name.as_str()).collect();
    names.join(", ")
}
