//! `/gm advance`: moves the calendar on, and gives downtime for it.

use crate::cards::Outcome;
use crate::request::blank;
use crate::service::shared::AsGm;
use crate::store::{Asset, Standing};
use crate::time::Minutes;
use crate::world::downtime;
use crate::{limits, name, refuse, typed};

pub fn advance(tx: &mut AsGm<'_, '_>, days: i64) -> Outcome {
    let typed = tx.blanks.get(blank::AMOUNT).map(|it| typed::whole_number(it, 1, limits::DAYS));
    let days = typed.transpose()?.unwrap_or(days);
    if !(1..=limits::DAYS).contains(&days) {
        refuse!(
            "days is {days}, which is out of range: use 1 to {}. /gm undo takes an advance back.",
            limits::DAYS
        );
    }
    let mut active = tx.store.characters()?;
    active.retain(|character| character.standing == Standing::Active);
    let earned = tx.rulebook.workday().times(days);
    for character in &active {
        tx.shift(character.id, Asset::Downtime, earned.0)?;
    }
    downtime::skip(tx, Minutes::DAY.times(days))?;
    let days = name::counted(days, "day");
    tx.set_title(format!("Time moves on {days}"));
    Ok(tx.report([format!(
        "{days} of downtime for each of {}.",
        name::counted(active.len() as i64, "active character")
    )]))
}
