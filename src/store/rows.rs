//! The rows of each table. Their JSON is in the ledger and in exports, so it is a released format.

use crate::good::Good;
use serde::{Deserialize, Serialize};

use super::Change;
use super::record::record;
use crate::campaign::{Campaign, CampaignId, Moment, Snowflake};
use crate::catalogue::{Entry, EntryKind, Id};
use crate::fields::{Edits, Fields};
use crate::item::{Curse, Item};
use crate::money::Coins;
use crate::rules::{StoredState, Terms};
use crate::story::Story;
use crate::time::Minutes;

record!(Campaign, "campaigns", id guild name ruleset gm_role gm_channel typed_dice approval purse sell_percent
    craft_profit cap_days characters_each house surroundings clock pace flowed anchor skipped
    schedule scheduled resets_downtime log_channel approve_over ping_gms gms_pinged second_gm stash_approval);
record!(Item, "items", id owner maker project face truth materials enchantments damage ruined curse inscription);

/// A person's preferences in one campaign.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: Snowflake,
    /// The character chosen with `/character switch`.
    pub playing: Option<Id>,
    /// How many characters they may have, if a GM has said.
    pub allowance: Option<i64>,
    pub had_coins: bool,
    /// The channel in which they turned reminders on.
    pub reminders: Option<Snowflake>,
    /// Where they play, and so where they can be told things.
    #[serde(default)]
    pub channel: Option<Snowflake>,
}
record!(Member, "members", id playing allowance had_coins reminders channel);

/// A catalogue entry, with what searching it needs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub id: Id,
    pub kind: EntryKind,
    pub name: String,
    /// [`crate::name::key`] of the name.
    pub key: String,
    /// Whether it shows to a character who neither holds it nor was taught it.
    pub public: bool,
    pub removed: bool,
    pub fields: Fields,
}
record!(Listing, "catalogue", id kind name key public removed fields);

impl From<Listing> for Entry {
    fn from(Listing { id, kind, name, fields, removed, .. }: Listing) -> Self {
        Self { id, kind, name, fields, removed }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// Waiting for a GM's approval.
    Pending,
    #[default]
    Active,
    Paused,
    Retired,
    Dead,
    /// Refused, undone or erased: kept only so that the ledger adds up.
    Struck,
    /// Not a person: the campaign's shared store.
    Stash,
}

impl Standing {
    pub fn word(self) -> &'static str {
        match self {
            Self::Pending => "waiting for approval",
            Self::Active => "active",
            Self::Paused => "paused",
            Self::Retired => "retired",
            Self::Dead => "dead",
            Self::Struck => "gone",
            Self::Stash => "the stash",
        }
    }

    pub fn is_frozen(self) -> bool {
        matches!(self, Self::Retired | Self::Dead | Self::Struck | Self::Stash)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub id: Id,
    /// Nobody, until an imported character is claimed.
    pub member: Option<Snowflake>,
    pub name: String,
    pub standing: Standing,
    /// Only those that were set; the campaign and the ruleset supply the rest.
    pub stats: Fields,
    /// [`Campaign::earned`] when their downtime was last brought up to date.
    pub earned: Minutes,
    /// From a spreadsheet: notes for the GMs, notes for their player, and who that is to be.
    #[serde(default, skip_serializing_if = "crate::defaults::is_default")]
    pub notes: Fields,
}
record!(Character, "characters", id member name standing stats earned notes);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// Holding its materials while it waits for a GM's approval.
    Requested,
    #[default]
    Active,
    Ended,
}

/// Calendar time that is passing before an action.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wait {
    pub action: String,
    pub since: Minutes,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Project {
    pub id: Id,
    pub character: Id,
    pub name: String,
    pub stage: Stage,
    pub private: bool,
    /// Where it was last worked on.
    pub channel: Option<Snowflake>,
    /// The item that it is about, or the draft of the one that it will make.
    pub item: Option<Id>,
    /// The recipe that it added to the catalogue.
    pub invented: Option<Id>,
    pub terms: Terms,
    pub state: StoredState,
    pub rolled: bool,
    /// Instalments towards the next step.
    pub paid: Minutes,
    pub waiting: Option<Wait>,
    pub assistants: Vec<Id>,
    pub ending: Option<String>,
    /// The ledger entry that last changed it. Buttons drawn before that are stale.
    pub step: i64,
    pub touched: Moment,
    /// It takes downtime as that comes, until its stretch of unrolled work is over.
    #[serde(default)]
    pub by_itself: bool,
}
record!(Project, "projects", id character name stage private channel item invented terms state rolled paid
    waiting assistants ending step touched by_itself);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    /// A recipe or an enchantment.
    Lore,
    Material,
    Curse,
    Truth,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Knowledge {
    pub id: Id,
    /// `None` is everyone.
    pub character: Option<Id>,
    pub topic: Topic,
    pub subject: Id,
    /// For a material, the kind of item; `None` is every kind.
    pub category: Option<String>,
    /// For a material, its [`crate::catalogue::Secret::edition`].
    pub edition: Option<i64>,
    /// It was taken away, or the curse has changed since.
    pub lapsed: bool,
}
record!(Knowledge, "knowledge", id character topic subject category edition lapsed);

/// What an inbox entry is about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Business {
    /// A question that the rules leave to a GM.
    Ruling(String),
    Curse {
        item: Id,
        draft: Option<Curse>,
        objection: String,
        secretly: bool,
    },
    NewCharacter {
        brought_coins: bool,
    },
    Claim(Snowflake),
    Stats(Edits),
    NewProject,
    /// A member who had starting coins has erased their data. Purses wait while this is open.
    Erasure,
    /// Starting coins that wait because of an erasure.
    Purse(Coins),
    /// A player's own words, which wait for an answer.
    Question(String),
    /// Goods that a character has asked to take from the stash.
    Withdrawal(Vec<Good>),
    /// Something already done that the GMs should see.
    News(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Turn {
    Gm,
    Crafter,
    Settled,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct InboxEntry {
    pub id: Id,
    pub opened: Moment,
    pub character: Id,
    pub project: Option<Id>,
    pub business: Business,
    pub turn: Turn,
    /// The ledger entry that last changed it, which also says who settled it.
    pub step: i64,
    pub outcome: String,
}
record!(InboxEntry, "matters", id opened character project business turn step outcome);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Capacity {
    #[default]
    Player,
    Gm,
    /// A GM's ruling that touches their own character.
    GmOnOwn,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LedgerEntry {
    /// Counts from 1 in each campaign. Only a GM sees it, since a gap would betray a secret entry.
    pub id: Id,
    pub at: Moment,
    /// Nobody, once they have erased their data.
    pub member: Option<Snowflake>,
    pub capacity: Capacity,
    /// The character who acted, or whose project it was.
    pub character: Option<Id>,
    pub project: Option<Id>,
    pub gm_only: bool,
    pub secret_roll: bool,
    pub story: Story,
    pub changes: Vec<Change>,
    pub reversible: bool,
    pub undone_by: Option<Id>,
    /// A job made it, and no member.
    #[serde(default)]
    pub by_clock: bool,
}
record!(LedgerEntry, "ledger", id at member capacity character project gm_only secret_roll story changes
    reversible undone_by by_clock);

#[derive(Debug, Clone, Default)]
pub struct StoredCard {
    pub id: i64,
    pub guild: Snowflake,
    pub campaign: Option<CampaignId>,
    pub owner: Option<Snowflake>,
    pub gm_only: bool,
    pub drawn: Moment,
    pub controls: String,
    pub spent_by: Option<Snowflake>,
    pub spent_at: Option<Moment>,
    /// The screens that led to it, as JSON.
    pub trail: Option<String>,
}
record!(StoredCard, "cards", id guild campaign owner gm_only drawn controls spent_by spent_at trail);

#[derive(Debug, Clone, Default)]
pub struct Outgoing {
    pub id: i64,
    /// `None` for a notice to the GMs.
    pub member: Option<Snowflake>,
    pub channel: Option<Snowflake>,
    pub avoid: Option<Snowflake>,
    pub reminder: Option<Id>,
    pub text: String,
    pub label: String,
    /// A line for the log has none, and so no button.
    pub card: i64,
    pub due: Moment,
    pub failures: i64,
    pub role: Option<Snowflake>,
}
record!(Outgoing, "outbox", id member channel avoid reminder text label card due failures role);

impl Business {
    /// Whether yes or no is all that a GM need say.
    pub fn is_plain_approval(&self) -> bool {
        matches!(
            self,
            Self::NewCharacter { .. }
                | Self::Stats(_)
                | Self::NewProject
                | Self::Purse(_)
                | Self::Withdrawal(_)
        )
    }
}
