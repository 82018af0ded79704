//! Exotic materials: how a design reveals them, and who names them.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::fields::{House, Material, Recipe};
use super::project::{Phase, Project, Request};
use super::tables::{TABLES, position_for};
use super::{BOOK, document};
use crate::catalogue::{Entry, EntryKind, Id, Ingredient};
use crate::fields::{Field, FieldKind, Fields};
use crate::refusal::Refusal;
use crate::rules::{Action, Effect, Fact, Role, Scene, Step};
use crate::{name, refuse};

const KIND: &str = "exotic";

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Exotic {
    pub name: String,
    /// It must be at hand, and is not used up.
    pub tool: bool,
    pub thaumaturgy: bool,
    /// The lesser artifact that a GM has allowed in its place.
    pub stand_in: Option<Id>,
}

impl Exotic {
    pub fn listed_in(recipe: &Fields) -> Vec<Self> {
        let recipe = Recipe::of(recipe);
        let named =
            |tool| move |name: &String| Self { name: name.clone(), tool, ..Self::default() };
        let materials = recipe.exotic_materials().iter().map(named(false));
        materials.chain(recipe.exotic_tools().iter().map(named(true))).collect()
    }

    /// From a GM's form.
    pub fn ruled(name: String, form: &Fields) -> Self {
        Self {
            name,
            tool: form.flag("tool"),
            thaumaturgy: form.flag("thaumaturgy"),
            stand_in: None,
        }
    }
}

pub fn check_material(material: &Entry) -> Result<(), Refusal> {
    if name::same(Material::of(material).kind(), KIND) && Material::of(material).for_sale() {
        refuse!(
            "An exotic material is never for sale. Change “for sale” to no, and /gm grant it when it is found."
        );
    }
    Ok(())
}

pub fn needed(project: &Project) -> usize {
    usize::from(project.figures().exotics) + usize::from(project.mundane)
}

fn revealed(project: &Project) -> usize {
    match project.phase {
        Phase::Design => needed(project).min(project.successes.into()),
        Phase::Naming => needed(project),
        _ => 0,
    }
}

/// Revealed, and waiting for a name.
pub fn unnamed(project: &Project) -> usize {
    revealed(project).saturating_sub(project.exotics.len())
}

pub fn any_to_reveal(project: &Project) -> bool {
    project.phase == Phase::Design && revealed(project).max(project.exotics.len()) < needed(project)
}

/// A name that is new to the design, and is not something that can simply be bought.
pub fn checked_name(scene: &Scene, project: &Project, typed: &str) -> Result<String, Refusal> {
    let wanted = name::checked(typed)?;
    if project.exotics.iter().chain(&project.own_exotic).any(|had| name::same(&had.name, &wanted)) {
        refuse!("The design already has {wanted}. Name something else.");
    }
    match looked_up(scene, &wanted) {
        Some(known) if Material::of(known).for_sale() => refuse!(
            "{} can be bought, so it is not exotic. Name something that must be sought out.",
            known.name
        ),
        Some(known) => Ok(known.name.clone()),
        None => Ok(wanted),
    }
}

/// Whatever is for sale is public, so the crafter knows of it.
fn looked_up<'a>(scene: &'a Scene, material: &str) -> Option<&'a Ingredient> {
    scene.crafter.known_materials.iter().find(|known| name::same(&known.name, material))
}

/// Writes one into the design, and into the catalogue so that a GM can grant it.
pub fn record(step: &mut Step<Project>, exotic: Exotic, description: &str) {
    let mut fields = Fields::default()
        .with(Material::KIND, KIND)
        .with(Material::THAUMATURGY, exotic.thaumaturgy);
    if !description.is_empty() {
        fields.set("description", description);
    }
    let entry = Entry::new(EntryKind::Material, &exotic.name, fields.or_defaults(&BOOK.material));
    step.effects.push(Effect::Invent(entry.into()));
    let part = if exotic.tool { "an exotic tool" } else { "an exotic material" };
    let fact = format!("The design calls for {part}: {}. {description}", exotic.name);
    step.facts.push(Fact::for_crafter(fact.trim_end()));
    if exotic.thaumaturgy && !step.state.magitech {
        step.state.magitech = true;
        step.say("Thaumaturgy makes the artifact magitech: it now takes Craft (Magitech).");
    }
    Rc::make_mut(&mut step.state.exotics).push(exotic);
}

/// Names all that are waiting from the house table, nearest to the artifact's level first.
pub fn name_from_table(scene: &Scene, step: &mut Step<Project>) {
    let count = TABLES.exotic.len();
    let seed = format!("{}{}", scene.terms.subject.name, scene.crafter.name);
    let table = TABLES.exotic.iter().cycle().skip(position_for(&seed, 0, count)).take(count);
    let mut rows: Vec<_> = table.collect();
    rows.sort_by_key(|row| row.level.abs_diff(step.state.level.number()));
    for _ in 0..unnamed(&step.state) {
        let project = &step.state;
        let taken = project.exotics.iter().chain(&project.own_exotic);
        let free = rows.iter().find(|row| {
            !taken.clone().any(|had| had.name.eq_ignore_ascii_case(&row.name))
                && !looked_up(scene, &row.name).is_some_and(|known| Material::of(known).for_sale())
        });
        if let Some(row) = free {
            let exotic = Exotic { name: row.name.clone(), tool: row.tool, ..Exotic::default() };
            record(step, exotic, &row.description);
        }
    }
}

/// The crafter's own exotic material has no place once none is left to reveal.
pub fn drop_needless_proposal(project: &mut Project) {
    if !any_to_reveal(project) {
        project.own_exotic = None;
        project.request.take_if(|request| matches!(request, Request::OwnExotic(_)));
    }
}

/// What a design success reveals, once it has been counted.
pub fn reveal(scene: &Scene, step: &mut Step<Project>) {
    let had_room = step.state.exotics.len() < needed(&step.state);
    if let Some(own) = step.state.own_exotic.take_if(|_| step.state.seeking_own && had_room) {
        record(step, own, "");
    }
    drop_needless_proposal(&mut step.state);
    if House::of(scene).exotics_from_table() {
        name_from_table(scene, step);
    }
    let waiting = unnamed(&step.state);
    if waiting > 0 {
        let count = name::counted(waiting as i64, "exotic material");
        step.say(format!("The work has revealed {count}, for a GM to name."));
    }
}

pub fn nature_form() -> Vec<Field> {
    let flag = |key, help| Field {
        default: Some("no".to_owned()),
        ..Field::new(key, FieldKind::Flag, help)
    };
    vec![
        flag("tool", "Yes if it is a tool, which is not used up."),
        flag("thaumaturgy", "Yes if Thaumaturgy makes it, which forces magitech."),
    ]
}

pub fn name_field() -> Field {
    Field {
        required: true,
        ..Field::new("name", FieldKind::Text, "Something too rare to be bought.")
    }
}

pub fn naming_rulings(scene: &Scene, project: &Project) -> Vec<Action> {
    if unnamed(project) == 0 {
        return Vec::new();
    }
    let question = Role::Ruling(format!(
        "What is exotic material {} of {} for {}'s {} (level {})? Grant it with /gm grant once it is found.",
        project.exotics.len() + 1,
        needed(project),
        scene.crafter.name,
        document::artifact_name(&scene.terms.subject),
        project.level,
    ));
    let description = Field::new("description", FieldKind::Text, "What it is, or where to look.");
    vec![
        Action::new("exotic table", "Use the house table", question.clone()),
        Action::new("name exotic", "Name it", question)
            .asking([vec![name_field(), description], nature_form()].concat()),
    ]
}
