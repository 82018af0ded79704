//! `/gm grant` and `/gm loot`: handing out goods and time.

use crate::cards::{Outcome, View};
use crate::money::Coins;
use crate::request::{Party, blank};
use crate::service::Good;
use crate::service::shared::{AsGm, notices, parties, range};
use crate::store::{Character, Standing};
use crate::time::Minutes;
use crate::world::goods;
use crate::world::holders::{self, Holder};
use crate::{limits, typed};

fn hand_out(
    tx: &mut AsGm<'_, '_>,
    view: &mut View,
    character: &Character,
    share: &[Good],
) -> Outcome<()> {
    holders::transfer(tx, Holder::Outside, Holder::Character(character.id), share)?;
    let got = if share.is_empty() { "nothing".to_owned() } else { goods::in_words(tx, share)? };
    report(tx, view, character, format!("{} gets {got}.", character.name));
    Ok(())
}

fn report(tx: &mut AsGm<'_, '_>, view: &mut View, character: &Character, words: String) {
    view.tell_gm(tx.proof(), words.clone());
    tx.say_to(character.id, words);
}

pub fn grant(tx: &mut AsGm<'_, '_>, characters: &str, what: &str) -> Outcome {
    let (party, goods) = (parties::named(tx, characters)?, range::from_catalogue(tx, what)?);
    give(tx, &party, &goods)
}

/// The amount comes from a form. With no good, it is a whole list.
pub fn grant_to(tx: &mut AsGm<'_, '_>, party: Party, good: Option<Good>) -> Outcome {
    let typed = tx.blanks.get(blank::AMOUNT).unwrap_or_default();
    let workday = tx.rulebook.workday();
    let goods = match good {
        None => range::from_catalogue(tx, typed)?,
        Some(Good::Coins(_)) => vec![Good::Coins(Coins::read(typed)?)],
        Some(Good::Downtime(_)) => match Minutes::in_list(typed, workday) {
            Some(time) => vec![Good::Downtime(time?)],
            None => {
                vec![Good::Downtime(workday.times(typed::whole_number(typed, 1, limits::DAYS)?))]
            }
        },
        Some(good) => vec![good.counted(typed::whole_number(typed, 1, limits::QUANTITY)?)],
    };
    let party = match party {
        Party::Everyone => tx
            .store
            .characters()?
            .into_iter()
            .filter(|it| it.standing == Standing::Active)
            .collect(),
        Party::One(character) => vec![tx.store.get(character)?],
    };
    give(tx, &party, &goods)
}

fn give(tx: &mut AsGm<'_, '_>, party: &[Character], goods: &[Good]) -> Outcome {
    parties::require_few(party.len(), goods)?;
    let mut view = View::note("Granted", &[]);
    party.iter().try_for_each(|character| hand_out(tx, &mut view, character, goods))?;
    tx.set_title("A GM's grant");
    notices::tell_owners(tx, &mut view, party, "A GM has given {} something.")?;
    Ok(view)
}

/// Splits each part evenly. What will not divide goes to the first character named.
pub fn loot(tx: &mut AsGm<'_, '_>, characters: &str, what: &str) -> Outcome {
    let party = parties::named(tx, characters)?;
    let (mut share, mut remainder) = (Vec::new(), Vec::new());
    for good in range::from_catalogue(tx, what)? {
        let (amount, part): (i64, Box<dyn Fn(i64) -> Good>) = match good {
            Good::Coins(coins) => (coins.0, Box::new(|copper| Good::Coins(Coins(copper)))),
            Good::Downtime(time) => (time.0, Box::new(|minutes| Good::Downtime(Minutes(minutes)))),
            Good::Material(id, count) => (count, Box::new(move |count| Good::Material(id, count))),
            Good::NewItems(id, count) => (count, Box::new(move |count| Good::NewItems(id, count))),
            Good::Token(token, count) => {
                (count, Box::new(move |count| Good::Token(token.clone(), count)))
            }
            Good::Lore(_) | Good::Item(_) => {
                share.push(good);
                continue;
            }
        };
        let heads = party.len() as i64;
        share.extend((amount / heads > 0).then(|| part(amount / heads)));
        remainder.extend((amount % heads > 0).then(|| part(amount % heads)));
    }
    parties::require_few(party.len(), &share)?;
    let mut view = View::note("The loot is split", &[]);
    party.iter().try_for_each(|character| hand_out(tx, &mut view, character, &share))?;
    if !remainder.is_empty() {
        holders::transfer(tx, Holder::Outside, Holder::Character(party[0].id), &remainder)?;
        let words = format!(
            "The remainder, {}, goes to {}, who was named first.",
            goods::in_words(tx, &remainder)?,
            party[0].name
        );
        report(tx, &mut view, &party[0], words);
    }
    tx.set_title("Loot is split");
    let sharers = if share.is_empty() { &party[..1] } else { &party };
    notices::tell_owners(tx, &mut view, sharers, "A GM has given {} a share of some loot.")?;
    Ok(view)
}
