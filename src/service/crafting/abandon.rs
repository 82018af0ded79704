//! Gives a project up, once the crafter has confirmed it.

use crate::cards::Outcome;
use crate::catalogue::Id;
use crate::dice::TableDice;
use crate::refuse;
use crate::request::Ref;
use crate::service::shared::{Transaction, naming, steps};
use crate::store::Character;
use crate::world::effects;
use crate::world::scene::Running;

pub fn abandon(tx: &mut Transaction<'_>, character: &Character, project: Id, step: i64) -> Outcome {
    let Some(mut project) = naming::project(tx, character, Some(&Ref::Row(project)))? else {
        refuse!("That project is gone.")
    };
    steps::require_current(tx, &project, step)?;
    let Running { procedure, scene, state, .. } = Running::truly(tx, &project)?;
    let step = procedure.abandon(&scene, &state, project.rolled)?;
    let mut chance = tx.chance();
    effects::apply(tx, &mut project, &scene, step, &mut TableDice::new(&mut chance, None))?;
    steps::finish(tx, project, &character.name)
}
