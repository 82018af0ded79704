//! What only a GM can ask. Buttons store these too, so they are a released format.

use serde::{Deserialize, Serialize};

use super::{ImportChoices, ImportPart, Ref};
use crate::campaign::Snowflake;
use crate::catalogue::{EntryKind, Id};
use crate::defaults::is_default;
use crate::good::Good;

pub use crate::store::Standing;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GmRequest {
    Grant {
        characters: String,
        what: String,
        reason: Option<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        announce: bool,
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
        #[serde(default, skip_serializing_if = "is_default")]
        announce: bool,
    },
    Advance {
        days: i64,
    },
    /// Shows, creates or edits a material, recipe or enchantment.
    Entry(EntryEdit),
    Character(CharacterEdit),
    /// Removes one entry, or previews removing a list, a kind or the unused starters.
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
    /// Shows the GM's own crafting rule, after any change. `form` says whose answers come with it.
    Rule {
        preset: Option<String>,
        set: Option<String>,
        form: Option<usize>,
    },
    Overview,
    /// Shows, creates or edits a gathering site.
    Site(SiteEdit),
    /// Posts a slain creature.
    Harvest {
        name: String,
        table: String,
        characters: Option<String>,
    },
    /// Shows the shop's own stock, after adding any that is named.
    Shop {
        what: Option<String>,
        price: Option<String>,
        restock: Option<i64>,
    },
    /// The whole ledger as a file.
    Ledger,
    /// Shows a project with a GM's controls, after any correction.
    Project(ProjectEdit),
    /// Shows an item with its secrets, after any correction.
    Item {
        character: String,
        item: String,
        stats: Option<String>,
        reason: Option<String>,
    },
    /// Opens the form into which a table is pasted.
    PasteTable,

    // The rest come only from buttons.
    Home,
    Catalogue {
        of: EntryKind,
    },
    Characters,
    Sites {
        add_starters: bool,
    },
    Ware {
        entry: Id,
    },
    EndOrder {
        offer: Id,
        confirmed: bool,
    },
    /// Lists what can be approved in one go.
    Approvals,
    /// Each inbox entry comes with the step at which the GM saw it.
    SettleMany {
        inbox_entries: Vec<(Id, i64)>,
        approve: bool,
    },
    /// Shows an item with its secrets, after any correction from a form.
    HeldItem {
        item: Id,
    },
    CurseItem {
        item: Id,
        secretly: bool,
    },
    RemoveEntry {
        entry: Id,
    },
    /// Asks who is to get something, and then what.
    Granting(Option<Party>),
    /// Grants the amount from a form: of this good, or else as a typed list.
    GrantTo {
        party: Party,
        good: Option<Good>,
    },
    ConfirmRemoval {
        entries: Vec<Id>,
    },
    ConfirmUndo {
        entry: i64,
    },
    /// Previews a stored spreadsheet, or imports it if it still does what was `previewed`.
    Import {
        upload: Snowflake,
        previewed: Option<u64>,
        #[serde(default, skip_serializing_if = "is_default")]
        choices: ImportChoices,
    },
    ChangeImport {
        upload: Snowflake,
        choices: ImportChoices,
        tab: usize,
        part: ImportPart,
    },
    /// Takes a form's answers for these required fields of a tab, and previews again.
    FillImport {
        upload: Snowflake,
        choices: ImportChoices,
        tab: usize,
        keys: Vec<String>,
    },
    /// Adds the starter entries that the campaign has never had.
    Starters {
        confirmed: bool,
    },
    /// The claims that can be settled in one go.
    Claims,
    SettleClaims {
        #[serde(rename = "matters")]
        inbox_entries: Vec<Id>,
        approve: bool,
    },
    #[serde(rename = "matter")]
    InboxEntry {
        #[serde(rename = "matter")]
        inbox_entry: Id,
    },
    Settle {
        #[serde(rename = "matter")]
        inbox_entry: Id,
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
    /// In place of the name, on a control.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<Id>,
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
    /// In place of the name, on a control.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<Id>,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Party {
    Everyone,
    One(Id),
}

impl ProjectEdit {
    pub(crate) fn of(character: Id, project: Id) -> Self {
        let (character, project) = (Ref::Row(character), Some(Ref::Row(project)));
        Self { character, project, stats: None, hand_to: None, end: false, reason: None }
    }
}

impl GmRequest {
    pub(crate) const SHOW_HOUSE: Self = Self::House { set: None, reset: None };
    pub(crate) const SHOW_RULE: Self = Self::Rule { preset: None, set: None, form: None };

    pub(crate) fn entry(id: Id) -> Self {
        Self::Entry(EntryEdit { id: Some(id), ..EntryEdit::default() })
    }

    pub(crate) fn character(id: Id) -> Self {
        Self::Character(CharacterEdit { id: Some(id), ..CharacterEdit::default() })
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SiteEdit {
    /// In place of the name, on a control.
    pub id: Option<Id>,
    pub name: String,
    pub table: Option<String>,
    pub stats: Option<String>,
    pub channel: Option<Snowflake>,
    /// Binds it to the caller's channel, or with `false` to none.
    pub here: Option<bool>,
    /// Asks first, and with `true` removes it.
    pub remove: Option<bool>,
    /// The lines with a limited stock, as the form that brings the table showed them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shown: Vec<crate::rules::gathering::Find>,
}

impl SiteEdit {
    pub(crate) fn of(site: Id) -> Self {
        Self { id: Some(site), ..Self::default() }
    }
}
