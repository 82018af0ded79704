//! Settles many claims on characters in one go.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::service::shared::{AsGm, claimants, second_gm};
use crate::store::{Character, Turn};
use crate::world::{self, claims};
use crate::{name, refuse};

/// Settles those of the listed claims that are still as the GM saw them.
pub fn settle_all(tx: &mut AsGm<'_, '_>, listed: &[Id], approve: bool) -> Outcome {
    let mut claims = claims::undisputed(tx)?;
    claims.retain(|(inbox_entry, _)| listed.contains(&inbox_entry.id));
    if claims.is_empty() {
        refuse!("None of those claims is still waiting alone. /gm inbox shows what is.");
    }
    let (outcome, mut names) = (if approve { "Approved" } else { "Refused" }, Vec::new());
    for (inbox_entry, member) in claims {
        if approve {
            second_gm::require_another(tx, inbox_entry.character, Some(member))?;
        }
        let inbox_entry = world::inbox::update(tx, inbox_entry, Turn::Settled, outcome)?;
        claimants::answer(tx, &inbox_entry, member, approve)?;
        tx.say_to(inbox_entry.character, format!("{outcome}: a member asks to play them."));
        names.push(tx.store.get::<Character>(inbox_entry.character)?.name);
    }
    tx.set_title(format!("{outcome}: {}", name::counted(names.len() as i64, "claim")));
    let view = tx.report([format!("{}.", name::some_of(names, "and"))]);
    cards::gm::inbox::with_inbox_button(view, &tx.gm_viewer(), Id::NONE)
}
