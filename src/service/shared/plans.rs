//! Draws a plan, and commits to one: the materials leave the inventory, and the project exists.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::item::Item;
use crate::request::{Order, PlanPage, Work};
use crate::rules::Task;
use crate::service::shared::{Transaction, project_cards, steps};
use crate::store::{Business, Character, Project, Stage, Topic};
use crate::world::holders::{self, Holder};
use crate::world::planner::{Draft, Planner};
use crate::world::viewer::Comparison;
use crate::world::{self, Sight, approval, effects, scene};
use crate::{limits, name, refuse};

/// More alternatives than this no longer read well on a phone.
const MOST_COMPARED: usize = 5;

pub fn card(
    tx: &Transaction<'_>,
    planner: &Planner,
    order: &Order,
    draft: Draft,
    page: PlanPage,
) -> Outcome {
    let viewer = tx.viewer(Some(planner.crafter.id))?;
    let comparisons =
        if page == PlanPage::Odds { comparisons(tx, planner, order, &draft) } else { Vec::new() };
    cards::plan::card(&viewer, viewer.plan(planner, draft, comparisons)?, order, page)
}

/// The other ways to start, whose odds the plan sets side by side.
fn comparisons(
    tx: &Transaction<'_>,
    planner: &Planner,
    order: &Order,
    draft: &Draft,
) -> Vec<Comparison> {
    if draft.scene.terms.task == Task::Learn {
        return Vec::new();
    }
    let way = |label: &String, order: Order| Some((label.clone(), planner.draft(tx, &order).ok()?));
    let mut comparisons: Vec<Comparison> = Vec::new();
    for choice in draft.plan.choices.iter().filter(|choice| choice.compared) {
        let each = choice
            .options
            .iter()
            .filter_map(|(value, label)| way(label, order.choosing(choice.key, value.clone())));
        comparisons.push((choice.prompt.clone(), each.collect()));
    }
    if let Some(swap) = draft.swaps.first() {
        let each = swap.options.iter().filter_map(|(label, materials)| {
            way(label, Order { materials: Some(materials.clone()), ..order.clone() })
        });
        // Each line fills the slot alone, which the plan above it may not.
        let unmixed = if swap.is_mixed() { ", unmixed" } else { "" };
        comparisons
            .push((format!("By {}{unmixed}", swap.slot), each.take(MOST_COMPARED).collect()));
    }
    comparisons.retain(|(_, ways)| ways.len() > 1);
    comparisons
}

pub fn begin(
    tx: &mut Transaction<'_>,
    character: &Character,
    order: &Order,
    draft: Draft,
) -> Outcome {
    let at_once = draft.plan.at_once;
    let needs_approval = approval::is_needed(tx, &draft.scene.terms, &draft.plan);
    let private = draft.plan.is_private(order.private, tx.rulebook);
    let mut project = open(tx, character, draft, private)?;
    tx.entry.story.note.clone_from(&project.terms.note);
    if needs_approval {
        project.stage = Stage::Requested;
        scene::save(tx, &mut project)?;
        world::inbox::raise(tx, character.id, Some(&project), Business::NewProject)?;
    } else if at_once && scene::Running::for_crafter(tx, &project)?.next_action().is_some() {
        return steps::carry_on(tx, project, &Work { dice: order.dice.clone(), ..Work::default() });
    } else {
        scene::save(tx, &mut project)?;
        world::inbox::sync_rulings(tx, &project, "")?;
    }
    tx.set_title(format!(
        "{} starts {}{}",
        character.name,
        project.name,
        name::batch(project.terms.quantity)
    ));
    project_cards::after_step(tx, &project)
}

/// Takes what a draft needs, and returns its project, not yet saved.
fn open(
    tx: &mut Transaction<'_>,
    character: &Character,
    draft: Draft,
    private: bool,
) -> Outcome<Project> {
    if tx.store.open_projects_of(character.id)?.len() >= limits::PROJECTS_PER_CHARACTER {
        refuse!(
            "{} has {} projects under way, which is the limit. Finish or abandon one.",
            character.name,
            limits::PROJECTS_PER_CHARACTER
        );
    }
    let name = draft.name();
    let (mut terms, item) = (scene::stored_terms(tx, draft.scene.terms), draft.scene.item);
    terms.coins = draft.plan.coins;
    // The terms list them already, with which are substitutes.
    let mut goods = Vec::from_iter(terms.goods());
    goods.rotate_right(1);
    holders::transfer(tx, Holder::Character(character.id), Holder::Outside, &goods)?;
    effects::say_taken(tx, &goods)?;
    let mut learnt = Vec::new();
    if matches!(terms.task, Task::Craft | Task::Enchant) && terms.subject.id != Id::NONE {
        tx.mention(terms.subject.id);
        learnt.push(terms.subject.id);
    }
    let rare = terms.materials.iter().filter(|used| used.fields.flag("rare"));
    learnt.extend(rare.map(|used| used.id));
    // An undo must not take away a lesson that this project relies on.
    let sight = Sight::of(tx, Some(character.id))?;
    for lesson in learnt.into_iter().flat_map(|subject| sight.about(Topic::Lore, subject)) {
        tx.mention(lesson.id);
    }
    let mut private = private;
    if let Some(item) = &item {
        tx.mention(item.id);
        private |= item.owner.is_none() && keep_draft(tx, item, draft.plan.at_once)?.private;
    }
    let (id, channel) = (tx.new_id(), Some(tx.caller().channel));
    Ok(Project {
        id,
        character: character.id,
        name,
        private,
        channel,
        item: item.map(|item| item.id),
        terms,
        state: draft.plan.state,
        ..Project::default()
    })
}

/// Stores the unfinished item of a craft project, and returns that project.
fn keep_draft(tx: &mut Transaction<'_>, item: &Item, rolls_now: bool) -> Outcome<Project> {
    let mut craft = Project { item: Some(item.id), ..tx.store.get(item.id)? };
    // The roll is made on its materials, so abandoning it must not shed the result.
    craft.rolled |= rolls_now;
    tx.save(item)?;
    tx.save(&craft)?;
    Ok(craft)
}
