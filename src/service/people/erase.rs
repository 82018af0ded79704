//! A member erasing themselves from a guild's campaigns.

use crate::cards::{Look, Outcome, View};
use crate::request::Request;
use crate::service::shared::{Interaction, RequestState, Transaction};
use crate::store::Standing;
use crate::world::{characters, claims, purses};

pub fn erase(mut interaction: Interaction<'_>, confirmed: bool) -> Outcome {
    let (guild, member) = (interaction.caller.guild, interaction.caller.member);
    let username = interaction.caller.username.clone();
    if !confirmed {
        let view = View::note(
            "Erase your data from this server?",
            &[
                "Your Discord id, your notes and your reminders are deleted from every campaign here. It cannot be undone.",
                "Your characters retire. Their names and deeds stay, tied to nobody, so that other players' histories still add up.",
            ],
        );
        return Ok(view.with_button("Confirm", Look::Danger, Request::Erase { confirmed: true }));
    }
    for campaign in interaction.host.campaigns(guild)? {
        let mut tx = Transaction::for_campaign(interaction.again(), campaign)?;
        let store = *tx.store;
        tx.store.rewrite(|store| store.forget_notes(member))?;
        for character in store.characters_of(member)? {
            tx.edit_character(character.id, |character| {
                character.member = None;
                character.standing = if character.standing.is_frozen() {
                    character.standing
                } else {
                    Standing::Retired
                };
            })?;
            characters::withdraw(&mut tx, character.id)?;
        }
        claims::drop_reservations(&mut tx, member, &username)?;
        purses::hold_back(&mut tx, member)?;
        if tx.has_changes() {
            tx.set_title("A member erases their data, and their characters retire");
        }
        tx.entry.reversible = false;
        // Its own state, so that no copy of the reply is kept under the member's id.
        tx.close(&mut RequestState::default(), View::unread())?;
        store.forget(member)?;
        store.forget_username(&username)?;
    }
    interaction.host.forget(guild, member)?;
    Ok(View::note(
        "Your data is erased",
        &["The bot no longer ties anything in this server to you."],
    ))
}
