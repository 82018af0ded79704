//! What a player may call their characters, how many they may have, and what they may set.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::fields::{Edits, find_field};
use crate::service::shared::{Transaction, acting};
use crate::store::{Character, Member, Turn};
use crate::{name, refuse};

pub fn unused_name(tx: &Transaction<'_>, typed: &str, own: Id) -> Outcome<String> {
    let name = name::checked(typed)?;
    let alike = acting::called(tx, &name)?;
    let is_own = |each: &Character| each.id == own && name::same(&each.name, &name);
    if let Some(other) = alike.iter().find(|other| other.id != own)
        && !alike.iter().any(is_own)
    {
        refuse!("This campaign already has a character named {}. Choose another name.", other.name);
    }
    Ok(name)
}

/// `asked_for` is how many more the member may be about to get.
pub fn require_allowance(tx: &Transaction<'_>, member: &Member, asked_for: usize) -> Outcome<()> {
    let most = member.allowance.unwrap_or(tx.campaign.characters_each);
    let own = tx.store.characters_of(member.id)?;
    if (own.iter().filter(|each| !each.standing.is_frozen()).count() + asked_for) as i64 >= most {
        refuse!(
            "A member may have {} here. Retire one, or ask a GM to allow more.",
            name::counted(most, "character")
        );
    }
    Ok(())
}

pub fn own_edits(tx: &Transaction<'_>, text: &str) -> Outcome<Edits> {
    let declared = tx.rules.stats(&tx.house);
    let edits = tx.edits(tx.reader(), &declared, Some(text))?;
    if let Some(key) =
        edits.keys().find(|key| find_field(&declared, key).is_some_and(|field| field.gm_only))
    {
        refuse!("Only a GM sets {key}, with /gm character. Leave it out.");
    }
    Ok(edits)
}

pub fn home(tx: &Transaction<'_>, character: Id) -> Outcome {
    cards::home::card(
        &tx.viewer(Some(character))?,
        character,
        &other_characters(tx, character)?,
        inbox_size(tx)?,
    )
}

/// The caller's others that are in play.
pub fn other_characters(tx: &Transaction<'_>, character: Id) -> Outcome<Vec<Id>> {
    let own = tx.store.characters_of(tx.caller().member)?.into_iter();
    Ok(own.filter(|it| it.id != character && !it.standing.is_frozen()).map(|it| it.id).collect())
}

/// `None` for anyone but a GM.
pub fn inbox_size(tx: &Transaction<'_>) -> Outcome<Option<usize>> {
    Ok(tx.is_gm().then(|| tx.store.inbox(Turn::Gm)).transpose()?.map(|waiting| waiting.len()))
}
