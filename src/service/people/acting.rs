//! Which character a request is for, and whether the caller may act as them.

use crate::name::{self, Names};
use crate::refuse;
use crate::service::desk::Desk;
use crate::service::view::{Control, Outcome, View};
use crate::service::{PlayerRequest, Ref, Request};
use crate::store::{Character, Standing};

pub fn has_character(desk: &Desk<'_>) -> Outcome<bool> {
    Ok(!desk.books.characters_of(desk.caller().member)?.is_empty())
}

pub fn anyone(desk: &Desk<'_>, typed: &str) -> Outcome<Character> {
    let all = desk.books.characters()?;
    Ok(desk.dialogue.find(typed, "character in this campaign", all, |each| &each.name)?)
}

/// One of `some` characters. Another's whole name never stands for one of them.
pub fn among(
    desk: &Desk<'_>,
    typed: &str,
    what: &str,
    mut some: Vec<Character>,
) -> Outcome<Character> {
    let names: Names = some.iter().map(|each| &each.name).collect();
    let others = if names.has_exactly(typed) { Vec::new() } else { desk.books.characters()? };
    let others = others.into_iter().map(|each| each.name).collect();
    Ok(some.swap_remove(desk.dialogue.pick(typed, what, &names, &others)?))
}

/// The characters whose whole name this is. People's names have no plural.
pub fn called(desk: &Desk<'_>, typed: &str) -> Outcome<Vec<Character>> {
    let mut all = desk.books.characters()?;
    all.retain(|each| name::plain(&each.name) == name::plain(typed));
    Ok(all)
}

/// The caller's refused character, if that is whose history they must mean: it says why.
pub fn refused(desk: &Desk<'_>, named: Option<&Ref>) -> Outcome<Option<Character>> {
    let is_meant = |character: &Character| match named {
        Some(Ref::Typed(typed)) => name::same(typed, &character.name),
        Some(Ref::Row(_)) => false,
        None => true,
    };
    let member = desk.caller().member;
    if desk.is_gm() || desk.books.characters_of(member)?.iter().any(is_meant) {
        return Ok(None);
    }
    Ok(desk.books.struck_characters_of(member)?.into_iter().find(is_meant))
}

pub fn character(
    desk: &Desk<'_>,
    named: Option<Ref>,
    request: &PlayerRequest,
) -> Outcome<Character> {
    let member = desk.caller().member;
    match named {
        Some(Ref::Row(id)) => {
            let character: Character = desk.books.get(id)?;
            // A GM who taps a player's public card by mistake must not roll for them.
            let stands_in =
                desk.is_gm() && (desk.own_card || matches!(request, PlayerRequest::Curse { .. }));
            if character.member != Some(member) && !stands_in {
                refuse!(
                    "That button is for {}'s player. /projects shows your own.",
                    character.name
                );
            }
            Ok(character)
        }
        Some(Ref::Typed(typed)) if desk.is_gm() => anyone(desk, &typed),
        Some(Ref::Typed(typed)) => {
            among(desk, &typed, "character of yours", desk.books.characters_of(member)?)
        }
        None => unnamed(desk, request),
    }
}

fn unnamed(desk: &Desk<'_>, request: &PlayerRequest) -> Outcome<Character> {
    let member = desk.caller().member;
    let (mut frozen, mut playable): (Vec<_>, Vec<_>) =
        desk.books.characters_of(member)?.into_iter().partition(|each| each.standing.is_frozen());
    if playable.len() > 1 {
        let playing =
            desk.books.member(member)?.playing.filter(|_| *request != PlayerRequest::Switch);
        if let Some(at) = playable.iter().position(|each| Some(each.id) == playing) {
            return Ok(playable.swap_remove(at));
        }
        let mut view = View::new("Which character?")
            .with("Nothing has been done yet. Choose who acts; /character switch sets a default.");
        view.offer(
            playable
                .into_iter()
                .map(|each| (each.name, Control::once(Request::by(each.id, request.clone()))))
                .collect(),
        );
        return Err(view.refused());
    }
    match playable.pop().or_else(|| frozen.pop()) {
        Some(character) => Ok(character),
        None if desk.is_gm() => refuse!(
            "You have no character in {}. Name one in the character option, or make one with /character create.",
            desk.campaign.name
        ),
        None => refuse!(
            "You have no character in {} yet. Make one with /character create.",
            desk.campaign.name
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
