//! `/craft`, `/enchant`, `/repair` and `/learn`, and buying what a plan lacks.

use crate::cards::{self, Outcome};
use crate::good::Good;
use crate::request::Order;
use crate::rules::Task;
use crate::service::shared::{Transaction, plans, purchases};
use crate::store::Character;
use crate::world::planner::Planner;

pub fn plan(tx: &mut Transaction<'_>, character: &Character, order: &Order) -> Outcome {
    let planner = Planner::of(tx, character)?;
    let draft = planner.draft(tx, order)?;
    // A select on a plan redraws it; only the command itself, or Start, rolls.
    let is_command = !tx.own_card || order.task == Task::Identify;
    let is_settled = draft.plan.lacks.is_empty() && !draft.has_presumed;
    if draft.plan.at_once && is_settled && is_command && !tx.gm_view() {
        return plans::begin(tx, character, order, draft);
    }
    plans::card(tx, &planner, order, draft)
}

pub fn buy_missing(
    tx: &mut Transaction<'_>,
    character: &Character,
    (typed, goods): (&str, &[Good]),
    order: &Order,
) -> Outcome {
    match goods {
        [] => purchases::buy_list(tx, character, typed)?,
        goods => purchases::buy(tx, character, goods)?,
    }
    let planner = Planner::of(tx, character)?;
    let plan = plans::card(tx, &planner, order, planner.draft(tx, order)?)?;
    Ok(cards::plan::after_buying(plan, &tx.viewer(Some(character.id))?))
}
