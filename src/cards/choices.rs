//! The menus on a plan.

use crate::cards::View;
use crate::cards::forms::{self, Form};
use crate::cards::list::SELECT_OPTIONS;
use crate::catalogue::Id;
use crate::fields::find_field;
use crate::name;
use crate::request::{Control, Input, Order, PlanPage, PlayerRequest, Request, blank};
use crate::rules::Choice;
use crate::world::viewer::{SeenPlan, Viewer};

/// These leave two rows for the buttons.
const ROWS: usize = 3;

/// The first menus are on the plan itself. **Details** has any others, and what must be typed.
pub fn add(view: &mut View, viewer: &Viewer<'_>, seen: &SeenPlan, order: &Order, page: PlanPage) {
    let planning = |order| Request::by(seen.character, PlayerRequest::Plan(order));
    add_menus(view, viewer, seen, order, |order| planning(order).into());
    let menus = &mut view.card.selects;
    let later = menus.split_off(menus.len().min(ROWS));
    match page {
        PlanPage::Brief if !later.is_empty() || seen.plan.choices.iter().any(is_too_long) => {
            view.line("There is more to choose under Details.")
        }
        PlanPage::Brief => {}
        PlanPage::Odds => menus.clear(),
        PlanPage::Details => {
            *menus = later.into_iter().take(ROWS).collect();
            view.select(
                "Change…",
                forms_for_typing(viewer, seen, order, &planning(order.clone())),
                None,
            );
        }
    }
}

/// What its menu leaves out can be typed.
fn is_too_long(choice: &Choice) -> bool {
    choice.options.len() > SELECT_OPTIONS
}

/// A one-box form for each thing that can only be typed.
fn forms_for_typing(
    viewer: &Viewer<'_>,
    seen: &SeenPlan,
    order: &Order,
    plan: &Request,
) -> Vec<(String, Control)> {
    let terms = &seen.terms;
    let mut boxes = Vec::new();
    if seen.plan.batch > 1 {
        let hint = format!("Up to {}.", seen.plan.batch);
        boxes.push((
            blank::AMOUNT,
            Input::new("Quantity", &hint).required().holding(terms.quantity),
        ));
    }
    boxes.push((
        blank::NOTE,
        Input::new("Note", "Describe the piece, or what it is for.").long().holding(&terms.note),
    ));
    if seen.takes_materials {
        let materials = Input::new("Materials", "What to use, such as 2 Steel, Leather.");
        boxes.push((
            blank::MATERIALS,
            materials.holding(order.materials.as_deref().unwrap_or_default()),
        ));
    }
    let too_long = seen.plan.choices.iter().filter(|it| is_too_long(it)).map(|it| it.key);
    let keys: Vec<_> = too_long.chain(seen.plan.typed.iter().copied()).collect();
    let others = viewer.rulebook.option.iter().filter(|it| keys.contains(&it.key.as_str()));
    boxes.extend(others.map(|it| (it.key.as_str(), forms::filled_input(it, &terms.options))));
    let form = |(key, input): (&str, Input)| {
        let label = input.label.clone();
        let form = Form::new(&label, [(key, input)], plan.clone());
        (label, form.into())
    };
    boxes.into_iter().map(form).collect()
}

fn add_menus(
    view: &mut View,
    viewer: &Viewer<'_>,
    seen: &SeenPlan,
    order: &Order,
    replan: impl Fn(Order) -> Control,
) {
    for choice in &seen.plan.choices {
        let current = find_field(&viewer.rulebook.option, choice.key)
            .and_then(|field| Some(field.show(seen.terms.options.get(&field.key)?)));
        let current = choice.chosen.clone().or(current);
        let is_current = |value| current.as_ref().is_some_and(|current| name::same(current, value));
        let chosen = choice.options.iter().position(|(value, _)| is_current(value));
        let options = choice
            .options
            .iter()
            .cloned()
            .map(|(value, label)| (label, replan(order.choosing(choice.key, value))));
        view.select(&choice.prompt, options.collect(), chosen);
    }
    for swap in &seen.swaps {
        let (menu, chosen) = swap.menu();
        let options = menu.into_iter().map(|(label, materials)| {
            (label, replan(Order { materials: Some(materials), ..order.clone() }))
        });
        view.select(format!("Which {}?", swap.slot), options.collect(), chosen);
    }
    for slot in seen.item_slots.iter().filter(|slot| slot.options.len() > 1) {
        let mut others = order.items.clone();
        others.retain(|id| !slot.chosen.contains(id));
        let option = |(label, ids): &(String, Vec<Id>)| {
            let items = [&ids[..], &others].concat();
            (label.clone(), replan(Order { items, ..order.clone() }))
        };
        let chosen = slot.options.iter().position(|(_, ids)| ids.first() == slot.chosen.first());
        view.select(
            format!("Which {}?", slot.name),
            slot.options.iter().map(option).collect(),
            chosen,
        );
    }
}
