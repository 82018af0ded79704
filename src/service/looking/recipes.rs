//! `/recipes`: what can be made now, and what is lacking for the rest.

use crate::cards::{Outcome, View};
use crate::catalogue::{Entry, EntryKind};
use crate::name;
use crate::service::crafting::plan;
use crate::service::shared::Transaction;
use crate::service::{Line, Order, PlayerRequest, Ref, Request};
use crate::store::Character;
use crate::world::Sight;
use crate::world::planner::Planner;

fn matching(
    tx: &Transaction<'_>,
    sight: &Sight,
    kind: EntryKind,
    search: Option<&str>,
) -> Outcome<Vec<Entry>> {
    let wanted = name::plain(search.unwrap_or_default());
    let mut entries = tx.store.catalogue(kind, sight.visible())?;
    entries.retain(|entry| {
        wanted.is_empty()
            || [&entry.name, entry.category()]
                .iter()
                .any(|text| name::plain(text).contains(&wanted))
    });
    Ok(entries)
}

fn add_enchantments(
    view: &mut View,
    tx: &Transaction<'_>,
    sight: &Sight,
    search: Option<&str>,
) -> Outcome<()> {
    let line = |entry: Entry| {
        Line::strong(&entry.name)
            .text(format!(": {}", name::clipped(entry.fields.text("effect"), 120)))
    };
    view.section(
        "Enchantments",
        matching(tx, sight, EntryKind::Enchantment, search)?.into_iter().map(line).collect(),
    );
    if view.card.lines.is_empty() {
        view.line("Nothing that you know of matches. Try part of a name or a category.");
    }
    Ok(())
}

pub fn list(tx: &Transaction<'_>, character: Option<&Character>, search: Option<&str>) -> Outcome {
    match character {
        Some(character) => for_crafter(tx, character, search),
        None => browse(tx, search),
    }
}

/// For someone with no character.
fn browse(tx: &Transaction<'_>, search: Option<&str>) -> Outcome {
    let sight = tx.sight(None)?;
    let recipes = matching(tx, &sight, EntryKind::Recipe, search)?;
    let mut view = View::new(format!("Recipes ({})", recipes.len()));
    for recipe in recipes {
        let inspect = Request::Player {
            character: None,
            request: PlayerRequest::Inspect { name: Ref::Row(recipe.id) },
        };
        view.row(
            Line::strong(&recipe.name).text(format!(" {}", recipe.category())),
            &recipe.name,
            tx.in_this_view(inspect),
        );
    }
    add_enchantments(&mut view, tx, &sight, search)?;
    Ok(view)
}

fn for_crafter(tx: &Transaction<'_>, character: &Character, search: Option<&str>) -> Outcome {
    let (sight, planner) = (tx.sight(Some(character.id))?, Planner::of(tx, character)?);
    let recipes = matching(tx, &sight, EntryKind::Recipe, search)?;
    let mut view = View::new(format!("{}'s recipes ({})", character.name, recipes.len()));
    let (mut ready, mut lacking) = (Vec::new(), Vec::new());
    for recipe in recipes {
        let (id, line, label) = (recipe.id, Line::strong(&recipe.name), recipe.name.clone());
        match planner.draft_recipe(tx, recipe) {
            Ok(draft) if draft.plan.lacks.is_empty() && draft.plan.later.is_empty() => {
                ready.push((id, line, label))
            }
            Ok(draft) => {
                let lacks: Vec<_> = draft
                    .plan
                    .lacks
                    .iter()
                    .chain(&draft.plan.later)
                    .map(plan::lack_in_words)
                    .collect();
                let lacks: Vec<_> = lacks.iter().map(|lack| lack.trim_end_matches('.')).collect();
                let lacks = name::clipped(&format!("{}.", lacks.join("; ")), 160);
                lacking.push((id, line.text(format!(" lacks: {lacks}")), label));
            }
            Err(crate::world::Error::Refused(_)) => {
                lacking.push((id, line.text(" needs more said: open it to see what."), label))
            }
            Err(fault) => return Err(fault.into()),
        }
    }
    for (heading, rows) in [("Can be made now", ready), ("Something is lacking", lacking)] {
        if !rows.is_empty() {
            view.heading(format!("{heading} ({})", rows.len()));
        }
        for (id, line, label) in rows {
            view.row(
                line,
                label,
                Request::by(
                    character.id,
                    PlayerRequest::Plan(Order { subject: Some(Ref::Row(id)), ..Order::default() }),
                ),
            );
        }
    }
    add_enchantments(&mut view, tx, &sight, search)?;
    Ok(view)
}
