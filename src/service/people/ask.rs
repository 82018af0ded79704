//! **Ask the GM**: puts a player's question in the inbox.

use crate::cards::{Outcome, View};
use crate::request::blank;
use crate::service::shared::Transaction;
use crate::store::{Business, Character, InboxEntry, Turn};
use crate::{limits, name, refuse, world};

/// `about` is what stood in their way.
pub fn ask(tx: &mut Transaction<'_>, character: &Character, about: &str) -> Outcome {
    let words = name::checked_text(tx.blanks.get(blank::NOTE).unwrap_or_default())?;
    let is_theirs = |it: &InboxEntry| {
        it.character == character.id && matches!(it.business, Business::Question(_))
    };
    if tx.store.inbox(Turn::Gm)?.into_iter().filter(is_theirs).count()
        >= limits::QUESTIONS_PER_CHARACTER
    {
        refuse!(
            "{} questions of yours are waiting already. Wait for an answer first.",
            limits::QUESTIONS_PER_CHARACTER
        );
    }
    let question = name::clipped(&format!("asks “{words}” ({about})"), limits::TEXT_CHARS);
    tx.acted_by(character.id);
    world::inbox::raise(tx, character.id, None, Business::Question(question))?;
    tx.set_title(format!("{} asks the GMs something", character.name));
    Ok(View::note("Asked", &["It is in the GMs' inbox, and you will be told of the answer."]))
}
