//! The seam between the service and the games. Rules are pure: state, action and dice in; facts
//! and effects out. They know nothing of Discord, SQL, the clock or each other.

mod artifact;
mod book;
mod challenge;
mod common;
mod custom;
mod erased;
mod fifth;
mod formulas;
pub mod gathering;
mod held;
mod own_rule;
mod pf2e;
mod procedure;
mod rise;
mod scene;
pub mod shared;
mod showing;
mod smithing;
mod soulcraft;
mod srd;
mod step;
#[cfg(test)]
pub(crate) mod testing;
mod typed;

pub use book::{Book, Origin, RuleNote, Starters, Term};
pub use erased::{AnyProcedure, StoredState};
pub use held::HeldItems;
pub use own_rule::{OwnRule, Preset, Preview, RuleForm, Sample};
pub use procedure::{
    Action, Bar, Choice, Cost, Extras, Lack, Needs, Plan, Procedure, Role, Status, Strategy,
    Stretch,
};
pub use scene::{Crafter, Onlooker, Scene, Task, Terms};
use showing::showing;
pub use step::{Audience, Check, Effect, Ending, Fact, Modifier, Step};

use crate::catalogue::Entry;
use crate::fields::{Field, Fields};
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::refusal::Refusal;

/// The one list of rulesets, each as its module and its type. It hands them to another macro, after
/// any arguments, so that a test suite can make a test for each.
#[macro_export]
macro_rules! with_rulesets {
    ($then:ident $(, $argument:tt)*) => {
        $then! {
            $($argument,)*
            fifth::Fifth
            custom::Custom
            smithing::Smithing
            soulcraft::Soulcraft
            challenge::Challenge
            artifact::Artifact
            rise::Rise
            pf2e::Pf2e
        }
    };
}

macro_rules! register {
    ($($module:ident::$rules:ident)+) => {
        pub static RULESETS: &[&dyn Ruleset] = &[$(&$module::$rules),+];
    };
}
with_rulesets!(register);

pub fn named(name: &str) -> Result<&'static dyn Ruleset, Refusal> {
    crate::name::find(name, "ruleset", RULESETS.iter().copied(), |rules| &rules.book().name)
}

pub trait Ruleset: Sync {
    /// Its fields, house numbers, starter content and rule notes, from `data/`.
    fn book(&self) -> &'static Book;

    /// The script that `forgehand demo` plays, from `data/play/`.
    fn story(&self) -> &'static str;

    /// How it goes about a task. Crafting, enchanting, repair and learning must all have one.
    fn procedure(&self, task: Task) -> Option<&'static dyn AnyProcedure>;

    /// Which of the crafter's items any procedure may look at in [`Crafter::items`], under these
    /// terms and with this [`Scene::item`]. The service includes that item whatever the answer.
    fn items_consulted(&self, terms: &Terms, item: Option<&Item>) -> HeldItems;

    /// Whether a recipe shows to a character who has not been taught it.
    fn is_public(&self, recipe: &Entry) -> bool;

    /// Whether a recipe is itself a thing to hand over, so that its bare name in a list means it.
    fn is_document(&self, _recipe: &Entry) -> bool {
        false
    }

    /// Whether its rules look up materials that nobody holds, in [`Crafter::known_materials`].
    fn looks_up_materials(&self) -> bool {
        false
    }

    /// Whether its rules read [`Crafter::taught_entries`].
    fn looks_up_taught(&self) -> bool {
        false
    }

    /// Whether a new character with these stats gets this tool of the book's kit.
    fn starts_with(&self, _tool: &str, _stats: &Fields) -> bool {
        true
    }

    /// Whether a material fetches its whole price, whatever the campaign's rate.
    fn sells_in_full(&self, _material: &Entry) -> bool {
        false
    }

    /// Whether an item is all that its recipe makes, and not part of a bundle.
    fn is_whole(&self, _item: &Item) -> bool {
        true
    }

    /// Whether an item is past any repair. Damage that makes it so also ruins it.
    fn is_destroyed(&self, _item: &Item) -> bool {
        false
    }

    /// What an item is worth to a buyer.
    fn worth(&self, nature: &Nature, _house: &Fields) -> Coins {
        nature.value
    }

    /// Under rules that have fakes, the fewest coins for which one can pass for this recipe's item
    /// without a GM's agreement. It also takes at least one of each material that it lists.
    fn cheapest_fake(&self, _recipe: &Entry, _house: &Fields) -> Option<Coins> {
        None
    }

    /// What was paid to enchant an item, where that raised its worth. It counts as a cost of making it.
    fn paid_to_enchant(&self, _item: &Item) -> Coins {
        Coins::NONE
    }

    /// The coins that laying an enchantment takes.
    fn enchanting_cost(&self, enchantment: &Entry, _house: &Fields) -> Coins {
        enchantment.price()
    }

    /// An item's properties, as short phrases. Unless the onlooker knows them, its `truth` is gone
    /// and its materials are veiled. Items that read alike stack. The service adds the materials'
    /// names and secrets, damage, enchantments, the curse and the maker.
    fn describe(&self, item: &Item, onlooker: Onlooker<'_>, house: &Fields) -> Vec<String>;

    /// A character's stats, for a ruleset whose house rules can add some.
    fn stats(&self, _house: &Fields) -> Vec<Field> {
        self.book().stat.clone()
    }

    /// A numeric stat, with whatever the rules work out where it is not set.
    fn stat(&self, crafter: &Crafter, key: &str) -> i64 {
        crafter.stats.number(key)
    }

    /// Refuses stats that are each in range but break a rule together.
    fn check_stats(&self, _stats: &Fields, _house: &Fields) -> Result<(), Refusal> {
        Ok(())
    }

    /// Refuses a catalogue entry whose fields are each in range but break a rule together.
    fn check_entry(&self, _entry: &Entry, _house: &Fields) -> Result<(), Refusal> {
        Ok(())
    }

    /// Refuses an item, as a GM has corrected it, that no crafter could have made.
    fn check_item(&self, _item: &Item) -> Result<(), Refusal> {
        Ok(())
    }

    /// Refuses house numbers that are each in range but break a rule together.
    fn check_house(&self, _house: &Fields) -> Result<(), Refusal> {
        Ok(())
    }
}
