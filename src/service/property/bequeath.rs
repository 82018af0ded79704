//! Moves all that a dead or retired character held to the stash, or to an heir.

use crate::cards::{self, Outcome};
use crate::request::{Heir, PlayerRequest, Request};
use crate::service::shared::{Transaction, notices};
use crate::store::{Character, Standing};
use crate::world::holders::{self, Holder};
use crate::world::viewer::Viewer;
use crate::world::{goods, stash};
use crate::{name, refuse};

pub fn bequeath(
    tx: &mut Transaction<'_>,
    character: &Character,
    heir: Option<Heir>,
    confirmed: bool,
) -> Outcome {
    if !matches!(character.standing, Standing::Dead | Standing::Retired) {
        refuse!(
            "{} is {}, so their goods stay with them.",
            character.name,
            character.standing.word()
        );
    }
    let (goods, viewer) = (stash::estate(tx, character.id)?, Viewer::of(tx, Some(character.id))?);
    let to = match heir {
        _ if goods.is_empty() => refuse!("{} has nothing left to hand over.", character.name),
        None => return cards::stash::which_heir(&viewer, character.id),
        Some(heir) if !confirmed => {
            return cards::stash::ask_to_bequeath(&viewer, character.id, heir, &goods);
        }
        Some(Heir::Stash) => stash::open(tx)?,
        Some(Heir::Character(heir)) => tx.store.get(heir)?,
    };
    if !matches!(to.standing, Standing::Active | Standing::Paused | Standing::Stash) {
        refuse!("{} is {}, and cannot receive anything.", to.name, to.standing.word());
    }
    holders::transfer(tx, Holder::Character(character.id), Holder::Character(to.id), &goods)?;
    let words =
        format!("{} gets {}.", to.name, name::clipped(&goods::in_words(tx, &goods)?, 1_500));
    tx.acted_by(character.id);
    tx.set_title(format!("{}'s goods are handed on", character.name));

    tx.say_to(character.id, words);
    if let Some(member) = to.member {
        let opens = Request::by(to.id, PlayerRequest::Inventory);
        notices::tell(
            tx,
            member,
            to.id,
            format!("{} has left {} their goods.", character.name, to.name),
            opens,
        )?;
    }
    Ok(cards::market::receipt(&Viewer::of(tx, Some(character.id))?, true))
}
