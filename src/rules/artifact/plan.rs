//! How a project starts: at design for a catalogue artifact or an invention, and at construction
//! for a design in hand.

use super::exotics::{self, Exotic};
use super::fields::{Material, Options, Recipe, Workmanship};
use super::flaws::{self, Flaw, Flaws};
use super::level::{Figures, Level};
use super::project::{Phase, Project};
use super::roll::{Attempt, OWN_MATERIAL_BONUS};
use super::{document, magical, resources, status};
use crate::refusal::Refusal;
use crate::rules::typed::Includes;
use crate::rules::{Choice, Lack, Plan, Scene};
use crate::{name, refuse};

const MAINTENANCE: &str = "It stops working without regular, skilled maintenance.";

/// The level before any lowering: the catalogue's, or what an inventor proposes.
pub fn stated_level(scene: &Scene) -> Level {
    let terms = &scene.terms;
    Level::of(if terms.is_invention() { &terms.options } else { &terms.subject.fields })
}

fn asks_lowering(scene: &Scene) -> bool {
    matches!(Options::of(scene).lower(), "flaw" | "maintenance")
}

/// Whether the catalogue's artifact has a maintenance flaw of its own, which rules out another.
fn is_maintained(scene: &Scene) -> bool {
    flaws::has_maintenance(scene, &Flaws::read(&scene.terms.subject.fields))
}

/// A new design for an artifact of this level, lowered if the designer asks and it can be.
pub fn design_at(scene: &Scene, level: Level, magical: Vec<String>) -> Project {
    let (recipe, options) = (&scene.terms.subject.fields, &scene.terms.options);
    let mut project = Project {
        level,
        figures: Figures::any_in(recipe).then(|| Figures::chosen(recipe)),
        magitech: document::is_magitech(recipe)
            || document::is_magitech(options)
            || scene.terms.materials.iter().any(|held| Material::of(held).thaumaturgy()),
        mundane: magical.is_empty(),
        magical: magical.into(),
        exotics: Exotic::listed_in(recipe).into(),
        flaws: Flaws::read(recipe),
        ..Project::default()
    };
    if level == Level::NOT_APPLICABLE && project.figures.is_none() {
        project.phase = Phase::Figures;
    }
    if let Some(lowered) = level.lowered().filter(|_| asks_lowering(scene)) {
        let asked =
            u8::try_from(Options::of(scene).flaw_rating().unwrap_or_default()).unwrap_or_default();
        let is_maintenance = Options::of(scene).lower() == "maintenance";
        let words = is_maintenance.then(|| MAINTENANCE.to_owned());
        project.flaws.list.push(Flaw { rating: asked.max(level.number()), fixed: true, words });
        project.magitech |= is_maintenance;
        project.level = lowered;
    }
    project
}

fn new_design(scene: &Scene) -> Result<Project, Refusal> {
    let level = stated_level(scene);
    if asks_lowering(scene) {
        if level.lowered().is_none() {
            refuse!(
                "Only levels 2 to 5 can be lowered, and this is level {level}. Keep its level."
            );
        }
        if Workmanship::of(&scene.terms.subject).fixed_flaw() > 0 {
            refuse!("This artifact's level has been lowered once already. Keep its level.");
        }
        if Options::of(scene).lower() == "maintenance" && is_maintained(scene) {
            refuse!(
                "This artifact has a maintenance flaw already. Lower it with another flaw, or keep its level."
            );
        }
        let rating = Options::of(scene).flaw_rating();
        if rating.is_some_and(|rating| rating < level.number().into()) {
            refuse!(
                "Lowering level {level} takes a flaw rated at least {level}. Raise flaw rating."
            );
        }
    }
    let mut project = design_at(scene, level, magical::chosen(scene)?);
    if scene.terms.is_invention() {
        project.phase = Phase::Proposal;
    }
    Ok(project)
}

fn held_design(scene: &Scene) -> Result<Project, Refusal> {
    let (design, options) = (&scene.terms.subject.fields, &scene.terms.options);
    let magical = Recipe::of(design).magical_materials().to_vec();
    let chosen = Some(Options::of(scene).material()).filter(|name| !name.is_empty());
    let mut asked = magical::named(scene).map(String::as_str).chain(chosen);
    if asks_lowering(scene)
        || (document::is_magitech(options) && !document::is_magitech(design))
        || asked.any(|name| !magical.includes(name))
    {
        refuse!(
            "A finished design fixes its level, its magical materials and whether it is magitech. Leave those out, or design {} afresh.",
            Recipe::of(design).design_of()
        );
    }
    let mut project = design_at(scene, Level::of(design), magical);
    project.phase = Phase::Construction;
    project.flaws.written = project.flaws.list.len();
    Ok(project)
}

fn pair(value: &str, label: &str) -> (String, String) {
    (value.to_owned(), label.to_owned())
}

fn material_choice(scene: &Scene, project: &Project) -> Choice {
    let material = |name| match magical::answers_to_crafter(scene, name) {
        true => pair(name, &format!("{name} (+{OWN_MATERIAL_BONUS} for you)")),
        false => pair(name, name),
    };
    let names = magical::names(scene);
    let mut options = vec![pair(magical::NONE, "None: one more exotic material")];
    let chosen = match project.magical.as_slice() {
        [] => magical::NONE,
        [only] if names.iter().any(|name| name::same(name, only)) => only,
        // No one material is what the recipe lists, and a blank leaves the choice to it.
        listed => {
            options.push(pair("", &name::some_of(listed, "and")));
            ""
        }
    };
    options.extend(names.into_iter().map(material));
    Choice::new("material", "Magical material", options).set_to(chosen)
}

fn choices(scene: &Scene, project: &Project) -> Vec<Choice> {
    let mut choices = Vec::new();
    if scene.terms.is_invention() {
        let levels = Level::all()
            .map(|level| (level.to_string(), format!("Level {level}: {}", level.row().guide)));
        choices.push(Choice::new("level", "Level to propose", levels));
    }
    if magical::named(scene).next().is_none() {
        choices.push(material_choice(scene, project));
    }
    if let Some(lowered) = stated_level(scene).lowered() {
        let mut ways = vec![
            pair("no", "Keep its level"),
            pair("flaw", &format!("Level {lowered}, with a lasting flaw")),
        ];
        if !is_maintained(scene) {
            let label = format!("Level {lowered}, with a maintenance flaw (magitech)");
            ways.push(pair("maintenance", &label));
        }
        choices.push(Choice::new("lower", "Lower the level?", ways));
    }
    if !document::is_magitech(&scene.terms.subject.fields) {
        let kinds = [("no", "Traditional craft"), ("yes", "Magitech")];
        let chosen = if project.magitech { "yes" } else { "no" };
        choices.push(Choice::new("magitech", "Magitech?", kinds).set_to(chosen));
    }
    choices
}

/// What construction will use up, as far as it is known before the design.
fn bill(scene: &Scene, project: &Project) -> Vec<String> {
    let magical = project.magical.iter().map(|name| format!("1 {name}"));
    let mundane = Recipe::of(&scene.terms.subject).materials().iter();
    let known = project.exotics.iter().filter(|exotic| !exotic.tool);
    let unknown = exotics::needed(project).saturating_sub(project.exotics.len()) as i64;
    magical
        .chain(mundane.map(|(count, what)| format!("{count} {what}")))
        .chain(known.map(|exotic| exotic.name.clone()))
        .chain((unknown > 0).then(|| {
            format!("{} that the design reveals", name::counted(unknown, "exotic material"))
        }))
        .collect()
}

fn lines(scene: &Scene, project: &Project, attempt: &Attempt) -> Vec<String> {
    let Figures { scale, rolls, minimum, .. } = project.figures();
    let successes = name::counted(rolls.into(), "success");
    let rating = resources::rating(project);
    let mut lines = vec![
        format!(
            "{} Scale {scale}, ability minimum {minimum}, Resources {rating}.",
            status::nature(project)
        ),
        match project.phase {
            Phase::Construction => format!("Construction takes {successes}."),
            _ => format!("Design takes {successes}, then construction as many again."),
        },
        format!("Each roll is {}, after {}.", attempt.summary(), attempt.time()),
        "If one falls short, you choose: fail, or succeed with a flaw.".to_owned(),
    ];
    lines.splice(1..1, status::flaw_lines(scene, project));
    if resources::rolls_left(project) > 0 {
        let target = resources::PURCHASE_DIFFICULTY;
        lines.push(format!("Each phase opens with a Resources roll against {target}."));
    }
    let bill = bill(scene, project);
    if !bill.is_empty() {
        lines.push(format!("The first construction roll uses {}.", name::some_of(bill, "and")));
    }
    if !scene.terms.materials.is_empty() {
        lines.push("The materials that you named are set aside now.".to_owned());
    }
    lines
}

fn warning(project: &Project) -> Option<String> {
    match project.phase {
        Phase::Proposal => Some("A GM confirms an invention's level first.".to_owned()),
        Phase::Figures => Some("A GM sets the figures first: these are the least.".to_owned()),
        _ => None,
    }
}

pub fn plan(scene: &Scene) -> Result<Plan<Project>, Refusal> {
    let is_held = document::is_design(&scene.terms.subject);
    let project = if is_held { held_design(scene)? } else { new_design(scene)? };
    let attempt = Attempt::new(scene, &project, project.craft_work());
    let (lines, mut lacks) = (lines(scene, &project, &attempt), attempt.personal_lacks());
    lacks.extend(attempt.supplies.goods_lacking.iter().cloned());
    // Resources and exotic materials do not bar the start: a waiver or a stand-in is asked for
    // from inside the project.
    let shortfall = resources::shortfall(scene, &project).map(Lack::Other);
    let later = shortfall.into_iter().chain(attempt.supplies.to_seek(&project)).collect();
    if !is_held && scene.occupied.iter().any(|work| work == status::DESIGNING) {
        lacks.push(Lack::Other(format!(
            "A clear mind: {} is already designing an artifact. Finish or abandon that design first.",
            scene.crafter.name
        )));
    }
    if scene.terms.is_invention() && scene.terms.note.is_empty() {
        lacks.push(Lack::Other(format!(
            "What it does: {} is not in the catalogue, so describe it with the note option of /craft.",
            scene.terms.subject.name
        )));
    }
    let choices = if is_held { Vec::new() } else { choices(scene, &project) };
    let risk = Some("Lost time or a flaw, on each roll that falls short".to_owned());
    let warnings = Vec::from_iter(warning(&project));
    let typed =
        [("flaw rating", asks_lowering(scene)), ("stores essence", scene.terms.is_invention())];
    let typed = typed.into_iter().filter_map(|(key, applies)| applies.then_some(key)).collect();
    Ok(Plan { lines, risk, warnings, lacks, later, choices, typed, ..Plan::new(project.clone()) })
}
