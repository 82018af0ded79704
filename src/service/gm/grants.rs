//! `/gm grant` and `/gm loot`: handing out goods and time.

use crate::cards::{self, Outcome, View};
use crate::catalogue::Id;
use crate::good::Good;
use crate::money::Coins;
use crate::request::{Party, blank};
use crate::rules::Fact;
use crate::service::shared::gifts::{self, Gift};
use crate::service::shared::{AsGm, new_materials, notices, parties};
use crate::store::{Character, Standing};
use crate::time::Minutes;
use crate::world::holders::{self, Holder};
use crate::world::viewer::Viewer;
use crate::world::{goods, stash};
use crate::{limits, typed};

/// What each character has been given, and the card that says so.
struct Handout {
    view: View,
    shares: Vec<(Id, Vec<Good>)>,
}

impl Handout {
    fn titled(title: &'static str) -> Self {
        Self { view: View::note(title, &[]), shares: Vec::new() }
    }

    /// `words` makes a sentence of the goods.
    fn give(
        &mut self,
        tx: &mut AsGm<'_, '_>,
        to: &Character,
        share: Vec<Good>,
        words: impl Fn(&str) -> String,
    ) -> Outcome<()> {
        if to.standing == Standing::Stash {
            stash::require_storable(tx, &share)?;
        }
        holders::transfer(tx, Holder::Outside, Holder::Character(to.id), &share)?;
        let words = words(&if share.is_empty() {
            "nothing".to_owned()
        } else {
            goods::in_words(tx, &share)?
        });
        self.view.tell_gm(tx.proof(), words.clone());
        tx.say_to(to.id, words);
        self.shares.push((to.id, share));
        Ok(())
    }

    /// Posts it for the channel, or else pings each of `told` with `news`.
    fn finish(
        mut self,
        tx: &mut AsGm<'_, '_>,
        announce: bool,
        told: &[Character],
        news: &str,
    ) -> Outcome {
        if announce {
            return cards::gm::granting::announced(&Viewer::everyone(tx)?, &self.shares);
        }
        notices::tell_owners(tx, &mut self.view, told, news).map(|()| self.view)
    }
}

pub fn grant(tx: &mut AsGm<'_, '_>, characters: &str, what: &str, announce: bool) -> Outcome {
    let party = parties::or_the_stash(tx, characters)?;
    grant_list(tx, &party, what, announce)
}

fn grant_list(tx: &mut AsGm<'_, '_>, party: &[Character], what: &str, announce: bool) -> Outcome {
    new_materials::offering(tx, new_materials::names_in(what), |tx| {
        let gifts = gifts::read(tx, what)?;
        give_each(tx, party, &gifts, announce)
    })
}

/// The amount comes from a form. With no good, it is a whole list.
pub fn grant_to(tx: &mut AsGm<'_, '_>, party: Party, good: Option<Good>) -> Outcome {
    let party = match party {
        Party::Everyone => tx
            .store
            .characters()?
            .into_iter()
            .filter(|it| it.standing == Standing::Active)
            .collect(),
        Party::One(character) => vec![tx.store.get(character)?],
    };
    let (typed, workday) =
        (&tx.blanks.get(blank::AMOUNT).unwrap_or_default().to_owned(), tx.rulebook.workday());
    let good = match good {
        None => return grant_list(tx, &party, typed, false),
        Some(Good::Coins(_)) => Good::Coins(Coins::read(typed)?),
        Some(Good::Downtime(_)) => Good::Downtime(match Minutes::in_list(typed, workday) {
            Some(time) => time?,
            None => workday.times(typed::whole_number(typed, 1, limits::DAYS)?),
        }),
        Some(good) => good.counted(typed::whole_number(typed, 1, limits::QUANTITY)?),
    };
    give_each(tx, &party, &[good.into()], false)
}

/// Any dice are rolled anew for each character.
fn give_each(
    tx: &mut AsGm<'_, '_>,
    party: &[Character],
    gifts: &[Gift],
    announce: bool,
) -> Outcome {
    let mut handout = Handout::titled("Granted");
    for character in party {
        let (goods, dice) = gifts::roll(tx, gifts);
        parties::require_few(party.len(), &goods)?;
        let dice = dice.map(|dice| format!(" {dice}")).unwrap_or_default();
        handout
            .give(tx, character, goods, |got| format!("{} gets {got}.{dice}", character.name))?;
    }
    tx.set_title("A GM's grant");
    handout.finish(tx, announce, party, "A GM has given {} something.")
}

pub fn loot(tx: &mut AsGm<'_, '_>, characters: &str, what: &str, announce: bool) -> Outcome {
    let party = parties::named(tx, characters)?;
    new_materials::offering(tx, new_materials::names_in(what), |tx| {
        let gifts = gifts::read(tx, what)?;
        split(tx, &party, &gifts, announce)
    })
}

/// Splits each part evenly. What will not divide goes to the first character named.
fn split(tx: &mut AsGm<'_, '_>, party: &[Character], gifts: &[Gift], announce: bool) -> Outcome {
    let (mut handout, (goods, dice)) =
        (Handout::titled("The loot is split"), gifts::roll(tx, gifts));
    if let Some(dice) = dice {
        handout.view.tell_gm(tx.proof(), dice.clone());
        tx.say(Fact::open(dice));
    }
    let (mut share, mut remainder, heads) = (Vec::new(), Vec::new(), party.len() as i64);
    for good in goods {
        let Some(amount) = good.count() else {
            share.push(good);
            continue;
        };
        share.extend((amount / heads > 0).then(|| good.clone().counted(amount / heads)));
        remainder.extend((amount % heads > 0).then(|| good.counted(amount % heads)));
    }
    parties::require_few(party.len(), &share)?;
    for character in party {
        handout
            .give(tx, character, share.clone(), |got| format!("{} gets {got}.", character.name))?;
    }
    if !remainder.is_empty() {
        let first = &party[0];
        handout.give(tx, first, remainder, |rest| {
            format!("The remainder, {rest}, goes to {}, who was named first.", first.name)
        })?;
    }
    tx.set_title("Loot is split");
    let sharers = if share.is_empty() { &party[..1] } else { party };
    handout.finish(tx, announce, sharers, "A GM has given {} a share of some loot.")
}
