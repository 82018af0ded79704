//! What a recipe asks for besides materials: coins, made items, and things that it only keeps at
//! hand. The rules see none of these, so they work alike in every ruleset.

use crate::catalogue::{Entry, Id, Ingredient};
use crate::good::Good;
use crate::item::Item;
use crate::money::Coins;
use crate::name::{self, Names};
use crate::rules::{Lack, Scene, Task};
use crate::world::belongings::{self, Stack};
use crate::world::{Result, Sight, World};

/// The parts of a recipe's `materials` that are not materials.
#[derive(Default)]
pub struct Others {
    pub coins: Coins,
    pub items: Vec<(i64, String)>,
}

impl Others {
    /// Takes them out of the recipe. `is_item` is asked about each name.
    pub fn take_from(
        recipe: &mut Entry,
        mut is_item: impl FnMut(&str) -> Result<bool>,
    ) -> Result<Self> {
        let (mut others, mut materials) = (Self::default(), Vec::new());
        for (count, name) in recipe.fields.amounts("materials").iter().cloned() {
            match Coins::in_amounts(count, &name) {
                Some(coins) => others.coins = others.coins.plus(coins),
                None if is_item(&name)? => others.items.push((count, name)),
                None => materials.push((count, name)),
            }
        }
        if !others.is_empty() {
            recipe.fields.remove("materials");
            if !materials.is_empty() {
                recipe.fields.set("materials", materials);
            }
        }
        Ok(others)
    }

    pub fn is_empty(&self) -> bool {
        self.coins == Coins::NONE && self.items.is_empty()
    }
}

/// A crafter's items that could go into a project, as they know them, the first choice first.
pub struct SpareItems {
    stacks: Vec<Stack>,
    recipes: Names,
}

/// The items chosen for one of a recipe's slots.
pub struct ItemSlot {
    pub name: String,
    pub chosen: Vec<Id>,
    /// What is chosen, in words.
    pub taken: Vec<String>,
    pub missing: i64,
    /// Each stack that would serve, with as many of its items as the slot takes.
    pub options: Vec<(String, Vec<Id>)>,
}

fn serves(world: &World<'_>, item: &Item) -> bool {
    !item.ruined && world.rules.is_whole(item)
}

fn is_plain(item: &Item) -> bool {
    item.curse.is_none()
        && item.enchantments.is_empty()
        && item.damage == 0
        && !item.is_unidentified()
}

impl SpareItems {
    pub fn of(world: &World<'_>, crafter: Id, sight: &Sight) -> Result<Self> {
        let in_use = world.store.items_in_use(crafter)?;
        let mut stacks = belongings::stacks(world, crafter, sight)?;
        for stack in &mut stacks {
            stack.ids.retain(|id| in_use.iter().all(|(item, ..)| item != id));
        }
        stacks.retain(|stack| serves(world, &stack.sample) && !stack.ids.is_empty());
        stacks.sort_by_cached_key(|Stack { sample, .. }| {
            let has_secret = sample.materials.iter().any(crate::rules::shared::is_strange);
            (!is_plain(sample), has_secret, world.rules.worth(&sample.face, &world.house))
        });
        let recipes = stacks.iter().map(|stack| &stack.sample.face.recipe.name).collect();
        Ok(Self { stacks, recipes })
    }

    pub fn has(&self, recipe: &str) -> bool {
        self.recipes.has(recipe)
    }

    /// The items of the stack that goes by this handle.
    pub fn called(&self, handle: &str) -> Option<&[Id]> {
        self.stacks.iter().find(|it| name::same(&it.handle, handle)).map(|it| &it.ids[..])
    }

    /// `preferred` items go in first, and `spared` never.
    pub fn fill(
        &self,
        (count, slot): (i64, String),
        preferred: &[Id],
        spared: Option<Id>,
    ) -> ItemSlot {
        let places = self.recipes.whole(&slot).into_iter().flat_map(|(_, places)| places);
        let stacks: Vec<_> = places.map(|at| &self.stacks[at]).collect();
        let usable = |stack: &Stack| -> Vec<Id> {
            stack.ids.iter().copied().filter(|id| Some(*id) != spared).collect()
        };
        let mut chosen: Vec<_> = stacks.iter().flat_map(|stack| usable(stack)).collect();
        chosen.sort_by_key(|id| !preferred.contains(id));
        chosen.truncate(count as usize);

        let label = |stack: &Stack| match is_plain(&stack.sample) {
            true => stack.handle.clone(),
            false => format!(
                "{} ({})",
                stack.handle,
                name::clipped(&belongings::in_one_line(&stack.properties), 60)
            ),
        };
        let taken = stacks.iter().filter_map(|stack| {
            let count = stack.ids.iter().filter(|id| chosen.contains(id)).count();
            (count > 0).then(|| format!("{count} {}", label(stack)))
        });
        let option = |stack: &&Stack| {
            (label(stack), usable(stack).into_iter().take(count as usize).collect())
        };
        ItemSlot {
            taken: taken.collect(),
            missing: count - chosen.len() as i64,
            options: stacks.iter().map(option).collect(),
            name: slot,
            chosen,
        }
    }
}

/// What the subject `keeps` that the crafter has not got, once the materials and items that are
/// `leaving` have gone.
pub fn kept_lacks(world: &World<'_>, scene: &Scene, leaving: &[Good]) -> Result<Vec<Lack>> {
    if !matches!(scene.terms.task, Task::Craft | Task::Enchant) {
        return Ok(Vec::new());
    }
    let mut lacks = Vec::new();
    for kept in scene.terms.subject.fields.list("keeps") {
        let stays = |held: &Ingredient| {
            leaving.iter().all(|good| match *good {
                Good::Material(id, count) => id != held.id || count < held.quantity,
                _ => true,
            })
        };
        if scene.crafter.stock.iter().any(|held| held.fits(kept) && stays(held)) {
            continue;
        }
        let items =
            world.store.items_by_recipe(scene.crafter.id, |recipe, _| name::same(recipe, kept))?;
        if items.iter().all(|item| !serves(world, item) || leaving.contains(&Good::Item(item.id))) {
            lacks.push(Lack::Goods(kept.clone(), 1));
        }
    }
    Ok(lacks)
}
