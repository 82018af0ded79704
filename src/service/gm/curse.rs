//! `/gm curse`: begins a curse for an item that someone holds.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::service::shared::{AsGm, held_items};
use crate::store::{Business, InboxEntry, Turn};
use crate::world;
use crate::world::curses::Design;

pub fn begin(tx: &mut AsGm<'_, '_>, character: &str, item: &str, secretly: bool) -> Outcome {
    let (_, item) = held_items::find(tx, character, item)?;
    begin_on(tx, item.id, secretly)
}

pub fn begin_on(tx: &mut AsGm<'_, '_>, item: Id, secretly: bool) -> Outcome {
    let (holder, item) = held_items::get(tx, item)?;
    let open = [tx.store.inbox(Turn::Gm)?, tx.store.inbox(Turn::Crafter)?].concat();
    if let Some(inbox_entry) = open.iter().find(
        |inbox_entry| matches!(inbox_entry.business, Business::Curse { item: about, .. } if about == item.id),
    ) {
        let design = Design::of(tx, inbox_entry)?;
        if design.secretly || !secretly {
            return prompt(tx, inbox_entry);
        }
        tx.set_title(format!("The curse for {}'s {} is made secret", holder.name, item.face.name));
        tx.entry.gm_only = true;
        let inbox_entry = Design { secretly, ..design }.into_inbox_entry(inbox_entry.clone());
        let inbox_entry = world::inbox::update(tx, inbox_entry, Turn::Gm, "")?;
        return prompt(tx, &inbox_entry);
    }
    tx.set_title(format!("A curse is begun for {}'s {}", holder.name, item.face.name));
    tx.entry.gm_only = true;
    tx.mention(item.id);
    let inbox_entry = world::inbox::raise(
        tx,
        holder.id,
        None,
        Business::Curse { item: item.id, draft: item.curse, objection: String::new(), secretly },
    )?;
    prompt(tx, &inbox_entry)
}

fn prompt(tx: &mut AsGm<'_, '_>, inbox_entry: &InboxEntry) -> Outcome {
    let mut chance = tx.chance();
    cards::gm::curse::prompt(&tx.gm_viewer(), inbox_entry, &mut chance)
}
