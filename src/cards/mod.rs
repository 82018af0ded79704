//! Turns what a viewer may see into cards. It reads no store.
//!
//! Only this module can put text on a [`View`]. Its functions take ids and a `Viewer`, which looks
//! them up and takes the secrets out, or else a `GmProof`.

pub mod browse;
pub mod campaigns;
mod card;
mod choices;
pub mod curse;
mod editor;
pub mod finished;
pub mod forms;
pub mod gathering;
pub mod gm;
pub mod handling;
pub mod help;
pub mod history;
pub mod home;
pub mod inspect;
pub mod inventory;
mod list;
pub mod market;
mod marks;
pub mod odds;
pub mod offers;
mod outcome;
pub mod plan;
pub mod project;
mod project_controls;
pub mod projects;
pub mod recipes;
pub mod refusals;
pub mod remedies;
mod reply;
pub mod settings;
pub mod sheet;
pub mod stash;
mod story;
pub mod trade;
mod view;
mod words;

pub use card::{
    Button, Card, Delivery, File, Line, Look, Notice, Refresh, Reply, Select, Sequel, Span,
    Suggestion, Tone,
};
pub use outcome::{Error, Outcome};
pub use reply::custom_id;
pub use story::titled;
pub use view::View;
