//! `/craft`, `/enchant`, `/repair` and `/learn`, and buying what a plan lacks.

use crate::cards::{self, Error, Outcome};
use crate::good::Good;
use crate::request::{Order, PlanPage};
use crate::rules::Task;
use crate::service::shared::{Transaction, plans, purchases};
use crate::store::Character;
use crate::world::planner::Planner;

pub fn plan(tx: &mut Transaction<'_>, character: &Character, order: &Order) -> Outcome {
    let order = &order.filled(&tx.blanks)?;
    let planner = Planner::of(tx, character)?;
    let draft = planner.draft(tx, order)?;
    // A select on a plan redraws it; only the command itself, or Start, rolls.
    let is_command = !tx.own_card || order.task == Task::Identify;
    let is_settled = draft.plan.lacks.is_empty() && !draft.has_presumed;
    if draft.plan.at_once && is_settled && is_command && !tx.gm_view() {
        return plans::begin(tx, character, order, draft);
    }
    plans::card(tx, &planner, order, draft, PlanPage::Brief)
}

pub fn page(tx: &Transaction<'_>, character: &Character, order: &Order, page: PlanPage) -> Outcome {
    let planner = Planner::of(tx, character)?;
    plans::card(tx, &planner, order, planner.draft(tx, order)?, page)
}

/// **Learn**: the plan, if the rules offer choices, and otherwise a form.
pub fn learn(tx: &Transaction<'_>, character: &Character) -> Outcome {
    match page(tx, character, &Order { task: Task::Learn, ..Order::default() }, PlanPage::Brief) {
        Err(Error::Refused(_)) => Ok(cards::browse::ask_what_to_learn(character.id)),
        plan => plan,
    }
}

pub fn buy_missing(
    tx: &mut Transaction<'_>,
    character: &Character,
    (typed, goods): (&str, &[Good]),
    order: &Order,
) -> Outcome {
    match goods {
        [] => purchases::buy_list(tx, character, typed)?,
        goods => purchases::buy(tx, character, goods, None)?,
    }
    let plan = page(tx, character, order, PlanPage::Brief)?;
    Ok(cards::plan::after_buying(plan, &tx.viewer(Some(character.id))?))
}
