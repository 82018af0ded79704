//! What a project leaves behind: the design document, and the artifact built from it.

use super::exotics::{self, Exotic};
use super::fields::{Outline, Recipe, Workmanship};
use super::flaws::{self, Flaws};
use super::level::{Figures, Level};
use super::project::{Phase, Project};
use crate::catalogue::{Entry, EntryKind, Ingredient};
use crate::fields::Fields;
use crate::good::Good;
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::rules::{Effect, Ending, Scene, Step};
use crate::{name, refuse};

/// Leaves room for " design", and for what the catalogue adds to a name that is taken.
const NAME_CHARS: usize = 60;

pub fn is_design(recipe: &Entry) -> bool {
    !Recipe::of(recipe).design_of().is_empty()
}

pub fn artifact_name(recipe: &Entry) -> &str {
    if is_design(recipe) { Recipe::of(recipe).design_of() } else { &recipe.name }
}

/// An item's own fields over its recipe's, which are all that a granted item has.
pub fn properties(item: &Item) -> Fields {
    item.face.fields.clone().or(&item.face.recipe.fields)
}

pub fn is_thaumaturgic(item: &Item) -> bool {
    Workmanship::of(&properties(item)).thaumaturgy()
}

pub fn is_magitech(fields: &Fields) -> bool {
    let outline = Outline::of(fields);
    outline.magitech() || outline.stores_essence()
}

pub fn describe(item: &Item) -> Vec<String> {
    let fields = properties(item);
    let mut phrases = vec![format!("Level {} artifact", Level::of(&fields))];
    phrases.extend(is_magitech(&fields).then(|| "Magitech: needs maintenance".to_owned()));
    phrases.extend(is_thaumaturgic(item).then(|| "Made with Thaumaturgy".to_owned()));
    let flaws = Flaws::read(&fields).list;
    phrases.extend(
        flaws
            .iter()
            .map(|flaw| flaws::phrase(flaw.rating, flaw.words.as_deref().unwrap_or_default())),
    );
    phrases
}

pub fn check_recipe(recipe: &Entry) -> Result<(), Refusal> {
    let fields = &recipe.fields;
    let level = Level::of(fields);
    if level != Level::NOT_APPLICABLE && Figures::any_in(fields) {
        let keys = name::some_of(Figures::KEYS, "and");
        refuse!("Only an N/A artifact has its own {keys}. Clear them, or make its level N/A.");
    }
    let ratings = Workmanship::of(recipe).flaw_ratings();
    if ratings.len() != Workmanship::of(recipe).flaws().len()
        || ratings.iter().any(|rating| flaws::read_rating(rating).is_none())
    {
        refuse!(
            "Give flaw ratings one number from 1 to 5 for each of the flaws, in the same order."
        );
    }
    let mundane = Recipe::of(recipe).magical_materials().is_empty();
    let figures = Some(Figures::chosen(fields));
    let needed = exotics::needed(&Project { level, mundane, figures, ..Project::default() });
    if is_design(recipe) && Exotic::listed_in(fields).len() < needed {
        let needed = name::counted(needed as i64, "exotic material");
        refuse!("This design needs {needed}. List them in exotic materials or exotic tools.");
    }
    Ok(())
}

/// The catalogue's entry, or what is known of an invention.
fn recipe(scene: &Scene, project: &Project) -> Entry {
    let mut recipe = scene.terms.subject.clone();
    if scene.terms.is_invention() {
        recipe.fields.set("category", "invention");
        recipe.fields.set("description", scene.terms.note.as_str());
        recipe.fields.set(Outline::LEVEL, project.level.to_string());
    }
    recipe
}

fn design(scene: &Scene, project: &Project) -> Entry {
    let Entry { name: artifact, mut fields, .. } = recipe(scene, project);
    let exotics = |tool| -> Vec<String> {
        let listed = project.exotics.iter().filter(|exotic| exotic.tool == tool);
        listed.map(|exotic| exotic.name.clone()).collect()
    };
    fields.set(Recipe::DESIGN_OF, artifact.as_str());
    fields.set(Outline::LEVEL, project.level.to_string());
    fields.set(Outline::MAGITECH, project.magitech);
    fields.set(Recipe::MAGICAL_MATERIALS, project.magical.to_vec());
    fields.set(Recipe::EXOTIC_MATERIALS, exotics(false));
    fields.set(Recipe::EXOTIC_TOOLS, exotics(true));
    flaws::write(scene, &project.flaws, &mut fields);
    if project.level == Level::NOT_APPLICABLE {
        project.figures().write(&mut fields);
    }
    let name = format!("{} design", name::clipped(&artifact, NAME_CHARS));
    Entry::new(EntryKind::Recipe, &name, fields)
}

/// Ends the design phase, once its rolls are made and its exotic materials named.
pub fn write_if_complete(scene: &Scene, step: &mut Step<Project>) {
    let project = &mut step.state;
    if project.phase != Phase::Naming || exotics::unnamed(project) > 0 {
        return;
    }
    project.flaws.written = project.flaws.list.len();
    project.phase = Phase::Construction;
    (project.successes, project.theories, project.slowed) = (0, 0, 0);
    (project.purchases, project.purchase_failed) = (0, false);
    let design = design(scene, project);
    step.effects.push(Effect::Invent(design.into()));
    step.say(
        "The design is finished, and in /recipes. Build it now, keep it for later, or /give it.",
    );
    step.decision = true;
}

pub fn make_artifact(scene: &Scene, step: &mut Step<Project>) {
    let project = &step.state;
    let mut face = Nature::of(&recipe(scene, project));
    face.name = artifact_name(&scene.terms.subject).to_owned();
    face.fields.set(Outline::LEVEL, project.level.to_string());
    face.fields.set(Outline::MAGITECH, project.magitech);
    let thaumaturgy = project.thaumaturgy || Workmanship::of(&face.recipe).thaumaturgy();
    face.fields.set(Workmanship::THAUMATURGY, thaumaturgy);
    flaws::write(scene, &project.flaws, &mut face.fields);

    let is_tool = |held: &Ingredient| held.kind() == "tool" || project.is_exotic_tool(held);
    let (tools, mut materials): (Vec<_>, Vec<_>) =
        scene.terms.materials.iter().cloned().partition(is_tool);
    // A one-roll construction takes its materials in this very step.
    materials.extend(step.effects.iter().filter_map(|effect| {
        let Effect::Consume(name, quantity) = effect else { return None };
        let taken = scene.crafter.stock.iter().find(|held| held.name == *name)?;
        Some(Ingredient { quantity: *quantity, ..taken.clone() })
    }));
    let is_flawed = project.flaws.present().next().is_some();
    step.say(format!("{} is complete.", face.name));
    step.effects
        .extend(tools.iter().map(|tool| Effect::Return(Good::Material(tool.id, tool.quantity))));
    step.effects.push(Effect::Make(Item::new(face, materials).into(), 1));
    end(step, Ending::success("Made").marked("Flawed", is_flawed));
}

pub fn end(step: &mut Step<Project>, ending: Ending) {
    step.state.phase = Phase::Done;
    (step.state.decision, step.state.request) = (None, None);
    step.ending = Some(ending);
}

/// Ends the project with no artifact. Only the flaws in a finished design still need words.
pub fn end_unbuilt(
    scene: &Scene,
    step: &mut Step<Project>,
    ending: Ending,
    materials_return: bool,
) {
    let flaws = &mut step.state.flaws;
    flaws.list.truncate(flaws.written);
    if materials_return && scene.terms.coins > Coins::NONE {
        step.effects.push(Effect::Return(Good::Coins(scene.terms.coins)));
    }
    let held = &scene.terms.materials;
    if !held.is_empty() && materials_return {
        step.say("The materials come back.");
        step.effects
            .extend(held.iter().map(|held| Effect::Return(Good::Material(held.id, held.quantity))));
    } else if !held.is_empty() {
        step.say("Dice have been rolled, so the materials are lost.");
        let kept = held.iter().filter(|held| step.state.is_exotic_tool(held));
        step.effects
            .extend(kept.map(|held| Effect::Return(Good::Material(held.id, held.quantity))));
    }
    end(step, ending);
}
