//! `/recipes`: what can be made now, and what is lacking for the rest.

use crate::cards::{Line, Outcome, View, words};
use crate::catalogue::{Entry, EntryKind, Id};
use crate::name;
use crate::request::{Order, PlayerRequest, Ref, Request};
use crate::rules::Lack;
use crate::world::viewer::{Readiness, Viewer, in_one_line};

pub fn list(viewer: &Viewer<'_>, search: Option<&str>) -> Outcome {
    let mut view = match viewer.own() {
        Some(character) => for_crafter(viewer, character, search)?,
        None => browse(viewer, search)?,
    };
    let line = |entry: Entry| {
        Line::strong(&entry.name)
            .text(format!(": {}", name::clipped(entry.fields.text("effect"), 120)))
    };
    let enchantments = viewer.matching(EntryKind::Enchantment, search)?;
    view.section("Enchantments", enchantments.into_iter().map(line).collect());
    if view.card.lines.is_empty() {
        view.line("Nothing that you know of matches. Try part of a name or a category.");
    }
    Ok(view)
}

/// For someone with no character.
fn browse(viewer: &Viewer<'_>, search: Option<&str>) -> Outcome {
    let recipes = viewer.matching(EntryKind::Recipe, search)?;
    let mut view = View::new(format!("Recipes ({})", recipes.len()));
    for recipe in recipes {
        let inspect = Request::player(None, PlayerRequest::Inspect { name: Ref::Row(recipe.id) });
        let line = Line::strong(&recipe.name).text(format!(" {}", recipe.category()));
        view.row(line, &recipe.name, words::in_view(viewer, inspect));
    }
    Ok(view)
}

fn for_crafter(viewer: &Viewer<'_>, character: Id, search: Option<&str>) -> Outcome {
    let recipes = viewer.recipes_of(character, search)?;
    let mut view =
        View::new(format!("{}'s recipes ({})", viewer.name_of(character)?, recipes.len()));
    let (ready, lacking): (Vec<_>, Vec<_>) =
        recipes.into_iter().partition(|(.., it)| matches!(it, Readiness::Ready));
    for (heading, rows) in [("Can be made now", ready), ("Something is lacking", lacking)] {
        if !rows.is_empty() {
            view.heading(format!("{heading} ({})", rows.len()));
        }
        for (id, name, readiness) in rows {
            let line = match readiness {
                Readiness::Ready => Line::strong(&name),
                Readiness::Lacking(lacks) => {
                    Line::strong(&name).text(format!(" lacks: {}", in_short(&lacks)))
                }
                Readiness::Unplanned => {
                    Line::strong(&name).text(" needs more said: open it to see what.")
                }
            };
            view.row(line, name, Request::by(character, PlayerRequest::Plan(Order::of_recipe(id))));
        }
    }
    Ok(view)
}

fn in_short(lacks: &[Lack]) -> String {
    let lacks: Vec<_> = lacks.iter().map(words::lack).collect();
    name::clipped(&format!("{}.", in_one_line(&lacks)), 160)
}
