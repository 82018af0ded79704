//! Commits to a plan: the materials leave the inventory, and the project exists.

use super::{plan, project_card, work};
use crate::catalogue::Id;
use crate::item::Item;
use crate::rules::Task;
use crate::service::desk::Desk;
use crate::service::view::{Outcome, View};
use crate::service::{Approval, Line, Order, Quote, Work};
use crate::store::{Asset, Business, Character, Project, Stage, Topic};
use crate::world::planner::{Bench, Draft};
use crate::world::{Sight, effects, matters, scene};
use crate::{limits, refuse};

pub fn start(desk: &mut Desk<'_>, character: &Character, order: &Order, quote: &Quote) -> Outcome {
    let bench = Bench::of(desk, character)?;
    let draft = bench.draft(desk, order)?;
    if draft.plan.lacks.is_empty() && draft.keeps_to(quote) {
        return begin(desk, character, order, draft);
    }
    let mut view = plan::card(desk, &bench, order, &draft)?;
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
    desk: &mut Desk<'_>,
    character: &Character,
    order: &Order,
    draft: Draft,
) -> Outcome<View> {
    let at_once = draft.plan.at_once;
    let needs_approval = desk.campaign.approval == Approval::All && !at_once;
    let private = plan::is_private(desk, order, &draft);
    let mut project = open(desk, character, draft, private)?;
    desk.entry.story.note.clone_from(&project.terms.note);
    if needs_approval {
        project.stage = Stage::Requested;
        scene::save(desk, &mut project)?;
        matters::raise(desk, character.id, Some(&project), Business::NewProject)?;
    } else if at_once && scene::Running::for_crafter(desk, &project)?.next_action().is_some() {
        return work::carry_on(
            desk,
            project,
            &Work { dice: order.dice.clone(), ..Work::default() },
        );
    } else {
        scene::save(desk, &mut project)?;
        matters::sync_rulings(desk, &project, "")?;
    }
    desk.tell(format!(
        "{} starts {}{}",
        character.name,
        project.name,
        project_card::batch(project.terms.quantity)
    ));
    project_card::after_step(desk, &project)
}

/// Takes what a draft needs, and returns its project, not yet saved.
pub fn open(
    desk: &mut Desk<'_>,
    character: &Character,
    draft: Draft,
    private: bool,
) -> Outcome<Project> {
    if desk.books.open_projects_of(character.id)?.len() >= limits::PROJECTS_PER_CHARACTER {
        refuse!(
            "{} has {} projects under way, which is the limit. Finish or abandon one.",
            character.name,
            limits::PROJECTS_PER_CHARACTER
        );
    }
    let name = draft.name();
    let (mut terms, item) = (draft.scene.terms, draft.scene.item);
    terms.coins = draft.plan.coins;
    desk.shift(character.id, Asset::Coins, -terms.coins.0)?;
    for used in &terms.materials {
        desk.shift(character.id, Asset::Material(used.id), -used.quantity)?;
    }
    let materials = terms.materials.iter().map(|used| format!("{} {}", used.quantity, used.name));
    effects::say_taken(desk, materials.collect(), terms.coins);
    let mut learnt = Vec::new();
    if matches!(terms.task, Task::Craft | Task::Enchant) && terms.subject.id != Id::NONE {
        desk.mention(terms.subject.id);
        learnt.push(terms.subject.id);
    }
    let rare = terms.materials.iter().filter(|used| used.fields.flag("rare"));
    learnt.extend(rare.map(|used| used.id));
    // An undo must not take away a lesson that this project relies on.
    let sight = Sight::of(desk, Some(character.id))?;
    for lesson in learnt.into_iter().flat_map(|subject| sight.about(Topic::Lore, subject)) {
        desk.mention(lesson.id);
    }
    let mut private = private;
    if let Some(item) = &item {
        desk.mention(item.id);
        private |= item.owner.is_none() && keep_draft(desk, item, draft.plan.at_once)?.private;
    }
    let (id, channel) = (desk.new_id(), Some(desk.caller().channel));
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
fn keep_draft(desk: &mut Desk<'_>, item: &Item, rolls_now: bool) -> Outcome<Project> {
    let mut craft = Project { item: Some(item.id), ..desk.books.get(item.id)? };
    // The roll is made on its materials, so abandoning it must not shed the result.
    craft.rolled |= rolls_now;
    desk.save(item)?;
    desk.save(&craft)?;
    Ok(craft)
}
