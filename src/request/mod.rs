//! Everything that can be asked of the service.
//!
//! Buttons store requests as JSON, so these types are a released format: a field may be added
//! with a default, and nothing may be renamed or removed.

mod blanks;
mod control;
mod gm;
mod import;
mod screens;
mod suggest;

use serde::{Deserialize, Serialize};

use crate::campaign::{Approval, Clock, Snowflake};
use crate::catalogue::Id;
use crate::defaults::is_default;
use crate::fields::Fields;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::rules::Task;
use crate::{limits, typed};

pub use blanks::{Blanks, blank};
pub use control::{Control, Given, Input, Manner};
pub use gm::*;
pub use import::{ImportChoices, ImportPart};

pub use suggest::Suggest;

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
        /// Whether the catalogue begins with the ruleset's starters, as it does by default.
        #[serde(default, skip_serializing_if = "is_default")]
        starters: Option<bool>,
    },
    /// Shows the settings, after changing any that are given.
    Settings(Settings),
    /// Binds `place`, a channel or category, or else the caller's channel.
    Here {
        name: String,
        place: Option<Snowflake>,
    },
    List,
    /// The public card that opens the forge.
    Panel,
    Report {
        days: Option<i64>,
    },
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
    /// These two take `off`.
    #[serde(skip_serializing_if = "is_default")]
    pub schedule: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub approve_over: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub carry_over: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub log_channel: Option<Snowflake>,
    /// Makes the caller's channel the log, or with `false` stops the log.
    #[serde(skip_serializing_if = "is_default")]
    pub log_here: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub ping_gms: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub second_gm: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub stash_approval: Option<bool>,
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
    /// `/forge`.
    Home,
    /// With nothing given, lists the sites.
    Gather(Gathering),
    Salvage {
        item: Ref,
        confirmed: bool,
    },
    Stash,
    /// Puts goods into the stash, or takes them out.
    UseStash {
        what: String,
        takes: bool,
    },
    Commission(NewOrder),
    Offers,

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
    ConfirmPurchase {
        goods: Vec<Good>,
        price: Coins,
    },
    ConfirmDrop {
        goods: Vec<Good>,
    },
    ConfirmGift {
        to: Id,
        goods: Vec<Good>,
    },
    Handle(Handling),
    Site {
        site: Id,
    },
    ConfirmStash {
        goods: Vec<Good>,
        takes: bool,
    },
    /// Hands over all that a dead or retired character held. With no heir, it asks for one.
    Bequeath {
        heir: Option<Heir>,
        confirmed: bool,
    },
    /// What could be ordered.
    Orderable,
    ShowOffer {
        offer: Id,
    },
    AcceptOrder {
        offer: Id,
    },
    /// `item` settles which of several.
    Deliver {
        offer: Id,
        item: Option<Id>,
    },
    WithdrawOrder {
        offer: Id,
    },
    /// The kinds of item that can be made, or the recipes of one kind.
    Browse {
        category: Option<String>,
    },
    /// What could be laid on an item.
    Enchantments {
        item: Id,
    },
    Learn,
    PlanPage {
        order: Order,
        page: PlanPage,
    },
    /// Asks for the player's words, and takes the step with them.
    RolePlay(Work),
    Inscribe {
        item: Id,
    },
    /// A character who is still being made, and is stored nowhere but on the card.
    DraftCharacter {
        name: String,
        stats: Fields,
        is_final: bool,
    },
    AskGm {
        about: String,
    },
    /// What some of the ruleset's own words mean.
    Explain {
        terms: Vec<String>,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlanPage {
    Brief,
    Odds,
    Details,
}

/// Goods on their way somewhere by taps. What is still open is asked for next.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Handling {
    pub deed: Deed,
    /// One of it. An item stands for its whole stack.
    pub good: Good,
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: Option<i64>,
}

impl Handling {
    pub(crate) fn of(deed: Deed, good: Good) -> PlayerRequest {
        PlayerRequest::Handle(Self { deed, good, to: None, count: None })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Buy,
    Sell,
    Give,
    Drop,
    Stow,
    Fetch,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Gathering {
    pub site: Option<Ref>,
    pub times: Option<i64>,
    pub dice: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NewOrder {
    pub item: Ref,
    pub price: String,
    pub crafter: Option<String>,
    pub materials: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Heir {
    Stash,
    Character(Id),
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

    /// The same order, with what a form has added.
    pub(crate) fn filled(&self, blanks: &Blanks) -> Result<Self, Refusal> {
        let mut order = blanks
            .of_fields()
            .fold(self.clone(), |order, (key, text)| order.choosing(key, text.clone()));
        let text = |key| blanks.get(key).map(str::to_owned);
        order.subject = text(blank::NAME).map(Ref::Typed).or(order.subject);
        order.note = text(blank::NOTE).or(order.note);
        order.materials = text(blank::MATERIALS).or(order.materials);
        if let Some(count) = blanks.get(blank::AMOUNT) {
            order.quantity = Some(typed::whole_number(count, 1, limits::ITEMS_AT_ONCE)?);
        }
        Ok(order)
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

impl PlayerRequest {
    /// Whether its card is one on which a player meets the ruleset's own words.
    pub(crate) fn shows_rules(&self) -> bool {
        use PlayerRequest::*;
        matches!(
            self,
            Plan(_)
                | PlanPage { .. }
                | BuyForPlan { .. }
                | Projects
                | Project { .. }
                | Work(_)
                | Start { .. }
                | Odds { .. }
                | Inspect { .. }
                | Details { .. }
                | Sheet
                | DraftCharacter { .. }
        )
    }
}
