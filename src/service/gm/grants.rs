//! Handing out and taking away goods and time.

use crate::money::Coins;
use crate::name::{self, Names};
use crate::service::desk::{AsGm, Desk};
use crate::service::property::range::{self, Range};
use crate::service::view::{Outcome, View};
use crate::service::{Good, notices};
use crate::store::{Asset, Character, Standing};
use crate::time::Minutes;
use crate::world::{downtime, goods};
use crate::{limits, refuse, typed};

pub const EVERYONE: &str = "everyone";

fn party(desk: &Desk<'_>, text: &str) -> Outcome<Vec<Character>> {
    let all = desk.books.characters()?;
    let names: Names = all.iter().map(|each| &each.name).collect();
    // A player chooses their character's name, so it must not capture what is meant for others.
    let means_one = |name: &str, others: &str| {
        let options = [(format!("The character {name}"), "one"), (others.to_owned(), "several")];
        let question = format!("“{name}” is one character's name, and could also mean several.");
        let options = options.map(|(label, meant)| (label, meant.to_owned()));
        desk.dialogue.ask(&question, options.into()).map(|meant| meant == "one")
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
            let character = &all[desk.dialogue.pick(&typed, what, &names, &Names::default())?];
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
    desk: &mut Desk<'_>,
    view: &mut View,
    character: &Character,
    share: &[Good],
) -> Outcome<()> {
    share.iter().try_for_each(|good| goods::give(desk, character.id, good))?;
    let got = if share.is_empty() { "nothing".to_owned() } else { goods::in_words(desk, share)? };
    report(desk, view, character, format!("{} gets {got}.", character.name));
    Ok(())
}

fn report(desk: &mut Desk<'_>, view: &mut View, character: &Character, words: String) {
    view.line(words.as_str());
    desk.say_to(character.id, words);
}

pub fn grant(desk: &mut AsGm<'_, '_>, characters: &str, what: &str) -> Outcome {
    let (party, goods) = (party(desk, characters)?, range::from_catalogue(desk, what)?);
    require_few(party.len(), &goods)?;
    let mut view = View::new("Granted");
    party.iter().try_for_each(|character| hand_out(desk, &mut view, character, &goods))?;
    desk.tell("A GM's grant");
    notices::tell_owners(desk, &mut view, &party, "A GM has given {} something.")?;
    Ok(view)
}

pub fn take(desk: &mut AsGm<'_, '_>, characters: &str, what: &str) -> Outcome {
    let (mut view, party) = (View::new("Taken"), party(desk, characters)?);
    for character in &party {
        let goods = Range::held_by(desk, character)?.read(desk, what)?;
        require_few(party.len(), &goods)?;
        goods.iter().try_for_each(|good| goods::confiscate(desk, character.id, good))?;
        let words = format!("{} loses {}.", character.name, goods::in_words(desk, &goods)?);
        report(desk, &mut view, character, words);
    }
    desk.tell("A GM takes something");
    Ok(view)
}

/// Splits each part evenly. What will not divide goes to the first character named.
pub fn loot(desk: &mut AsGm<'_, '_>, characters: &str, what: &str) -> Outcome {
    let party = party(desk, characters)?;
    let (mut share, mut remainder) = (Vec::new(), Vec::new());
    for good in range::from_catalogue(desk, what)? {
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
    party.iter().try_for_each(|character| hand_out(desk, &mut view, character, &share))?;
    if !remainder.is_empty() {
        remainder.iter().try_for_each(|good| goods::give(desk, party[0].id, good))?;
        let words = format!(
            "The remainder, {}, goes to {}, who was named first.",
            goods::in_words(desk, &remainder)?,
            party[0].name
        );
        report(desk, &mut view, &party[0], words);
    }
    desk.tell("Loot is split");
    let sharers = if share.is_empty() { &party[..1] } else { &party };
    notices::tell_owners(desk, &mut view, sharers, "A GM has given {} a share of some loot.")?;
    Ok(view)
}

pub fn advance(desk: &mut AsGm<'_, '_>, days: i64) -> Outcome {
    if !(1..=limits::DAYS).contains(&days) {
        refuse!(
            "days is {days}, which is out of range: use 1 to {}. /gm undo takes an advance back.",
            limits::DAYS
        );
    }
    let mut active = desk.books.characters()?;
    active.retain(|character| character.standing == Standing::Active);
    let earned = desk.book.workday().times(days);
    for character in &active {
        desk.shift(character.id, Asset::Downtime, earned.0)?;
    }
    downtime::skip(desk, Minutes::DAY.times(days))?;
    let days = name::counted(days, "day");
    desk.tell(format!("Time moves on {days}"));
    Ok(View::new(&desk.entry.story.title).with(format!(
        "{days} of downtime for each of {}.",
        name::counted(active.len() as i64, "active character")
    )))
}
