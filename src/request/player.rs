//! What a player can ask. Buttons store these too, so they are a released format.

use serde::{Deserialize, Serialize};

use super::{Blanks, Ref, blank};
use crate::catalogue::Id;
use crate::defaults::is_default;
use crate::fields::Fields;
use crate::good::{Good, Offer, Quote};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::rules::Task;
use crate::{limits, typed};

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
