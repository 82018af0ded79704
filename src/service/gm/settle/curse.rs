//! A GM's verdict on a curse: keep it as a draft, offer it, lay it or drop it.

use crate::cards::{self, Outcome};
use crate::item::Curse;
use crate::name;
use crate::request::{PlayerRequest, Verdict};
use crate::service::shared::{AsGm, notices};
use crate::store::{Character, InboxEntry, Project, Turn};
use crate::world;
use crate::world::curses::{self, Design};

pub fn settle(tx: &mut AsGm<'_, '_>, inbox_entry: InboxEntry, verdict: Verdict) -> Outcome {
    let mut design = Design::of(tx, &inbox_entry)?;
    let character: Character = tx.store.get(inbox_entry.character)?;
    let whose = format!("{}'s {}", character.name, design.item.face.name);
    if let Verdict::DraftCurse(_) = verdict {
        let answers = tx.answers.clone().unwrap_or_default();
        let part = |at: usize| name::checked_text(answers.get(at).map_or("", String::as_str));
        (design.draft, design.objection) = (
            Some(Curse { benefit: part(0)?, drawback: part(1)?, trigger: part(2)? }),
            String::new(),
        );
    }
    let (finished, secretly) = (design.finished().cloned(), design.secretly);
    let (turn, title, advice) = match (&verdict, &finished) {
        (Verdict::Refuse | Verdict::Approve, _) => {
            (Turn::Settled, format!("No curse falls on {whose}"), "The item is left as it was.")
        }
        (_, None) => (
            Turn::Gm,
            format!("A draft curse for {whose} is kept"),
            "Fill in all three boxes to go on. The draft waits in /gm inbox.",
        ),
        (Verdict::DraftCurse(_), _) if !secretly => (
            Turn::Crafter,
            format!("A curse is offered for {whose}"),
            "The player reads it in private under /projects, and accepts or asks for a change. Impose lays it without them.",
        ),
        (_, Some(_)) if secretly => {
            (Turn::Settled, format!("{whose} is cursed"), "Nobody is told. /gm reveal tells them.")
        }
        (_, Some(_)) => (
            Turn::Settled,
            format!("{whose} is cursed"),
            "The player can read it under /inspect. A later owner sees no sign of it.",
        ),
    };
    let is_refused = matches!(verdict, Verdict::Refuse | Verdict::Approve);
    let item = design.item.clone();
    let inbox_entry = world::inbox::update(
        tx,
        design.into_inbox_entry(inbox_entry),
        turn,
        if is_refused { "No curse" } else { "Cursed" },
    )?;
    tx.set_title(&title);
    tx.entry.gm_only = secretly || is_refused || turn == Turn::Gm;
    tx.acted_by(character.id);

    let project = inbox_entry.project.map(|id| tx.store.find::<Project>(id)).transpose()?.flatten();
    let curse = finished.filter(|_| !is_refused);
    if let Some(curse) = curse.clone() {
        if turn == Turn::Settled {
            curses::lay(tx, item, curse, (!secretly).then_some(character.id))?;
        }
        if !secretly {
            let read = PlayerRequest::Curse {
                inbox_entry: inbox_entry.id,
                answer: None,
                step: inbox_entry.step,
            };
            notices::alert_player(tx, &character, project.as_ref(), read)?;
        }
    }
    cards::gm::curse::settled(&tx.gm_viewer(), &inbox_entry, curse.as_ref(), advice)
}
