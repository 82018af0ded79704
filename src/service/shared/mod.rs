//! What several use cases stand on. Nothing here imports a use case.

pub mod acting;
pub mod campaign_settings;
pub mod claimants;
pub mod creation;
mod drafting;
pub mod founding;
pub mod gifts;
pub mod held_items;
pub mod house_rules;
mod interaction;
pub mod naming;
pub mod new_materials;
pub mod notices;
pub mod orders;
pub mod parties;
pub mod passing_time;
pub mod plans;
pub mod players;
pub mod project_cards;
pub mod purchases;
pub mod range;
pub mod reminders;
pub mod second_gm;
pub mod site_tables;
pub mod steps;
mod transaction;

pub use interaction::{Interaction, RequestState};
pub use transaction::{AsGm, Transaction};
