//! Carries out what a step of the rules decided.

use super::holders::{self, Holder};
use super::lore;
use super::scene::Running;
use crate::catalogue::{Entry, EntryKind, Id};
use crate::dice::Dice;
use crate::fields::{Fields, Value};
use crate::good::Good;
use crate::item::Item;
use crate::money::Coins;
use crate::rules::{Action, Audience, Effect, Fact, Scene, Step, StoredState, Task};
use crate::store::{Asset, Business, Project, Stage, Topic};
use crate::story::Beat;
use crate::time::Minutes;
use crate::world::outputs::{self, Output};
use crate::world::{
    Result, Sight, World, belongings, downtime, goods, inbox, knowledge, listings, scene,
};
use crate::{limits, name, refuse};

/// One step of the rules, on the true scene. Says whether it leaves something to decide.
pub fn take(
    world: &mut World<'_>,
    project: &mut Project,
    action: &Action,
    input: &Fields,
    dice: &mut dyn Dice,
) -> Result<bool> {
    let Running { procedure, scene, state, .. } = Running::truly(world, project)?;
    let step = procedure.step(&scene, &state, &action.id, input, dice)?;
    let decision = step.decision;
    if step.checks.is_empty() && step.facts.is_empty() && !action.is_for_gm() {
        world.say(Fact::open(format!("{}: done.", action.label)));
    }
    apply(world, project, &scene, step, dice)?;
    Ok(decision)
}

pub fn apply(
    world: &mut World<'_>,
    project: &mut Project,
    scene: &Scene,
    step: Step<StoredState>,
    dice: &mut dyn Dice,
) -> Result<()> {
    let spares_items = step.spares_items();
    if !step.checks.is_empty() {
        project.rolled = true;
        note_secrets(world, scene)?;
    }
    world.entry.secret_roll |= step
        .checks
        .iter()
        .any(|check| check.arithmetic == Audience::Gm || check.audience == Audience::Gm);
    let beats =
        step.checks.into_iter().map(Beat::Check).chain(step.facts.into_iter().map(Beat::Fact));
    world.entry.story.beats.extend(beats);
    project.state = step.state;
    downtime::hand_back(world, project, step.unspent)?;
    let mut work = Effects {
        world,
        project,
        scene,
        dice,
        item: scene.item.as_ref().map(|item| item.id),
        made: None,
        cursed: Vec::new(),
        taken: Vec::new(),
        returned: Vec::new(),
    };
    step.effects.into_iter().try_for_each(|effect| work.apply(effect))?;
    if spares_items {
        scene.terms.items.iter().try_for_each(|item| work.hand_back(&Good::Item(*item)))?;
    }
    let Effects { taken, returned, .. } = work;
    say_taken(world, &taken)?;
    let returned = listed(world, &returned)?;
    if !returned.is_empty() {
        world.say(Fact::open(format!("{} gets back {}.", scene.crafter.name, returned)));
    }
    if let Some(ending) = step.ending {
        end(project, ending.label);
    }
    Ok(())
}

/// Says what a step took from the crafter, if it took anything but time.
pub fn say_taken(world: &mut World<'_>, goods: &[Good]) -> Result<()> {
    let is_paid_elsewhere = !world.campaign.purse && coins_among(goods) > Coins::NONE;
    let elsewhere = if is_paid_elsewhere { " The coins are paid outside the bot." } else { "" };
    let goods = listed(world, goods)?;
    if !goods.is_empty() {
        world.say(Fact::open(format!("It takes {goods}.{elsewhere}")));
    }
    Ok(())
}

fn coins_among(goods: &[Good]) -> Coins {
    let coins = |good: &Good| if let Good::Coins(coins) = good { *coins } else { Coins::NONE };
    goods.iter().map(coins).fold(Coins::NONE, Coins::plus)
}

/// With the coins last, as one sum.
fn listed(world: &World<'_>, goods: &[Good]) -> Result<String> {
    let (mut things, coins) = (goods.to_vec(), coins_among(goods));
    things.retain(|good| !matches!(good, Good::Coins(_) | Good::Material(_, 0)));
    let things = Some(goods::in_words(world, &things)?).filter(|words| !words.is_empty());
    let coins = (coins > Coins::NONE).then(|| coins.to_string());
    Ok(things.into_iter().chain(coins).collect::<Vec<_>>().join(", "))
}

pub fn end(project: &mut Project, ending: &str) {
    (project.stage, project.ending) = (Stage::Ended, Some(ending.to_owned()));
    (project.paid, project.waiting) = (Minutes::NONE, None);
}

/// Ends a project from outside the rules, and hands back all that it holds.
pub fn cancel(world: &mut World<'_>, project: &mut Project, ending: &str) -> Result<()> {
    // The rules must see it as over, or their questions to a GM would stay open.
    let Running { procedure, scene, state, .. } = Running::truly(world, project)?;
    project.state = procedure.abandon(&scene, &state, false)?.state;
    let (crafter, held) = (project.character, Vec::from_iter(project.terms.goods()));
    holders::transfer(world, Holder::Project(project), Holder::Character(crafter), &held)?;
    end(project, ending);
    scene::save(world, project)?;
    inbox::close_all(world, project, ending)
}

/// Records whose secrets bore on the checks, so that each reader is shown only their share.
fn note_secrets(world: &mut World<'_>, scene: &Scene) -> Result<()> {
    if !world.rulebook.secrets_bend_rolls() {
        return Ok(());
    }
    let materials =
        scene.terms.materials.iter().chain(scene.item.iter().flat_map(|item| &item.materials));
    let story = &mut world.entry.story;
    story
        .secrets
        .extend(materials.filter_map(|material| material.secret(&world.rulebook.material)));
    story.secrets.sort();
    story.secrets.dedup();
    if !story.secrets.is_empty() {
        scene::category(scene).clone_into(&mut story.category);
        world.entry.secret_roll |= !Sight::of_everyone(world)?.knows_materials_of(&world.entry);
    }
    Ok(())
}

struct Effects<'a, 'world> {
    world: &'a mut World<'world>,
    project: &'a mut Project,
    scene: &'a Scene,
    dice: &'a mut dyn Dice,
    /// The item just made, or else the scene's.
    item: Option<Id>,
    /// The items of the last making, which may have given only materials.
    made: Option<Vec<Id>>,
    cursed: Vec<Id>,
    taken: Vec<Good>,
    returned: Vec<Good>,
}

impl Effects<'_, '_> {
    fn apply(&mut self, effect: Effect) -> Result<()> {
        let crafter = self.project.character;
        match effect {
            Effect::Make(item, count) => {
                self.made = Some(Vec::new());
                (0..count).try_for_each(|_| self.produce(&item))?
            }
            Effect::Rework(item) => {
                let old: Item = self.world.store.get(item.id)?;
                let (item, terms) =
                    (Item { owner: old.owner, curse: old.curse, ..*item }, &self.scene.terms);
                self.world.save(&item)?;
                if terms.task == Task::Enchant && item.has_enchantment(&terms.subject) {
                    knowledge::teach_part(
                        self.world,
                        Some(crafter),
                        &item,
                        &knowledge::laid(&terms.subject),
                    )?;
                }
            }
            Effect::Refit(item) => {
                let Item { id, face, enchantments, ruined, .. } = *item;
                self.world.save(&Item {
                    face,
                    enchantments,
                    ruined,
                    ..self.world.store.get(id)?
                })?;
            }
            Effect::Curse => match self.made.clone() {
                Some(made) if made.is_empty() => self
                    .world
                    .say(Fact::for_crafter("Only an item can bear a curse, so none is laid.")),
                Some(made) => made.into_iter().try_for_each(|item| self.curse(item))?,
                None => self.item.into_iter().try_for_each(|item| self.curse(item))?,
            },
            Effect::Tally(key, by) => self.world.shift(crafter, Asset::Tally(key), by)?,
            Effect::Teach(id) => {
                lore::teach(self.world, Some(crafter), id)?;
            }
            Effect::Invent(entry) => self.invent(*entry)?,
            Effect::LearnMaterials(category) => self.learn_materials(&category)?,
            Effect::LearnTruth => {
                if let Some(item) = self.item {
                    knowledge::teach(self.world, Some(crafter), Topic::Truth, item)?;
                }
            }
            Effect::Spend(good) => self.spend(good)?,
            Effect::Consume(material, count) => self.consume(&material, count)?,
            Effect::Return(good) => self.hand_back(&good)?,
            Effect::Reword { from, to } => self.reword(&from, &to)?,
        }
        Ok(())
    }

    fn produce(&mut self, made: &Item) -> Result<()> {
        // A fake is one thing, whatever it is passed off as.
        if made.truth.is_some() || made.face.recipe.fields.get("makes").is_none() {
            return self.make(made.clone()).map(drop);
        }
        for output in outputs::roll(self.world, made, self.dice)? {
            match output {
                Output::Material(id, count) => {
                    self.world.shift(self.project.character, Asset::Material(id), count)?
                }
                Output::Items(item, count) => {
                    belongings::require_room(self.world, self.project.character, count as usize)?;
                    for _ in 0..count {
                        let id = self.make((*item).clone())?;
                        if outputs::is_cursed(&item.face.recipe) {
                            self.curse(id)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Asks the GMs for an item's curse, once.
    fn curse(&mut self, item: Id) -> Result<()> {
        if !self.cursed.contains(&item) {
            self.cursed.push(item);
            let business =
                Business::Curse { item, draft: None, objection: String::new(), secretly: false };
            inbox::raise(self.world, self.project.character, Some(self.project), business)?;
        }
        Ok(())
    }

    fn make(&mut self, mut item: Item) -> Result<Id> {
        let crafter = self.project.character;
        belongings::require_room(self.world, crafter, 1)?;
        let draft = self
            .scene
            .item
            .as_ref()
            .filter(|draft| self.scene.terms.task == Task::Craft && draft.owner.is_none());
        let is_first = self
            .world
            .store
            .find::<Item>(self.project.id)?
            .is_none_or(|stored| stored.owner.is_none());
        item.id = if is_first { self.project.id } else { self.world.new_id() };
        for enchantment in draft.iter().flat_map(|draft| &draft.enchantments).filter(|_| is_first) {
            if !item.has_enchantment(enchantment) {
                item.enchantments.push(enchantment.clone());
            }
        }
        (item.owner, item.maker, item.project) =
            (Some(crafter), Some(crafter), Some(self.project.id));
        self.world.save(&item)?;
        if item.truth.is_some() {
            knowledge::teach(self.world, Some(crafter), Topic::Truth, item.id)?;
        }
        self.item = Some(item.id);
        self.made.get_or_insert_default().push(item.id);
        Ok(item.id)
    }

    fn invent(&mut self, mut entry: Entry) -> Result<()> {
        let taken = |world: &World<'_>, entry: &Entry| {
            Ok::<_, crate::store::Error>(
                world.store.entry_named(entry.kind, &entry.name)?.is_some_and(|old| !old.removed),
            )
        };
        let wanted = name::clipped(&entry.name, limits::NAME_CHARS - 6);
        for number in 2.. {
            match taken(self.world, &entry)? {
                true if entry.kind == EntryKind::Material => return Ok(()),
                true => entry.name = format!("{wanted} ({number})"),
                false => break,
            }
        }
        listings::require_room(self.world, 1)?;
        entry.fields = entry.fields.or_defaults(self.world.rulebook.fields_of(entry.kind));
        let entry = listings::store(self.world, Entry { id: Id::NONE, ..entry })?;
        if entry.kind != EntryKind::Material {
            self.project.invented = Some(entry.id);
            knowledge::teach(self.world, Some(self.project.character), Topic::Lore, entry.id)?;
        }
        Ok(())
    }

    fn learn_materials(&mut self, category: &str) -> Result<()> {
        for material in &self.scene.terms.materials {
            let Some(secret) = material.secret(&self.world.rulebook.material) else { continue };
            if knowledge::teach_secret(
                self.world,
                Some(self.project.character),
                secret,
                Some(category),
            )? {
                let learnt = format!(
                    "{} learns the secret of {}, for {category}: {}",
                    self.scene.crafter.name,
                    material.name,
                    material.fields.text("secret")
                );
                self.world.say(Fact::for_crafter(learnt));
            }
        }
        Ok(())
    }

    fn consume(&mut self, material: &str, count: i64) -> Result<()> {
        let stock = belongings::stock(self.world, self.project.character)?;
        let Some(held) = stock.into_iter().find(|held| name::same(&held.entry.name, material))
        else {
            refuse!("This needs {count} {material}, and {} has none.", self.scene.crafter.name);
        };
        self.spend(Good::Material(held.entry.id, count))
    }

    fn spend(&mut self, good: Good) -> Result<()> {
        let (crafter, goods) = (Holder::Character(self.project.character), [good]);
        holders::transfer(self.world, crafter, Holder::Project(self.project), &goods)?;
        self.taken.extend(goods);
        Ok(())
    }

    fn hand_back(&mut self, good: &Good) -> Result<()> {
        let goods = Vec::from_iter(holders::held_part(self.project, good));
        let crafter = Holder::Character(self.project.character);
        holders::transfer(self.world, Holder::Project(self.project), crafter, &goods)?;
        self.returned.extend(goods);
        Ok(())
    }

    fn reword(&mut self, from: &str, to: &str) -> Result<()> {
        let reword = |fields: &mut Fields| {
            for (key, value) in fields.clone().iter() {
                if let Value::List(list) = value {
                    fields.set(
                        key,
                        list.iter()
                            .map(|each| if each == from { to } else { each }.to_owned())
                            .collect::<Vec<_>>(),
                    );
                }
            }
        };
        let (store, design) = (*self.world.store, self.project.invented);
        if let Some(design) = design {
            let mut entry = self.world.store.entry(design)?;
            reword(&mut entry.fields);
            listings::store(self.world, entry)?;
            for mut other in store
                .open_projects()?
                .into_iter()
                .filter(|other| other.terms.subject.id == design && other.id != self.project.id)
            {
                reword(&mut other.terms.subject.fields);
                self.world.save(&other)?;
            }
        }
        for mut item in store.all::<Item>()? {
            if item.project == Some(self.project.id) || Some(item.face.recipe.id) == design {
                reword(&mut item.face.fields);
                reword(&mut item.face.recipe.fields);
                self.world.save(&item)?;
            }
        }
        Ok(())
    }
}
