//! `/salvage`: takes an item apart, once its holder has confirmed.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::good::Good;
use crate::request::Ref;
use crate::rules::Fact;
use crate::service::shared::{Transaction, steps};
use crate::store::Character;
use crate::story::Cause;
use crate::world::holders::{self, Holder};
use crate::world::viewer::Viewer;
use crate::world::{Sight, belongings, downtime, goods, salvage};
use crate::{name, refuse};

pub fn take_apart(
    tx: &mut Transaction<'_>,
    character: &Character,
    named: &Ref,
    confirmed: bool,
) -> Outcome {
    let item = found(tx, character, named)?;
    let returns = salvage::returns(tx, character, item)?;
    if !confirmed {
        return cards::market::ask_to_salvage(
            &Viewer::of(tx, Some(character.id))?,
            character.id,
            item,
            &returns,
        );
    }
    if let Some(ready) = downtime::spend(tx, character.id, salvage::TIME)? {
        return Err(steps::short_of(tx, character, "Salvaging", salvage::TIME, ready));
    }
    holders::transfer(tx, Holder::Character(character.id), Holder::Outside, &[Good::Item(item)])?;
    holders::transfer(tx, Holder::Outside, Holder::Character(character.id), &returns)?;
    let got =
        if returns.is_empty() { "nothing".to_owned() } else { goods::in_words(tx, &returns)? };
    let words = format!("Took {} apart, for {got}.", goods::in_words(tx, &[Good::Item(item)])?);
    tx.set_title(format!("{} salvages", character.name));
    tx.say(Fact::open(words));
    tx.entry.story.cause = Cause::Salvage;
    Ok(cards::market::receipt(&Viewer::everyone(tx)?, tx.own_card))
}

fn found(tx: &Transaction<'_>, character: &Character, named: &Ref) -> Outcome<Id> {
    let sight = Sight::of(tx, Some(character.id))?;
    let stacks = belongings::stacks(tx, character.id, &sight)?;
    let ids = match named {
        Ref::Row(id) if stacks.iter().any(|stack| stack.ids.contains(id)) => vec![*id],
        Ref::Row(_) => {
            refuse!("{} no longer has that item. /inventory lists what they have.", character.name)
        }
        Ref::Typed(typed) => {
            let is_stock = belongings::stock(tx, character.id)?
                .iter()
                .any(|held| name::same(&held.entry.name, typed));
            if is_stock && stacks.iter().all(|stack| !name::same(&stack.name, typed)) {
                refuse!(
                    "Only a made item can be salvaged, and not a material, a bought tool or the starting kit."
                );
            }
            let what = format!("item of {}'s", character.name);
            tx.find_held(sight.visible(), typed, &what, stacks, |stack| &stack.handle)?.ids
        }
    };
    Ok(belongings::free_items(tx, character.id, &ids, 1, None)?[0])
}
