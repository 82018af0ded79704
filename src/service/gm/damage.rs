//! `/gm damage`.

use crate::cards::Outcome;
use crate::item::Item;
use crate::refuse;
use crate::service::shared::AsGm;
use crate::service::shared::held_items::{self, MOST_DAMAGE};

pub fn damage(
    tx: &mut AsGm<'_, '_>,
    character: &str,
    item: &str,
    amount: i64,
    ruined: Option<bool>,
) -> Outcome {
    let (holder, old) = held_items::find(tx, character, item)?;
    let damage = old.damage.saturating_add(amount);
    if !(0..=MOST_DAMAGE).contains(&damage) {
        refuse!(
            "{} has {} damage, and it must stay from 0 to {MOST_DAMAGE}. A positive amount damages; a negative one mends.",
            old.face.name,
            old.damage
        );
    }
    let mut item = Item { damage, ruined: ruined.unwrap_or(old.ruined), ..old.clone() };
    item.ruined |= tx.rules.is_destroyed(&item);
    if item == old {
        refuse!("That changes nothing. Give an amount other than 0, or set ruined.");
    }
    let harms = amount > 0 || (item.ruined && !old.ruined);
    tx.set_title(format!(
        "{}'s {} is {}",
        holder.name,
        item.face.name,
        if harms { "damaged" } else { "mended" }
    ));
    held_items::commit(tx, &holder, &old, &item)
}
