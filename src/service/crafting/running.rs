//! A stored project, set in its scene so that the rules can be asked about it.

use crate::catalogue::{EntryKind, Id};
use crate::fields::Fields;
use crate::item::Item;
use crate::refusal::Refusal;
use crate::rules::{Action, AnyProcedure, Crafter, Role, Scene, Status, StoredState, Task, Terms};
use crate::service::desk::Desk;
use crate::service::property::belongings;
use crate::service::sight::Sight;
use crate::service::view::Outcome;
use crate::service::{Clock, Ref};
use crate::store::{Asset, Character, Project, Stage, Visible};
use crate::time::Minutes;
use crate::{name, refuse};

pub struct Running {
    pub procedure: &'static dyn AnyProcedure,
    pub scene: Scene,
    pub state: StoredState,
    /// Without the crafter's, once the project has ended.
    pub actions: Vec<Action>,
    waiting_on: Option<String>,
}

impl Running {
    pub fn seen(desk: &Desk<'_>, project: &Project, sight: &Sight) -> Outcome<Self> {
        let mut scene = bare_scene(desk, crafter(desk, project.character)?, project.terms.clone())?;
        scene.item = project.item.map(|item| desk.books.find::<Item>(item)).transpose()?.flatten();
        scene.assistants = project
            .assistants
            .iter()
            .map(|assistant| crafter(desk, *assistant))
            .collect::<Outcome<_>>()?;
        scene.occupied = occupied(desk, &scene.crafter, project.id)?;
        let scene = veiled(scene, sight);
        let procedure = procedure(desk, project.terms.task)?;
        let state =
            if sight.gm { project.state.clone() } else { procedure.conceal(&project.state)? };
        let mut actions = procedure.actions(&scene, &state)?;
        actions.retain(|action| match project.stage {
            Stage::Requested => false,
            Stage::Active => true,
            Stage::Ended => matches!(action.role, Role::Ruling(_)),
        });
        Ok(Self {
            procedure,
            scene,
            state,
            actions,
            waiting_on: project.waiting.as_ref().map(|wait| wait.action.clone()),
        })
    }

    pub fn for_crafter(desk: &Desk<'_>, project: &Project) -> Outcome<Self> {
        Self::seen(desk, project, &Sight::of(desk, Some(project.character))?)
    }

    pub fn truly(desk: &Desk<'_>, project: &Project) -> Outcome<Self> {
        Self::seen(desk, project, &Sight::of_gm(desk))
    }

    pub fn status(&self) -> Outcome<Status> {
        Ok(self.procedure.status(&self.scene, &self.state)?)
    }

    /// What plain `/work` does: the action whose calendar time is running, or else the default.
    pub fn next_action(&self) -> Option<Action> {
        let awaited =
            self.actions.iter().find(|action| Some(&action.id) == self.waiting_on.as_ref());
        awaited.or_else(|| self.actions.iter().find(|action| action.role == Role::Default)).cloned()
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

pub fn procedure(desk: &Desk<'_>, task: Task) -> Result<&'static dyn AnyProcedure, Refusal> {
    desk.rules
        .procedure(task)
        .ok_or_else(|| Refusal(format!("The {} rules have no such task.", desk.book.name)))
}

pub fn stats_of(desk: &Desk<'_>, own: &Fields) -> Fields {
    own.clone().or(&desk.campaign.surroundings).or_defaults(&desk.rules.stats(&desk.house))
}

pub fn crafter(desk: &Desk<'_>, id: Id) -> Outcome<Crafter> {
    let crafter = match desk.crafter.take().filter(|kept| kept.id == id) {
        Some(kept) => {
            debug_assert_eq!(kept, load_crafter(desk, id)?, "a change went past the desk");
            kept
        }
        None => load_crafter(desk, id)?,
    };
    desk.crafter.replace(Some(crafter.clone()));
    Ok(crafter)
}

fn load_crafter(desk: &Desk<'_>, id: Id) -> Outcome<Crafter> {
    let character: Character = desk.books.get(id)?;
    let sight = Sight::of(desk, Some(id))?;
    let stock = belongings::stock(desk, id)?
        .into_iter()
        .map(|held| sight.material(held.entry.times(held.quantity + held.kit), ""));
    let tallies = desk.books.holdings(id)?.into_iter().filter_map(|(asset, amount)| match asset {
        Asset::Tally(key) => Some((key, amount)),
        _ => None,
    });
    let listed = match desk.rules.looks_up_materials() {
        true => desk.books.catalogue(EntryKind::Material, sight.visible())?,
        false => Vec::new(),
    };
    Ok(Crafter {
        id,
        stats: stats_of(desk, &character.stats),
        name: character.name,
        coins: desk.purse(id)?,
        stock: stock.collect(),
        items: desk.books.items_of(id)?.into_iter().map(|item| sight.item(item)).collect(),
        known_materials: listed.iter().map(|entry| sight.material(entry.times(0), "")).collect(),
        taught: sight.lore().collect(),
        tallies: tallies.collect(),
    })
}

pub fn bare_scene(desk: &Desk<'_>, crafter: Crafter, mut terms: Terms) -> Outcome<Scene> {
    terms.house = terms.house.or_defaults(&desk.book.house);
    let mut catalogue = Vec::new();
    if terms.task == Task::Learn {
        let materials = desk.book.teaches_materials().then_some(EntryKind::Material);
        for kind in [EntryKind::Recipe, EntryKind::Enchantment].into_iter().chain(materials) {
            catalogue.extend(desk.books.catalogue(kind, Visible::ToGm)?);
        }
    }
    let mut today = desk.campaign.calendar(desk.now()).0 / Minutes::DAY.0;
    if desk.campaign.clock == Clock::Free {
        // Nothing waits for tomorrow on a free clock: it is always the day that a bar ends.
        today = today.max(crate::rules::shared::RestBar::last_day(&crafter));
    }
    Ok(Scene { terms, crafter, catalogue, today, ..Scene::default() })
}

/// What the crafter's projects other than `except` keep them busy with.
pub fn occupied(desk: &Desk<'_>, crafter: &Crafter, except: Id) -> Outcome<Vec<String>> {
    let mut occupied = Vec::new();
    for other in desk.books.open_projects_besides(crafter.id, except)? {
        let procedure = procedure(desk, other.terms.task)?;
        let scene = Scene { terms: other.terms, crafter: crafter.clone(), ..Scene::default() };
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

/// Work on an item, such as `Repair of Longsword`, also goes by the item's name.
pub fn pick(
    desk: &Desk<'_>,
    character: Option<&Character>,
    typed: &str,
    what: &str,
    projects: Vec<(String, Project)>,
) -> Outcome<Project> {
    let is_on_item = |(_, project): &(String, Project)| {
        let item = project.name.split_once(if project.terms.task == Task::Enchant {
            " on "
        } else {
            " of "
        });
        project.terms.task != Task::Craft
            && (name::same(&project.terms.subject.name, typed)
                || item.is_some_and(|(_, item)| name::same(item, typed)))
    };
    let found = if projects.iter().any(is_on_item) {
        desk.dialogue.find(typed, what, projects, |(label, _)| label)?
    } else {
        let visible = Visible::To(character.map(|each| each.id));
        desk.find_held(visible, typed, what, projects, |(label, _)| label)?
    };
    Ok(found.1)
}

/// The character's project that `named` means; with no name, their only one.
pub fn find(
    desk: &Desk<'_>,
    character: &Character,
    named: Option<&Ref>,
) -> Outcome<Option<Project>> {
    let mut open = labelled(desk.books.open_projects_of(character.id)?);
    Ok(match named {
        Some(Ref::Row(id)) => match desk.books.find::<Project>(*id)? {
            Some(project) if project.character == character.id => Some(project),
            Some(_) => refuse!(
                "A GM has handed that project to someone else. /projects lists {}'s.",
                character.name
            ),
            None => refuse!("A GM has undone that project. /projects lists what is under way."),
        },
        _ if open.is_empty() => {
            refuse!("{} has no project under way. Start one with /craft.", character.name)
        }
        Some(Ref::Typed(typed)) => {
            let what = format!("project of {}'s", character.name);
            Some(pick(desk, Some(character), typed, &what, open)?)
        }
        None if open.len() == 1 => open.pop().map(|(_, project)| project),
        None => None,
    })
}

pub fn save(desk: &mut Desk<'_>, project: &mut Project) -> Outcome<()> {
    (project.step, project.touched) = (desk.entry.id.0, desk.now());
    desk.entry.project = Some(project.id);
    desk.save(project)
}
