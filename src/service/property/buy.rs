//! `/buy`.

use crate::cards::{self, Outcome};
use crate::good::Good;
use crate::money::Coins;
use crate::service::shared::{Transaction, purchases};
use crate::store::Character;
use crate::world::viewer::Viewer;

pub fn buy(tx: &mut Transaction<'_>, character: &Character, what: &str) -> Outcome {
    purchases::buy_list(tx, character, what)?;
    Ok(cards::market::receipt(&Viewer::everyone(tx)?, tx.own_card))
}

pub fn confirm(
    tx: &mut Transaction<'_>,
    character: &Character,
    goods: &[Good],
    price: Coins,
) -> Outcome {
    purchases::buy(tx, character, goods, Some(price))?;
    Ok(cards::market::receipt(&Viewer::everyone(tx)?, tx.own_card))
}
