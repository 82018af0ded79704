//! **Name it**: a maker names and describes an item that they still hold.

use crate::cards::{self, Outcome, Sequel};
use crate::catalogue::Id;
use crate::item::{Inscription, Item};
use crate::refuse;
use crate::request::blank;
use crate::service::shared::Transaction;
use crate::store::{Character, ProjectCard};
use crate::world::viewer::Viewer;

pub fn inscribe(tx: &mut Transaction<'_>, character: &Character, item: Id) -> Outcome {
    let is_theirs =
        |item: &Item| item.owner == Some(character.id) && item.maker == Some(character.id);
    let Some(item) = tx.store.find::<Item>(item)?.filter(is_theirs) else {
        refuse!(
            "Only its maker can name an item, and only while they hold it. A GM can change any name."
        );
    };
    let [Some(name), Some(description), Some(image)] =
        [blank::NAME, blank::NOTE, blank::IMAGE].map(|key| tx.blanks.get(key))
    else {
        return Ok(cards::finished::ask_for_inscription(
            character.id,
            item.id,
            item.inscription.unwrap_or_default(),
        ));
    };
    let inscription = Inscription::read(name, description, image)?;
    if inscription == item.inscription {
        refuse!("That changes nothing.");
    }
    tx.set_title(format!("{} names their {}", character.name, item.face.name));
    let (id, is_on_its_card) =
        (item.id, tx.caller().public_message.is_some() && item.project == Some(item.id));
    tx.save(&Item { inscription, ..item })?;
    if is_on_its_card {
        let mut view = cards::finished::announced(&Viewer::everyone(tx)?, id)?;
        view.redraw_in_public();
        view.then(Sequel::ProjectCard(tx.campaign.id, ProjectCard::of_item(id)));
        return Ok(view);
    }
    let viewer = Viewer::of(tx, Some(character.id))?;
    let mut stacks = viewer.stacks(character.id)?;
    stacks.retain(|stack| stack.ids.contains(&id));
    cards::inspect::card(&viewer, &stacks, &[], &[])
}
