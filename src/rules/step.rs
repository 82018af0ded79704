//! What one action came to: facts to show, and effects for the service to carry out.
//! All text here is plain, never markdown.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::catalogue::{Entry, Id};
use crate::defaults::is_default;
use crate::dice::Roll;
use crate::good::Good;
use crate::item::Item;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Audience {
    Everyone,
    /// The crafter and the GM.
    Crafter,
    Gm,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fact {
    pub audience: Audience,
    pub text: String,
}

impl Fact {
    pub fn open(text: impl Into<String>) -> Self {
        Self { audience: Audience::Everyone, text: text.into() }
    }

    pub fn for_crafter(text: impl Into<String>) -> Self {
        Self { audience: Audience::Crafter, text: text.into() }
    }

    pub fn for_gm(text: impl Into<String>) -> Self {
        Self { audience: Audience::Gm, text: text.into() }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifier {
    pub label: String,
    pub amount: i64,
    /// Left off the card for anyone who does not know all of the materials' secrets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_materials: bool,
}

impl Modifier {
    pub fn new(label: impl Into<String>, amount: i64) -> Self {
        Self { label: label.into(), amount, from_materials: false }
    }

    pub fn of_materials(label: impl Into<String>, amount: i64) -> Self {
        Self { from_materials: true, ..Self::new(label, amount) }
    }

    /// The materials' best bonus with their worst penalty, unless that comes to nothing.
    pub fn of_best_and_worst(each: impl Iterator<Item = i64>) -> Option<Self> {
        let (best, worst) = each.fold((0, 0), |(best, worst), it| (it.max(best), it.min(worst)));
        (best + worst != 0).then(|| Self::of_materials("Materials", best + worst))
    }

    pub fn total(modifiers: &[Self]) -> i64 {
        modifiers.iter().map(|modifier| modifier.amount).sum()
    }
}

/// A roll against a target. Where a material has a secret, the service hides the total and target.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub label: String,
    pub roll: Roll,
    pub modifiers: Vec<Modifier>,
    pub target: i64,
    /// The outcome in the game's words, with no figure that would give away the margin.
    pub verdict: String,
    /// Who may see the total and target, whatever the materials.
    pub arithmetic: Audience,
    /// Who may know that it was rolled at all.
    pub audience: Audience,
}

impl Check {
    /// An open check, whose verdict is "Success" or "Failure" until a rule says more.
    pub fn new(
        label: impl Into<String>,
        roll: Roll,
        modifiers: Vec<Modifier>,
        target: i64,
    ) -> Self {
        let open = Audience::Everyone;
        let mut check = Self {
            label: label.into(),
            roll,
            modifiers,
            target,
            verdict: String::new(),
            arithmetic: open,
            audience: open,
        };
        check.verdict = if check.margin() >= 0 { "Success" } else { "Failure" }.to_owned();
        check
    }

    pub fn total(&self) -> i64 {
        self.roll.value() + Modifier::total(&self.modifiers)
    }

    /// Meeting the target, a margin of 0, succeeds.
    pub fn margin(&self) -> i64 {
        self.total() - self.target
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Effect {
    /// Gives the crafter this many. The service sets id, owner and maker, and carries over the
    /// enchantments of a draft.
    Make(Box<Item>, i64),
    /// Replaces the scene's item with this changed copy. Its owner and curse stay.
    Rework(Box<Item>),
    /// Gives another of the crafter's items this copy's face, enchantments and `ruined`. The rules
    /// see such an item without its secrets, so the rest of it stays as it is. It is not for a
    /// ruleset whose items need identifying.
    Refit(Box<Item>),
    /// Asks the GM to design a curse for the item made in this step, or else the scene's item.
    Curse,
    /// Adds to one of the crafter's counters, which never go below 0.
    Tally(String, i64),
    /// Teaches the crafter an entry from the catalogue.
    Teach(Id),
    /// Adds an entry to the catalogue. A recipe is taught to the crafter, under a longer name if
    /// its own is taken. A material that is already there is left as it is.
    Invent(Box<Entry>),
    /// The crafter learns the secrets of the project's materials, for this kind of item.
    LearnMaterials(String),
    /// The crafter learns the truth of the scene's item.
    LearnTruth,
    /// Moves coins, a material or an item from the crafter into the project.
    Spend(Good),
    /// [`Self::Spend`], for a material that the rules know only by its name.
    Consume(String, i64),
    /// Hands back as much of this as the project holds.
    Return(Good),
    /// Replaces `from` with `to` in every list that the project has written: in the recipe that it
    /// invented, in the items that it made, and in the projects and items of that recipe.
    Reword { from: String, to: String },
}

/// How a project ended. The odds give a chance for each label and each mark.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Ending {
    /// Such as "Made" or "Slag". Everyone who can see the project sees it.
    pub label: &'static str,
    pub succeeded: bool,
    /// Such as "Masterwork" or "Cursed". They can overlap, and only the odds show them.
    pub marks: Vec<Cow<'static, str>>,
}

impl Ending {
    pub fn success(label: &'static str) -> Self {
        Self { label, succeeded: true, marks: Vec::new() }
    }

    pub fn failure(label: &'static str) -> Self {
        Self { succeeded: false, ..Self::success(label) }
    }

    pub fn marked(mut self, mark: &'static str, applies: bool) -> Self {
        self.marks.extend(applies.then_some(mark.into()));
        self
    }
}

#[derive(Debug, Clone)]
pub struct Step<State> {
    pub state: State,
    pub checks: Vec<Check>,
    pub facts: Vec<Fact>,
    pub effects: Vec<Effect>,
    /// Ends the project for the crafter. A GM's actions stay open for as long as they are listed.
    pub ending: Option<Ending>,
    /// The crafter has something to decide, so `/work times:` stops here.
    pub decision: bool,
    /// Downtime that the action cost but did not need, which is handed back.
    pub unspent: crate::time::Minutes,
    /// A failure hands back the made items that went in. With this, only those that it returns.
    pub loses_items: bool,
}

impl<State> Step<State> {
    pub fn to(state: State) -> Self {
        Self {
            state,
            checks: Vec::new(),
            facts: Vec::new(),
            effects: Vec::new(),
            ending: None,
            decision: false,
            unspent: crate::time::Minutes::NONE,
            loses_items: false,
        }
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.facts.push(Fact::open(text));
    }

    pub fn map<Other>(self, convert: impl FnOnce(State) -> Other) -> Step<Other> {
        let Self { state, checks, facts, effects, ending, decision, unspent, loses_items } = self;
        Step {
            state: convert(state),
            checks,
            facts,
            effects,
            ending,
            decision,
            unspent,
            loses_items,
        }
    }

    /// Whether the world hands back all the made items that went into the project.
    pub fn spares_items(&self) -> bool {
        !self.loses_items && self.ending.as_ref().is_some_and(|ending| !ending.succeeded)
    }
}
