//! Commits to a plan: the materials leave the inventory, and the project exists.

use super::{plan, project_card, work};
use crate::cards::{Outcome, View};
use crate::catalogue::Id;
use crate::item::Item;
use crate::rules::Task;
use crate::service::shared::Transaction;
use crate::service::{Approval, Line, Order, Quote, Work};
use crate::store::{Business, Character, Project, Stage, Topic};
use crate::world::holders::{self, Holder};
use crate::world::planner::{Draft, Planner};
use crate::world::{self, Sight, effects, scene};
use crate::{limits, refuse};

pub fn start(
    tx: &mut Transaction<'_>,
    character: &Character,
    order: &Order,
    quote: &Quote,
) -> Outcome {
    let planner = Planner::of(tx, character)?;
    let draft = planner.draft(tx, order)?;
    if draft.plan.lacks.is_empty() && draft.keeps_to(quote) {
        return begin(tx, character, order, draft);
    }
    let mut view = plan::card(tx, &planner, order, &draft)?;
    view.card.lines.splice(
        0..0,
        [
            Line::strong(
                "Not started: things have changed since that plan. Here it is as it stands.",
            ),
            Line::GAP,
        ],
    );
    Err(view.refused())
}

pub fn begin(
    tx: &mut Transaction<'_>,
    character: &Character,
    order: &Order,
    draft: Draft,
) -> Outcome<View> {
    let at_once = draft.plan.at_once;
    let needs_approval = tx.campaign.approval == Approval::All && !at_once;
    let private = plan::is_private(tx, order, &draft);
    let mut project = open(tx, character, draft, private)?;
    tx.entry.story.note.clone_from(&project.terms.note);
    if needs_approval {
        project.stage = Stage::Requested;
        scene::save(tx, &mut project)?;
        world::inbox::raise(tx, character.id, Some(&project), Business::NewProject)?;
    } else if at_once && scene::Running::for_crafter(tx, &project)?.next_action().is_some() {
        return work::carry_on(tx, project, &Work { dice: order.dice.clone(), ..Work::default() });
    } else {
        scene::save(tx, &mut project)?;
        world::inbox::sync_rulings(tx, &project, "")?;
    }
    tx.set_title(format!(
        "{} starts {}{}",
        character.name,
        project.name,
        project_card::batch(project.terms.quantity)
    ));
    project_card::after_step(tx, &project)
}

/// Takes what a draft needs, and returns its project, not yet saved.
pub fn open(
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
    let (mut terms, item) = (draft.scene.terms, draft.scene.item);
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
