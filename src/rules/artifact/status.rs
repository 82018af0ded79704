//! Where a project stands, and what comes next.

use super::project::{Decision, Phase, Project, Work};
use super::roll::{Attempt, OWN_EXOTIC_DIFFICULTY};
use super::{flaws, resources, scale};
use crate::name;
use crate::rules::{Bar, Fact, Scene, Status};

/// What a character can do in only one project at a time.
pub const DESIGNING: &str = "artifact design";

pub fn nature(project: &Project) -> String {
    let kind = if project.magitech { "magitech artifact" } else { "artifact" };
    match project.magical.as_slice() {
        [] => format!("Level {} {kind}, with no magical material.", project.level),
        used => format!("Level {} {kind} of {}.", project.level, name::some_of(used, "and")),
    }
}

pub fn flaw_lines(scene: &Scene, project: &Project) -> impl Iterator<Item = String> {
    project.flaws.present().map(|(at, flaw)| {
        let words = Some(flaws::words(scene, &project.flaws, at))
            .filter(|words| !words.ends_with(flaws::UNWORDED))
            .unwrap_or_else(|| "not yet worded".to_owned());
        format!("Flaw {}, rated {}: {words}", at + 1, flaw.rating)
    })
}

fn prompt(project: &Project, decision: Decision) -> &'static str {
    match decision {
        Decision::Cost { work: Work::Theory, .. } => "Choose: fail, or succeed with a flaw.",
        Decision::Cost { .. } if project.successes.saturating_add(1) >= project.figures().rolls => {
            "Choose: fail and take a setback, or succeed with a flaw."
        }
        Decision::Cost { .. } => "Choose: fail, or succeed with a flaw. Either brings a setback.",
        Decision::Ease(_) => "Choose which flaw to ease.",
        Decision::Setback => "Choose the setback.",
    }
}

fn next_rolls(scene: &Scene, project: &Project) -> Vec<String> {
    let work = project.craft_work();
    let attempt = Attempt::new(scene, project, work);
    let mut lines = Vec::new();
    if let left @ 1.. = resources::rolls_left(project) {
        let rolls = name::counted(left as i64, "Resources roll");
        lines.push(format!("First pass {rolls} against {}.", resources::PURCHASE_DIFFICULTY));
    }
    let verb = if work == Work::Build { "Build" } else { "Experiment" };
    lines.push(format!("{verb}: {}.", attempt.summary()));
    if work == Work::Experiment && project.theories < project.theories_allowed() {
        let theory = Attempt::new(scene, project, Work::Theory);
        if theory.lacks().is_empty() {
            lines.push(format!("Or theorise: {}, after {}.", theory.summary(), theory.time()));
        }
    }
    if let added @ 1.. = scale::assistance(scene, project, work) {
        lines.push(format!("Assistants add {added} Scale."));
    }
    if let shifts @ 1.. = scale::edge(scene, project, work).shifts {
        lines.push(format!("Scale adds {shifts} after a success."));
    }
    if project.own_exotic.is_some() {
        lines.push(format!(
            "Seeking your own exotic material adds {OWN_EXOTIC_DIFFICULTY} difficulty."
        ));
    }
    lines
}

fn next(scene: &Scene, project: &Project) -> Vec<String> {
    let line = match (project.phase, project.decision) {
        (Phase::Done, _) => return Vec::new(),
        (Phase::Proposal, _) => "Design begins once a GM confirms the level.",
        (Phase::Figures, _) => "Design begins once a GM sets the figures.",
        (Phase::Naming, _) => "The design is finished once its exotic materials have names.",
        (_, Some(decision)) => prompt(project, decision),
        _ if project.complication => {
            let words =
                project.complication_words.as_deref().unwrap_or("a GM will say what it is.");
            return vec![format!("To deal with in play: {words}")];
        }
        _ => return next_rolls(scene, project),
    };
    vec![line.to_owned()]
}

pub fn status(scene: &Scene, project: &Project) -> Status {
    let mut facts = vec![Fact::open(nature(project))];
    if !project.exotics.is_empty() {
        let names = name::some_of(project.exotics.iter().map(|exotic| &exotic.name), "and");
        facts.push(Fact::for_crafter(format!("Exotic materials: {names}.")));
    }
    facts.extend(flaw_lines(scene, project).map(Fact::open));
    if project.flaws.credit > 0 && project.phase != Phase::Done {
        facts.push(Fact::open(format!("Style saved against flaws: {}.", project.flaws.credit)));
    }
    facts.extend(next(scene, project).into_iter().map(Fact::open));
    let is_designing = project.phase < Phase::Construction;
    let label = if is_designing { "design successes" } else { "construction successes" };
    let bar = Bar { label, done: project.successes.into(), goal: project.figures().rolls.into() };
    let bars =
        if project.phase == Phase::Done && !project.building { Vec::new() } else { vec![bar] };
    Status { bars, facts, occupies: (project.phase < Phase::Naming).then_some(DESIGNING) }
}
