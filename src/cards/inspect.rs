//! `/inspect`: all that the viewer knows of an item, a material, a recipe or an enchantment.

use crate::cards::{Look, Outcome, View};
use crate::catalogue::{EntryKind, Id};
use crate::request::{Order, PlayerRequest, Ref, Request};
use crate::rules::Task;
use crate::world::viewer::{Stack, Viewer};
use crate::{name, refuse};

/// Stacks and entries that share a name. `to_identify` are the stacks, by their first item, that the
/// viewer could study.
pub fn card(
    viewer: &Viewer<'_>,
    stacks: &[Stack],
    entries: &[(Id, String)],
    to_identify: &[Id],
) -> Outcome {
    let title = stacks.first().map(|stack| &stack.name).or(entries.first().map(|(_, name)| name));
    let mut view = View::new(title.cloned().unwrap_or_default());
    let planning = |order| Request::Player {
        character: viewer.own().map(Ref::Row),
        request: PlayerRequest::Plan(order),
    };
    for stack in stacks {
        let heading = format!("{}{}", stack.handle, name::batch(stack.ids.len() as i64));
        if heading != view.card.title {
            view.heading(heading);
        }
        view.lines(stack.properties.clone());
        let makers = viewer.makers(stack)?;
        view.lines(
            (!makers.is_empty()).then(|| format!("Made by {}", name::some_of(&makers, "and"))),
        );
    }
    for (id, _) in entries {
        let (kind, lines) = viewer.entry(*id)?;
        // Beside an unidentified item, its recipe would read as the answer.
        if kind == EntryKind::Recipe && stacks.iter().any(|stack| stack.sample.is_unidentified()) {
            continue;
        }
        view.section(&format!("The {}", kind.word()), lines);
        if kind == EntryKind::Recipe && viewer.own().is_some() {
            view.button("Plan it", Look::Main, planning(Order::of_recipe(*id)));
        }
    }
    let offer = |stack: &Stack| {
        let label = if stacks.len() > 1 {
            format!("Identify {}", stack.handle)
        } else {
            "Identify".to_owned()
        };
        (label, planning(Order::on_item(Task::Identify, stack.ids[0])).into())
    };
    view.offer(stacks.iter().filter(|it| to_identify.contains(&it.ids[0])).map(offer).collect());
    Ok(view)
}

/// Someone else's item, whose secret a GM has told.
pub fn revealed_item(viewer: &Viewer<'_>, id: Id) -> Outcome {
    if !viewer.is_told_of(id)? {
        refuse!("That is no longer something that you hold or know of.");
    }
    let (name, properties) = viewer.item(id)?;
    let mut view = View::new(name);
    view.lines(properties);
    Ok(view)
}
