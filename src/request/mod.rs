//! Everything that can be asked of the service.
//!
//! Buttons store requests as JSON, so these types are a released format: a field may be added
//! with a default, and nothing may be renamed or removed.

mod blanks;
mod campaign;
mod control;
mod gm;
mod import;
mod player;
mod screens;
mod suggest;

use serde::{Deserialize, Serialize};

pub use self::blanks::{Blanks, blank};
pub use self::campaign::{CampaignRequest, Settings};
pub use self::control::{Control, Given, Input, Manner};
pub use self::gm::*;
pub use self::import::{ImportChoices, ImportPart};
pub use self::player::*;
pub use self::suggest::Suggest;
use crate::campaign::Snowflake;
use crate::catalogue::Id;
use crate::defaults::is_default;
pub use crate::good::{Good, Offer, Quote};

/// Who is asking, and where.
#[derive(Debug, Clone, Default)]
pub struct Caller {
    pub interaction: Snowflake,
    pub guild: Snowflake,
    pub member: Snowflake,
    /// Unique on Discord, unlike a nickname.
    pub username: String,
    /// The roles held at this moment. The guild's own id stands for @everyone.
    pub roles: Vec<Snowflake>,
    pub manages_server: bool,
    pub channel: Snowflake,
    /// What the channel is inside, nearest first: a thread's channel, then the category.
    pub parents: Vec<Snowflake>,
    /// Whether the bot may post an ordinary message in this channel.
    pub can_post: bool,
    /// The message whose control was used, if the whole channel sees it.
    pub public_message: Option<Snowflake>,
}

/// A press of a button, a choice in a select, or a submitted form.
#[derive(Debug, Clone, Default)]
pub struct Press {
    /// The custom id of the button or form, or the chosen value of the select.
    pub id: String,
    /// A form's values, in the order of its inputs.
    pub answers: Option<Vec<String>>,
}

/// A name as it was typed, or the row that a button was drawn for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Ref {
    Row(Id),
    Typed(String),
}

impl From<String> for Ref {
    fn from(typed: String) -> Self {
        Self::Typed(typed)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Help {
        topic: Option<String>,
    },
    Campaign(CampaignRequest),
    /// Acts as the named character, or else as the caller's own.
    Player {
        #[serde(skip_serializing_if = "is_default")]
        character: Option<Ref>,
        request: PlayerRequest,
    },
    Gm(GmRequest),
    /// Asks first, then erases the caller from every campaign of the guild.
    Erase {
        confirmed: bool,
    },
    /// A later page of a request that only looks.
    Page {
        of: Box<Request>,
        page: usize,
    },
    /// A request that only looks, with a GM's knowledge.
    GmView(Box<Request>),
    /// A request with values from taps and forms. One that is `None` waits for a form's answer.
    With {
        of: Box<Request>,
        values: Vec<(String, Option<String>)>,
    },
}

impl Request {
    pub fn player(character: Option<String>, request: PlayerRequest) -> Self {
        Self::Player { character: character.map(Ref::Typed), request }
    }

    /// With no character, whoever presses it acts as their own.
    pub(crate) fn by(character: impl Into<Option<Id>>, request: PlayerRequest) -> Self {
        Self::Player { character: character.into().map(Ref::Row), request }
    }
}
