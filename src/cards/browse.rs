//! **Craft** and **Enchant**: menus of what could be made, the makeable first.

use std::collections::HashMap;

use indexmap::IndexMap;

use crate::cards::forms::Form;
use crate::cards::list::{Pick, SELECT_OPTIONS};
use crate::cards::{Look, Outcome, View};
use crate::catalogue::{Entry, Id};
use crate::money::Coins;
use crate::name;
use crate::request::{Input, Order, PlayerRequest, Ref, Request, blank};
use crate::rules::Task;
use crate::world::viewer::{Readiness, SeenRecipe, Viewer};

/// Each recipe is planned to see whether it can be made, so a longer list must be searched.
const MOST_PLANNED: usize = 1_000;
const UNSORTED: &str = "Other";

pub fn card(
    viewer: &Viewer<'_>,
    character: Id,
    category: Option<&str>,
    search: Option<&str>,
) -> Outcome {
    let kind = |category: &str| if category.is_empty() { UNSORTED } else { category }.to_owned();
    let wanted = name::plain(search.unwrap_or_default());
    let mut known = viewer.designs(Task::Craft)?;
    known.retain(|it| category.is_none_or(|wanted| name::same(&kind(it.category()), wanted)));
    known.retain(|it| name::plain(&it.name).contains(&wanted));
    let unplanned = known.split_off(known.len().min(MOST_PLANNED)).len();
    let mut recipes = viewer.recipes_of(character, known)?;
    recipes.sort_by_key(super::recipes::rank);

    let by = |request| Request::by(character, request);
    let mut view =
        View::new(category.map_or_else(|| "Craft".to_owned(), |it| format!("Craft: {it}")));
    let within_reach = recipes.iter().filter(|it| is_within_reach(it)).count();
    view.line(format!(
        "You can start {within_reach} of these {}, buying what is missing.",
        recipes.len()
    ));
    view.lines((unplanned > 0).then(|| format!("Search finds {unplanned} more.")));
    let mut kinds: IndexMap<String, (usize, usize)> = IndexMap::new();
    for recipe in &recipes {
        let (ready, all) = kinds.entry(kind(&recipe.category)).or_default();
        (*ready, *all) = (*ready + usize::from(is_within_reach(recipe)), *all + 1);
    }
    if category.is_none() && kinds.len() > 1 {
        let open = |(kind, (ready, all)): (String, (usize, usize))| {
            (
                format!("{kind} ({ready} of {all})"),
                by(PlayerRequest::Browse { category: Some(kind) }).into(),
            )
        };
        view.select(
            "Or by category…",
            kinds.into_iter().take(SELECT_OPTIONS).map(open).collect(),
            None,
        );
    }
    let plan = |it: &SeenRecipe| {
        Pick::new(
            &it.name,
            super::recipes::state(it),
            by(PlayerRequest::Plan(Order::of_recipe(it.id))),
        )
    };
    view.picker("What will you make?", recipes.iter().map(plan));
    view.narrows_itself();
    add_inventing(&mut view, viewer, character, Order::default());
    view.button("Learn", Look::Plain, by(PlayerRequest::Learn));
    Ok(view)
}

fn is_within_reach(recipe: &SeenRecipe) -> bool {
    matches!(recipe.readiness, Readiness::Ready | Readiness::AfterBuying)
}

pub fn enchantments(viewer: &Viewer<'_>, character: Id, item: Id) -> Outcome {
    let (mut known, order) = (viewer.designs(Task::Enchant)?, Order::on_item(Task::Enchant, item));
    let planned = known.iter().take(MOST_PLANNED).cloned().collect();
    let planned = viewer.enchantments_on(character, item, planned)?;
    // Those that the rules would refuse for this item come last.
    let place = |it: &SeenRecipe| match &it.readiness {
        Readiness::Lacking(lacks) => (super::recipes::rank(it), lacks.len()),
        Readiness::Unplanned => (usize::MAX, 0),
        _ => (super::recipes::rank(it), 0),
    };
    let places: HashMap<_, _> = planned.iter().map(|it| (it.id, place(it))).collect();
    known.sort_by_key(|it| places.get(&it.id).copied().unwrap_or((usize::MAX, 0)));
    let mut view = View::new(format!("Enchant {}", viewer.item(item)?.0));
    view.line(if known.is_empty() {
        "You know no enchantment yet."
    } else {
        "Nothing is spent until you have seen the plan."
    });
    let plan = |entry: &Entry| {
        let cost =
            Some(viewer.rules.enchanting_cost(entry, viewer.house)).filter(|it| *it > Coins::NONE);
        let hint =
            cost.map(|it| format!("{it}. ")).unwrap_or_default() + entry.fields.text("effect");
        let order = Order { subject: Some(Ref::Row(entry.id)), ..order.clone() };
        Pick::new(&entry.name, hint, Request::by(character, PlayerRequest::Plan(order)))
    };
    view.picker("Which enchantment?", known.iter().map(plan));
    add_inventing(&mut view, viewer, character, order);
    view.button("Learn", Look::Plain, Request::by(character, PlayerRequest::Learn));
    Ok(view)
}

fn add_inventing(view: &mut View, viewer: &Viewer<'_>, character: Id, order: Order) {
    if viewer.can_invent(order.task) {
        let boxes = [
            (blank::NAME, Input::new("What is it called?", "").required()),
            (blank::NOTE, Input::new("What should it do?", "").long()),
        ];
        let plan = Request::by(character, PlayerRequest::Plan(order));
        view.button("Invent", Look::Plain, Form::new("Invent", boxes, plan));
    }
}

/// For rules under which a character must say what they want to learn.
pub fn ask_what_to_learn(character: Id) -> View {
    let what = Input::new("What do you want to learn?", "A recipe, an enchantment or a material.");
    let plan = PlayerRequest::Plan(Order { task: Task::Learn, ..Order::default() });
    Form::new("Learn", [(blank::NAME, what.required())], Request::by(character, plan)).opened()
}
