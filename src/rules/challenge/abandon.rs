//! Cutting one's losses, and the GM's word on the essence afterwards.

use std::cmp::Reverse;

use super::fields::Material;
use super::job;
use super::project::{Progress, Stage};
use crate::catalogue::Ingredient;
use crate::good::Good;
use crate::money::Coins;
use crate::name;
use crate::rules::{Action, Effect, Ending, Role, Step, Terms};

fn essences(terms: &Terms) -> impl Iterator<Item = &Ingredient> {
    terms.materials.iter().filter(|held| job::is_essence(terms, held))
}

pub fn return_everything(terms: &Terms, step: &mut Step<Progress>) {
    step.effects.extend(terms.goods().map(Effect::Return));
}

/// Half of each material. The odd ones out are paired by price, and the cheaper of each pair comes
/// back, so that padding a project with something cheap never saves something dear.
fn half_of(mut raw: Vec<&Ingredient>) -> impl Iterator<Item = Effect> {
    // What has no price cannot be bought, so it counts as the dearest.
    raw.sort_by_key(|held| Reverse(Material::of(held).price().unwrap_or(Coins(i64::MAX))));
    let mut is_unpaired = false;
    raw.into_iter().filter_map(move |held| {
        let is_odd = held.quantity % 2 == 1;
        let count = held.quantity / 2 + i64::from(is_odd && is_unpaired);
        is_unpaired ^= is_odd;
        (count > 0).then_some(Effect::Return(Good::Material(held.id, count)))
    })
}

pub fn abandon(terms: &Terms, progress: &Progress, rolled: bool) -> Step<Progress> {
    let mut step = Step::to(Progress { stage: Stage::Over, ..progress.clone() });
    step.ending = Some(Ending::failure("Abandoned"));
    if !rolled {
        step.say("No check has been made, so all the materials come back.");
        return_everything(terms, &mut step);
        return step;
    }
    step.say("Half the raw materials are lost. The rest come back, rounded down.");
    let raw = terms.materials.iter().filter(|held| !job::is_essence(terms, held));
    step.effects.extend(half_of(raw.collect()));
    step.effects.push(Effect::Return(Good::Coins(terms.coins.refund(50))));
    if essences(terms).next().is_some() {
        step.say("A GM decides whether the essence is wasted.");
        step.state.stage = Stage::Essence;
    }
    step
}

pub fn essence_rulings(terms: &Terms, crafter: &str) -> Vec<Action> {
    let question = Role::Ruling(format!(
        "{crafter} abandoned {}. Is the {} wasted?",
        terms.subject.name,
        name::some_of(essences(terms).map(|held| &held.name), "and")
    ));
    vec![
        Action::new("return essence", "Give it back", question.clone()),
        Action::new("waste essence", "It is wasted", question),
    ]
}

pub fn settle_essence(terms: &Terms, returned: bool, step: &mut Step<Progress>) {
    step.state.stage = Stage::Over;
    if returned {
        step.say("The essence survives, and comes back.");
        step.effects.extend(
            essences(terms).map(|held| Effect::Return(Good::Material(held.id, held.quantity))),
        );
    } else {
        step.say("The essence is wasted.");
    }
}
