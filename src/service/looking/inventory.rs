//! `/inventory`.

use crate::cards::{Outcome, View};
use crate::name;
use crate::service::crafting::project_card::batch;
use crate::service::shared::Transaction;
use crate::service::{Line, PlayerRequest, Ref, Request};
use crate::store::Character;
use crate::world::{belongings, downtime};

pub fn inventory(tx: &Transaction<'_>, character: &Character) -> Outcome {
    let sight = tx.sight(Some(character.id))?;
    let mut view = View::new(format!("{}'s inventory", character.name));
    if tx.campaign.purse {
        view.line(format!("Purse: {}", tx.purse(character.id)?));
    }
    view.line(downtime::summary(tx, character.id)?);
    let tokens = belongings::tokens(tx, character.id)?.into_iter().filter(|(_, count)| *count > 0);
    view.lines(tokens.map(|(token, count)| name::counted(count, &token)));

    let stock = belongings::stock(tx, character.id)?;
    let heading = format!(
        "Materials and tools ({})",
        stock.iter().map(|held| held.quantity + held.kit).sum::<i64>()
    );
    let line = |held: &belongings::Held| {
        let kit = if held.kit > 0 { " (starting kit)" } else { "" };
        format!("{} ×{}{kit}", held.entry.name, held.quantity + held.kit)
    };
    view.section(&heading, stock.iter().map(line).collect());

    let stacks = belongings::stacks(tx, character.id, &sight)?;
    if !stacks.is_empty() {
        view.heading(format!(
            "Items ({})",
            stacks.iter().map(|stack| stack.ids.len()).sum::<usize>()
        ));
    }
    for stack in stacks {
        let line = Line::strong(format!("{}{}", stack.handle, batch(stack.ids.len() as i64)));
        let line = if stack.properties.is_empty() {
            line
        } else {
            line.text(format!(
                ": {}",
                name::clipped(&belongings::in_one_line(&stack.properties), 200)
            ))
        };
        let inspect =
            Request::by(character.id, PlayerRequest::Inspect { name: Ref::Row(stack.ids[0]) });
        view.row(line, stack.handle, tx.in_this_view(inspect));
    }
    Ok(view)
}
