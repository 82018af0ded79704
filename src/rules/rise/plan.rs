//! Planning a job: its materials, what stands in its way, and the choices to make first.

use super::fields::House;
use super::job::Job;
use super::work::Progress;
use super::{deception, rulings, skill};
use crate::item::Item;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::shared::{item_of, nothing_to_repair};
use crate::rules::{Choice, Extras, Lack, Needs, Plan, Scene, Task, Terms};

pub fn needs(terms: &Terms) -> Needs {
    if terms.task == Task::Repair {
        return Needs { slots: Vec::new(), extras: Extras::Added };
    }
    Needs { slots: deception::slots(Job::of(terms, false), terms), extras: Extras::Substituted }
}

pub fn plan(scene: &Scene) -> Result<Plan<Progress>, Refusal> {
    let terms = &scene.terms;
    let rebuild = terms.task == Task::Repair && item_of(scene)?.ruined;
    let job = Job::of(terms, rebuild);
    if let Some(why) = item_trouble(job, scene) {
        refuse!("{why}");
    }
    if rebuild && is_blind(scene) {
        refuse!(
            "{} is unidentified, so there is no telling what raw materials it needs. Identify it from /inspect, or give it to someone who knows it.",
            item_of(scene)?.face.name
        );
    }
    let mut lacks = skill::lacks(&scene.crafter, &terms.subject);
    let has_model = terms.model.as_ref().is_some_and(|model| model.id != terms.subject.id);
    if job == Job::Disguise && !has_model {
        lacks.push(Lack::Other(
            "Disguise: pick below a different item for it to pass for.".to_owned(),
        ));
    }
    if job.is_ill_suited(terms) && terms.materials.is_empty() {
        lacks.push(Lack::Other(
            "Ill-suited materials: name what you will use, in the command's materials option."
                .to_owned(),
        ));
    }
    let other_category = deception::changes_category(job, terms);
    let undercuts = deception::undercuts_forgery(job, terms);
    let progress = Progress { rebuild, other_category, undercuts, ..Progress::default() };
    Ok(Plan {
        lines: lines(&progress, scene),
        warnings: warnings(&progress, terms),
        lacks,
        coins: job.coins(terms),
        choices: choices(job, terms),
        secret: job.is_deception(),
        ..Plan::new(progress)
    })
}

/// Whether this is a repair of an item whose rank the scene does not show.
pub fn is_blind(scene: &Scene) -> bool {
    scene.item.as_ref().is_some_and(Item::is_unidentified)
}

/// Why the item cannot be repaired or rebuilt as it now stands.
pub fn item_trouble(job: Job, scene: &Scene) -> Option<String> {
    if !matches!(job, Job::Repair | Job::Rebuild) {
        return None;
    }
    let Some(item) = scene.item.as_ref().filter(|item| item.owner.is_some()) else {
        return Some("That item is used up or gone, so there is nothing to repair.".to_owned());
    };
    let name = &item.face.name;
    if item.ruined && job == Job::Repair {
        return Some(format!(
            "{name} is now destroyed. Abandon this, and rebuild it with /repair."
        ));
    }
    (item.damage == 0 && !item.ruined).then(|| nothing_to_repair(item))
}

fn lines(progress: &Progress, scene: &Scene) -> Vec<String> {
    let (terms, job) = (&scene.terms, progress.job(&scene.terms));
    let (rank, time) = (job.rank(terms), job.time(terms));
    let mut lines = vec![match job {
        Job::Create => format!("A {rank} item: {time} of work."),
        Job::Disguise | Job::Forge => format!("Made as {rank}: {time} of work."),
        Job::Repair if is_blind(scene) => "A repair: it takes no materials.".to_owned(),
        Job::Repair => format!("A repair: {time} of work, and no materials."),
        Job::Rebuild => format!("A rebuild, so made as {rank}: {time} of work."),
    }];
    lines.extend(progress.checks_in_words(scene));
    let faster = if House::of(terms).doubling() { "doubles that" } else { "adds as much again" };
    lines.push(format!(
        "A success does {} of it, and each 5 over {faster}. A failure costs only the time.",
        House::of(terms).check_time()
    ));
    lines
}

fn warnings(progress: &Progress, terms: &Terms) -> Vec<String> {
    let job = progress.job(terms);
    let mut warnings = Vec::from_iter(deception::aim(job, terms));
    if job != Job::Disguise && terms.model.is_some() {
        warnings.push(
            "It will not be disguised: imitates counts only with style:disguised.".to_owned(),
        );
    }
    if deception::is_far_fetched(progress, terms) {
        warnings.push("The two may be too unalike, so a GM must agree first.".to_owned());
    }
    if job.is_ill_suited(terms) {
        warnings.push(format!(
            "Ill-suited materials: a GM must agree first. They add at least {} to the difficulty, and may mar the item.",
            rulings::ILL_SUITED
        ));
    }
    warnings
}

fn choices(job: Job, terms: &Terms) -> Vec<Choice> {
    let mut choices = Vec::new();
    if terms.task == Task::Craft {
        let styles = [
            ("plain", "Plain"),
            ("disguised", "Disguised: one rank higher"),
            ("forgery", "Forgery: one rank lower"),
        ];
        choices.push(Choice::new("style", "Honest or fake?", styles).compared());
    }
    if job == Job::Disguise {
        let any_recipe: [(&str, &str); 0] = [];
        choices.push(Choice::new("imitates", "What should it pass for?", any_recipe));
    }
    if job.buys_materials(terms) && !terms.materials.is_empty() {
        let uses = [("no", "Add them to bought materials"), ("yes", "Use them alone: ill-suited")];
        choices.push(Choice::new("ill-suited", "How are your own materials used?", uses));
    }
    choices
}
