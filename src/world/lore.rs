//! Learning and teaching the catalogue's entries. To learn a material is to be able to work it if
//! it is rare, and to know its secret if it has one.

use std::collections::BTreeSet;

use super::{Result, Sight, World, knowledge};
use crate::catalogue::{Entry, EntryKind, Id, Ingredient, Secret};
use crate::refuse;
use crate::rules::Lack;
use crate::store::{Character, Knowledge, Topic};

fn secret_of(world: &World<'_>, entry: &Entry) -> Option<Secret> {
    entry.times(1).secret(&world.rulebook.material)
}

/// Teaches all of an entry to a character, or with `None` to everyone. Says whether it was news.
pub fn teach(world: &mut World<'_>, pupil: Option<Id>, entry: Id) -> Result<bool> {
    let mut is_news = knowledge::teach(world, pupil, Topic::Lore, entry)?;
    if let Some(secret) = secret_of(world, &world.store.entry(entry)?) {
        is_news |= knowledge::teach_secret(world, pupil, secret, None)?;
    }
    Ok(is_news)
}

/// What a teacher knows of an entry, less any secret that a GM has changed since.
fn lessons<'a>(world: &World<'_>, teacher: &'a Sight, entry: &Entry) -> Vec<&'a Knowledge> {
    let edition = secret_of(world, entry).map(|secret| secret.edition);
    let of_secret = teacher.about(Topic::Material, entry.id).filter(|it| it.edition == edition);
    teacher.about(Topic::Lore, entry.id).chain(of_secret).collect()
}

/// The entries of which the viewer has something to teach.
pub fn teachable(world: &World<'_>, teacher: &Sight) -> Result<Vec<Entry>> {
    let teaches_materials = world.rulebook.teaches_materials();
    let materials = teacher.subjects(Topic::Material).filter(|_| teaches_materials);
    let (mut entries, mut seen) = (Vec::new(), BTreeSet::new());
    for id in teacher.lore().chain(materials).filter(|id| seen.insert(*id)) {
        let entry = world.store.entry(id)?;
        if !entry.removed
            && (teaches_materials || entry.kind != EntryKind::Material)
            && !lessons(world, teacher, &entry).is_empty()
        {
            entries.push(entry);
        }
    }
    Ok(entries)
}

/// Teaches as much as the teacher knows, which for a secret may be only some kinds of item.
pub fn pass_on(world: &mut World<'_>, teacher: Id, pupil: Id, entry: Id) -> Result<()> {
    let (sight, entry) = (Sight::of(world, Some(teacher))?, world.store.entry(entry)?);
    let lessons = lessons(world, &sight, &entry);
    if lessons.is_empty() {
        refuse!(
            "{} no longer knows what they offered to teach.",
            world.store.get::<Character>(teacher)?.name
        );
    }
    world.involve(pupil);
    for lesson in lessons {
        world.mention(lesson.id);
        match lesson.edition.map(|edition| Secret { material: entry.id, edition }) {
            Some(secret) => {
                knowledge::teach_secret(world, Some(pupil), secret, lesson.category.as_deref())?
            }
            None => knowledge::teach(world, Some(pupil), Topic::Lore, entry.id)?,
        };
    }
    Ok(())
}

/// A lack, if the material is rare and the crafter has not learnt it.
pub fn lack(crafter: &Sight, material: &Ingredient) -> Option<Lack> {
    (material.fields.flag("rare") && !crafter.knows(Topic::Lore, material.id)).then(|| {
        Lack::Other(format!(
            "Lore: {} is rare. Find a teacher, or research how to work it with /learn.",
            material.name
        ))
    })
}
