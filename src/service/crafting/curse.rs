//! A crafter reads a curse that a GM has offered, and accepts it or asks for a change.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::name;
use crate::request::CurseAnswer;
use crate::service::shared::{Transaction, notices, steps};
use crate::store::{Character, Project, Turn};
use crate::world;
use crate::world::curses::{self, Design};
use crate::world::viewer::Viewer;

pub fn answer(
    tx: &mut Transaction<'_>,
    character: &Character,
    id: Id,
    answer: Option<CurseAnswer>,
    step: i64,
) -> Outcome {
    let inbox_entry = world::inbox::stored(tx, id)?;
    if answer.is_some() {
        steps::require_unsettled(tx, &inbox_entry, step)?;
    }
    let viewer = Viewer::of(tx, Some(character.id))?;
    let seen = viewer.curse(id)?;
    let (Some(answer), Some(offered), true) = (answer, seen.curse.clone(), seen.awaits_answer)
    else {
        return cards::curse::reading(&viewer, character.id, id);
    };
    let mut design = Design::of(tx, &inbox_entry)?;
    let whose = format!("{}'s {}", seen.crafter, seen.item);
    tx.acted_by(character.id);
    if answer == CurseAnswer::Accept {
        world::inbox::update(tx, inbox_entry, Turn::Settled, "Accepted")?;
        curses::lay(tx, design.item, offered, Some(character.id))?;
        tx.set_title(format!("The curse on {whose} is accepted"));
    } else {
        design.objection = name::checked_text(&tx.answers.clone().unwrap_or_default().concat())?;
        let project =
            inbox_entry.project.map(|id| tx.store.find::<Project>(id)).transpose()?.flatten();
        world::inbox::update(tx, design.into_inbox_entry(inbox_entry), Turn::Gm, "")?;
        // Without a project the curse was a GM's idea, and the channel has had no hint of it.
        notices::alert_gms(tx, id, project.is_none_or(|project| project.private))?;
        tx.set_title(format!("A change is asked for in the curse on {whose}"));
    }
    Ok(cards::curse::answered(&seen, answer))
}
