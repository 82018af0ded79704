//! Planning a project: its materials, its requirements and the choices to make first.

use super::project::{Progress, Stage};
use super::score::{self, Outcome};
use super::{job, masterwork, training};
use crate::item::Item;
use crate::name;
use crate::refusal::Refusal;
use crate::rules::shared::item_of;
use crate::rules::{Choice, Extras, Lack, Needs, Plan, Scene, Task, Terms};

pub fn needs(terms: &Terms) -> Needs {
    let mut needs = Needs::of_recipe(terms, Extras::Added);
    if masterwork::is_declared(terms) {
        needs.slots.iter_mut().for_each(|(count, _)| *count += masterwork::extra_of(*count));
    }
    if terms.task == Task::Enchant {
        needs.slots.insert(0, (1, terms.subject.fields.text("essence").to_owned()));
    }
    needs
}

pub fn plan(scene: &Scene) -> Result<Plan<Progress>, Refusal> {
    let terms = &scene.terms;
    let mut lacks = requirements(scene);
    if terms.task == Task::Enchant {
        lacks.extend(base_lacks(item_of(scene)?, terms));
    }
    let declared = masterwork::is_declared(terms);
    let extra = if declared { masterwork::EXTRA_MATERIALS_PERCENT } else { 0 };
    let stage = if terms.options.flag("example") { Stage::Example } else { Stage::FirstHalf };
    Ok(Plan {
        lines: lines(scene),
        lacks,
        coins: job::raw_cost(terms).cost(100 + extra),
        choices: choices(scene),
        batch: job::batch(terms),
        ..Plan::new(Progress { stage, ..Progress::default() })
    })
}

fn lines(scene: &Scene) -> Vec<String> {
    let (terms, tool_set) = (&scene.terms, job::tool_set(scene));
    let full = job::time(terms);
    let left = |outcome: Outcome| outcome.time_left(full, &terms.house);
    let mut lines = vec![
        format!(
            "{full} in all. After {}, roll for 3 successes before 3 failures.",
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
    if terms.options.flag("example") {
        lines.push(
            "A GM judges your example first. If it suits, the first check has Fortune.".to_owned(),
        );
    }
    if masterwork::is_declared(terms) {
        lines.push("A Masterwork if you win; an ordinary item if you lose.".to_owned());
    }
    if !training::is_trained(&scene.crafter, tool_set) {
        lines.push(format!("You are not trained in {tool_set}, so your ranks do not count."));
    }
    lines
}

fn requirements(scene: &Scene) -> Vec<Lack> {
    let Scene { terms, crafter, .. } = scene;
    let (subject, tool_set) = (&terms.subject, job::tool_set(scene));
    let level = subject.fields.number("level");
    let mut missing = Vec::new();
    for (word, key, needed) in
        [("Level", "level", level), ("Ranks", "ranks", 1.max((level + 1) / 2))]
    {
        let held = crafter.stats.number(key);
        if held < needed {
            missing.push(format!(
                "{word}: this needs {needed}, and you have {held}. When you advance, use /character edit."
            ));
        }
    }
    for talent in training::talents_for(subject) {
        if !training::is_trained(crafter, talent) {
            missing.push(format!("Talent: {talent}. Once you have it, use /character edit."));
        }
    }
    let declared = masterwork::is_declared(terms);
    if (declared || training::is_magic(subject)) && !training::is_trained(crafter, tool_set) {
        missing.push(format!(
            "Tool set: a Masterwork or magic item needs training in {tool_set}. Once you have it, use /character edit."
        ));
    }
    if declared && !masterwork::is_eligible(terms) {
        missing.push(
            "Style: only a weapon, armor, shield, tool or vessel can be a Masterwork. Make it plain."
                .to_owned(),
        );
    }
    let workshop = subject.fields.text("workshop");
    if !workshop.is_empty() && !crafter.stats.lists("workshops", workshop) {
        missing.push(format!("Workshop: {workshop}. Ask a GM to add it to your workshops."));
    }
    if job::lacks_formula(scene) && !terms.options.flag("example") {
        missing.push(format!(
            "Formula for {}: use /learn, have someone /give it, or offer an example to copy.",
            subject.name
        ));
    }
    let tools = format!("{tool_set} Tools");
    let has_tools =
        crafter.has_tool(&tools) || training::made_tools(crafter, tool_set).next().is_some();
    missing
        .into_iter()
        .map(Lack::Other)
        .chain((!has_tools).then_some(Lack::Goods(tools, 1)))
        .collect()
}

/// What keeps an item from holding the project's enchantment.
pub fn base_lacks(item: &Item, terms: &Terms) -> Vec<Lack> {
    let (base, magic) = (&item.face.name, &terms.subject);
    let suits = magic.fields.list("suits");
    let mut missing = Vec::new();
    if item.owner.is_none() {
        missing.push(format!("Base: {base} must be finished and in your hands."));
    } else if !masterwork::is_masterwork(item) {
        missing.push(format!("Base: {base} is no Masterwork. Craft one with style:masterwork."));
    }
    if !suits.is_empty() && !magic.fields.lists("suits", item.category()) {
        let kinds = name::some_of(suits, "or");
        missing.push(format!("Base: {} suits only this kind of item: {kinds}.", magic.name));
    }
    if item.ruined {
        missing.push(format!("Base: {base} is Broken. Use /repair first."));
    }
    if item.has_enchantment(magic) {
        missing.push(format!("Base: {base} already has {}. Choose another.", magic.name));
    }
    missing.into_iter().map(Lack::Other).collect()
}

fn choices(scene: &Scene) -> Vec<Choice> {
    let choice = |key, prompt: &str, options: [(&str, &str); 2], compared| Choice {
        key,
        prompt: prompt.to_owned(),
        options: options.map(|(value, label)| (value.to_owned(), label.to_owned())).into(),
        compared,
    };
    let terms = &scene.terms;
    let mut choices = Vec::new();
    if masterwork::is_within_reach(scene) || masterwork::is_declared(terms) {
        let styles = [("plain", "Plain"), ("masterwork", "Masterwork: +5 DC, +50% materials")];
        choices.push(choice("style", "Declare a Masterwork?", styles, true));
    }
    let offers = [("no", "No example"), ("yes", "Offer an example, for a GM to judge")];
    choices.push(choice("example", "Do you have an example to copy?", offers, false));
    choices
}
