//! `/gm advance`: moves the calendar on, and gives downtime for it.

use crate::cards::Outcome;
use crate::request::blank;
use crate::service::shared::{AsGm, passing_time};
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
    let (active, days) = (passing_time::advance(tx, days, false)?, name::counted(days, "day"));
    Ok(tx.report([format!(
        "{days} of downtime for each of {}.",
        name::counted(active as i64, "active character")
    )]))
}
