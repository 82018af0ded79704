//! Making characters, and taking them out of play.

use crate::campaign::Snowflake;
use crate::catalogue::{EntryKind, Id};
use crate::fields::{Fields, changes_between};
use crate::store::{Asset, Character, Member, Standing};
use crate::world::{Result, World, claims, downtime, scene};
use crate::{limits, refuse};

/// Stores a new character with the starting kit. The caller has made sure that the name is free.
pub fn add(
    world: &mut World<'_>,
    member: Option<Snowflake>,
    name: &str,
    stats: Fields,
    standing: Standing,
) -> Result<Character> {
    if world.store.count::<Character>()? >= limits::CHARACTERS_PER_CAMPAIGN {
        refuse!(
            "This campaign has {} characters, which is the limit.",
            limits::CHARACTERS_PER_CAMPAIGN
        );
    }
    let character = Character {
        id: world.new_id(),
        member,
        name: name.to_owned(),
        standing,
        stats,
        earned: downtime::earned_by_now(world),
        notes: Fields::default(),
    };
    world.save(&character)?;
    world.involve(character.id);
    for tool in world.rulebook.kit.iter().filter(|it| world.rules.starts_with(it, &character.stats))
    {
        if let Some(entry) =
            world.store.entry_named(EntryKind::Material, tool)?.filter(|entry| !entry.removed)
        {
            world.shift(character.id, Asset::Kit(entry.id), 1)?;
        }
    }
    Ok(character)
}

pub fn checked_stats(world: &World<'_>, own: &Fields) -> Result<()> {
    Ok(world.rules.check_stats(&scene::stats_of(world, own), &world.house)?)
}

/// The character's purse stands in for the member's starting coins.
pub fn hand_to(world: &mut World<'_>, character: Id, member: Snowflake) -> Result<Character> {
    world.store.save_member(&Member { had_coins: true, ..world.store.member(member)? })?;
    world.edit_character(character, |character| {
        character.member = Some(member);
        character.notes.remove(claims::RESERVED_FOR);
    })
}

/// Takes a character who can no longer work off every project that they assist with.
pub fn withdraw(world: &mut World<'_>, assistant: Id) -> Result<()> {
    for mut project in world
        .store
        .open_projects()?
        .into_iter()
        .filter(|project| project.assistants.contains(&assistant))
    {
        downtime::release(world, &mut project, assistant)?;
        world.save(&project)?;
    }
    Ok(())
}

/// "strength: 2 → 3" for each stat that differs.
pub fn changes(world: &World<'_>, before: &Fields, after: &Fields) -> Vec<String> {
    changes_between(
        &world.rules.stats(&world.house),
        &scene::stats_of(world, before),
        &scene::stats_of(world, after),
    )
}
