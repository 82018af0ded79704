//! The magical materials: which a design uses, and whether one answers to the crafter.

use std::rc::Rc;

use super::fields::{Material, Options, Recipe, Stats};
use super::project::Project;
use super::{exotics, resources};
use crate::catalogue::Ingredient;
use crate::fields::{Field, FieldKind};
use crate::name;
use crate::refusal::Refusal;
use crate::rules::shared::dearness;
use crate::rules::typed::Includes;
use crate::rules::{Action, Role, Scene, Step};

pub const NONE: &str = "none";

fn is_magical(material: &Ingredient) -> bool {
    Material::of(material).kind().eq_ignore_ascii_case("magical")
}

/// A design needs none in hand, so the catalogue's count along with any that the crafter holds.
fn materials(scene: &Scene) -> impl Iterator<Item = &Ingredient> {
    let crafter = &scene.crafter;
    scene.terms.materials.iter().chain(&crafter.stock).chain(crafter.known_materials.iter())
}

fn known(scene: &Scene) -> impl Iterator<Item = &Ingredient> {
    materials(scene).filter(|each| is_magical(each))
}

pub fn names(scene: &Scene) -> Vec<&str> {
    let mut names: Vec<_> = known(scene).map(|each| each.name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// Whether this material is associated with the crafter's Exalt type.
pub fn answers_to_crafter(scene: &Scene, material: &str) -> bool {
    let found = materials(scene).find(|each| each.is_called(material));
    found.is_some_and(|material| {
        is_magical(material) && Material::of(material).exalts().includes(Stats::of(scene).exalt())
    })
}

/// Those that the crafter put into the project.
pub fn named(scene: &Scene) -> impl Iterator<Item = &String> {
    scene.terms.materials.iter().filter(|held| is_magical(held)).map(|held| &held.name)
}

/// A new design's: those chosen or named, else the catalogue's, else the cheapest of the
/// crafter's own.
pub fn chosen(scene: &Scene) -> Result<Vec<String>, Refusal> {
    let mut chosen: Vec<String> = named(scene).cloned().collect();
    let option = Options::of(scene).material();
    if !option.is_empty() && option != NONE {
        let material = name::find(option, "magical material", names(scene), |name| name)?;
        if !chosen.iter().any(|name| name == material) {
            chosen.insert(0, material.to_owned());
        }
    }
    if chosen.is_empty() && option != NONE {
        chosen = Recipe::of(&scene.terms.subject).magical_materials().to_vec();
    }
    if chosen.is_empty() && option != NONE {
        let own = known(scene).filter(|each| answers_to_crafter(scene, &each.name));
        chosen.extend(own.min_by_key(|each| dearness(each)).map(|each| each.name.clone()));
    }
    Ok(chosen)
}

fn unused<'a>(scene: &'a Scene, project: &Project) -> Vec<&'a str> {
    let mut unused = names(scene);
    unused.retain(|name| !project.magical.iter().any(|used| used.eq_ignore_ascii_case(name)));
    unused
}

/// The alternative to a slowdown in design, while a type is left to add.
pub fn addition(scene: &Scene, project: &Project) -> Option<Action> {
    let options: Vec<_> = unused(scene, project).into_iter().map(str::to_owned).collect();
    let help = format!("Such as {}. Every build will use up one.", options.first()?);
    let field =
        Field { required: true, options, ..Field::new("material", FieldKind::Choice, &help) };
    Some(
        Action::new("add material", "Add another magical material", Role::Choice)
            .asking(vec![field]),
    )
}

pub fn add(scene: &Scene, step: &mut Step<Project>, typed: &str) -> Result<(), Refusal> {
    let unused = unused(scene, &step.state);
    let material = name::find(typed, "magical material left to add", unused, |name| name)?;
    Rc::make_mut(&mut step.state.magical).push(material.to_owned());
    step.say(format!("The design now calls for {material}, and the pace holds."));
    if std::mem::take(&mut step.state.mundane) {
        exotics::drop_needless_proposal(&mut step.state);
        step.say(format!(
            "With a magical material, it takes Resources {} and one exotic material fewer.",
            resources::rating(&step.state)
        ));
    }
    Ok(())
}
