//! Who can hold goods, and the one way in which goods pass between them.

use super::{Result, World, belongings, goods, lore};
use crate::catalogue::Id;
use crate::good::Good;
use crate::money::Coins;
use crate::refuse;
use crate::rules::Terms;
use crate::store::Project;

pub enum Holder<'p> {
    Character(Id),
    /// What it holds is in its terms, so the caller saves it afterwards.
    Project(&'p mut Project),
    /// A commission, whose own row says what it holds.
    Escrow,
    /// The rest of the game's world, which has no limit.
    Outside,
}

/// Moves goods, and refuses if `from` lacks any. Whoever teaches a recipe still knows it.
pub fn transfer(
    world: &mut World<'_>,
    mut from: Holder<'_>,
    mut to: Holder<'_>,
    goods: &[Good],
) -> Result<()> {
    for good in goods {
        match (&from, &to, good) {
            (Holder::Character(teacher), Holder::Character(pupil), Good::Lore(id)) => {
                world.involve(*teacher);
                lore::pass_on(world, *teacher, *pupil, *id)?;
            }
            // One change to the row, where a release and a receipt would make two.
            (Holder::Character(from), Holder::Character(to), Good::Item(id)) => {
                belongings::free_items(world, *from, &[*id], 1, None)?;
                belongings::hand_over(world, *from, *id, Some(*to))?;
            }
            (Holder::Character(_), Holder::Character(_), Good::Downtime(_)) => {
                refuse!("Downtime cannot change hands. A GM can grant it.")
            }
            _ => {
                from.release(world, good)?;
                to.receive(world, good)?;
            }
        }
    }
    Ok(())
}

impl Holder<'_> {
    fn release(&mut self, world: &mut World<'_>, good: &Good) -> Result<()> {
        match self {
            Self::Character(id) => goods::take(world, *id, good),
            Self::Project(project) => {
                if held_part(project, good).as_ref() != Some(good) {
                    refuse!("{} does not hold that.", project.name);
                }
                adjust(world, &mut project.terms, good, -1)
            }
            Self::Escrow | Self::Outside => Ok(()),
        }
    }

    fn receive(&mut self, world: &mut World<'_>, good: &Good) -> Result<()> {
        match self {
            Self::Character(id) => goods::give(world, *id, good),
            Self::Project(project) => adjust(world, &mut project.terms, good, 1),
            Self::Escrow | Self::Outside => Ok(()),
        }
    }
}

/// As much of a good as a project holds.
pub fn held_part(project: &Project, good: &Good) -> Option<Good> {
    project.terms.goods().find_map(|held| match (held, good) {
        (Good::Coins(held), Good::Coins(wanted)) => Some(Good::Coins(held.min(*wanted))),
        (Good::Material(id, held), Good::Material(other, wanted)) if id == *other => {
            Some(Good::Material(id, held.min(*wanted)))
        }
        (held, wanted) => (held == *wanted).then_some(held),
    })
}

fn adjust(world: &World<'_>, terms: &mut Terms, good: &Good, sign: i64) -> Result<()> {
    match *good {
        Good::Coins(coins) => terms.coins = terms.coins.plus(Coins(sign * coins.0)),
        Good::Material(id, count) => {
            match terms.materials.iter_mut().find(|held| held.id == id) {
                Some(held) => held.quantity += sign * count,
                None => terms.materials.push(world.store.entry(id)?.times(count)),
            }
            terms.materials.retain(|held| held.quantity > 0);
        }
        Good::Item(id) if sign > 0 => terms.items.push(id),
        Good::Item(id) => terms.items.retain(|held| *held != id),
        _ => refuse!("Only coins, materials and items can go into a project."),
    }
    Ok(())
}
