//! Awakenings: an item's tier, and the power that its crafter picks for each.

use super::fields::{House, Made};
use super::properties::ItemKind;
use crate::item::Item;
use crate::refusal::Refusal;
use crate::rules::{Action, Role, Strategy};
use crate::{name, refuse};

pub const TOP_TIER: i64 = 3;
/// As many as fit in one row of buttons.
const MOST_POWERS: usize = 5;

fn list_key(kind: ItemKind, tier: i64) -> String {
    let list = match kind {
        ItemKind::Weapon => "weapon",
        ItemKind::Armour => "armour",
        ItemKind::Tool => "tool",
        ItemKind::Accessory => "accessory",
        ItemKind::Other => "other",
    };
    format!("{list} tier {tier}")
}

pub fn tier_of(item: &Item) -> i64 {
    Made::of(item).awakening().clamp(0, TOP_TIER)
}

/// The powers that one tier offers one kind of item.
pub fn powers<'a>(house: House<'a>, category: &str, tier: i64) -> &'a [String] {
    house.fields.list(&list_key(ItemKind::of(category), tier))
}

fn action_id(index: usize) -> String {
    format!("awaken {}", index + 1)
}

pub fn actions(powers: &[String]) -> Vec<Action> {
    let offer = |(index, power): (usize, &String)| {
        Action::new(action_id(index), name::clipped(power, 80), Role::Choice)
    };
    powers.iter().enumerate().map(offer).collect()
}

pub fn picked<'a>(powers: &'a [String], action: &str) -> Option<&'a String> {
    powers.iter().enumerate().find(|(index, _)| action_id(*index) == action).map(|(_, power)| power)
}

/// Raises an item by one tier for each power.
pub fn bestow(item: &mut Item, powers: &[String]) {
    if !powers.is_empty() {
        let tier = (tier_of(item) + powers.len() as i64).min(TOP_TIER);
        item.face.fields.set(Made::AWAKENING, tier);
        item.face.fields.set(Made::POWERS, [Made::of(item).powers(), powers].concat());
    }
}

/// No power is the default, since that is the crafter's to choose, so the odds need one picked.
pub fn strategy<State>() -> Strategy<State> {
    Strategy { pick: Box::new(|_| Some(action_id(0))), ..Strategy::plain("Working on", "") }
}

pub fn check_lists(house: House<'_>) -> Result<(), Refusal> {
    for kind in ItemKind::ALL {
        for key in (1..=TOP_TIER).map(|tier| list_key(kind, tier)) {
            if !(1..=MOST_POWERS).contains(&house.fields.list(&key).len()) {
                refuse!("{key} takes from 1 to {MOST_POWERS} powers, with commas between them.");
            }
        }
    }
    Ok(())
}
