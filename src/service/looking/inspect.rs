//! `/inspect`: all that the viewer knows of an item, a material, a recipe or an enchantment.

use crate::cards::{self, Error, Outcome};
use crate::name;
use crate::request::{Order, Ref};
use crate::rules::Task;
use crate::service::shared::Transaction;
use crate::store::Character;
use crate::world::planner::Planner;

pub fn inspect(tx: &Transaction<'_>, character: Option<&Character>, named: &Ref) -> Outcome {
    let viewer = tx.viewer(character.map(|each| each.id))?;
    let mut stacks = character.map(|each| viewer.stacks(each.id)).transpose()?.unwrap_or_default();
    let mut entries = viewer.entries_in_reach()?;
    match named {
        Ref::Row(id) => {
            stacks.retain(|stack| stack.ids.contains(id));
            entries.retain(|(entry, _)| entry == id);
            if stacks.is_empty() && entries.is_empty() {
                return cards::inspect::revealed_item(&viewer, *id);
            }
        }
        // An item, its recipe and a tool can share a name, and are then shown together.
        Ref::Typed(typed) => {
            let mut names: Vec<_> = stacks
                .iter()
                .flat_map(|stack| [&stack.name, &stack.handle])
                .chain(entries.iter().map(|(_, name)| name))
                .cloned()
                .collect();
            names.sort_by_cached_key(|name| name::key(name));
            names.dedup_by(|one, other| name::same(one, other));
            let found =
                tx.dialogue.find(typed, "thing that you hold or know of", names, |it| it)?;
            stacks.retain(|stack| name::same(&stack.name, &found) || stack.handle == found);
            entries.retain(|(_, name)| name::same(name, &found));
        }
    }
    let mut to_identify = Vec::new();
    if let (Some(character), Some(_)) = (character, tx.rules.procedure(Task::Identify)) {
        let planner = Planner::of(tx, character)?;
        for item in stacks.iter().map(|stack| stack.ids[0]) {
            match planner.draft(tx, &Order::on_item(Task::Identify, item)) {
                Ok(_) => to_identify.push(item),
                Err(Error::Refused(_)) => {}
                Err(fault) => return Err(fault),
            }
        }
    }
    cards::inspect::card(&viewer, &stacks, &entries, &to_identify)
}
