//! `/gm character`: showing, making or changing anyone's character.

use super::{acting, sheet};
use crate::catalogue::Id;
use crate::fields::Fields;
use crate::name::{self, Names};
use crate::service::desk::{AsGm, Desk};
use crate::service::view::Outcome;
use crate::service::{CharacterEdit, HistoryFilter, Look, PlayerRequest, Request};
use crate::store::{Character, Member, Standing};
use crate::world::characters;
use crate::{limits, refuse};

pub fn edit(desk: &mut AsGm<'_, '_>, edit: &CharacterEdit) -> Outcome {
    let mut said = Vec::new();
    let sets_up = edit.stats.is_some() || edit.player.is_some();
    let is_new = sets_up && edit.rename.is_none() && acting::called(desk, &edit.name)?.is_empty();
    let mut namesake = None;
    let old = if is_new {
        let names: Names = desk.books.characters()?.into_iter().map(|each| each.name).collect();
        namesake = names.likeliest(&edit.name).map(str::to_owned);
        said.push(
            "A new character. Until they have a player, a member can /character claim them."
                .to_owned(),
        );
        characters::add(
            desk,
            None,
            &name::checked(&edit.name)?,
            Fields::default(),
            Standing::Active,
        )?
    } else {
        desk.dialogue.require_whole(|| acting::anyone(desk, &edit.name))?
    };
    let stats = desk
        .reader()
        .edits(&desk.rules.stats(&desk.house), edit.stats.as_deref().unwrap_or_default())?
        .applied_to(old.stats.clone());
    characters::checked_stats(desk, &stats)?;
    said.extend(sheet::changes(desk, &old.stats, &stats));
    let name = edit
        .rename
        .as_deref()
        .map(|name| sheet::unused_name(desk, name, old.id))
        .transpose()?
        .unwrap_or_else(|| old.name.clone());
    said.extend((name != old.name).then(|| format!("name: {} → {name}", old.name)));
    let standing = edit.standing.unwrap_or(old.standing);
    said.extend(
        (standing != old.standing)
            .then(|| format!("{} → {}", old.standing.word(), standing.word())),
    );
    if let Some(player) = edit.player.filter(|player| Some(*player) != old.member) {
        characters::hand_to(desk, old.id, player)?;
        said.push("They have a new player.".to_owned());
    }
    if let Some(allowance) = edit.allowance {
        allow(desk, old.id, allowance)?;
        said.push(format!("Their player may have {}.", name::counted(allowance, "character")));
    }
    let mut character = old;
    if !said.is_empty() {
        character = desk.edit_character(character.id, |each| {
            (each.stats, each.name, each.standing) = (stats, name, standing)
        })?;
        if standing != Standing::Active {
            characters::withdraw(desk, character.id)?;
        }
        desk.tell(format!("A GM edits {}", character.name));
        said.iter().for_each(|words| desk.say_to(character.id, words.clone()));
    }
    let mut view = sheet::card(desk, &character, &character.name)?;
    view.section("Changed", said);
    view.lines(namesake.map(|other| {
        format!("This is a new character beside {other}. If you meant {other}, /gm undo takes this back.")
    }));
    if standing.is_frozen() && !desk.books.open_projects_of(character.id)?.is_empty() {
        view.line("They still have projects. /gm project hands one over or ends it.");
    }
    let pages = [
        ("Inventory", PlayerRequest::Inventory),
        ("Projects", PlayerRequest::Projects),
        ("History", PlayerRequest::History(HistoryFilter::default())),
    ];
    for (label, request) in pages {
        view.button(label, Look::Plain, desk.in_this_view(Request::by(character.id, request)));
    }
    Ok(view)
}

fn allow(desk: &mut Desk<'_>, character: Id, allowance: i64) -> Outcome<()> {
    let character: Character = desk.books.get(character)?;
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
    desk.entry.reversible = false;
    Ok(desk
        .books
        .save_member(&Member { allowance: Some(allowance), ..desk.books.member(member)? })?)
}
