//! The characters whom a GM's command names, and how much it may move among them.

use crate::cards::Outcome;
use crate::good::Good;
use crate::name::{self, Names};
use crate::service::shared::Transaction;
use crate::store::{Character, Standing};
use crate::world::stash;
use crate::{limits, refuse, typed};

pub const EVERYONE: &str = "everyone";

pub fn named(tx: &Transaction<'_>, text: &str) -> Outcome<Vec<Character>> {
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

/// As [`named`], or else the stash, unless a character has that name.
pub fn or_the_stash(tx: &mut Transaction<'_>, text: &str) -> Outcome<Vec<Character>> {
    let is_meant = ["stash", "the stash"].iter().any(|word| name::same(word, text));
    if is_meant && tx.store.characters()?.iter().all(|each| !name::same(&each.name, text)) {
        return Ok(vec![stash::open(tx)?]);
    }
    named(tx, text)
}

/// Refuses a command that would keep every other server waiting.
pub fn require_few(characters: usize, goods: &[Good]) -> Outcome<()> {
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
