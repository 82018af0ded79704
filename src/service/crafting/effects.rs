//! Carries out what a step of the rules decided.

use super::running::{self, Running};
use crate::catalogue::{Entry, EntryKind, Id};
use crate::fields::{Fields, Value};
use crate::item::Item;
use crate::money::Coins;
use crate::rules::{Audience, Effect, Fact, Scene, Step, StoredState, Task};
use crate::service::desk::Desk;
use crate::service::downtime;
use crate::service::gm::{catalogue, inbox};
use crate::service::property::{belongings, lore};
use crate::service::sight::{self, Sight};
use crate::service::view::Outcome;
use crate::store::{Asset, Business, Project, Stage, Topic};
use crate::story::Beat;
use crate::time::Minutes;
use crate::{limits, name, refuse};

pub fn apply(
    desk: &mut Desk<'_>,
    project: &mut Project,
    scene: &Scene,
    step: Step<StoredState>,
) -> Outcome<()> {
    if !step.checks.is_empty() {
        project.rolled = true;
        note_secrets(desk, scene)?;
    }
    desk.entry.secret_roll |= step
        .checks
        .iter()
        .any(|check| check.arithmetic == Audience::Gm || check.audience == Audience::Gm);
    let beats =
        step.checks.into_iter().map(Beat::Check).chain(step.facts.into_iter().map(Beat::Fact));
    desk.entry.story.beats.extend(beats);
    project.state = step.state;
    downtime::hand_back(desk, project, step.unspent)?;
    let mut work = Effects {
        desk,
        project,
        scene,
        item: scene.item.as_ref().map(|item| item.id),
        taken: Vec::new(),
        paid: Coins::NONE,
    };
    step.effects.into_iter().try_for_each(|effect| work.apply(effect))?;
    let Effects { taken, paid, .. } = work;
    say_taken(desk, taken, paid);
    if let Some(ending) = step.ending {
        end(project, ending.label);
    }
    Ok(())
}

/// Says what a step took from the crafter, if it took anything but time.
pub fn say_taken(desk: &mut Desk<'_>, mut goods: Vec<String>, coins: Coins) {
    goods.extend((coins > Coins::NONE).then(|| coins.to_string()));
    let is_paid_elsewhere = !desk.campaign.purse && coins > Coins::NONE;
    let elsewhere = if is_paid_elsewhere { " The coins are paid outside the bot." } else { "" };
    if !goods.is_empty() {
        desk.say(Fact::open(format!("It takes {}.{elsewhere}", goods.join(", "))));
    }
}

pub fn end(project: &mut Project, ending: &str) {
    (project.stage, project.ending) = (Stage::Ended, Some(ending.to_owned()));
    (project.paid, project.waiting) = (Minutes::NONE, None);
}

/// Ends a project from outside the rules, and hands back all that it holds.
pub fn cancel(desk: &mut Desk<'_>, project: &mut Project, ending: &str) -> Outcome<()> {
    // The rules must see it as over, or their questions to a GM would stay open.
    let Running { procedure, scene, state, .. } = Running::truly(desk, project)?;
    project.state = procedure.abandon(&scene, &state, false)?.state;
    desk.shift(project.character, Asset::Coins, std::mem::take(&mut project.terms.coins).0)?;
    for held in std::mem::take(&mut project.terms.materials) {
        desk.shift(project.character, Asset::Material(held.id), held.quantity)?;
    }
    end(project, ending);
    running::save(desk, project)?;
    inbox::close_all(desk, project, ending)
}

/// Records whose secrets bore on the checks, so that each reader is shown only their share.
fn note_secrets(desk: &mut Desk<'_>, scene: &Scene) -> Outcome<()> {
    let materials =
        scene.terms.materials.iter().chain(scene.item.iter().flat_map(|item| &item.materials));
    let story = &mut desk.entry.story;
    story.secrets.extend(materials.filter_map(|material| material.secret(&desk.book.material)));
    story.secrets.sort();
    story.secrets.dedup();
    if !story.secrets.is_empty() {
        running::category(scene).clone_into(&mut story.category);
        desk.entry.secret_roll |= !Sight::of_everyone(desk)?.knows_materials_of(&desk.entry);
    }
    Ok(())
}

struct Effects<'a, 'desk> {
    desk: &'a mut Desk<'desk>,
    project: &'a mut Project,
    scene: &'a Scene,
    /// The item just made, or else the scene's.
    item: Option<Id>,
    taken: Vec<String>,
    paid: Coins,
}

impl Effects<'_, '_> {
    fn apply(&mut self, effect: Effect) -> Outcome<()> {
        let crafter = self.project.character;
        match effect {
            Effect::Make(item, count) => (0..count).try_for_each(|_| self.make((*item).clone()))?,
            Effect::Rework(item) => {
                let old: Item = self.desk.books.get(item.id)?;
                let (item, terms) =
                    (Item { owner: old.owner, curse: old.curse, ..*item }, &self.scene.terms);
                self.desk.save(&item)?;
                if terms.task == Task::Enchant && item.has_enchantment(&terms.subject) {
                    sight::teach_part(
                        self.desk,
                        Some(crafter),
                        &item,
                        &sight::laid(&terms.subject),
                    )?;
                }
            }
            Effect::Curse => {
                if let Some(item) = self.item {
                    let business = Business::Curse {
                        item,
                        draft: None,
                        objection: String::new(),
                        secretly: false,
                    };
                    inbox::raise(self.desk, crafter, Some(self.project), business)?;
                }
            }
            Effect::Tally(key, by) => self.desk.shift(crafter, Asset::Tally(key), by)?,
            Effect::Teach(id) => {
                lore::teach(self.desk, Some(crafter), id)?;
            }
            Effect::Invent(entry) => self.invent(*entry)?,
            Effect::LearnMaterials(category) => self.learn_materials(&category)?,
            Effect::LearnTruth => {
                if let Some(item) = self.item {
                    sight::teach(self.desk, Some(crafter), Topic::Truth, item)?;
                }
            }
            Effect::Pay(coins) => {
                self.desk.shift(crafter, Asset::Coins, -coins.0)?;
                self.project.terms.coins = self.project.terms.coins.plus(coins);
                self.paid = self.paid.plus(coins);
            }
            Effect::Refund(coins) => {
                let coins = coins.min(self.project.terms.coins);
                self.project.terms.coins.0 -= coins.0;
                self.desk.shift(crafter, Asset::Coins, coins.0)?;
            }
            Effect::Consume(material, count) => self.consume(&material, count)?,
            Effect::Return(id, count) => {
                if let Some(held) =
                    self.project.terms.materials.iter_mut().find(|held| held.id == id)
                {
                    let count = count.min(held.quantity);
                    held.quantity -= count;
                    self.desk.shift(crafter, Asset::Material(id), count)?;
                }
                self.project.terms.materials.retain(|held| held.quantity > 0);
            }
            Effect::ConsumeItem(id) => {
                belongings::hand_over(self.desk, crafter, id, None)?;
                self.taken.push(format!("1 {}", self.desk.books.get::<Item>(id)?.face.name));
            }
            Effect::Reword { from, to } => self.reword(&from, &to)?,
        }
        Ok(())
    }

    fn make(&mut self, mut item: Item) -> Outcome<()> {
        let crafter = self.project.character;
        belongings::require_room(self.desk, crafter, 1)?;
        let draft = self
            .scene
            .item
            .as_ref()
            .filter(|draft| self.scene.terms.task == Task::Craft && draft.owner.is_none());
        let is_first = self
            .desk
            .books
            .find::<Item>(self.project.id)?
            .is_none_or(|stored| stored.owner.is_none());
        item.id = if is_first { self.project.id } else { self.desk.new_id() };
        for enchantment in draft.iter().flat_map(|draft| &draft.enchantments).filter(|_| is_first) {
            if !item.has_enchantment(enchantment) {
                item.enchantments.push(enchantment.clone());
            }
        }
        (item.owner, item.maker, item.project) =
            (Some(crafter), Some(crafter), Some(self.project.id));
        self.desk.save(&item)?;
        if item.truth.is_some() {
            sight::teach(self.desk, Some(crafter), Topic::Truth, item.id)?;
        }
        self.item = Some(item.id);
        Ok(())
    }

    fn invent(&mut self, mut entry: Entry) -> Outcome<()> {
        let taken = |desk: &Desk<'_>, entry: &Entry| {
            Ok::<_, crate::store::Error>(
                desk.books.entry_named(entry.kind, &entry.name)?.is_some_and(|old| !old.removed),
            )
        };
        let wanted = name::clipped(&entry.name, limits::NAME_CHARS - 6);
        for number in 2.. {
            match taken(self.desk, &entry)? {
                true if entry.kind == EntryKind::Material => return Ok(()),
                true => entry.name = format!("{wanted} ({number})"),
                false => break,
            }
        }
        catalogue::require_room(self.desk, 1)?;
        entry.fields = entry.fields.or_defaults(self.desk.book.fields_of(entry.kind));
        let entry = catalogue::store(self.desk, Entry { id: Id::NONE, ..entry })?;
        if entry.kind != EntryKind::Material {
            self.project.invented = Some(entry.id);
            sight::teach(self.desk, Some(self.project.character), Topic::Lore, entry.id)?;
        }
        Ok(())
    }

    fn learn_materials(&mut self, category: &str) -> Outcome<()> {
        for material in &self.scene.terms.materials {
            let Some(secret) = material.secret(&self.desk.book.material) else { continue };
            if sight::teach_secret(self.desk, Some(self.project.character), secret, Some(category))?
            {
                let learnt = format!(
                    "{} learns the secret of {}, for {category}: {}",
                    self.scene.crafter.name,
                    material.name,
                    material.fields.text("secret")
                );
                self.desk.say(Fact::for_crafter(learnt));
            }
        }
        Ok(())
    }

    fn consume(&mut self, material: &str, count: i64) -> Outcome<()> {
        let stock = belongings::stock(self.desk, self.project.character)?;
        let Some(held) = stock.into_iter().find(|held| name::same(&held.entry.name, material))
        else {
            refuse!("This needs {count} {material}, and {} has none.", self.scene.crafter.name);
        };
        self.desk.shift(self.project.character, Asset::Material(held.entry.id), -count)?;
        self.taken.push(format!("{count} {}", held.entry.name));
        match self.project.terms.materials.iter_mut().find(|used| used.id == held.entry.id) {
            Some(used) => used.quantity += count,
            None => self.project.terms.materials.push(held.entry.times(count)),
        }
        Ok(())
    }

    fn reword(&mut self, from: &str, to: &str) -> Outcome<()> {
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
        let (books, design) = (self.desk.books, self.project.invented);
        if let Some(design) = design {
            let mut entry = books.entry(design)?;
            reword(&mut entry.fields);
            catalogue::store(self.desk, entry)?;
            for mut other in books
                .open_projects()?
                .into_iter()
                .filter(|other| other.terms.subject.id == design && other.id != self.project.id)
            {
                reword(&mut other.terms.subject.fields);
                self.desk.save(&other)?;
            }
        }
        for mut item in books.all::<Item>()? {
            if item.project == Some(self.project.id) || Some(item.face.recipe.id) == design {
                reword(&mut item.face.fields);
                reword(&mut item.face.recipe.fields);
                self.desk.save(&item)?;
            }
        }
        Ok(())
    }
}
