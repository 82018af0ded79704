//! Teaching characters secrets and recipes, and making them unknown again.

use super::{Result, Sight, World};
use crate::catalogue::{Entry, Id, Secret};
use crate::item::{Grasp, Item};
use crate::store::{Knowledge, Topic};

/// The part of an item that identifying tells. A row of [`Topic::Truth`] names such a part as its
/// category, and one with no category is of the false face.
pub const IDENTITY: &str = "its identity";

/// The part of an item that its enchanter knows without identifying it.
pub fn laid(enchantment: &Entry) -> String {
    format!("the enchantment {}", enchantment.name)
}

/// Teaches a character, or with `None` everyone. Says whether it was news to them.
pub fn teach(
    world: &mut World<'_>,
    character: Option<Id>,
    topic: Topic,
    subject: Id,
) -> Result<bool> {
    let is_news = !Sight::of(world, character)?.knows(topic, subject);
    if is_news {
        let lesson = lesson(world, character, topic, subject);
        world.save(&lesson)?;
    }
    Ok(is_news)
}

/// [`teach`], for one part of an item. It is never news to those who need not identify the item.
pub fn teach_part(
    world: &mut World<'_>,
    character: Option<Id>,
    item: &Item,
    part: &str,
) -> Result<bool> {
    let sight = Sight::of(world, character)?;
    let is_news = sight.grasp(item) == Grasp::Unidentified && !sight.knows_part(item.id, part);
    if is_news {
        let lesson = lesson(world, character, Topic::Truth, item.id);
        world.save(&Knowledge { category: Some(part.to_owned()), ..lesson })?;
    }
    Ok(is_news)
}

/// [`teach`], for a material's secret as it bears on one kind of item, or with `None` on all.
pub fn teach_secret(
    world: &mut World<'_>,
    character: Option<Id>,
    secret: Secret,
    category: Option<&str>,
) -> Result<bool> {
    let is_news =
        !Sight::of(world, character)?.knows_secret(secret, category.unwrap_or("every kind"));
    if is_news {
        let lesson = lesson(world, character, Topic::Material, secret.material);
        let (category, edition) = (category.map(str::to_owned), Some(secret.edition));
        world.save(&Knowledge { category, edition, ..lesson })?;
    }
    Ok(is_news)
}

/// A row of knowledge, not yet saved.
pub fn lesson(
    world: &mut World<'_>,
    character: Option<Id>,
    topic: Topic,
    subject: Id,
) -> Knowledge {
    world.mention(subject);
    let id = world.new_id();
    Knowledge { id, character, topic, subject, category: None, edition: None, lapsed: false }
}

/// Makes an item's secret unknown again, so that knowing the old one never shows the new one.
pub fn lapse(world: &mut World<'_>, topic: Topic, subject: Id) -> Result<()> {
    let mut known =
        world.store.knowledge_about(subject)?.into_iter().filter(|it| it.topic == topic);
    known.try_for_each(|knowledge| world.save(&Knowledge { lapsed: true, ..knowledge }))
}
