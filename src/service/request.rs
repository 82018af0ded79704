//! Everything that can be asked of the service.
//!
//! Buttons store requests as JSON, so these types are a released format: a field may be added
//! with a default, and nothing may be renamed or removed.

use serde::{Deserialize, Serialize};

use crate::campaign::{Approval, Clock, Snowflake};
use crate::catalogue::{EntryKind, Id};
use crate::money::Coins;
use crate::rules::Task;
use crate::time::Minutes;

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

    pub(super) fn by(character: Id, request: PlayerRequest) -> Self {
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
        what: String,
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
        matter: Id,
        answer: Option<CurseAnswer>,
        step: i64,
    },
}

/// What a player wants to start.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Order {
    pub task: Task,
    /// The recipe, the enchantment, or what to learn.
    pub subject: Option<Ref>,
    /// The item to enchant, repair or identify.
    pub item: Option<Ref>,
    pub materials: Option<String>,
    pub quantity: Option<i64>,
    pub style: Option<String>,
    /// The ruleset's options, as `key=value` text.
    pub options: Option<String>,
    /// Options chosen in selects, which win over `options`.
    pub chosen: Vec<(String, String)>,
    pub note: Option<String>,
    pub private: Option<bool>,
    pub dice: Option<String>,
}

/// What a plan said it would take. **Start** refuses to take anything else.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quote {
    pub coins: Coins,
    pub materials: Vec<(Id, i64)>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    pub project: Option<Ref>,
    pub action: Option<String>,
    pub times: Option<i64>,
    pub dice: Option<String>,
    pub note: Option<String>,
    /// The step that a button was drawn for.
    pub step: Option<i64>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HistoryFilter {
    pub project: Option<Ref>,
    pub material: Option<String>,
    /// Only rolls with hidden arithmetic. For a GM.
    pub secret_rolls: bool,
    /// Only entries older than this one.
    pub before: Option<i64>,
}

/// One resolved part of a typed list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Good {
    Coins(Coins),
    Downtime(Minutes),
    Material(Id, i64),
    Item(Id),
    /// Fresh items of a recipe, from a GM.
    NewItems(Id, i64),
    /// Knowledge of a recipe or an enchantment.
    Lore(Id),
    Token(String, i64),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub from: Id,
    pub to: Id,
    pub gives: Vec<Good>,
    /// As typed: it is looked up in the other's inventory only when they accept.
    pub asks: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CurseAnswer {
    Accept,
    AskForChange,
}

/// Where a character stands in the campaign.
pub use crate::store::Standing;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GmRequest {
    Grant {
        characters: String,
        what: String,
        reason: Option<String>,
    },
    Take {
        characters: String,
        what: String,
        reason: Option<String>,
    },
    /// Splits `what` between the characters.
    Loot {
        characters: String,
        what: String,
        reason: Option<String>,
    },
    Advance {
        days: i64,
    },
    /// Shows, creates or edits a material, recipe or enchantment.
    Entry(EntryEdit),
    Character(CharacterEdit),
    Remove {
        name: String,
    },
    Inbox,
    /// Tells one character, or else everyone, a material's secret or, with `holder`, an item's.
    Reveal {
        name: String,
        to: Option<String>,
        holder: Option<String>,
        category: Option<String>,
    },
    /// With `secretly`, the holder is neither asked nor told.
    Curse {
        character: String,
        item: String,
        secretly: bool,
    },
    /// `amount` is added to the penalty, and may be negative; `ruined` shatters or restores.
    Damage {
        character: String,
        item: String,
        amount: i64,
        ruined: Option<bool>,
    },
    /// Previews undoing an entry, by default the latest that can be undone.
    Undo {
        entry: Option<i64>,
    },
    /// Lists the house rules, after `set`ting (`key=value`) or `reset`ting (keys, or `all`) some.
    House {
        set: Option<String>,
        reset: Option<String>,
    },
    Overview,
    /// Shows a project with a GM's controls, after any correction.
    Project(ProjectEdit),
    /// Shows an item with its secrets, after any correction.
    Item {
        character: String,
        item: String,
        stats: Option<String>,
        reason: Option<String>,
    },

    // The rest come only from buttons.
    ConfirmUndo {
        entry: i64,
    },
    Matter {
        matter: Id,
    },
    Settle {
        matter: Id,
        verdict: Verdict,
        step: i64,
    },
    Act {
        project: Id,
        action: String,
        step: i64,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EntryEdit {
    pub of: EntryKind,
    pub name: String,
    pub rename: Option<String>,
    pub kind: Option<String>,
    pub secret: Option<String>,
    pub description: Option<String>,
    pub stats: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CharacterEdit {
    pub name: String,
    pub rename: Option<String>,
    pub stats: Option<String>,
    /// Active, paused, retired or dead.
    pub standing: Option<Standing>,
    /// Hands the character to this member.
    pub player: Option<Snowflake>,
    /// How many characters this one's player may have.
    pub allowance: Option<i64>,
    pub reason: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProjectEdit {
    pub character: Ref,
    pub project: Option<Ref>,
    /// Progress to set, as `key=value` text.
    pub stats: Option<String>,
    pub hand_to: Option<String>,
    /// Ends it, handing back everything that it holds.
    pub end: bool,
    pub reason: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Approve,
    Refuse,
    /// Opens the curse form with this text in it, then offers it, or keeps it as a draft if a part is blank.
    DraftCurse(crate::item::Curse),
    /// Lays the drafted curse without waiting for the crafter.
    ImposeCurse,
}

/// What an option's autocomplete offers. `character` is the sibling option, if it is filled.
#[derive(Debug, Clone, PartialEq)]
pub enum Suggest {
    /// Recipes or enchantments that the character can see.
    Known(EntryKind),
    /// A list of the character's materials.
    Materials,
    /// The character's items, and for enchanting their projects under way.
    Items,
    Projects,
    /// Finished ones too.
    AllProjects,
    Actions {
        project: Option<String>,
    },
    Styles,
    Options,
    /// Anything that `/inspect` can show.
    Inspectable,
    /// A list of what is for sale.
    Shop,
    /// A list of what the character holds.
    Belongings,
    OwnCharacters,
    /// Any active character.
    Characters,
    Unclaimed,
    Stats,
    Campaigns,
    HelpTopics,

    // The rest are for a GM, and are empty for anyone else.
    GmCharacters,
    /// A list of characters.
    GmParty,
    /// A list of anything in the catalogue.
    GmGoods,
    /// A list of what the character holds.
    GmBelongings,
    GmEntries(Option<EntryKind>),
    GmFields(EntryKind),
    GmStats,
    GmHouse,
    GmItems,
    GmItemFields,
    GmProjects,
    /// Materials with a secret, or else the character's items.
    GmSecrets,
}
