//! A member erasing themselves from a guild's campaigns.

use crate::service::desk::Desk;
use crate::service::dispatch::{Trail, Visit};
use crate::service::view::{Outcome, View};
use crate::service::{Look, Request};
use crate::store::Standing;
use crate::world::{characters, purses};

pub fn erase(mut visit: Visit<'_>, confirmed: bool) -> Outcome {
    let (guild, member) = (visit.caller.guild, visit.caller.member);
    if !confirmed {
        let mut view = View::new("Erase your data from this server?")
            .with("Your Discord id, your notes and your reminders are deleted from every campaign here. It cannot be undone.")
            .with("Your characters retire. Their names and deeds stay, tied to nobody, so that other players' histories still add up.");
        view.button("Confirm", Look::Danger, Request::Erase { confirmed: true });
        return Ok(view);
    }
    for campaign in visit.host.campaigns(guild)? {
        let mut desk = Desk::for_campaign(visit.again(), campaign)?;
        let books = *desk.books;
        desk.books.rewrite(|books| books.forget_notes(member))?;
        for character in books.characters_of(member)? {
            desk.edit_character(character.id, |character| {
                character.member = None;
                character.standing = if character.standing.is_frozen() {
                    character.standing
                } else {
                    Standing::Retired
                };
            })?;
            characters::withdraw(&mut desk, character.id)?;
        }
        purses::hold_back(&mut desk, member)?;
        if desk.has_changes() {
            desk.tell("A member erases their data, and their characters retire");
        }
        desk.entry.reversible = false;
        // Its own trail, so that no copy of the reply is kept under the member's id.
        desk.close(&mut Trail::default(), View::new(""))?;
        books.forget(member)?;
    }
    visit.host.forget(guild, member)?;
    Ok(View::new("Your data is erased")
        .with("The bot no longer ties anything in this server to you."))
}
