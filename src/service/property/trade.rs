//! Gifts, and trades that both sides confirm.

use crate::cards::{self, Error, Outcome};
use crate::catalogue::Id;
use crate::item::Item;
use crate::name::{self, Names};
use crate::request::Offer;
use crate::service::Good;
use crate::service::shared::orders::{self, able_to_receive, to_be_told};
use crate::service::shared::range::Range;
use crate::service::shared::{Transaction, acting, notices};
use crate::store::{Character, Deal};
use crate::world::belongings::{self, Stack};
use crate::world::holders::{self, Holder};
use crate::world::viewer::Viewer;
use crate::world::{Sight, goods};
use crate::{refuse, typed};

fn other_party(tx: &Transaction<'_>, character: &Character, typed: &str) -> Outcome<Character> {
    able_to_receive(character, acting::anyone(tx, typed)?)
}

/// Moves goods, and tells both parties.
fn hand(tx: &mut Transaction<'_>, from: &Character, to: &Character, goods: &[Good]) -> Outcome<()> {
    holders::transfer(tx, Holder::Character(from.id), Holder::Character(to.id), goods)?;
    let words = goods::in_words(tx, goods)?;
    tx.say_to(from.id, format!("{} gives {words}.", from.name));
    tx.say_to(to.id, format!("{} receives {words}.", to.name));
    Ok(())
}

pub fn give(tx: &mut Transaction<'_>, character: &Character, to: &str, what: &str) -> Outcome {
    let other = other_party(tx, character, to)?;
    let goods = Range::held_by(tx, character)?.read(tx, what)?;
    confirm_gift(tx, character, other.id, &goods)
}

pub fn confirm_gift(
    tx: &mut Transaction<'_>,
    character: &Character,
    to: Id,
    goods: &[Good],
) -> Outcome {
    let other = able_to_receive(character, tx.store.get(to)?)?;
    hand(tx, character, &other, goods)?;
    tx.set_title(format!("A gift from {} to {}", character.name, other.name));
    let line =
        format!("{} gives {} {}.", character.name, other.name, goods::in_public_words(tx, goods)?);
    notices::log(tx, line)?;
    let gift = (character.id, other.id, goods);
    cards::trade::handed(&Viewer::everyone(tx)?, &[gift], to_be_told(tx, &other))
}

pub fn offer(
    tx: &mut Transaction<'_>,
    character: &Character,
    with: &str,
    give: Option<&str>,
    get: Option<String>,
) -> Outcome {
    let other = other_party(tx, character, with)?;
    let asks = get.as_deref().map(name::checked_text).transpose()?.filter(|asks| !asks.is_empty());
    asks.as_deref().map(typed::pieces).transpose()?;
    let gives = give
        .map(|give| Range::held_by(tx, character)?.read(tx, give))
        .transpose()?
        .unwrap_or_default();
    if gives.is_empty() && asks.is_none() {
        refuse!("The trade is empty. Fill in give, get or both.");
    }
    require_deliverable(tx, character, &other, &gives)?;
    let offer = Offer {
        from: character.id,
        to: other.id,
        gives,
        asks,
        described: Vec::new(),
        picked: Vec::new(),
        id: None,
    };
    let id = Some(orders::post(tx, character, Some(other.id), Deal::Trade(offer.clone()))?.id);
    tx.set_title(format!("{} offers {} a trade", character.name, other.name));
    cards::trade::offer(&Viewer::everyone(tx)?, Offer { id, ..offer }, to_be_told(tx, &other))
}

fn items_among(tx: &Transaction<'_>, goods: &[Good]) -> Outcome<Vec<Item>> {
    let ids =
        goods.iter().filter_map(|good| if let Good::Item(id) = good { Some(*id) } else { None });
    ids.map(|id| Ok(tx.store.get(id)?)).collect()
}

/// Finds the asked half among what the other side holds. Where they hold different items of one
/// name, it asks them which.
fn asked_of(tx: &Transaction<'_>, offer: &Offer, holder: &Character) -> Outcome<Vec<Good>> {
    let Some(asks) = &offer.asks else { return Ok(Vec::new()) };
    let stacks = belongings::stacks(tx, holder.id, &Sight::of(tx, Some(holder.id))?)?;
    let mut range = Range::held_by(tx, holder)?.whole_names_only();
    let stack_names: Names = stacks.iter().map(|stack| &stack.name).collect();
    for piece in range.pieces(tx, asks)? {
        let Ok(typed::Counted { name: wanted, count }) = typed::counted(&piece) else { continue };
        let places = stack_names.whole(&wanted).into_iter().flat_map(|(_, places)| places);
        let namesakes: Vec<_> = places.map(|at| &stacks[at]).collect();
        if namesakes.len() < 2 {
            continue;
        }
        let stack_of = |id| namesakes.iter().copied().find(|stack| stack.ids.contains(id));
        let chosen: Vec<_> = offer.picked.iter().filter_map(stack_of).collect();
        let mut others = namesakes.clone();
        others.retain(|stack| chosen.iter().all(|it| it.handle != stack.handle));
        let items =
            |stacks: &[&Stack]| -> Vec<_> { stacks.iter().flat_map(|it| it.ids.clone()).collect() };
        let count = count.unwrap_or(1) as usize;
        if items(&chosen).len() < count && others.len() > 1 && items(&namesakes).len() > count {
            return Err(cards::trade::which(offer, &others).refused());
        }
        let spare = if items(&chosen).len() < count { items(&others) } else { Vec::new() };
        range.also_call(&wanted, [items(&chosen), spare].concat());
    }
    let goods = range.read(tx, asks)?;
    if let Some(item) = items_among(tx, &goods)?.iter().find(|it| it.ruined || it.damage > 0) {
        refuse!(
            "That {} is damaged, and they have not seen it. Repair it, or offer it with a /trade of your own.",
            item.face.name
        );
    }
    Ok(goods)
}

/// Tries the offered half, and takes it back.
fn require_deliverable(
    tx: &mut Transaction<'_>,
    from: &Character,
    to: &Character,
    gives: &[Good],
) -> Outcome<()> {
    let campaign = tx.campaign.clone();
    let mut trial = Transaction::for_campaign(tx.interaction.again(), campaign)?;
    let host = trial.interaction.host;
    let tried = host.attempt(|| {
        Err::<(), Option<crate::world::Error>>(
            holders::transfer(
                &mut trial,
                Holder::Character(from.id),
                Holder::Character(to.id),
                gives,
            )
            .err(),
        )
    })?;
    Ok(tried.err().flatten().map_or(Ok(()), Err)?)
}

pub fn answer(tx: &mut Transaction<'_>, offer: &Offer, accept: bool) -> Outcome {
    let (from, to): (Character, Character) = (tx.store.get(offer.from)?, tx.store.get(offer.to)?);
    let plays = |character: &Character| {
        character.member.map_or(tx.is_gm(), |member| member == tx.caller().member)
    };
    let actor = match (plays(&to), plays(&from)) {
        (true, _) => &to,
        (_, true) if !accept => &from,
        _ => refuse!(
            "Only {}'s player can accept this trade, and only its two sides can decline it.",
            to.name
        ),
    };
    let told = to_be_told(tx, if actor.id == to.id { &from } else { &to });
    if let Some(posted) = offer.id.map(|id| orders::still_open(tx, id)).transpose()? {
        orders::close(tx, posted)?;
    }
    tx.acted_by(actor.id);
    tx.involve(from.id);
    tx.involve(to.id);
    if !accept {
        tx.set_title(format!(
            "{} declines the trade between {} and {}",
            actor.name, from.name, to.name
        ));
        tx.entry.reversible = false;
        return Ok(cards::trade::declined(&Viewer::everyone(tx)?, told));
    }
    [&from, &to].into_iter().try_for_each(acting::require_active)?;
    // The reason would tell of the other side's purse, or name a private project.
    if let Err(Error::Refused(_)) = require_deliverable(tx, &from, &to, &offer.gives) {
        refuse!(
            "{} cannot hand over all that they offered just now. Ask them about it, or decline.",
            from.name
        );
    }
    if cards::trade::described(&Viewer::everyone(tx)?, &offer.gives)? != offer.described {
        refuse!("An item has changed since {} offered it. Ask for a new offer.", from.name);
    }
    let asked = asked_of(tx, offer, &to)?;
    tx.set_title(format!("{} and {} trade", from.name, to.name));
    for (giver, receiver, goods) in [(&from, &to, &offer.gives), (&to, &from, &asked)] {
        if !goods.is_empty() {
            hand(tx, giver, receiver, goods)?;
        }
    }
    let [given, taken] = [&offer.gives, &asked].map(|goods| goods::in_public_words(tx, goods));
    let [given, taken] =
        [given?, taken?].map(|words| if words.is_empty() { "nothing".to_owned() } else { words });
    notices::log(tx, format!("{} trades {given} to {}, for {taken}.", from.name, to.name))?;
    let halves = [(from.id, to.id, &offer.gives[..]), (to.id, from.id, &asked)];
    cards::trade::handed(&Viewer::everyone(tx)?, &halves, told)
}
