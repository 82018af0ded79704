//! Turns what a viewer may see into cards.

mod card;
mod outcome;
mod view;

pub use card::{
    Button, Card, Delivery, File, Line, Look, Notice, Reply, Select, Span, Suggestion, Tone,
};
pub use outcome::{Error, Outcome};
pub use view::{View, input_for};
