//! `/character reminders`.

use crate::cards::{Look, Outcome, View};
use crate::request::{PlayerRequest, Request};
use crate::service::shared::{Transaction, reminders};
use crate::store::Member;

pub fn set(tx: &mut Transaction<'_>, on: bool) -> Outcome {
    let caller = tx.caller();
    tx.store.save_member(&Member {
        reminders: on.then_some(caller.channel),
        ..tx.store.member(caller.member)?
    })?;
    for reminder in tx.store.reminders_for(caller.member)? {
        tx.interaction.host.drop_notice(reminder.id)?;
    }
    for character in tx.store.characters_of(caller.member)? {
        reminders::plan(tx, &character)?;
    }
    if !on {
        return Ok(View::note(
            "Reminders are off",
            &["The bot will not ping you about downtime or rulings."],
        ));
    }
    let view = View::note(
        "Reminders are on",
        &[
            "You will be pinged in a project's channel when its next step can be taken, when a GM rules on it, and a day before your downtime reaches its cap.",
            "Private projects never send reminders."])
.with_button("Turn them off", Look::Plain, Request::player(None, PlayerRequest::Reminders { on: false }));
    Ok(match caller.can_post { true => view, false => view.noting("The bot may not post in this channel, so none will arrive here until an admin lets it send messages.") })
}
