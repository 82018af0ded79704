//! A stored project, set in its scene so that the rules can be asked about it.

use std::sync::Arc;

use crate::campaign::Clock;
use crate::catalogue::{EntryKind, Id};
use crate::fields::Fields;
use crate::item::Item;
use crate::refusal::Refusal;
use crate::rules::{
    Action, AnyProcedure, Cost, Crafter, HeldItems, Role, Scene, Status, StoredState, Stretch,
    Task, Terms,
};
use crate::store::{Asset, Character, Project, Stage, Visible};
use crate::world::{Result, Sight, World, belongings, ingredients};

pub struct Running {
    pub procedure: &'static dyn AnyProcedure,
    pub scene: Scene,
    pub state: StoredState,
    /// Without the crafter's, once the project has ended.
    pub actions: Vec<Action>,
    waiting_on: Option<String>,
}

impl Running {
    pub fn seen(world: &World<'_>, project: &Project, sight: &Sight) -> Result<Self> {
        let item = project.item.map(|item| world.store.find::<Item>(item)).transpose()?.flatten();
        let mut scene =
            set(world, crafter(world, project.character)?, project.terms.clone(), item)?;
        scene.assistants = project
            .assistants
            .iter()
            .map(|assistant| crafter(world, *assistant))
            .collect::<Result<_>>()?;

        let scene = veiled(scene, sight);
        let procedure = procedure(world, project.terms.task)?;
        let state =
            if sight.gm { project.state.clone() } else { procedure.conceal(&project.state)? };
        let mut actions = procedure.actions(&scene, &state)?;
        actions.retain(|action| match project.stage {
            Stage::Requested => false,
            Stage::Active => true,
            Stage::Ended => matches!(action.role, Role::Ruling(_)),
        });
        let kept_lacks = ingredients::kept_lacks(world, &scene, &[])?;
        for action in
            actions.iter_mut().filter(|it| it.role == Role::Default || it.cost != Cost::Free)
        {
            action.lacks.extend(kept_lacks.iter().cloned());
        }
        Ok(Self {
            procedure,
            scene,
            state,
            actions,
            waiting_on: project.waiting.as_ref().map(|wait| wait.action.clone()),
        })
    }

    pub fn for_crafter(world: &World<'_>, project: &Project) -> Result<Self> {
        Self::seen(world, project, &Sight::of(world, Some(project.character))?)
    }

    pub fn truly(world: &World<'_>, project: &Project) -> Result<Self> {
        Self::seen(world, project, &Sight::of_gm(world))
    }

    pub fn status(&self) -> Result<Status> {
        Ok(self.procedure.status(&self.scene, &self.state)?)
    }

    /// What plain `/work` does: the action whose calendar time is running, or else the default.
    pub fn next_action(&self) -> Option<Action> {
        let awaited =
            self.actions.iter().find(|action| Some(&action.id) == self.waiting_on.as_ref());
        awaited.or_else(|| self.actions.iter().find(|action| action.role == Role::Default)).cloned()
    }

    /// The unrolled work ahead, with the action that does it.
    pub fn stretch(&self) -> Result<Option<(Stretch, &Action)>> {
        let stretch = self.procedure.stretch(&self.scene, &self.state)?;
        let action = |it: &Stretch| self.actions.iter().find(|action| action.id == it.action);
        Ok(stretch.and_then(|stretch| Some((stretch.clone(), action(&stretch)?))))
    }

    pub fn questions(&self) -> Vec<&str> {
        let mut questions = Vec::new();
        for action in &self.actions {
            if let Role::Ruling(question) = &action.role
                && !questions.contains(&question.as_str())
            {
                questions.push(question);
            }
        }
        questions
    }
}

pub fn procedure(
    world: &World<'_>,
    task: Task,
) -> std::result::Result<&'static dyn AnyProcedure, Refusal> {
    world
        .rules
        .procedure(task)
        .ok_or_else(|| Refusal(format!("The {} rules have no such task.", world.rulebook.name)))
}

pub fn stats_of(world: &World<'_>, own: &Fields) -> Fields {
    own.clone().or(&world.campaign.surroundings).or_defaults(&world.rules.stats(&world.house))
}

/// Without their items, which [`set`] adds as the rules need them.
pub fn crafter(world: &World<'_>, id: Id) -> Result<Crafter> {
    let crafter = match world.crafter.take().filter(|kept| kept.id == id) {
        Some(kept) => kept,
        None => load_crafter(world, id)?,
    };
    world.crafter.replace(Some(crafter.clone()));
    Ok(crafter)
}

fn load_crafter(world: &World<'_>, id: Id) -> Result<Crafter> {
    let character: Character = world.store.get(id)?;
    let sight = Sight::of(world, Some(id))?;
    let stock = belongings::stock(world, id)?
        .into_iter()
        .map(|held| sight.material(held.entry.times(held.quantity + held.kit), ""));
    let tallies = world.store.holdings(id)?.into_iter().filter_map(|(asset, amount)| match asset {
        Asset::Tally(key) => Some((key, amount)),
        _ => None,
    });
    let listed = match world.rules.looks_up_materials() {
        true => world.store.catalogue(EntryKind::Material, sight.visible())?,
        false => Vec::new(),
    };
    let taught = sight.lore().filter(|_| world.rules.looks_up_taught());
    let taught_entries = taught.map(|id| Ok(world.store.entry(id)?)).collect::<Result<_>>()?;
    Ok(Crafter {
        id,
        stats: stats_of(world, &character.stats),
        name: character.name,
        coins: world.purse(id)?,
        stock: stock.collect(),
        items: Default::default(),
        known_materials: listed.iter().map(|entry| sight.material(entry.times(0), "")).collect(),
        taught: sight.lore().collect(),
        taught_entries,
        tallies: tallies.collect(),
    })
}

/// A crafter and what the rules asked for, with the items that were found.
pub(super) type Consulted = ((Id, HeldItems), Arc<[Item]>);

/// The crafter's items that a ruleset consults, as the crafter knows them.
fn items_consulted(world: &World<'_>, crafter: Id, wanted: HeldItems) -> Result<Arc<[Item]>> {
    let key = (crafter, wanted);
    if let Some((_, items)) = world.consulted.borrow().iter().find(|(each, _)| *each == key) {
        return Ok(items.clone());
    }
    let items = match &key.1 {
        wanted if *wanted == HeldItems::NONE => Vec::new(),
        HeldItems::All => world.store.items_of(crafter)?,
        wanted => world.store.items_by_recipe(crafter, |name, kind| wanted.takes(name, kind))?,
    };
    let sight = Sight::of(world, Some(crafter))?;
    let items: Arc<[Item]> = items.into_iter().map(|item| sight.item(item)).collect();
    world.consulted.borrow_mut().push((key, items.clone()));
    Ok(items)
}

/// Terms as a new project stores them: with only the house rules that a GM has set.
pub fn stored_terms(world: &World<'_>, terms: Terms) -> Terms {
    Terms { house: world.campaign.house.clone(), ..terms }
}

fn with_whole_house(world: &World<'_>, terms: Terms) -> Terms {
    let house = match terms.house == world.campaign.house {
        true => world.house.clone(),
        false => terms.house.or_defaults(&world.rulebook.house),
    };
    Terms { house, ..terms }
}

/// The true scene of some terms, with no assistants.
pub fn set(
    world: &World<'_>,
    mut crafter: Crafter,
    mut terms: Terms,
    item: Option<Item>,
) -> Result<Scene> {
    terms = with_whole_house(world, terms);
    crafter.items =
        items_consulted(world, crafter.id, world.rules.items_consulted(&terms, item.as_ref()))?
            .to_vec();
    if let Some(own) = item.as_ref().filter(|item| item.owner == Some(crafter.id))
        && crafter.items.iter().all(|held| held.id != own.id)
    {
        let own = Sight::of(world, Some(crafter.id))?.item(own.clone());
        crafter.items.push(own);
    }
    let mut catalogue = Vec::new();
    if terms.task == Task::Learn {
        let materials = world.rulebook.teaches_materials().then_some(EntryKind::Material);
        for kind in [EntryKind::Recipe, EntryKind::Enchantment].into_iter().chain(materials) {
            catalogue.extend(world.store.catalogue(kind, Visible::ToGm)?);
        }
    }
    let mut today = world.campaign.day(world.now);
    if world.campaign.clock == Clock::Free {
        // Nothing waits for tomorrow on a free clock: it is always the day that a bar ends.
        today = today.max(crate::rules::shared::RestBar::last_day(&crafter));
    }
    Ok(Scene { terms, crafter, item, catalogue, today, ..Scene::default() })
}

/// What the crafter's projects keep them busy with.
pub fn occupied(world: &World<'_>, crafter: &Crafter) -> Result<Vec<String>> {
    let mut occupied = Vec::new();
    for other in world.store.open_projects_of(crafter.id)? {
        let procedure = procedure(world, other.terms.task)?;
        let scene = Scene {
            terms: with_whole_house(world, other.terms),
            crafter: crafter.clone(),
            ..Scene::default()
        };
        occupied.extend(
            procedure
                .status(&scene, &other.state)
                .ok()
                .and_then(|status| status.occupies)
                .map(str::to_owned),
        );
    }
    Ok(occupied)
}

/// The kind of item that a scene's materials are being used for.
pub fn category(scene: &Scene) -> &str {
    match &scene.item {
        Some(item) if scene.terms.task != Task::Craft => item.category(),
        _ => scene.terms.subject.category(),
    }
}

pub fn veiled(mut scene: Scene, sight: &Sight) -> Scene {
    scene.terms.materials = sight.materials(&scene.terms.materials, category(&scene));
    scene.item = scene.item.map(|item| sight.item(item));
    // The terms of these tasks hold a copy of the item's recipe.
    if let (Task::Repair | Task::Identify, Some(item)) = (scene.terms.task, &scene.item)
        && item.is_unidentified()
    {
        scene.terms.subject = item.face.recipe.clone();
    }
    scene
}

pub fn is_veiled(scene: &Scene) -> bool {
    scene
        .terms
        .materials
        .iter()
        .chain(scene.item.iter().flat_map(|item| &item.materials))
        .any(|material| material.veiled)
}

/// Projects with the names that tell them apart, such as `Longsword #2`.
pub fn labelled(projects: Vec<Project>) -> Vec<(String, Project)> {
    let names = belongings::handles(projects.iter().map(|project| project.name.as_str()));
    names.into_iter().zip(projects).collect()
}

pub fn save(world: &mut World<'_>, project: &mut Project) -> Result<()> {
    (project.step, project.touched) = (world.entry.id.0, world.now);
    world.entry.project = Some(project.id);
    world.save(project)
}
