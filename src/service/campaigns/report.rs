//! `/campaign report`.

use crate::cards::{self, Outcome};
use crate::service::shared::AsGm;
use crate::{limits, refuse};

const USUAL_DAYS: i64 = 30;

pub fn report(tx: &AsGm<'_, '_>, days: Option<i64>) -> Outcome {
    let days = days.unwrap_or(USUAL_DAYS);
    if !(1..=limits::DAYS).contains(&days) {
        refuse!("days is {days}, which is out of range: use 1 to {}.", limits::DAYS);
    }
    cards::gm::report::card(&tx.gm_viewer(), days)
}
