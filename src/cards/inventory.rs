//! `/inventory`.

use crate::cards::{Line, Outcome, View, words};
use crate::catalogue::Id;
use crate::name;
use crate::request::{PlayerRequest, Ref, Request};
use crate::world::viewer::{Viewer, in_one_line};

pub fn card(viewer: &Viewer<'_>, character: Id) -> Outcome {
    let mut view = View::new(format!("{}'s inventory", viewer.name_of(character)?));
    if viewer.campaign.purse {
        view.line(format!("Purse: {}", viewer.purse(character)?));
    }
    view.line(words::downtime(viewer, character)?);
    let tokens = viewer.tokens(character)?.into_iter().filter(|(_, count)| *count > 0);
    view.lines(tokens.map(|(token, count)| name::counted(count, &token)));

    let stock = viewer.stock(character)?;
    let count: i64 = stock.iter().map(|held| held.quantity).sum();
    let lines = stock.iter().map(|held| {
        let kit = if held.is_kit { " (starting kit)" } else { "" };
        format!("{} ×{}{kit}", held.name, held.quantity)
    });
    view.section(&format!("Materials and tools ({count})"), lines.collect());

    let stacks = viewer.stacks(character)?;
    if !stacks.is_empty() {
        view.heading(format!("Items ({})", stacks.iter().map(|it| it.ids.len()).sum::<usize>()));
    }
    for stack in stacks {
        let mut line =
            Line::strong(format!("{}{}", stack.handle, name::batch(stack.ids.len() as i64)));
        if !stack.properties.is_empty() {
            line = line.text(format!(": {}", name::clipped(&in_one_line(&stack.properties), 200)));
        }
        let inspect =
            Request::by(character, PlayerRequest::Inspect { name: Ref::Row(stack.ids[0]) });
        view.row(line, stack.handle, words::in_view(viewer, inspect));
    }
    Ok(view)
}
