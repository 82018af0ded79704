//! A GM's answer to a player's question.

use crate::cards::{self, Outcome};
use crate::service::shared::{AsGm, notices};
use crate::store::{Character, InboxEntry, Turn};
use crate::{name, world};

pub fn settle(tx: &mut AsGm<'_, '_>, inbox_entry: InboxEntry, is_answered: bool) -> Outcome {
    let character: Character = tx.store.get(inbox_entry.character)?;
    let (outcome, answer) = match is_answered {
        true => (
            "Answered",
            format!(
                "A GM answers: “{}”",
                name::checked_text(&tx.answers.clone().unwrap_or_default().concat())?
            ),
        ),
        false => ("Dismissed", "A GM has read your question, and left no answer.".to_owned()),
    };
    let inbox_entry = world::inbox::update(tx, inbox_entry, Turn::Settled, outcome)?;
    tx.set_title(format!("{outcome}: {}'s question", character.name));
    tx.say_to(character.id, answer.clone());
    let mut view = tx.report([answer]);
    notices::tell_owners(tx, &mut view, &[character], "A GM has read {}'s question.")?;
    cards::gm::inbox::with_inbox_button(view, &tx.gm_viewer(), inbox_entry.id)
}
