//! **Create character**: a form and then menus, with nothing stored until **Create**.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::fields::Fields;
use crate::request::blank;
use crate::service::shared::{Transaction, creation, players};
use crate::world::scene;

pub fn draft(tx: &mut Transaction<'_>, name: &str, stats: &Fields, is_final: bool) -> Outcome {
    let member = tx.store.member(tx.caller().member)?;
    players::require_allowance(tx, &member, 0)?;
    let name = match tx.blanks.get(blank::NAME) {
        None if name.is_empty() => String::new(),
        typed => players::unused_name(tx, typed.unwrap_or(name), Id::NONE)?,
    };
    let stats = players::own_edits(tx, "")?.applied_to(stats.clone());
    if is_final {
        return creation::create(tx, &member, &name, stats);
    }
    let fault = tx.rules.check_stats(&scene::stats_of(tx, &stats), &tx.house).err();
    Ok(cards::sheet::draft(&tx.viewer(None)?, &name, &stats, fault, tx.focus()))
}
