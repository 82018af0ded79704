//! Which character a request is for, and whether the caller may act as them.

use crate::cards::{self, Outcome};
use crate::name::{self, Names};
use crate::refuse;
use crate::request::{PlayerRequest, Ref};
use crate::service::shared::Transaction;
use crate::store::{Character, Standing};

pub fn has_character(tx: &Transaction<'_>) -> Outcome<bool> {
    Ok(!tx.store.characters_of(tx.caller().member)?.is_empty())
}

pub fn anyone(tx: &Transaction<'_>, typed: &str) -> Outcome<Character> {
    let all = tx.store.characters()?;
    Ok(tx.dialogue.find(typed, "character in this campaign", all, |each| &each.name)?)
}

/// One of `some` characters. Another's whole name never stands for one of them.
pub fn among(
    tx: &Transaction<'_>,
    typed: &str,
    what: &str,
    mut some: Vec<Character>,
) -> Outcome<Character> {
    let names: Names = some.iter().map(|each| &each.name).collect();
    let others = if names.has_exactly(typed) { Vec::new() } else { tx.store.characters()? };
    let others = others.into_iter().map(|each| each.name).collect();
    Ok(some.swap_remove(tx.dialogue.pick(typed, what, &names, &others)?))
}

/// The characters whose whole name this is. People's names have no plural.
pub fn called(tx: &Transaction<'_>, typed: &str) -> Outcome<Vec<Character>> {
    let mut all = tx.store.characters()?;
    all.retain(|each| name::plain(&each.name) == name::plain(typed));
    Ok(all)
}

/// The caller's refused character, if that is whose history they must mean: it says why.
pub fn refused(tx: &Transaction<'_>, named: Option<&Ref>) -> Outcome<Option<Character>> {
    let is_meant = |character: &Character| match named {
        Some(Ref::Typed(typed)) => name::same(typed, &character.name),
        Some(Ref::Row(_)) => false,
        None => true,
    };
    let member = tx.caller().member;
    if tx.is_gm() || tx.store.characters_of(member)?.iter().any(is_meant) {
        return Ok(None);
    }
    Ok(tx.store.struck_characters_of(member)?.into_iter().find(is_meant))
}

pub fn character(
    tx: &Transaction<'_>,
    named: Option<Ref>,
    request: &PlayerRequest,
) -> Outcome<Character> {
    let member = tx.caller().member;
    match named {
        Some(Ref::Row(id)) => {
            let character: Character = tx.store.get(id)?;
            // A GM who taps a player's public card by mistake must not roll for them.
            let stands_in =
                tx.is_gm() && (tx.own_card || matches!(request, PlayerRequest::Curse { .. }));
            if character.member != Some(member) && !stands_in {
                refuse!(
                    "That button is for {}'s player. /projects shows your own.",
                    character.name
                );
            }
            Ok(character)
        }
        Some(Ref::Typed(typed)) if tx.is_gm() => anyone(tx, &typed),
        Some(Ref::Typed(typed)) => {
            among(tx, &typed, "character of yours", tx.store.characters_of(member)?)
        }
        None => unnamed(tx, request),
    }
}

fn unnamed(tx: &Transaction<'_>, request: &PlayerRequest) -> Outcome<Character> {
    let member = tx.caller().member;
    let (mut frozen, mut playable): (Vec<_>, Vec<_>) =
        tx.store.characters_of(member)?.into_iter().partition(|each| each.standing.is_frozen());
    if playable.len() > 1 {
        let playing =
            tx.store.member(member)?.playing.filter(|_| *request != PlayerRequest::Switch);
        if let Some(at) = playable.iter().position(|each| Some(each.id) == playing) {
            return Ok(playable.swap_remove(at));
        }
        let ids: Vec<_> = playable.iter().map(|each| each.id).collect();
        return Err(cards::refusals::which_character(&tx.viewer(None)?, &ids, request)?.refused());
    }
    match playable.pop().or_else(|| frozen.pop()) {
        Some(character) => Ok(character),
        None if tx.is_gm() => refuse!(
            "You have no character in {}. Name one in the character option, or make one with /character create.",
            tx.campaign.name
        ),
        None => refuse!(
            "You have no character in {} yet. Make one with /character create.",
            tx.campaign.name
        ),
    }
}

pub fn require_active(character: &Character) -> Outcome<()> {
    match character.standing {
        Standing::Active => Ok(()),
        Standing::Pending => {
            refuse!("{} is waiting for a GM's approval, and cannot act until then.", character.name)
        }
        standing => refuse!(
            "{} is {}, and cannot act. A GM can change that with /gm character.",
            character.name,
            standing.word()
        ),
    }
}
