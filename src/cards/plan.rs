//! The private plan that comes before a project.

use crate::cards::{Error, Line, Look, Outcome, Span, Tone, View, marks, remedies, story, words};
use crate::catalogue::Id;
use crate::money::Coins;
use crate::name;
use crate::odds::Question;
use crate::request::{Control, Gathering, Order, PlanPage, PlayerRequest, Ref, Request};
use crate::rules::{Lack, Task};
use crate::world::viewer::{OnSale, SeenPlan, Viewer, in_one_line};

pub fn card(viewer: &Viewer<'_>, mut seen: SeenPlan, order: &Order, page: PlanPage) -> Outcome {
    let odds = seen.odds.take();
    let (plan, by) = (&seen.plan, |request| Request::by(seen.character, request));
    let mut view = View::new(format!(
        "{}'s plan: {}{}",
        seen.crafter,
        seen.name,
        name::batch(seen.terms.quantity)
    ));
    let (private, typed_dice) =
        (plan.is_private(order.private, viewer.rulebook), order.dice.is_some());
    let (typed, order) = (order, pinned(order, &seen));
    if plan.lacks.is_empty() {
        let start = PlayerRequest::Start { order: order.clone(), quote: seen.quote.clone() };
        view.lines((page == PlanPage::Brief).then_some("You have all that it needs."));
        view.button("Start", Look::Main, Control::once(by(start)));
    } else {
        view.card.tone = Tone::Bad;
        list_missing(&mut view, viewer, &seen, &order);
    }
    view.gap();
    add_uses(&mut view, viewer, &seen);
    let has_odds = odds.is_some();
    match page {
        PlanPage::Brief => {
            odds.into_iter().for_each(|it| view.ask_odds(Question { is_brief: true, ..it }));
            add_outlook(&mut view, &seen, has_odds);
            view.lines(cautions(viewer, &seen, private, typed_dice));
            add_namesake(&mut view, &seen, typed);
        }
        PlanPage::Odds => odds.into_iter().for_each(|question| view.ask_odds(question)),
        PlanPage::Details => {
            view.lines(
                Some(seen.terms.subject.fields.text("description")).filter(|it| !it.is_empty()),
            );
            view.lines(plan.lines.iter().chain(&plan.warnings).cloned());
            if !plan.secret {
                let other = Order { private: Some(!private), ..order.clone() };
                view.button(
                    if private { "Make public" } else { "Make private" },
                    Look::Plain,
                    by(PlayerRequest::Plan(other)),
                );
            }
        }
    }
    view.lines(seen.is_veiled.then_some(words::ORDINARY_ASSUMED));
    super::choices::add(&mut view, viewer, &seen, &order, page);
    for (label, other) in [("Odds", PlanPage::Odds), ("Details", PlanPage::Details)] {
        if other != page && (has_odds || other != PlanPage::Odds) {
            view.button(
                label,
                Look::Plain,
                words::in_view(
                    viewer,
                    by(PlayerRequest::PlanPage { order: order.clone(), page: other }),
                ),
            );
        }
    }
    view.card.footer = words::downtime(viewer, seen.character)?;
    Ok(view)
}

fn add_uses(view: &mut View, viewer: &Viewer<'_>, seen: &SeenPlan) {
    let SeenPlan { plan, terms, .. } = seen;
    let mut field = |label, parts: Vec<String>| {
        view.lines((!parts.is_empty()).then(|| Line::labelled(label, parts.join(", "))))
    };
    let materials = terms.materials.iter().map(|used| format!("{} {}", used.quantity, used.name));
    let items = seen.item_slots.iter().flat_map(|slot| slot.taken.clone());
    field(
        "Takes",
        materials
            .chain(items)
            .chain((plan.coins > Coins::NONE).then(|| plan.coins.to_string()))
            .collect(),
    );
    if matches!(terms.task, Task::Craft | Task::Enchant) {
        field("Needs at hand", terms.subject.fields.list("keeps").to_vec());
    }
    if terms.task == Task::Craft {
        let makes = terms.subject.makes().unwrap_or_default();
        field("Makes", makes.iter().map(|(amount, name)| format!("{amount} {name}")).collect());
    }
    let on_success = viewer.rules.enchanting_cost(&terms.subject, &terms.house);
    let is_paid_later = plan.coins == Coins::NONE && seen.owed.is_none();
    if terms.task == Task::Enchant && is_paid_later && on_success > Coins::NONE {
        field("A success takes", vec![on_success.to_string()]);
    }
}

fn add_outlook(view: &mut View, SeenPlan { plan, done_at, .. }: &SeenPlan, has_odds: bool) {
    // With no odds to stand for them, the rules' own words say what it comes to.
    if !has_odds {
        view.lines(plan.lines.clone());
    }
    view.lines(done_at.map(|done| match done {
        Some(done) => {
            Line::strong("Done: ").then(Span::when(done)).text(", if it gets all of your downtime.")
        }
        None => Line::labelled("Done", "at once, with the downtime that you have."),
    }));
    view.lines(plan.risk.as_ref().map(|risk| Line::labelled("At risk", risk)));
    view.lines(plan.warnings.iter().map(|warning| format!("{} {warning}", marks::WARNING)));
    view.section(
        "Needed later",
        plan.later.iter().map(|it| format!("• {}", words::lack(it))).collect(),
    );
}

fn add_namesake(view: &mut View, seen: &SeenPlan, order: &Order) {
    if let Some((id, meant)) = &seen.namesake {
        view.line(format!("This would be a new invention. Did you mean {meant}?"));
        let known = Order { subject: Some(Ref::Row(*id)), ..order.clone() };
        view.button(
            format!("Plan {meant}"),
            Look::Plain,
            Request::by(seen.character, PlayerRequest::Plan(known)),
        );
    }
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

fn cautions(
    viewer: &Viewer<'_>,
    seen: &SeenPlan,
    private: bool,
    typed_dice: bool,
) -> Vec<&'static str> {
    let plan = &seen.plan;
    let cautions = [
        (private, "Private: nothing about it is posted in the channel."),
        (seen.needs_approval, "A GM must approve it before work begins."),
        (
            !viewer.campaign.purse && plan.coins > Coins::NONE,
            "This table keeps its gold elsewhere: pay the cost there.",
        ),
        (
            typed_dice && !plan.at_once,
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
        let Some(OnSale { good, price: each, .. }) = seen.prices.get(name) else {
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
        goods.push(good.clone().counted(*count));
        price = price.plus(each.times(*count));
    }
    // With the others, these fit one row.
    for (recipe, plan) in makeable.into_iter().take(2) {
        view.button(format!("Plan {recipe}"), Look::Plain, plan);
    }
    if goods.len() < seen.plan.lacks.len() || price > seen.purse {
        let lacks: Vec<_> = seen.plan.lacks.iter().map(words::lack).collect();
        let about = name::clipped(&format!("{} lacks: {}", seen.name, in_one_line(&lacks)), 300);
        if view.states("/character") {
            view.button(
                "Character",
                Look::Plain,
                Request::by(seen.character, PlayerRequest::Sheet),
            );
        }
        remedies::ask_the_gm(view, Some(seen.character), about);
        if view.states("/learn") {
            view.button("Learn", Look::Plain, Request::by(seen.character, PlayerRequest::Learn));
        }
    }
    if seen.plan.lacks.iter().any(|lack| viewer.could_gather(seen.character, lack)) {
        view.button(
            "Gather",
            Look::Plain,
            Request::by(seen.character, PlayerRequest::Gather(Gathering::default())),
        );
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
