//! Making an item, or upgrading one to a stronger version.

use super::feats::Feat;
use super::fields::{Made, Options, Recipe, Stats, Subject};
use super::job::{Aim, Job, Work};
use super::{formulas, plan, requirements, runes, tables};
use crate::catalogue::Entry;
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::rules::shared::materials_of_one;
use crate::rules::{Choice, Effect, Ending, Plan, Scene, Step};
use crate::{name, refuse};

const BATCH: i64 = 4;
const EFFICIENT_BATCH: i64 = 8;
const SHODDY_PERCENT: i64 = 25;

/// Whether it is a permanent item with weaker or stronger versions.
pub fn has_versions(recipe: &Entry) -> bool {
    !Subject::of(recipe).family().is_empty() && !Recipe::of(recipe).consumable()
}

pub fn is_destroyed(item: &Item) -> bool {
    item.ruined || Recipe::of(item).hp().is_some_and(|most| item.damage >= most)
}

/// Its Price without runes.
pub fn bare_price(item: &Item) -> Coins {
    item.face.recipe.price().cost(if Made::of(item).shoddy() { SHODDY_PERCENT } else { 100 })
}

fn batch(scene: &Scene) -> i64 {
    let (subject, recipe) = (&scene.terms.subject, Recipe::of(&scene.terms.subject));
    let is_efficient = Feat::EFFICIENT_ALCHEMY.is_in(Stats::of(scene))
        && requirements::calls_for(subject, Feat::ALCHEMICAL);
    match (recipe.consumable() && recipe.bundle().is_none(), is_efficient) {
        (false, _) => 1,
        (true, false) => BATCH,
        (true, true) => EFFICIENT_BATCH,
    }
}

fn can_be_shoddy(scene: &Scene) -> bool {
    Feat::JUNK_TINKER.is_in(Stats::of(scene)) && Subject::of(&scene.terms.subject).level() == 0
}

fn price_of_one(scene: &Scene) -> Coins {
    scene.terms.subject.price().cost(if Options::of(scene).shoddy() { SHODDY_PERCENT } else { 100 })
}

pub fn draft(scene: &Scene) -> Result<Plan<Work>, Refusal> {
    let (subject, options) = (&scene.terms.subject, Options::of(scene));
    if options.shoddy() && !can_be_shoddy(scene) {
        refuse!("Only a level 0 item can be shoddy, and only with Junk Tinker. Leave shoddy out.");
    }
    let mut job = Job {
        level: Subject::of(subject).level(),
        dc: tables::item_dc(subject),
        days: formulas::days(&scene.crafter, subject),
        price: price_of_one(scene).times(scene.terms.quantity).0,
        ..Job::default()
    };
    let weaker = plan::held(scene, |item| {
        has_versions(subject)
            && formulas::is_higher_version(subject, &item.face.recipe)
            && name::same(item.category(), subject.category())
            && !Made::of(item).shoddy()
    });
    let mut lines = Vec::new();
    let picked = plan::picked(options.upgrade(), "weaker version of yours", &weaker)?;
    if let Some((_, old)) = picked {
        (job.aim, job.source) = (Aim::Upgrade, old.id);
        job.price = (job.price - old.face.recipe.price().0).max(0);
        job.replaces.clone_from(&old.face.recipe.name);
        lines.push(format!("It upgrades your {}, for the difference in Price.", old.face.name));
    }
    let mut choices = Vec::new();
    if !weaker.is_empty() {
        let upgrades =
            weaker.iter().map(|(handle, _)| (handle.clone(), format!("Upgrade your {handle}")));
        let ways = [(String::new(), "Make a new one".to_owned())].into_iter().chain(upgrades);
        choices.push(
            Choice::new(Options::UPGRADE, "New, or an upgrade?", ways)
                .set_to(picked.map_or("", |(handle, _)| handle)),
        );
    }
    let spells = Stats::of(scene).spells();
    if requirements::takes_a_chosen_spell(subject) && !spells.is_empty() {
        choices.push(Choice::new(Options::SPELL, "Which spell?", spells.iter().map(|it| (it, it))));
    }
    if can_be_shoddy(scene) {
        let ways = [("no", "Sound materials"), ("yes", "Shoddy, at a quarter of the Price")];
        choices.push(Choice::new(Options::SHODDY, "Make it from junk?", ways));
    }
    let batch = batch(scene);
    let warnings = Vec::from_iter((batch > 1 && scene.terms.quantity == 1).then(|| {
        format!("Up to {batch} can share the days and the check. Set the quantity under Details.")
    }));
    let typed =
        Vec::from_iter(requirements::takes_a_chosen_spell(subject).then_some(Options::SPELL));
    Ok(Plan { lines, warnings, choices, typed, batch, ..Plan::new(Work::of(job)) })
}

fn nature(scene: &Scene) -> Nature {
    let (subject, options) = (&scene.terms.subject, Options::of(scene));
    let mut nature = Nature { value: price_of_one(scene), ..Nature::of(subject) };
    if options.shoddy() {
        nature.fields.set(Made::SHODDY, true);
    }
    if requirements::takes_a_chosen_spell(subject) {
        nature.fields.set(Made::SPELL, options.spell());
    }
    nature
}

pub fn make(scene: &Scene, step: &mut Step<Work>) {
    let item = Item::new(nature(scene), materials_of_one(&scene.terms));
    step.effects.push(Effect::Make(item.into(), scene.terms.quantity));
    step.ending = Some(Ending::success("Made"));
}

/// The weaker version, while the crafter still holds it as it was.
pub fn being_upgraded<'a>(scene: &'a Scene, job: &Job) -> Option<&'a Item> {
    let held = scene.crafter.items.iter().find(|item| item.id == job.source);
    held.filter(|item| !is_destroyed(item) && item.face.recipe.name == job.replaces)
}

pub fn upgrade(scene: &Scene, old: &Item, step: &mut Step<Work>) {
    let (mut face, added) = (nature(scene), Coins(step.state.job.price));
    face.value = old.face.value.plus(added);
    face.fields.set(Made::UPGRADES, Made::of(old).upgrades().unwrap_or_default().plus(added));
    face.fields = face.fields.or(&old.face.fields);
    step.say(format!("{} becomes {}.", old.face.name, face.name));
    if old.face.name != old.face.recipe.name {
        face.name.clone_from(&old.face.name);
    }
    step.effects.push(Effect::Refit(Item { face, ..old.clone() }.into()));
    step.ending = Some(Ending::success("Upgraded"));
}

pub fn describe(item: &Item) -> Vec<String> {
    let (recipe, made) = (Recipe::of(item), Made::of(item));
    let kind = if recipe.base_item().is_empty() { item.category() } else { recipe.base_item() };
    let summary = format!("Level {} {} {kind}", runes::level_of(item), Subject::of(item).rarity());
    let mut phrases = vec![summary.trim_end().to_owned()];
    phrases.extend(made.shoddy().then(|| "Shoddy".to_owned()));
    phrases.extend(recipe.bundle().map(|pieces| format!("Bundle of {pieces}")));
    phrases.extend((!made.spell().is_empty()).then(|| format!("Spell: {}", made.spell())));
    phrases.extend(recipe.hp().map(|most| {
        let left = if item.ruined { 0 } else { (most - item.damage).max(0) };
        format!("Hardness {}, {left} of {most} Hit Points", recipe.hardness())
    }));
    phrases
}
