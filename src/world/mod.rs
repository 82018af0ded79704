//! One campaign's state inside one transaction: characters, goods, downtime, knowledge and the
//! ledger entry. It knows no request, no card and no ruleset by name.

pub mod appraisal;
pub mod approval;
pub mod belongings;
pub mod characters;
pub mod claims;
pub mod curses;
pub mod downtime;
pub mod effects;
mod filling;
pub mod goods;
pub mod holders;
mod holdings;
pub mod inbox;
pub mod ingredients;
pub mod knowledge;
mod ledger;
pub mod listings;
pub mod lore;
mod outputs;
pub mod planner;
pub mod purses;
pub mod salvage;
pub mod scene;
pub mod shop;
mod sight;
pub mod sites;
pub mod starters;
pub mod stash;
mod supplies;
pub mod viewer;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::campaign::{Campaign, Moment, Snowflake};
use crate::catalogue::Id;
use crate::fields::Fields;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::rules::{Book, Crafter, Ruleset};
use crate::store::{self, CachedStore, Host, LedgerEntry, Move};

pub use sight::Sight;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub enum Error {
    Refused(#[from] Refusal),
    Fault(#[from] store::Error),
}

pub struct World<'a> {
    pub store: CachedStore<'a>,
    pub campaign: Campaign,
    pub rules: &'static dyn Ruleset,
    pub rulebook: &'static Book,
    /// The house rules in force, defaults included.
    pub house: Fields,
    pub now: Moment,
    /// It is written only if something has changed.
    pub entry: LedgerEntry,
    /// The first thing in this entry that needs a GM.
    pub call_to_gms: Option<inbox::Call>,
    /// Where the purse is off, what each character is to add to the one that they keep elsewhere.
    pub coins_elsewhere: BTreeMap<Id, Coins>,
    /// The last one put together, until a change may have made it stale.
    crafter: RefCell<Option<Crafter>>,
    consulted: RefCell<Vec<scene::Consulted>>,
    ordinary_materials: Option<Rc<goods::OrdinaryMaterials>>,
    mentions: BTreeSet<Id>,
    involved: BTreeSet<Id>,
    moves: Vec<Move>,
    ids: i64,
}

impl<'a> World<'a> {
    /// `member` is whoever the ledger will say has acted.
    pub fn open(
        host: Host<'a>,
        campaign: Campaign,
        now: Moment,
        member: Option<Snowflake>,
    ) -> Result<Self> {
        let (store, rules) =
            (CachedStore::from(host.store(campaign.id)), crate::rules::named(&campaign.ruleset)?);
        let id = Id(store.last_entry()? + 1);
        Ok(Self {
            entry: LedgerEntry { id, at: now, member, reversible: true, ..LedgerEntry::default() },
            house: campaign.house.clone().or_defaults(&rules.book().house),
            rulebook: rules.book(),
            store,
            campaign,
            rules,
            now,
            call_to_gms: None,
            coins_elsewhere: BTreeMap::new(),
            crafter: RefCell::default(),
            consulted: RefCell::default(),
            ordinary_materials: None,
            mentions: BTreeSet::new(),
            involved: BTreeSet::new(),
            moves: Vec::new(),
            ids: 0,
        })
    }

    fn forget_crafter(&self) {
        self.crafter.take();
        self.consulted.take();
    }
}
