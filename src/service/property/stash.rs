//! `/stash put` and `/stash take`.

use crate::cards::{self, Outcome};
use crate::good::Good;
use crate::rules::Fact;
use crate::service::shared::Transaction;
use crate::service::shared::range::Range;
use crate::store::{Business, Capacity, Character, InboxEntry, Turn};
use crate::world::viewer::Viewer;
use crate::world::{self, goods, stash};
use crate::{limits, refuse};

pub fn typed(tx: &mut Transaction<'_>, character: &Character, what: &str, takes: bool) -> Outcome {
    let holder = match tx.store.stash()? {
        _ if !takes => character.clone(),
        Some(stash) => stash,
        None => refuse!("The stash is empty."),
    };
    let goods = Range::held_by(tx, &holder)?.read(tx, what)?;
    confirm(tx, character, &goods, takes)
}

pub fn confirm(
    tx: &mut Transaction<'_>,
    character: &Character,
    goods: &[Good],
    takes: bool,
) -> Outcome {
    let (name, what) = (&character.name, goods::in_words(tx, goods)?);
    let (title, words) = if !takes {
        stash::put(tx, character.id, goods)?;
        (format!("{name} adds to the stash"), format!("Put in: {what}."))
    } else if tx.campaign.stash_approval && tx.entry.capacity == Capacity::Player {
        ask(tx, character, goods)?;
        (format!("{name} asks for something from the stash"), format!("Waiting for a GM: {what}."))
    } else {
        stash::take(tx, character.id, goods)?;
        (format!("{name} takes from the stash"), format!("Taken: {what}."))
    };
    tx.set_title(title);
    tx.say(Fact::open(words));
    Ok(cards::market::receipt(&Viewer::everyone(tx)?, tx.own_card))
}

/// Nothing is set aside, so the goods must still be there when a GM approves.
fn ask(tx: &mut Transaction<'_>, character: &Character, goods: &[Good]) -> Outcome<()> {
    stash::require_storable(tx, goods)?;
    stash::require_held(tx, goods)?;
    let is_theirs = |it: &InboxEntry| {
        it.character == character.id && matches!(it.business, Business::Withdrawal(_))
    };
    if tx.store.inbox(Turn::Gm)?.into_iter().filter(is_theirs).count()
        >= limits::QUESTIONS_PER_CHARACTER
    {
        refuse!(
            "{} of your requests are waiting already. Wait for a GM first.",
            limits::QUESTIONS_PER_CHARACTER
        );
    }
    Ok(world::inbox::raise(tx, character.id, None, Business::Withdrawal(goods.to_vec()))
        .map(drop)?)
}
