//! Everything that can be asked of the service.
//!
//! Buttons store requests as JSON, so these types are a released format: a field may be added
//! with a default, and nothing may be renamed or removed.

mod control;
mod gm;
mod suggest;

pub use control::{Control, Given, Input, Manner};
pub use gm::*;
use serde::{Deserialize, Serialize};

use crate::campaign::{Approval, Clock, Snowflake};
use crate::catalogue::Id;
use crate::defaults::is_default;
use crate::money::Coins;
use crate::rules::Task;

pub use suggest::Suggest;

pub use crate::good::{Good, Quote};

/// Who is asking, and where.
#[derive(Debug, Clone, Default)]
pub struct Caller {
    pub interaction: Snowflake,
    pub guild: Snowflake,
    pub member: Snowflake,
    /// The roles held at this moment. The guild's own id stands for @everyone.
    pub roles: Vec<Snowflake>,
    pub manages_server: bool,
    pub channel: Snowflake,
    /// What the channel is inside, nearest first: a thread's channel, then the category.
    pub parents: Vec<Snowflake>,
    /// Whether the bot may post an ordinary message in this channel.
    pub can_post: bool,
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
}

impl Request {
    pub fn player(character: Option<String>, request: PlayerRequest) -> Self {
        Self::Player { character: character.map(Ref::Typed), request }
    }

    pub(crate) fn by(character: Id, request: PlayerRequest) -> Self {
        Self::Player { character: Some(Ref::Row(character)), request }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CampaignRequest {
    Create {
        name: String,
        rules: String,
        gm_role: Option<Snowflake>,
        gm_channel: Option<Snowflake>,
        clock: Option<Clock>,
    },
    /// Shows the settings, after changing any that are given.
    Settings(Settings),
    /// Binds `place`, a channel or category, or else the caller's channel.
    Here {
        name: String,
        place: Option<Snowflake>,
    },
    List,
    Delete {
        confirmed: bool,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub name: Option<String>,
    pub gm_role: Option<Snowflake>,
    pub gm_channel: Option<Snowflake>,
    pub clock: Option<Clock>,
    /// Game days to a real day.
    pub pace: Option<f64>,
    pub typed_dice: Option<bool>,
    pub approval: Option<Approval>,
    pub purse: Option<bool>,
    pub sell_percent: Option<i64>,
    pub craft_profit: Option<bool>,
    pub cap_days: Option<i64>,
    pub characters_each: Option<i64>,
    /// Default stats, such as `forge=2`.
    pub surroundings: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayerRequest {
    /// `/craft`, `/enchant`, `/repair` and `/learn`.
    Plan(Order),
    Work(Work),
    Projects,
    Inventory,
    Recipes {
        search: Option<String>,
    },
    Inspect {
        name: Ref,
    },
    /// Of a project under way, or else of enchanting or repairing `item`.
    Odds {
        project: Option<Ref>,
        item: Option<String>,
        enchantment: Option<String>,
    },
    History(HistoryFilter),
    /// With nothing named, lists what is for sale.
    Buy {
        what: Option<String>,
    },
    Sell {
        what: String,
    },
    Drop {
        what: String,
    },
    Give {
        to: String,
        what: String,
    },
    Trade {
        with: String,
        give: Option<String>,
        get: Option<String>,
    },
    CreateCharacter {
        name: String,
        stats: Option<String>,
    },
    Sheet,
    EditCharacter {
        name: Option<String>,
        stats: Option<String>,
    },
    /// Makes the named character the caller's default.
    Switch,
    Retire {
        confirmed: bool,
    },
    Claim {
        name: String,
    },
    Reminders {
        on: bool,
    },

    // The rest come only from buttons.
    Start {
        order: Order,
        quote: Quote,
    },
    BuyForPlan {
        /// The list as text, on a button from format 1.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        what: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        goods: Vec<Good>,
        order: Order,
    },
    Project {
        project: Id,
    },
    Abandon {
        project: Id,
        step: i64,
    },
    Assist {
        project: Id,
    },
    WorkByItself {
        project: Id,
        on: bool,
    },
    /// A ledger entry, as the presser knows it.
    Details {
        entry: i64,
    },
    ConfirmSale {
        goods: Vec<Good>,
        price: Coins,
    },
    AnswerTrade {
        offer: Offer,
        accept: bool,
    },
    /// A curse that was offered to the crafter, at the ledger entry `step`.
    Curse {
        #[serde(rename = "matter")]
        inbox_entry: Id,
        answer: Option<CurseAnswer>,
        step: i64,
    },
}

/// What a player wants to start.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Order {
    #[serde(skip_serializing_if = "is_default")]
    pub task: Task,
    /// The recipe, the enchantment, or what to learn.
    #[serde(skip_serializing_if = "is_default")]
    pub subject: Option<Ref>,
    /// The item to enchant, repair or identify.
    #[serde(skip_serializing_if = "is_default")]
    pub item: Option<Ref>,
    #[serde(skip_serializing_if = "is_default")]
    pub materials: Option<String>,
    /// Made items to use as ingredients before any others.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Id>,
    #[serde(skip_serializing_if = "is_default")]
    pub quantity: Option<i64>,
    #[serde(skip_serializing_if = "is_default")]
    pub style: Option<String>,
    /// The ruleset's options, as `key=value` text.
    #[serde(skip_serializing_if = "is_default")]
    pub options: Option<String>,
    /// Options chosen in selects, which win over `options`.
    #[serde(skip_serializing_if = "is_default")]
    pub chosen: Vec<(String, String)>,
    #[serde(skip_serializing_if = "is_default")]
    pub note: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub private: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub dice: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    #[serde(skip_serializing_if = "is_default")]
    pub project: Option<Ref>,
    #[serde(skip_serializing_if = "is_default")]
    pub action: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub times: Option<i64>,
    #[serde(skip_serializing_if = "is_default")]
    pub dice: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub note: Option<String>,
    /// The step that a button was drawn for.
    #[serde(skip_serializing_if = "is_default")]
    pub step: Option<i64>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HistoryFilter {
    #[serde(skip_serializing_if = "is_default")]
    pub project: Option<Ref>,
    #[serde(skip_serializing_if = "is_default")]
    pub material: Option<String>,
    /// Only rolls with hidden arithmetic. For a GM.
    #[serde(skip_serializing_if = "is_default")]
    pub secret_rolls: bool,
    /// Only entries older than this one.
    #[serde(skip_serializing_if = "is_default")]
    pub before: Option<i64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub from: Id,
    pub to: Id,
    pub gives: Vec<Good>,
    /// As typed: it is looked up in the other's inventory only when they accept.
    pub asks: Option<String>,
    /// What the card said of the offered items.
    #[serde(default)]
    pub described: Vec<String>,
    /// Which of several items with one name the other side has chosen to give.
    #[serde(default)]
    pub picked: Vec<Id>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CurseAnswer {
    Accept,
    AskForChange,
}

impl Order {
    pub(crate) fn of_recipe(recipe: Id) -> Self {
        Self { subject: Some(Ref::Row(recipe)), ..Self::default() }
    }

    pub(crate) fn on_item(task: Task, item: Id) -> Self {
        Self { task, item: Some(Ref::Row(item)), ..Self::default() }
    }

    /// The same order, with one of the ruleset's options chosen.
    pub(crate) fn choosing(&self, key: &str, value: String) -> Self {
        let mut order = self.clone();
        order.chosen.retain(|(chosen, _)| chosen != key);
        order.chosen.push((key.to_owned(), value));
        order
    }
}

/// The actions that every project has, whatever its rules.
impl Work {
    pub(crate) const ABANDON: &str = "abandon";
    pub(crate) const DISMISS: &str = "dismiss";
}
