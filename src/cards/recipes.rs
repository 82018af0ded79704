//! `/recipes`: what can be made now, and what is lacking for the rest.

use crate::cards::list::Pick;
use crate::cards::{Line, Outcome, View, words};
use crate::catalogue::{Entry, EntryKind, Id};
use crate::money::Coins;
use crate::name;
use crate::request::{Order, PlayerRequest, Ref, Request};
use crate::rules::Lack;
use crate::world::viewer::{Readiness, SeenRecipe, Viewer, in_one_line};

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
    view.picker("Which one?", []);
    view.narrows_itself();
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
    let rest = if is_whole { rest } else { name::clipped(&rest, room) };
    if rest.is_empty() { Line::strong(name) } else { Line::strong(name).text(rest) }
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
    let mut recipes = viewer.recipes_of(character, recipes)?;
    recipes.sort_by_key(rank);
    for group in recipes.chunk_by(|one, next| rank(one) == rank(next)) {
        view.heading(format!("{} ({})", HEADINGS[rank(&group[0])], group.len()));
        for recipe in group {
            let rest = match &recipe.readiness {
                Readiness::Ready | Readiness::AfterBuying if recipe.cost == Coins::NONE => {
                    String::new()
                }
                Readiness::Ready | Readiness::AfterBuying => format!(": {}", recipe.cost),
                Readiness::Lacking(lacks) => format!(" lacks: {}", in_short(lacks)),
                Readiness::Unplanned => " needs more said: open it to see what.".to_owned(),
            };
            let plan = Request::by(character, PlayerRequest::Plan(Order::of_recipe(recipe.id)));
            view.listed(
                row(&recipe.name, rest, is_whole),
                Pick::new(&recipe.name, state(recipe), plan),
            );
        }
    }
    Ok(())
}

const HEADINGS: [&str; 3] =
    ["Can be made now", "Can be made once you buy what is missing", "Something is lacking"];

/// Its place among [`HEADINGS`].
pub(super) fn rank(recipe: &SeenRecipe) -> usize {
    match recipe.readiness {
        Readiness::Ready => 0,
        Readiness::AfterBuying => 1,
        Readiness::Lacking(_) | Readiness::Unplanned => 2,
    }
}

/// A line for a menu.
pub(super) fn state(SeenRecipe { readiness, cost, .. }: &SeenRecipe) -> String {
    match readiness {
        Readiness::Ready if *cost == Coins::NONE => "Ready to start".to_owned(),
        Readiness::Ready => format!("Ready to start, for {cost}"),
        Readiness::AfterBuying => format!("{cost}, with what you must buy"),
        Readiness::Lacking(lacks) => format!("Lacks: {}", in_short(lacks)),
        Readiness::Unplanned => "Open it to see what it needs".to_owned(),
    }
}

fn in_short(lacks: &[Lack]) -> String {
    let lacks: Vec<_> = lacks.iter().map(words::lack).collect();
    name::clipped(&format!("{}.", in_one_line(&lacks)), 160)
}
