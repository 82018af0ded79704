//! Sets up questions for the odds, from only what the viewer knows.

use super::{plan, work};
use crate::cards::{Outcome, View};
use crate::item::Item;
use crate::odds::{Prospect, Question, UnderWay};
use crate::refuse;
use crate::rules::{Action, Cost, Task};
use crate::service::shared::{Transaction, naming};
use crate::service::{Order, PlayerRequest, Ref};
use crate::store::{Character, Project, Stage};
use crate::time::Minutes;
use crate::world::Sight;
use crate::world::planner::{Draft, Planner};
use crate::world::scene::{self, Running};

/// More alternatives than this no longer read well on a phone.
const MOST_COMPARED: usize = 5;

pub fn odds(
    tx: &mut Transaction<'_>,
    character: &Character,
    project: Option<Ref>,
    item: Option<String>,
    enchantment: Option<String>,
) -> Outcome {
    if let Some(item) = item {
        let task = if enchantment.is_some() { Task::Enchant } else { Task::Repair };
        let order = Order {
            task,
            item: Some(item.into()),
            subject: enchantment.map(Ref::Typed),
            ..Order::default()
        };
        let planner = Planner::of(tx, character)?;
        return plan::card(tx, &planner, &order, &planner.draft(tx, &order)?);
    }
    if enchantment.is_some() {
        refuse!("Name the item to be enchanted as well.");
    }
    let Some(mut project) = naming::project(tx, character, project.as_ref())? else {
        let ask =
            |project| PlayerRequest::Odds { project: Some(project), item: None, enchantment: None };
        return Err(work::which_project(tx, character, ask)?.refused());
    };
    if project.stage == Stage::Ended {
        refuse!("{} has ended, so nothing is left to chance.", project.name);
    }
    project.stage = Stage::Active;
    let sight = tx.sight(Some(character.id))?;
    let Running { procedure, scene, state, actions, .. } = Running::seen(tx, &project, &sight)?;
    let mut view = View::new(format!("{}'s odds: {}", character.name, project.name));
    if scene::is_veiled(&scene) || !procedure.are_alike(&state, &project.state)? {
        view.line("Part of this is the GM's secret, so these figures assume ordinary materials and terms.");
    }
    if scene.item.as_ref().is_some_and(Item::is_unidentified) {
        view.line("The item is unidentified, so these figures assume an ordinary one.");
    }
    let under_way = awaited(tx, &project, &actions).map(|(action, left)| {
        let wait = match left {
            Minutes::NONE => "its time is up".to_owned(),
            _ => format!("{} to go", left.in_days(Minutes::DAY)),
        };
        view.line(format!("Under way, and counted first: {} ({wait}).", action.label));
        UnderWay { action: action.id.clone(), left }
    });
    if project.paid > Minutes::NONE {
        let paid = project.paid.in_days(tx.rulebook.workday());
        view.line(format!("The times include the {paid} already put in towards the next step."));
    }
    let label = whose_knowledge(&sight, &character.name);
    let main = Prospect { label, scene, state, under_way };
    view.odds = Some(Box::new(Question {
        procedure,
        workday: tx.rulebook.workday(),
        main,
        comparisons: Vec::new(),
    }));
    Ok(view)
}

/// The action whose calendar time is running, and how much of that is left.
fn awaited<'a>(
    tx: &Transaction<'_>,
    project: &Project,
    actions: &'a [Action],
) -> Option<(&'a Action, Minutes)> {
    let wait = project.waiting.as_ref()?;
    let action = actions.iter().find(|action| action.id == wait.action)?;
    let Cost::Calendar(time) = action.cost else { return None };
    let left = wait.since.0 + time.0 - tx.campaign.calendar(tx.now).0;
    Some((action, Minutes(left.max(0))))
}

fn whose_knowledge(sight: &Sight, crafter: &str) -> String {
    if sight.gm { "secrets included".to_owned() } else { format!("from what {crafter} knows") }
}

pub fn attach_to_plan(
    view: &mut View,
    tx: &Transaction<'_>,
    planner: &Planner,
    viewer: &Sight,
    order: &Order,
    draft: &Draft,
) {
    if draft.scene.terms.task == Task::Learn {
        return;
    }
    let prospect = |label: &str, draft: &Draft| {
        let mut scene = scene::veiled(draft.scene.clone(), viewer);
        scene.terms.coins = draft.plan.coins;
        Prospect {
            label: label.to_owned(),
            scene,
            state: draft.plan.state.clone(),
            under_way: None,
        }
    };
    let alternative =
        |label: &str, order: Order| Some(prospect(label, &planner.draft(tx, &order).ok()?));
    let mut comparisons: Vec<(String, Vec<Prospect>)> = Vec::new();
    for choice in draft.plan.choices.iter().filter(|choice| choice.compared) {
        let each = choice.options.iter().filter_map(|(value, label)| {
            alternative(label, plan::choosing(order, choice.key, value.clone()))
        });
        comparisons.push((choice.prompt.clone(), each.collect()));
    }
    if let Some(swap) = draft.swaps.first() {
        let each = swap.options.iter().filter_map(|(label, materials)| {
            alternative(label, Order { materials: Some(materials.clone()), ..order.clone() })
        });
        // Each line fills the slot alone, which the plan above it may not.
        let unmixed = if swap.is_mixed() { ", unmixed" } else { "" };
        comparisons
            .push((format!("By {}{unmixed}", swap.slot), each.take(MOST_COMPARED).collect()));
    }
    comparisons.retain(|(_, prospects)| prospects.len() > 1);
    let main = prospect(&whose_knowledge(viewer, &planner.crafter.name), draft);
    view.odds = Some(Box::new(Question {
        procedure: draft.procedure,
        workday: tx.rulebook.workday(),
        main,
        comparisons,
    }));
}
