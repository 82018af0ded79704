//! The private plan that comes before a project.

use crate::campaign::Approval;
use crate::cards::{Error, Line, Look, Outcome, Span, Tone, View, story, words};
use crate::catalogue::Id;
use crate::fields::find_field;
use crate::good::Good;
use crate::money::Coins;
use crate::name;
use crate::request::{Control, Order, PlayerRequest, Ref, Request};
use crate::rules::{Lack, Plan, Task};
use crate::world::viewer::{SeenPlan, Viewer};

pub fn card(viewer: &Viewer<'_>, mut seen: SeenPlan, order: &Order) -> Outcome {
    let odds = seen.odds.take();
    let SeenPlan { plan, terms, .. } = &seen;
    let mut view =
        View::new(format!("{}'s plan: {}{}", seen.crafter, seen.name, name::batch(terms.quantity)));
    view.lines(Some(terms.subject.fields.text("description")).filter(|text| !text.is_empty()));
    let materials = terms.materials.iter().map(|used| format!("{} {}", used.quantity, used.name));
    let materials = materials.chain(seen.item_slots.iter().flat_map(|slot| slot.taken.clone()));
    let takes: Vec<_> =
        materials.chain((plan.coins > Coins::NONE).then(|| plan.coins.to_string())).collect();
    if !takes.is_empty() {
        view.line(Line::strong("Takes: ").text(takes.join(", ")));
    }
    let keeps = terms.subject.fields.list("keeps");
    if matches!(terms.task, Task::Craft | Task::Enchant) && !keeps.is_empty() {
        view.line(Line::strong("Needs at hand: ").text(keeps.join(", ")));
    }
    if let (Task::Craft, makes @ [_, ..]) = (terms.task, &terms.subject.makes()?[..]) {
        let makes: Vec<_> = makes.iter().map(|(amount, name)| format!("{amount} {name}")).collect();
        view.line(Line::strong("Makes: ").text(makes.join(", ")));
    }
    let on_success = viewer.rules.enchanting_cost(&terms.subject, &terms.house);
    if terms.task == Task::Enchant && plan.coins == Coins::NONE && on_success > Coins::NONE {
        view.line(Line::strong("A success takes: ").text(on_success.to_string()));
    }
    view.lines(plan.lines.clone());
    view.lines(seen.done_at.map(|done| match done {
        Some(done) => {
            Line::strong("Done: ").then(Span::when(done)).text(", if it gets all of your downtime.")
        }
        None => Line::strong("Done: ").text("at once, with the downtime that you have."),
    }));
    view.lines(seen.is_veiled.then_some(words::ORDINARY_ASSUMED));
    let private = plan.is_private(order.private, viewer.rulebook);
    view.lines(cautions(viewer, order, plan, private));

    let replan = |order| Control::redraw(Request::by(seen.character, PlayerRequest::Plan(order)));
    if let Some((id, meant)) = &seen.namesake {
        view.line(format!("This would be a new invention. Did you mean {meant}?"));
        let known = Order { subject: Some(Ref::Row(*id)), ..order.clone() };
        view.button(format!("Plan {meant}"), Look::Plain, replan(known));
    }
    view.section(
        "Needed later",
        plan.later.iter().map(|it| format!("• {}", words::lack(it))).collect(),
    );

    let order = pinned(order, &seen);
    if plan.lacks.is_empty() {
        let start = PlayerRequest::Start { order: order.clone(), quote: seen.quote.clone() };
        view.button("Start", Look::Main, Control::once(Request::by(seen.character, start)));
    } else {
        view.card.tone = Tone::Bad;
        list_missing(&mut view, viewer, &seen, &order);
    }
    if !plan.secret {
        let label = if private { "Make public" } else { "Make private" };
        view.button(label, Look::Plain, replan(Order { private: Some(!private), ..order.clone() }));
    }
    add_menus(&mut view, viewer, &seen, &order, replan);
    view.card.footer = words::downtime(viewer, seen.character)?;
    odds.into_iter().for_each(|question| view.ask_odds(question));
    Ok(view)
}

/// Heads a plan with the purchase that has just been made for it.
pub fn after_buying(mut plan: View, viewer: &Viewer<'_>) -> View {
    plan.prepend(story::lines(&viewer.this_record()).into_iter().chain([Line::GAP]));
    plan
}

pub fn has_changed(mut plan: View) -> Error {
    let why = "Not started: things have changed since that plan. Here it is as it stands.";
    plan.prepend([Line::strong(why), Line::GAP]);
    plan.refused()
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
    // Four rows of selects leave one for the buttons.
    if view.card.selects.len() > 4 {
        let left_out = view.card.selects.split_off(4).into_iter().map(|select| select.prompt);
        view.line(format!(
            "To choose these too, type them in the command's options or materials: {}",
            name::some_of(left_out, "and")
        ));
    }
}

fn cautions(
    viewer: &Viewer<'_>,
    order: &Order,
    plan: &Plan<()>,
    private: bool,
) -> Vec<&'static str> {
    let cautions = [
        (private, "Private: nothing about it is posted in the channel."),
        (
            viewer.campaign.approval == Approval::All && !plan.at_once,
            "A GM must approve it before work begins.",
        ),
        (
            !viewer.campaign.purse && plan.coins > Coins::NONE,
            "This table keeps its gold elsewhere: pay the cost there.",
        ),
        (
            order.dice.is_some() && !plan.at_once,
            "This is a project, so your typed dice were not used. Give them to /work.",
        ),
    ];
    cautions.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text).collect()
}

/// The order with its names resolved, so that its buttons outlive a rename.
fn pinned(order: &Order, seen: &SeenPlan) -> Order {
    let subject = &seen.terms.subject;
    let is_listed = subject.id != Id::NONE && order.subject.is_some();
    Order {
        subject: if is_listed { Some(Ref::Row(subject.id)) } else { order.subject.clone() },
        item: seen.item.map(Ref::Row),
        dice: order.dice.clone().filter(|_| seen.plan.at_once),
        ..order.clone()
    }
}

fn list_missing(view: &mut View, viewer: &Viewer<'_>, seen: &SeenPlan, order: &Order) {
    view.heading("Missing");
    let (mut goods, mut price, mut makeable) = (Vec::new(), Coins::NONE, Vec::new());
    for lack in &seen.plan.lacks {
        let Lack::Goods(name, count) = lack else {
            view.line(format!("• {}", words::lack(lack)));
            continue;
        };
        let source = seen.sources.get(name);
        if let Some((recipe, label)) = source {
            makeable.push((
                label,
                Request::by(seen.character, PlayerRequest::Plan(Order::of_recipe(*recipe))),
            ));
        }
        let Some((id, each)) = seen.prices.get(name) else {
            view.line(match source {
                Some(_) => format!("• {count} {name}: you can make it"),
                None => format!("• {count} {name}: not for sale, so find it in play or ask a GM"),
            });
            continue;
        };
        view.line(format!(
            "• {count} {name}: for sale at {}{}",
            each.times(*count),
            if source.is_some() { ", or you can make it" } else { "" }
        ));
        goods.push(Good::Material(*id, *count));
        price = price.plus(each.times(*count));
    }
    // With the others, these fit one row.
    for (recipe, plan) in makeable.into_iter().take(2) {
        view.button(format!("Plan {recipe}"), Look::Plain, plan);
    }
    if goods.is_empty() {
        return;
    }
    if price > seen.purse {
        return view.line(format!("That comes to {price}, and the purse holds {}.", seen.purse));
    }
    let buy = PlayerRequest::BuyForPlan { what: String::new(), goods, order: order.clone() };
    let label = if viewer.campaign.purse {
        format!("Buy for {price}")
    } else {
        format!("Buy ({price}, paid elsewhere)")
    };
    view.button(label, Look::Main, Control::once(Request::by(seen.character, buy)));
}
