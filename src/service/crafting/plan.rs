//! The private plan that comes before a project.

use super::{odds, project_card, start};
use crate::cards::{Outcome, View};
use crate::catalogue::{EntryKind, Id};
use crate::fields::find_field;
use crate::money::Coins;
use crate::request::Control;
use crate::rules::{Choice, Lack, Task};
use crate::service::property::market;
use crate::service::shared::Transaction;
use crate::service::{Approval, Line, Look, Order, PlayerRequest, Ref, Request, Tone};
use crate::store::Character;
use crate::world::planner::{Draft, Planner};
use crate::world::{downtime, listings, scene};
use crate::{name, typed};

pub const ORDINARY_ASSUMED: &str =
    "A material here has a secret, so these figures assume an ordinary one.";

pub fn plan(tx: &mut Transaction<'_>, character: &Character, order: &Order) -> Outcome {
    let planner = Planner::of(tx, character)?;
    let draft = planner.draft(tx, order)?;
    // A select on a plan redraws it; only the command itself, or Start, rolls.
    let is_command = !tx.own_card || order.task == Task::Identify;
    let is_settled = draft.plan.lacks.is_empty() && !draft.has_presumed;
    if draft.plan.at_once && is_settled && is_command && !tx.gm_view() {
        return start::begin(tx, character, order, draft);
    }
    card(tx, &planner, order, &draft)
}

pub fn buy_missing(
    tx: &mut Transaction<'_>,
    character: &Character,
    what: &str,
    order: &Order,
) -> Outcome {
    let bought = market::purchase(tx, character, what)?;
    let planner = Planner::of(tx, character)?;
    let mut view = card(tx, &planner, order, &planner.draft(tx, order)?)?;
    view.card.lines.splice(0..0, [bought.into(), Line::GAP]);
    Ok(view)
}

pub fn lack_in_words(lack: &Lack) -> String {
    match lack {
        Lack::Goods(name, count) => format!("{count} {name}"),
        Lack::Other(text) => text.clone(),
    }
}

pub fn is_private(tx: &Transaction<'_>, order: &Order, draft: &Draft) -> bool {
    draft.plan.secret || order.private.unwrap_or(tx.rulebook.private_projects)
}

pub fn card(tx: &Transaction<'_>, planner: &Planner, order: &Order, draft: &Draft) -> Outcome {
    let (plan, terms, crafter) = (&draft.plan, &draft.scene.terms, &planner.crafter);
    let viewer = tx.sight(Some(crafter.id))?;
    let seen = scene::veiled(draft.scene.clone(), &viewer);
    let mut view = View::new(format!(
        "{}'s plan: {}{}",
        crafter.name,
        draft.name(),
        project_card::batch(terms.quantity)
    ));
    view.lines(Some(terms.subject.fields.text("description")).filter(|text| !text.is_empty()));
    let materials = terms.materials.iter().map(|used| format!("{} {}", used.quantity, used.name));
    let takes: Vec<_> =
        materials.chain((plan.coins > Coins::NONE).then(|| plan.coins.to_string())).collect();
    if !takes.is_empty() {
        view.line(Line::strong("Takes: ").text(takes.join(", ")));
    }
    let on_success = tx.rules.enchanting_cost(&terms.subject, &terms.house);
    if terms.task == Task::Enchant && plan.coins == Coins::NONE && on_success > Coins::NONE {
        view.line(Line::strong("A success takes: ").text(on_success.to_string()));
    }
    view.lines(if viewer.gm { draft.procedure.plan(&seen)?.lines } else { plan.lines.clone() });
    if scene::is_veiled(&seen) {
        view.line(ORDINARY_ASSUMED);
    }
    view.lines(cautions(tx, order, draft));
    add_namesake(&mut view, tx, planner, order, draft)?;
    let later = plan.later.iter().map(|lack| format!("• {}", lack_in_words(lack)));
    view.section("Needed later", later.collect());

    let order = pinned(order, draft);
    if plan.lacks.is_empty() {
        view.button(
            "Start",
            Look::Main,
            Control::once(Request::by(
                crafter.id,
                PlayerRequest::Start { order: order.clone(), quote: draft.quote() },
            )),
        );
    } else {
        view.card.tone = Tone::Bad;
        list_missing(&mut view, tx, planner, &order, draft);
    }
    let replan =
        |order: Order| Control::redraw(Request::by(crafter.id, PlayerRequest::Plan(order)));
    if !plan.secret {
        let private = is_private(tx, &order, draft);
        view.button(
            if private { "Make public" } else { "Make private" },
            Look::Plain,
            replan(Order { private: Some(!private), ..order.clone() }),
        );
    }
    for choice in &plan.choices {
        let options = choice_options(tx, planner, draft, choice)?;
        let current = find_field(&tx.rulebook.option, choice.key)
            .and_then(|field| Some(field.show(terms.options.get(&field.key)?)));
        let current = choice.chosen.clone().or(current);
        let chosen = options.iter().position(|(value, _)| {
            current.as_ref().is_some_and(|current| name::same(current, value))
        });
        let options = options
            .into_iter()
            .map(|(value, label)| (label, replan(choosing(&order, choice.key, value))));
        view.select(&choice.prompt, options.collect(), chosen);
    }
    for swap in &draft.swaps {
        let (menu, chosen) = swap.menu();
        let options = menu.into_iter().map(|(label, materials)| {
            (label, replan(Order { materials: Some(materials), ..order.clone() }))
        });
        view.select(format!("Which {}?", swap.slot), options.collect(), chosen);
    }
    // Four rows of selects leave one for the buttons.
    if view.card.selects.len() > 4 {
        let left_out = view.card.selects.split_off(4).into_iter().map(|select| select.prompt);
        view.line(format!(
            "To choose these too, type them in the command's options or materials: {}",
            name::some_of(left_out, "and")
        ));
    }
    view.card.footer = downtime::summary(tx, crafter.id)?;
    odds::attach_to_plan(&mut view, tx, planner, &viewer, &order, draft);
    Ok(view)
}

fn cautions(tx: &Transaction<'_>, order: &Order, draft: &Draft) -> Vec<&'static str> {
    let cautions = [
        (is_private(tx, order, draft), "Private: nothing about it is posted in the channel."),
        (
            tx.campaign.approval == Approval::All && !draft.plan.at_once,
            "A GM must approve it before work begins.",
        ),
        (
            !tx.campaign.purse && draft.plan.coins > Coins::NONE,
            "This table keeps its gold elsewhere: pay the cost there.",
        ),
        (
            order.dice.is_some() && !draft.plan.at_once,
            "This is a project, so your typed dice were not used. Give them to /work.",
        ),
    ];
    cautions.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text).collect()
}

/// Where any name can be invented, a slip or part of a name would otherwise pass for a new one.
fn add_namesake(
    view: &mut View,
    tx: &Transaction<'_>,
    planner: &Planner,
    order: &Order,
    draft: &Draft,
) -> Outcome<()> {
    let terms = &draft.scene.terms;
    if terms.task != Task::Craft || !terms.is_invention() {
        return Ok(());
    }
    let known = listings::names(tx, EntryKind::Recipe, planner.sight.visible())?;
    if let Some(meant) = known.likeliest(&terms.subject.name) {
        view.line(format!("This would be a new invention. Did you mean {meant}?"));
        let order = Order { subject: Some(Ref::Typed(meant.to_owned())), ..order.clone() };
        let replan = Control::redraw(Request::by(planner.crafter.id, PlayerRequest::Plan(order)));
        view.button(format!("Plan {meant}"), Look::Plain, replan);
    }
    Ok(())
}

/// The order with its names resolved, so that its buttons outlive a rename.
fn pinned(order: &Order, draft: &Draft) -> Order {
    let subject = &draft.scene.terms.subject;
    let is_listed = subject.id != Id::NONE && order.subject.is_some();
    Order {
        subject: if is_listed { Some(Ref::Row(subject.id)) } else { order.subject.clone() },
        item: draft.scene.item.as_ref().map(|item| Ref::Row(item.id)),
        dice: order.dice.clone().filter(|_| draft.plan.at_once),
        ..order.clone()
    }
}

pub fn choosing(order: &Order, key: &str, value: String) -> Order {
    let mut order = order.clone();
    order.chosen.retain(|(chosen, _)| chosen != key);
    order.chosen.push((key.to_owned(), value));
    order
}

/// A choice with no options of its own is between recipes, those of the same kind first.
fn choice_options(
    tx: &Transaction<'_>,
    planner: &Planner,
    draft: &Draft,
    choice: &Choice,
) -> Outcome<Vec<(String, String)>> {
    if !choice.options.is_empty() {
        return Ok(choice.options.clone());
    }
    let subject = &draft.scene.terms.subject;
    let mut recipes = tx.store.catalogue(EntryKind::Recipe, planner.sight.visible())?;
    recipes.retain(|recipe| recipe.id != subject.id);
    recipes.sort_by_key(|recipe| recipe.category() != subject.category());
    Ok(recipes.into_iter().map(|recipe| (recipe.name.clone(), recipe.name)).collect())
}

fn list_missing(
    view: &mut View,
    tx: &Transaction<'_>,
    planner: &Planner,
    order: &Order,
    draft: &Draft,
) {
    view.heading("Missing");
    let (mut basket, mut price) = (Vec::new(), Coins::NONE);
    for lack in &draft.plan.lacks {
        let Lack::Goods(name, count) = lack else {
            view.line(format!("• {}", lack_in_words(lack)));
            continue;
        };
        let Some(entry) = planner.supplies.for_sale(name) else {
            view.line(format!("• {count} {name}: not for sale, so find it in play or ask a GM"));
            continue;
        };
        view.line(format!("• {count} {name}: for sale at {}", entry.price().times(*count)));
        basket.push(format!("{count} {}", typed::quoted(name)));
        price = price.plus(entry.price().times(*count));
    }
    if basket.is_empty() {
        return;
    }
    if price > planner.crafter.coins {
        return view.line(format!(
            "That comes to {price}, and the purse holds {}.",
            planner.crafter.coins
        ));
    }
    let buy = PlayerRequest::BuyForPlan { what: basket.join(", "), order: order.clone() };
    let label = if tx.campaign.purse {
        format!("Buy for {price}")
    } else {
        format!("Buy ({price}, paid elsewhere)")
    };
    view.button(label, Look::Main, Control::once(Request::by(planner.crafter.id, buy)));
}
