//! `/odds`, of a project under way or of enchanting or repairing an item.

use crate::cards::{self, Outcome};
use crate::refuse;
use crate::request::{Order, PlanPage, PlayerRequest, Ref};
use crate::rules::Task;
use crate::service::shared::{Transaction, naming, plans, steps};
use crate::store::{Character, Stage};
use crate::world::planner::Planner;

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
        return plans::card(tx, &planner, &order, planner.draft(tx, &order)?, PlanPage::Odds);
    }
    if enchantment.is_some() {
        refuse!("Name the item to be enchanted as well.");
    }
    let Some(project) = naming::project(tx, character, project.as_ref())? else {
        let ask =
            |project| PlayerRequest::Odds { project: Some(project), item: None, enchantment: None };
        return steps::which_project(tx, character.id, ask);
    };
    if project.stage == Stage::Ended {
        refuse!("{} has ended, so nothing is left to chance.", project.name);
    }
    cards::odds::of_project(&tx.viewer(Some(character.id))?, project.id)
}
