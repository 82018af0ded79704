//! SQLite: the schema, and every query. It knows nothing of any game's rules.

mod audit;
mod bulk;
mod cached;
mod column;
mod commerce;
mod database;
mod deletion;
mod future;
mod host;
mod identifies;
mod jobs;
mod journal;
mod ledger;
mod packing;
mod project_cards;
mod queries;
mod record;
mod rehearsal;
mod rows;
mod snapshot;
mod staging;
mod summary;
mod uploads;
mod wipe;
mod writer;

pub use bulk::{Holding, Mention};
pub use cached::CachedStore;
pub use commerce::{Commission, Deal, OfferStage, PostedOffer, Site, Ware};
pub use database::{Database, Trouble, breaks_constraint, trouble};
pub use host::{Host, UNCLAIMED};
pub use identifies::IDENTIFY_EVERY;
pub use jobs::{Job, JobKind};
pub use journal::{Change, Journaled};
pub use ledger::{Asset, Move, Search};
pub use packing::add_functions;
pub use project_cards::{CardBehind, ProjectCard};
pub use queries::Visible;
pub use record::{CampaignStore, Record};
pub use rehearsal::Rehearsal;
pub use rows::{
    Business, Capacity, Character, InboxEntry, Knowledge, LedgerEntry, Listing, Member, Outgoing,
    Project, Stage, Standing, StoredCard, Topic, Turn, Wait,
};
pub use snapshot::Snapshot;
pub use staging::Staging;
pub use summary::Summary;
pub use uploads::Remembered;

pub type Error = rusqlite::Error;
pub type Result<T> = rusqlite::Result<T>;
