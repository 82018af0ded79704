//! `/recipes`: what can be made now, and what is lacking for the rest.

use crate::cards::{Line, Outcome, View, words};
use crate::catalogue::{Entry, EntryKind, Id};
use crate::name;
use crate::request::{Order, PlayerRequest, Ref, Request};
use crate::rules::Lack;
use crate::world::viewer::{Readiness, Viewer, in_one_line};

/// Up to this many entries are all planned, so that what can be made comes first. A longer list is
/// planned and sorted a page at a time.
const MOST_SORTED: usize = 200;
/// For a name and what follows it, so that a list which is cut by count fits its pages.
const ROW_CHARS: usize = 120;

pub fn list(viewer: &Viewer<'_>, search: Option<&str>, page: usize) -> Outcome {
    let matches = viewer.matching(search)?;
    let mut view = View::new(match viewer.own() {
        Some(character) => {
            format!("{}'s recipes ({})", viewer.name_of(character)?, matches.recipes)
        }
        None => format!("Recipes ({})", matches.recipes),
    });
    let is_whole = matches.count() <= MOST_SORTED;
    let places = if is_whole { 0..matches.count() } else { view.one_page(page, matches.count()) };
    let entries = viewer.matched(&matches, places)?.into_iter();
    let (recipes, enchantments) = entries.partition(|entry| entry.kind == EntryKind::Recipe);
    match viewer.own() {
        Some(character) => add_for_crafter(&mut view, viewer, character, recipes, is_whole)?,
        None => add_to_browse(&mut view, viewer, recipes, is_whole),
    }
    let line = |entry: Entry| {
        let effect = name::clipped(entry.fields.text("effect"), 120);
        row(&entry.name, format!(": {effect}"), is_whole)
    };
    view.section("Enchantments", enchantments.into_iter().map(line).collect());
    if matches.count() == 0 {
        view.line("Nothing that you know of matches. Try part of a name or a category.");
    } else if !is_whole {
        view.card.footer =
            "The list is long, so each page is sorted by itself. A search shortens it.".into();
    }
    Ok(view)
}

fn row(name: &str, rest: String, is_whole: bool) -> Line {
    let room = ROW_CHARS.saturating_sub(name.chars().count());
    Line::strong(name).text(if is_whole { rest } else { name::clipped(&rest, room) })
}

/// For someone with no character.
fn add_to_browse(view: &mut View, viewer: &Viewer<'_>, recipes: Vec<Entry>, is_whole: bool) {
    for recipe in recipes {
        let inspect = Request::player(None, PlayerRequest::Inspect { name: Ref::Row(recipe.id) });
        let line = row(&recipe.name, format!(" {}", recipe.category()), is_whole);
        view.row(line, &recipe.name, words::in_view(viewer, inspect));
    }
}

fn add_for_crafter(
    view: &mut View,
    viewer: &Viewer<'_>,
    character: Id,
    recipes: Vec<Entry>,
    is_whole: bool,
) -> Outcome<()> {
    let recipes = viewer.recipes_of(character, recipes)?;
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
                    row(&name, format!(" lacks: {}", in_short(&lacks)), is_whole)
                }
                Readiness::Unplanned => {
                    Line::strong(&name).text(" needs more said: open it to see what.")
                }
            };
            view.row(line, name, Request::by(character, PlayerRequest::Plan(Order::of_recipe(id))));
        }
    }
    Ok(())
}

fn in_short(lacks: &[Lack]) -> String {
    let lacks: Vec<_> = lacks.iter().map(words::lack).collect();
    name::clipped(&format!("{}.", in_one_line(&lacks)), 160)
}
