//! **Start** on a plan, which takes nothing but what the plan quoted.

use crate::cards::{self, Outcome};
use crate::good::Quote;
use crate::request::{Order, PlanPage};
use crate::service::shared::{Transaction, plans};
use crate::store::Character;
use crate::world::planner::Planner;

pub fn start(
    tx: &mut Transaction<'_>,
    character: &Character,
    order: &Order,
    quote: &Quote,
) -> Outcome {
    let planner = Planner::of(tx, character)?;
    let draft = planner.draft(tx, order)?;
    if draft.plan.lacks.is_empty() && draft.keeps_to(quote) {
        return plans::begin(tx, character, order, draft);
    }
    Err(cards::plan::has_changed(plans::card(tx, &planner, order, draft, PlanPage::Brief)?))
}
