//! Handing out and taking away goods and time.

use crate::service::shared::range::Range;

use crate::cards::{Outcome, View};
use crate::money::Coins;
use crate::name::{self, Names};
use crate::service::Good;
use crate::service::shared::{AsGm, Transaction, notices, range};
use crate::store::{Asset, Character, Standing};
use crate::time::Minutes;
use crate::world::holders::{self, Holder};
use crate::world::{downtime, goods};
use crate::{limits, refuse, typed};

pub const EVERYONE: &str = "everyone";

fn party(tx: &Transaction<'_>, text: &str) -> Outcome<Vec<Character>> {
    let all = tx.store.characters()?;
    let names: Names = all.iter().map(|each| &each.name).collect();
    // A player chooses their character's name, so it must not capture what is meant for others.
    let means_one = |name: &str, others: &str| {
        let options = [(format!("The character {name}"), "one"), (others.to_owned(), "several")];
        let question = format!("“{name}” is one character's name, and could also mean several.");
        let options = options.map(|(label, meant)| (label, meant.to_owned()));
        tx.dialogue.ask(&question, options.into()).map(|meant| meant == "one")
    };
    let is_everyone = [EVERYONE, "all"].iter().any(|word| name::same(word, text));
    let mut party: Vec<Character> = Vec::new();
    if is_everyone && !(names.has(text) && means_one(text, "Every active character")?) {
        party.extend(all.into_iter().filter(|each| each.standing == Standing::Active));
    } else {
        let mut pieces = Vec::new();
        let joined = match names.has_exactly(text) {
            true => vec![text.to_owned()],
            false => typed::pieces_around(text, |joined| names.has(joined))?,
        };
        for piece in joined {
            let parts = typed::pieces(&piece).unwrap_or_default();
            let is_list_too = parts.len() > 1 && parts.iter().all(|part| names.has(part));
            match is_list_too && !means_one(&piece, &name::some_of(&parts, "and"))? {
                true => pieces.extend(parts),
                false => pieces.push(piece),
            }
        }
        for piece in pieces {
            let (typed, what) = (typed::unquoted(&piece), "character in this campaign");
            let character = &all[tx.dialogue.pick(&typed, what, &names, &Names::default())?];
            if party.contains(character) {
                refuse!("{} is named twice. Name each character once.", character.name);
            }
            party.push(character.clone());
        }
    }
    if party.is_empty() {
        refuse!("That names no character. Players make theirs with /character create.");
    }
    Ok(party)
}

/// Refuses a command that would keep every other server waiting.
fn require_few(characters: usize, goods: &[Good]) -> Outcome<()> {
    let rows = |good: &Good| if let Good::NewItems(_, count) = good { *count as usize } else { 1 };
    let all = characters * goods.iter().map(rows).sum::<usize>();
    if all > limits::HANDED_OUT_AT_ONCE {
        refuse!(
            "That moves {} stocks, items and lessons in all, and the limit for one command is {}. Split it.",
            name::grouped(all as i64),
            name::grouped(limits::HANDED_OUT_AT_ONCE as i64)
        );
    }
    Ok(())
}

fn hand_out(
    tx: &mut Transaction<'_>,
    view: &mut View,
    character: &Character,
    share: &[Good],
) -> Outcome<()> {
    holders::transfer(tx, Holder::Outside, Holder::Character(character.id), &share)?;
    let got = if share.is_empty() { "nothing".to_owned() } else { goods::in_words(tx, share)? };
    report(tx, view, character, format!("{} gets {got}.", character.name));
    Ok(())
}

fn report(tx: &mut Transaction<'_>, view: &mut View, character: &Character, words: String) {
    view.line(words.as_str());
    tx.say_to(character.id, words);
}

pub fn grant(tx: &mut AsGm<'_, '_>, characters: &str, what: &str) -> Outcome {
    let (party, goods) = (party(tx, characters)?, range::from_catalogue(tx, what)?);
    require_few(party.len(), &goods)?;
    let mut view = View::new("Granted");
    party.iter().try_for_each(|character| hand_out(tx, &mut view, character, &goods))?;
    tx.set_title("A GM's grant");
    notices::tell_owners(tx, &mut view, &party, "A GM has given {} something.")?;
    Ok(view)
}

pub fn take(tx: &mut AsGm<'_, '_>, characters: &str, what: &str) -> Outcome {
    let (mut view, party) = (View::new("Taken"), party(tx, characters)?);
    for character in &party {
        let goods = Range::held_by(tx, character)?.read(tx, what)?;
        require_few(party.len(), &goods)?;
        goods.iter().try_for_each(|good| goods::confiscate(tx, character.id, good))?;
        let words = format!("{} loses {}.", character.name, goods::in_words(tx, &goods)?);
        report(tx, &mut view, character, words);
    }
    tx.set_title("A GM takes something");
    Ok(view)
}

/// Splits each part evenly. What will not divide goes to the first character named.
pub fn loot(tx: &mut AsGm<'_, '_>, characters: &str, what: &str) -> Outcome {
    let party = party(tx, characters)?;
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
    require_few(party.len(), &share)?;
    let mut view = View::new("The loot is split");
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

pub fn advance(tx: &mut AsGm<'_, '_>, days: i64) -> Outcome {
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
    Ok(View::new(&tx.entry.story.title).with(format!(
        "{days} of downtime for each of {}.",
        name::counted(active.len() as i64, "active character")
    )))
}
