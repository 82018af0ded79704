//! Buying, selling, giving and dropping by taps: asks whatever is still open, and moves nothing.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::good::Good;
use crate::money::Coins;
use crate::request::{Deed, Handling, blank};
use crate::service::shared::{Transaction, purchases};
use crate::store::Character;
use crate::world::viewer::Viewer;
use crate::world::{Sight, belongings, goods};
use crate::{limits, refuse, typed};

pub fn handle(tx: &Transaction<'_>, character: &Character, handling: &Handling) -> Outcome {
    let count = match (tx.blanks.get(blank::AMOUNT), &handling.good) {
        (Some(typed), Good::Coins(_)) => Some(Coins::read(typed)?.0),
        (Some(typed), _) => Some(typed::whole_number(typed, 1, limits::QUANTITY)?),
        (None, _) => handling.count,
    };
    let (handling, who) = (&Handling { count, ..handling.clone() }, character.id);
    let viewer = Viewer::of(tx, Some(who))?;
    match (handling.deed, handling.to) {
        (Deed::Buy, _) => {
            return cards::handling::buying(
                &viewer,
                who,
                handling,
                &purchases::on_sale(tx, &handling.good)?,
            );
        }
        (Deed::Give, None) => return cards::handling::to_whom(&viewer, who, handling),
        _ => {}
    }
    let holder = match handling.deed {
        Deed::Fetch => tx.store.stash()?.map_or(Id::NONE, |stash| stash.id),
        _ => who,
    };
    let all = all_of(tx, holder, &handling.good)?;
    let most: i64 = all.iter().map(|good| good.count().unwrap_or(1)).sum();
    let goods = match count.or((most == 1).then_some(1)) {
        _ if most == 0 => {
            refuse!("There is none of that to spare now. /inventory shows what you have.")
        }
        None => return cards::handling::how_many(&viewer, who, handling, &all),
        Some(count) if !(1..=most).contains(&count) => {
            refuse!("Choose more than nothing, and at most {}.", viewer.in_words(&all)?)
        }
        Some(count) => {
            all.into_iter().take(count as usize).map(|good| good.counted(count)).collect()
        }
    };
    match (handling.deed, handling.to) {
        (Deed::Sell, _) => cards::market::ask_to_sell(&viewer, who, goods),
        (Deed::Stow | Deed::Fetch, _) => {
            cards::stash::ask_to_use(&viewer, who, goods, handling.deed == Deed::Fetch)
        }
        (_, Some(to)) => cards::handling::ask_to_give(&viewer, who, to, goods),
        _ => cards::handling::ask_to_drop(&viewer, who, goods),
    }
}

/// As much of a good as a holder could part with.
fn all_of(tx: &Transaction<'_>, holder: Id, good: &Good) -> Outcome<Vec<Good>> {
    let Good::Item(item) = good else {
        let held = goods::as_holding(good)
            .map(|(asset, _)| tx.store.holding(holder, &asset))
            .transpose()?;
        return Ok(vec![good.clone().counted(held.unwrap_or(1))]);
    };
    let stacks = belongings::stacks(tx, holder, &Sight::of(tx, Some(holder))?)?;
    let mut ids =
        stacks.into_iter().find(|it| it.ids.contains(item)).map(|it| it.ids).unwrap_or_default();
    if !ids.is_empty() {
        // This says why, if every one of them is in use.
        belongings::free_items(tx, holder, &ids, 1, None)?;
    }
    let in_use = tx.store.items_in_use(holder)?;
    ids.retain(|id| in_use.iter().all(|(item, ..)| item != id));
    Ok(ids.into_iter().take(limits::ITEMS_AT_ONCE as usize).map(Good::Item).collect())
}
