//! Moves the calendar on, and gives every active character downtime for it.

use crate::cards::Outcome;
use crate::name;
use crate::service::shared::{Transaction, notices};
use crate::store::{Asset, Standing};
use crate::time::Minutes;
use crate::world::downtime;

/// With `resets`, what they had left is replaced. It returns how many characters there were.
pub fn advance(tx: &mut Transaction<'_>, days: i64, resets: bool) -> Outcome<usize> {
    let mut active = tx.store.characters()?;
    active.retain(|character| character.standing == Standing::Active);
    let earned = tx.rulebook.workday().times(days);
    for character in &active {
        let lost = if resets { downtime::in_hand(tx, character.id)? } else { Minutes::NONE };
        tx.shift(character.id, Asset::Downtime, earned.0 - lost.0)?;
    }
    downtime::skip(tx, Minutes::DAY.times(days))?;
    let title = format!("Time moves on {}", name::counted(days, "day"));
    notices::log(tx, format!("{title}."))?;
    tx.set_title(title);
    Ok(active.len())
}
