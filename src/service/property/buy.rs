//! `/buy`.

use crate::cards::{self, Outcome};
use crate::service::shared::{Transaction, purchases};
use crate::store::Character;
use crate::world::viewer::Viewer;

pub fn buy(tx: &mut Transaction<'_>, character: &Character, what: &str) -> Outcome {
    purchases::buy_list(tx, character, what)?;
    Ok(cards::market::receipt(&Viewer::everyone(tx)?))
}
