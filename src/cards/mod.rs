//! Turns what a viewer may see into cards. It reads no store.
//!
//! Only this module can put text on a [`View`]. Its functions take ids and a `Viewer`, which looks
//! them up and takes the secrets out, or else a `GmProof`.

pub mod campaigns;
mod card;
pub mod curse;
pub mod forms;
pub mod gm;
pub mod help;
pub mod history;
pub mod inspect;
pub mod inventory;
pub mod market;
pub mod odds;
mod outcome;
pub mod plan;
pub mod project;
pub mod projects;
pub mod recipes;
pub mod refusals;
mod reply;
pub mod settings;
pub mod sheet;
mod story;
pub mod trade;
mod view;
mod words;

pub use card::{
    Button, Card, Delivery, File, Line, Look, Notice, Reply, Select, Span, Suggestion, Tone,
};
use forms::input_for;
pub use outcome::{Error, Outcome};
pub use reply::custom_id;
pub use story::titled;
pub use view::View;
