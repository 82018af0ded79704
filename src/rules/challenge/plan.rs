//! Planning a project: its materials, its requirements and the choices to make first.

use super::fields::{Enchantment, House, Options};
use super::project::{Progress, Stage};
use super::score::{self, Outcome};
use super::{job, masterwork, requirements, training};
use crate::refusal::Refusal;
use crate::rules::shared::{item_of, raw_cost};
use crate::rules::{Choice, Extras, Needs, Plan, Scene, Task, Terms};

pub fn needs(terms: &Terms) -> Needs {
    let mut needs = Needs::of_recipe(terms, Extras::Added);
    if masterwork::is_declared(terms) {
        needs.slots.iter_mut().for_each(|(count, _)| *count += masterwork::extra_of(*count));
    }
    if terms.task == Task::Enchant {
        needs.slots.insert(0, (1, Enchantment::of(&terms.subject).essence().to_owned()));
    }
    needs
}

pub fn plan(scene: &Scene) -> Result<Plan<Progress>, Refusal> {
    let terms = &scene.terms;
    if terms.task == Task::Enchant {
        item_of(scene)?;
    }
    let declared = masterwork::is_declared(terms);
    let extra = if declared { masterwork::EXTRA_MATERIALS_PERCENT } else { 0 };
    let stage = if Options::of(terms).example() { Stage::Example } else { Stage::FirstHalf };
    Ok(Plan {
        lines: lines(scene),
        risk: Some(risk(terms)),
        warnings: warnings(scene),
        lacks: requirements::to_start(scene),
        coins: raw_cost(terms, extra),
        choices: choices(scene),
        batch: job::batch(terms),
        ..Plan::new(Progress {
            stage,
            alchemical: training::is_alchemical_by_tool_set(&terms.subject),
            ..Progress::default()
        })
    })
}

fn risk(terms: &Terms) -> String {
    let masterwork =
        if masterwork::is_declared(terms) { "The Masterwork, and extra" } else { "Extra" };
    format!("{masterwork} work or half the materials, if the checks go badly")
}

fn lines(scene: &Scene) -> Vec<String> {
    let terms = &scene.terms;
    let full = job::time(terms);
    let left = |outcome: Outcome| outcome.time_left(full, House::of(terms));
    let mut lines = vec![
        format!(
            "{full} of downtime in all. After {}, roll for 3 successes before 3 failures.",
            score::first_half(full)
        ),
        job::checks_in_words(scene),
        format!(
            "A win leaves {} of work, or {} if it is critical. A loss leaves {}, or {} with no success standing.",
            left(Outcome::Won),
            left(Outcome::Critical),
            left(Outcome::Setback),
            left(Outcome::Botch)
        ),
        "Abandoning after the first check loses half the materials.".to_owned(),
    ];
    lines.extend(job::first_die(scene, false).1);
    if masterwork::is_declared(terms) {
        lines.push("A Masterwork if you win; an ordinary item if you lose.".to_owned());
    }
    lines
}

fn warnings(scene: &Scene) -> Vec<String> {
    let tool_set = job::tool_set(scene);
    let example = Options::of(scene).example().then(|| {
        "A GM judges your example first. If it suits, the first check has Fortune.".to_owned()
    });
    let untrained = (!training::is_trained(&scene.crafter, tool_set))
        .then(|| format!("You are not trained in {tool_set}, so your ranks do not count."));
    example.into_iter().chain(untrained).collect()
}

fn choices(scene: &Scene) -> Vec<Choice> {
    let terms = &scene.terms;
    let mut choices = Vec::new();
    if masterwork::is_within_reach(scene) || masterwork::is_declared(terms) {
        let styles = [("plain", "Plain"), ("masterwork", "Masterwork: +5 DC, +50% materials")];
        choices.push(Choice::new("style", "Declare a Masterwork?", styles).compared());
    }
    let offers = [("no", "No example"), ("yes", "Offer an example, for a GM to judge")];
    choices.push(Choice::new("example", "Do you have an example to copy?", offers));
    choices
}
