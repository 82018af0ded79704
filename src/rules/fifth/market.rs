//! Looking for a magic item's materials, which are not always on sale.

use super::fields::{House, Surroundings};
use super::job::{self, Method};
use super::project::Progress;
use crate::dice::{Dice, Die};
use crate::name;
use crate::refusal::Refusal;
use crate::rules::shared::RestBar;
use crate::rules::{Action, Check, Cost, Effect, Lack, Role, Scene, Step};
use crate::time::Minutes;

pub const LOOK: &str = "look";
pub const SUPPLY: &str = "supply";
const DAYS_AFTER_A_MISS: i64 = 7;
const BAR: RestBar = RestBar("materials");

/// In percent.
fn chance(scene: &Scene) -> i64 {
    match Surroundings::of(scene).settlement() {
        "city" => House::of(scene).city_chance(),
        "town" => House::of(scene).town_chance(),
        _ => 0,
    }
}

pub fn is_needed(scene: &Scene) -> bool {
    job::method(scene) == Method::Magic && chance(scene) < 100
}

pub fn in_words(scene: &Scene) -> String {
    format!(
        "First look for the materials: they are on sale here on a d100 of {} or less. After a miss, wait {DAYS_AFTER_A_MISS} game days.",
        chance(scene)
    )
}

pub fn lack(scene: &Scene) -> Option<Lack> {
    (chance(scene) == 0).then(|| {
        let place = Surroundings::of(scene).settlement();
        Lack::Other(format!("Materials: none are sold in the {place}. A GM sets your settlement."))
    })
}

/// By name, since an item that has a base is both a recipe and an enchantment.
fn bar_key(scene: &Scene) -> String {
    BAR.key(name::key(&scene.terms.subject.name))
}

/// The character's tally outlasts an abandoned project. The odds carry only the state forward.
fn days_to_wait(scene: &Scene, progress: &Progress) -> i64 {
    let days = [progress.next_look, scene.crafter.tally(&bar_key(scene))];
    let waits = days.into_iter().map(|day| day.saturating_sub(scene.today));
    // A longer wait was set by a clock that ran ahead.
    waits.filter(|days| (1..=DAYS_AFTER_A_MISS).contains(days)).max().unwrap_or_default()
}

pub fn actions(scene: &Scene, progress: &Progress) -> Vec<Action> {
    let look = Action::new(LOOK, "Look for materials", Role::Default);
    let look = match days_to_wait(scene, progress) {
        0 => look.lacking(Vec::from_iter(lack(scene))),
        days => {
            let why = format!(
                "Materials: none were on sale. Look again in {}.",
                name::counted(days, "game day")
            );
            look.costing(Cost::Calendar(Minutes::DAY.times(days))).lacking(vec![Lack::Other(why)])
        }
    };
    vec![look, Action::new(SUPPLY, "The materials are at hand", Role::Intervention)]
}

pub fn look(scene: &Scene, dice: &mut dyn Dice, step: &mut Step<Progress>) -> Result<(), Refusal> {
    let chance = chance(scene);
    let roll =
        dice.roll_grouped(Die::Plain(100), &|one, other| (one <= chance) == (other <= chance))?;
    let is_found = roll.value() <= chance;
    let verdict = if is_found { "On sale" } else { "Not on sale" }.to_owned();
    step.checks
        .push(Check { verdict, ..Check::new("Materials, at or under", roll, Vec::new(), chance) });
    step.state.searching = !is_found;
    step.state.next_look = 0;
    if !is_found {
        let (key, day) = (bar_key(scene), scene.today + DAYS_AFTER_A_MISS);
        step.state.next_look = day;
        step.effects.push(Effect::Tally(key.clone(), day - scene.crafter.tally(&key)));
    }
    Ok(())
}
