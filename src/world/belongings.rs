//! What one character holds, grouped by what the viewer can tell apart.

use std::collections::{BTreeMap, HashMap};

use crate::catalogue::{Entry, Id};
use crate::item::{Curse, Inscription, Item};
use crate::rules::{Onlooker, Task};
use crate::store::{Asset, Character};
use crate::world::{Result, Sight, World, scene};
use crate::{limits, name, refuse};

pub struct Held {
    /// With its secrets.
    pub entry: Entry,
    pub quantity: i64,
    /// Starting tools, which cannot be traded or used up.
    pub kit: i64,
}

pub fn stock(world: &World<'_>, character: Id) -> Result<Vec<Held>> {
    let mut counts: BTreeMap<Id, (i64, i64)> = BTreeMap::new();
    for (asset, amount) in world.store.holdings(character)? {
        match asset {
            Asset::Material(id) => counts.entry(id).or_default().0 = amount,
            Asset::Kit(id) => counts.entry(id).or_default().1 = amount,
            _ => {}
        }
    }
    counts
        .into_iter()
        .map(|(id, (quantity, kit))| Ok(Held { entry: world.store.entry(id)?, quantity, kit }))
        .collect()
}

/// The tallies that a character can see and give away.
pub fn tokens(world: &World<'_>, character: Id) -> Result<Vec<(String, i64)>> {
    let held = world.rulebook.tokens.iter().map(|token| {
        Ok((token.clone(), world.store.holding(character, &Asset::Tally(token.clone()))?))
    });
    held.collect()
}

/// Items that look the same to the viewer.
pub struct Stack {
    pub handle: String,
    /// Oldest first.
    pub ids: Vec<Id>,
    pub name: String,
    pub properties: Vec<String>,
    /// The oldest, as the viewer knows it.
    pub sample: Item,
}

pub fn stacks(world: &World<'_>, character: Id, sight: &Sight) -> Result<Vec<Stack>> {
    let viewer = sight
        .character
        .filter(|_| !sight.gm)
        .map(|viewer| scene::crafter(world, viewer))
        .transpose()?;
    let onlooker = viewer
        .as_ref()
        .map_or(if sight.gm { Onlooker::Gm } else { Onlooker::Anyone }, Onlooker::Character);
    let mut stacks: Vec<Stack> = Vec::new();
    let mut places = HashMap::new();
    for item in world.store.items_of(character)? {
        let item = sight.item(item);
        let (name, properties) = (item.face.name.clone(), properties(world, &item, onlooker));
        let place = *places.entry((name.clone(), properties.clone())).or_insert(stacks.len());
        if place == stacks.len() {
            let (handle, ids) = (String::new(), Vec::new());
            stacks.push(Stack { handle, ids, name, properties, sample: item.clone() });
        }
        stacks[place].ids.push(item.id);
    }
    let handles = handles(stacks.iter().map(|stack| stack.name.as_str()));
    Ok(stacks.into_iter().zip(handles).map(|(stack, handle)| Stack { handle, ..stack }).collect())
}

/// `item` has already passed through the onlooker's [`Sight`].
pub fn properties(world: &World<'_>, item: &Item, onlooker: Onlooker<'_>) -> Vec<String> {
    // Its condition comes first, so that a list which cuts the line short still shows it.
    let mut properties = Vec::from_iter(item.ruined.then(|| world.rulebook.ruined.clone()));
    properties.extend((item.damage > 0).then(|| format!("Damaged: −{}", item.damage)));
    properties.extend(item.curse.as_ref().map(|_| "Cursed".to_owned()));
    let inscribed = |part: fn(&Inscription) -> &String| {
        item.inscription.as_ref().map(part).filter(|it| !it.is_empty())
    };
    properties.extend(inscribed(|it| &it.name).map(|name| format!("Called “{name}”")));
    properties.extend(world.rules.describe(item, onlooker, &world.house));
    if !item.materials.is_empty() {
        let names = item.materials.iter().map(|material| &material.name);
        properties.push(format!("Made of {}", name::some_of(names, "and")));
    }
    let known = item.materials.iter().filter(|material| material.has_secret());
    properties.extend(known.map(|material| {
        format!("Secret of {}: {}", material.name, material.fields.text("secret"))
    }));
    properties.extend(item.enchantments.iter().map(|laid| match laid.fields.text("effect") {
        "" => format!("Enchanted: {}", laid.name),
        effect => format!("Enchanted: {} ({effect})", laid.name),
    }));
    properties.extend(item.curse.iter().flat_map(curse_lines));
    properties
        .extend(inscribed(|it| &it.description).map(|words| format!("Its maker says: “{words}”")));
    properties
}

pub fn in_one_line(properties: &[String]) -> String {
    properties.iter().map(|each| each.trim_end_matches('.')).collect::<Vec<_>>().join("; ")
}

pub fn curse_lines(Curse { benefit, drawback, trigger }: &Curse) -> [String; 3] {
    [format!("Benefit: {benefit}"), format!("Drawback: {drawback}"), format!("Trigger: {trigger}")]
}

/// Numbers the names that repeat, so that a typed name never picks one of them by chance.
pub fn handles<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let names: Vec<_> = names.map(|name| (name, name::key(name))).collect();
    let mut counts: HashMap<&str, (usize, usize)> = HashMap::new();
    names.iter().for_each(|(_, key)| counts.entry(key).or_default().0 += 1);
    let numbered = names.iter().map(|(name, key)| match counts.get_mut(key.as_str()) {
        Some((2.., seen)) => {
            *seen += 1;
            format!("{name} #{seen}")
        }
        _ => (*name).to_owned(),
    });
    numbered.collect()
}

/// The oldest `count` of `ids` that no project is using. Projects of different tasks can share an
/// item, so with `task` only those of that task count.
pub fn free_items(
    world: &World<'_>,
    character: Id,
    ids: &[Id],
    count: usize,
    task: Option<Task>,
) -> Result<Vec<Id>> {
    let mut using = world.store.items_in_use(character)?;
    using.retain(|(item, _, its_task)| {
        ids.contains(item) && task.is_none_or(|task| task == *its_task)
    });
    let free: Vec<_> = ids
        .iter()
        .copied()
        .filter(|id| using.iter().all(|(item, ..)| item != id))
        .take(count)
        .collect();
    match using.first() {
        _ if free.len() == count => Ok(free),
        Some((_, project, _)) => {
            refuse!("That item is in use for {project}. Finish or abandon that project first.")
        }
        None => refuse!(
            "{} has only {} of that item.",
            world.store.get::<Character>(character)?.name,
            free.len()
        ),
    }
}

/// Moves an item to another character, or out of play.
pub fn hand_over(world: &mut World<'_>, from: Id, item: Id, to: Option<Id>) -> Result<()> {
    let Some(item) = world.store.find::<Item>(item)?.filter(|item| item.owner == Some(from)) else {
        refuse!("{} no longer has one of the items.", world.store.get::<Character>(from)?.name);
    };
    world.involve(from);
    if let Some(to) = to {
        require_room(world, to, 1)?;
        world.involve(to);
    }
    world.save(&Item { owner: to, ..item })
}

pub fn require_room(world: &World<'_>, character: Id, more: usize) -> Result<()> {
    if world.store.count_items_of(character)? + more > limits::ITEMS_PER_CHARACTER {
        let name = world.store.get::<Character>(character)?.name;
        refuse!(
            "{name} cannot hold more than {} items. Sell or drop some first.",
            limits::ITEMS_PER_CHARACTER
        );
    }
    Ok(())
}
