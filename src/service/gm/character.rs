//! `/gm character`: showing, making or changing anyone's character.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::fields::Fields;
use crate::name::{self, Names};
use crate::request::{CharacterEdit, blank};
use crate::service::shared::{AsGm, Transaction, acting, players};
use crate::store::{Character, Member, Standing};
use crate::world::characters;
use crate::{limits, refuse};

pub fn edit(tx: &mut AsGm<'_, '_>, edit: &CharacterEdit) -> Outcome {
    let mut said = Vec::new();
    let rename = edit.rename.clone().or(tx.blanks.get(blank::NAME).map(str::to_owned));
    let sets_up = edit.stats.is_some() || edit.player.is_some();
    let is_new = sets_up && edit.rename.is_none() && acting::called(tx, &edit.name)?.is_empty();
    let mut namesake = None;
    let old = if let Some(id) = edit.id {
        tx.store.get(id)?
    } else if is_new {
        let names: Names = tx.store.characters()?.into_iter().map(|each| each.name).collect();
        namesake = names.likeliest(&edit.name).map(str::to_owned);
        said.push(
            "A new character. Until they have a player, a member can /character claim them."
                .to_owned(),
        );
        characters::add(tx, None, &name::checked(&edit.name)?, Fields::default(), Standing::Active)?
    } else {
        tx.dialogue.require_whole(|| acting::anyone(tx, &edit.name))?
    };
    let stats = tx
        .edits(tx.reader(), &tx.rules.stats(&tx.house), edit.stats.as_deref())?
        .applied_to(old.stats.clone());
    characters::checked_stats(tx, &stats)?;
    said.extend(characters::changes(tx, &old.stats, &stats));
    let name = rename
        .as_deref()
        .map(|name| players::unused_name(tx, name, old.id))
        .transpose()?
        .unwrap_or_else(|| old.name.clone());
    said.extend((name != old.name).then(|| format!("name: {} → {name}", old.name)));
    let standing = edit.standing.unwrap_or(old.standing);
    said.extend(
        (standing != old.standing)
            .then(|| format!("{} → {}", old.standing.word(), standing.word())),
    );
    if let Some(player) = edit.player.filter(|player| Some(*player) != old.member) {
        characters::hand_to(tx, old.id, player)?;
        said.push("They have a new player.".to_owned());
    }
    if let Some(allowance) = edit.allowance {
        allow(tx, old.id, allowance)?;
        said.push(format!("Their player may have {}.", name::counted(allowance, "character")));
    }
    let mut character = old;
    if !said.is_empty() {
        character = tx.edit_character(character.id, |each| {
            (each.stats, each.name, each.standing) = (stats, name, standing)
        })?;
        if standing != Standing::Active {
            characters::withdraw(tx, character.id)?;
        }
        tx.set_title(format!("A GM edits {}", character.name));
        said.iter().for_each(|words| tx.say_to(character.id, words.clone()));
    }
    cards::sheet::for_gm(&tx.gm_viewer(), character.id, namesake, tx.focus())
}

fn allow(tx: &mut Transaction<'_>, character: Id, allowance: i64) -> Outcome<()> {
    let character: Character = tx.store.get(character)?;
    let Some(member) = character.member else {
        refuse!("{} has no player to give an allowance to.", character.name)
    };
    if !(0..=limits::CHARACTERS_PER_CAMPAIGN as i64).contains(&allowance) {
        refuse!(
            "An allowance of {allowance} is out of range: use 0 to {}.",
            limits::CHARACTERS_PER_CAMPAIGN
        );
    }
    // A member's row is not in the ledger.
    tx.entry.reversible = false;
    Ok(tx.store.save_member(&Member { allowance: Some(allowance), ..tx.store.member(member)? })?)
}
