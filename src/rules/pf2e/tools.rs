//! Toolkits and labs, bought or made.

use super::feats::Feat;
use super::fields::Tool;
use super::requirements;
use crate::catalogue::{Entry, Ingredient};
use crate::name;
use crate::rules::{Crafter, Lack};

pub const CATEGORY: &str = "tool";
pub const LAB: &str = "Alchemist's Lab";
pub const REPAIR_TOOLKIT: &str = "Repair Toolkit";
const TOOLKIT: &str = "Artisan's Toolkit";

pub fn is_tool(material: &Ingredient) -> bool {
    name::same(material.kind(), CATEGORY)
}

pub fn needed_for(subject: &Entry) -> &'static str {
    if requirements::calls_for(subject, Feat::ALCHEMICAL) { LAB } else { TOOLKIT }
}

/// The item bonus of the best that they hold, or `None` if they hold none.
pub fn bonus(crafter: &Crafter, basic: &str) -> Option<i64> {
    let bought = crafter.stock.iter().filter(|held| held.quantity > 0);
    let made = crafter.items.iter().filter(|item| !item.ruined).map(|item| &item.face.recipe);
    bought
        .map(|held| (&held.name, Tool::of(held)))
        .chain(
            made.filter(|it| name::same(it.category(), CATEGORY))
                .map(|it| (&it.name, Tool::of(it))),
        )
        .filter(|(called, tool)| name::same(called, basic) || name::same(tool.counts_as(), basic))
        .map(|(_, tool)| tool.item_bonus())
        .max()
}

pub fn lack(crafter: &Crafter, basic: &str) -> Option<Lack> {
    crafter.tool_lack(basic).filter(|_| bonus(crafter, basic).is_none())
}
