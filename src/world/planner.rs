//! Works out what a project would take from a character, changing nothing.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::lore;
use super::supplies::Supplies;
use crate::catalogue::{Entry, EntryKind, Id, Ingredient};
use crate::fields::Fields;
use crate::good::Quote;
use crate::item::{Item, Nature};
use crate::rules::{AnyProcedure, Crafter, Lack, Plan, Scene, StoredState, Task, Terms};
use crate::store::{Character, Project};
use crate::world::ingredients::{self, ItemSlot, Others, SpareItems};
use crate::world::supplies::Swap;
use crate::world::{Result, Sight, World, belongings, outputs, scene};
use crate::{limits, name, refuse};

const MOST_PASSED_OVER: usize = 10;

/// What every plan of one character's needs, loaded once.
pub struct Planner {
    pub crafter: Crafter,
    pub sight: Sight,
    pub supplies: Supplies,
    occupied: Vec<String>,
    spare_items: OnceCell<SpareItems>,
}

pub struct Draft {
    pub procedure: &'static dyn AnyProcedure,
    /// With its secrets. The plan was made from a veiled copy.
    pub scene: Scene,
    /// Its `lacks` are complete: materials and coins too.
    pub plan: Plan<StoredState>,
    pub swaps: Vec<Swap>,
    pub item_slots: Vec<ItemSlot>,
    /// A material was chosen for the player, who should see it before it is used.
    pub has_presumed: bool,
}

impl Draft {
    /// Whether it takes what was quoted, in whatever order.
    pub fn keeps_to(&self, quote: &Quote) -> bool {
        let Quote { coins, materials, items } = self.quote();
        coins == quote.coins
            && items == quote.items
            && BTreeSet::from_iter(&materials) == BTreeSet::from_iter(&quote.materials)
    }

    pub fn quote(&self) -> Quote {
        Quote {
            coins: self.plan.coins,
            items: self.scene.terms.items.clone(),
            materials: self
                .scene
                .terms
                .materials
                .iter()
                .map(|used| (used.id, used.quantity))
                .collect(),
        }
    }

    /// The project's name.
    pub fn name(&self) -> String {
        let subject = &self.scene.terms.subject.name;
        let item = self.scene.item.as_ref().map_or("", |item| &item.face.name);
        let name = match self.scene.terms.task {
            Task::Craft => subject.clone(),
            Task::Enchant => format!("{subject} on {item}"),
            Task::Repair => format!("Repair of {item}"),
            Task::Identify => format!("Study of {item}"),
            Task::Learn => format!("Learning {subject}"),
        };
        name::clipped(name.trim(), limits::NAME_CHARS)
    }
}

impl Planner {
    pub fn of(world: &World<'_>, character: &Character) -> Result<Self> {
        let crafter = scene::crafter(world, character.id)?;
        let occupied = scene::occupied(world, &crafter)?;
        Ok(Self {
            crafter,
            sight: Sight::of(world, Some(character.id))?,
            supplies: Supplies::of(world, character.id)?,
            occupied,
            spare_items: OnceCell::new(),
        })
    }

    /// The plain plan for a recipe, with nothing chosen.
    pub fn draft_recipe(&self, world: &World<'_>, recipe: Entry) -> Result<Draft> {
        self.draft_plain(world, Task::Craft, recipe, None)
    }

    pub fn draft_plain(
        &self,
        world: &World<'_>,
        task: Task,
        subject: Entry,
        item: Option<Item>,
    ) -> Result<Draft> {
        let options = Fields::default().or_defaults(&world.rulebook.option);
        self.draft_terms(
            world,
            Terms {
                task,
                subject,
                quantity: 1,
                options,
                house: world.house.clone(),
                ..Terms::default()
            },
            item,
            &[],
            &[],
        )
    }

    /// `named` is what [`Supplies::read`] made of the materials that the player typed.
    pub fn draft_terms(
        &self,
        world: &World<'_>,
        mut terms: Terms,
        item: Option<Item>,
        named: &[(usize, Option<i64>)],
        preferred_items: &[Id],
    ) -> Result<Draft> {
        let procedure = scene::procedure(world, terms.task)?;
        self.supplies.respell(&mut terms.subject.fields);
        if terms.task == Task::Craft {
            outputs::drop_idle_curse(world, &mut terms.subject)?;
        }
        let others = self.take_others(world, &mut terms)?;
        terms.recipe_coins = others.coins.times(terms.quantity);
        let spared = item.as_ref().map(|item| item.id);
        let mut item_slots = Vec::new();
        for (count, slot) in others.items {
            item_slots.push(self.spare_items(world)?.fill(
                (count * terms.quantity, slot),
                preferred_items,
                spared,
            ));
        }
        terms.items = item_slots.iter().flat_map(|slot| slot.chosen.clone()).collect();
        let needs = procedure.needs(&terms);
        let mut scene = Scene {
            occupied: self.occupied.clone(),
            ..scene::set(world, self.crafter.clone(), terms, item)?
        };
        let (mut passed_over, mut gathered) =
            (Vec::new(), self.supplies.gather(&needs, named, &[])?);
        let mut plan = loop {
            scene.terms.materials.clone_from(&gathered.materials);
            let mut plan = procedure.plan(&scene::veiled(scene.clone(), &self.sight))?;
            for used in &gathered.materials {
                if let Some(lack) = lore::lack(&self.sight, used) {
                    plan.unfit.push(used.id);
                    plan.lacks.push(lack);
                }
            }
            // A default that the rules object to does not serve, so the next is tried.
            let is_unfit = |used: &&Ingredient| {
                named.iter().all(|(material, _)| self.supplies.id(*material) != used.id)
                    && plan.unfit.contains(&used.id)
            };
            let Some(unfit) = gathered.materials.iter().find(is_unfit) else { break plan };
            passed_over.push(unfit.id);
            let other = self.supplies.gather(&needs, named, &passed_over)?;
            let units = |all: &[Ingredient]| all.iter().map(|used| used.quantity).sum::<i64>();
            if units(&other.materials) < units(&gathered.materials)
                || passed_over.len() > MOST_PASSED_OVER
            {
                break plan;
            }
            gathered = other;
        };
        if scene.terms.quantity > plan.batch {
            refuse!("Only {} of this can be made at a time. Lower the quantity.", plan.batch);
        }
        plan.coins = plan.coins.plus(scene.terms.recipe_coins);
        let short = item_slots.iter().filter(|slot| slot.missing > 0);
        gathered.lacks.extend(short.map(|slot| Lack::Goods(slot.name.clone(), slot.missing)));
        let leaving = Vec::from_iter(scene.terms.goods());
        gathered.lacks.extend(
            ingredients::kept_lacks(world, &scene, &leaving)?
                .into_iter()
                .filter(|it| !plan.lacks.contains(it)),
        );
        let coins = self.crafter.coin_lack("this costs", plan.coins);
        plan.lacks = gathered.lacks.into_iter().chain(coins).chain(plan.lacks).collect();
        Ok(Draft {
            procedure,
            scene,
            plan,
            swaps: gathered.swaps,
            has_presumed: gathered.has_presumed || !item_slots.is_empty(),
            item_slots,
        })
    }

    pub fn spare_items(&self, world: &World<'_>) -> Result<&SpareItems> {
        if let Some(items) = self.spare_items.get() {
            return Ok(items);
        }
        let items = SpareItems::of(world, self.crafter.id, &self.sight)?;
        Ok(self.spare_items.get_or_init(|| items))
    }

    /// Leaves only materials in the terms' recipes. The rest is due only for crafting and enchanting.
    fn take_others(&self, world: &World<'_>, terms: &mut Terms) -> Result<Others> {
        let is_item = |slot: &str| {
            if self.supplies.holds_any(slot) {
                return Ok(false);
            }
            let is_known_recipe = || match world.store.entry_named(EntryKind::Recipe, slot)? {
                Some(recipe) => world.store.is_visible(recipe.id, self.sight.visible()),
                None => Ok(false),
            };
            Ok(self.spare_items(world)?.has(slot)
                || (!self.supplies.slots.has(slot) && is_known_recipe()?))
        };
        if let Some(model) = &mut terms.model {
            terms.model_has_other_ingredients = !Others::take_from(model, is_item)?.is_empty();
        }
        let others = Others::take_from(&mut terms.subject, is_item)?;
        terms.has_other_ingredients = !others.is_empty();
        Ok(if matches!(terms.task, Task::Craft | Task::Enchant) {
            others
        } else {
            Others::default()
        })
    }
}

/// What a task can be aimed at, by label: items and, if asked, things still being made.
pub fn targets(
    world: &World<'_>,
    character: Id,
    under_way: bool,
) -> Result<Vec<(String, Vec<Id>)>> {
    let stacks = belongings::stacks(world, character, &Sight::of(world, Some(character))?)?;
    let mut targets: Vec<_> = stacks.into_iter().map(|stack| (stack.handle, stack.ids)).collect();
    if under_way {
        let projects = scene::labelled(world.store.open_projects_of(character)?).into_iter();
        let crafts = projects.filter(|(_, Project { terms, .. })| {
            terms.task == Task::Craft && terms.subject.fields.get("makes").is_none()
        });
        targets.extend(crafts.map(|(label, project)| (label + name::UNDER_WAY, vec![project.id])));
    }
    Ok(targets)
}

/// The unfinished item of a craft project. It takes the project's id, and keeps it when it is made.
pub fn draft_item(world: &World<'_>, project: &Project) -> Result<Item> {
    let mut item = Item::new(Nature::of(&project.terms.subject), project.terms.materials.clone());
    // An invention need not turn out like the recipe whose name it borrows.
    if scene::procedure(world, Task::Craft)?.invents(&project.terms.options, None) {
        item.face.recipe.id = Id::NONE;
    }
    Ok(Item { id: project.id, maker: Some(project.character), project: Some(project.id), ..item })
}
