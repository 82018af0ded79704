//! Moving a rune from one of the crafter's items to another, or swapping two.

use super::fields::{Options, Subject};
use super::job::{Aim, Job, Work};
use super::{items, plan, runes, tables};
use crate::catalogue::Entry;
use crate::item::Item;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::rules::shared::item_of;
use crate::rules::{Choice, Effect, Ending, Plan, Scene, Step};
use crate::{name, refuse};

const COST_PERCENT: i64 = 10;

/// The two items, with the rune that leaves each.
pub struct Ends<'a> {
    source: &'a Item,
    rune: &'a Entry,
    target: &'a Item,
    swapped: Option<&'a Entry>,
}

impl Ends<'_> {
    fn source_after(&self) -> Item {
        let item = runes::exchanged(self.source, Some(self.rune), self.swapped);
        Item { ruined: runes::is_runestone(self.source), ..item }
    }

    fn target_after(&self) -> Item {
        runes::exchanged(self.target, self.swapped, Some(self.rune))
    }

    /// Each rune that moves, with where it goes.
    fn moves(&self) -> impl Iterator<Item = (&Entry, &Item)> {
        [(self.rune, self.target)].into_iter().chain(self.swapped.map(|rune| (rune, self.source)))
    }

    /// An item, and a rune of its own that would stay and could not share it with the newcomer.
    fn clash(&self) -> Option<(&Item, &Entry)> {
        let stays = |held: &&Entry| !self.moves().any(|(rune, _)| std::ptr::eq(rune, *held));
        self.moves().find_map(|(rune, item)| Some((item, runes::rivals(rune, item).find(stays)?)))
    }
}

/// The plan for `/enchant`, which is a transfer if the crafter names a source, and else an etching.
pub fn draft_or_etch(scene: &Scene) -> Result<Plan<Work>, Refusal> {
    let (target, rune, from) = (item_of(scene)?, &scene.terms.subject, Options::of(scene).from());
    runes::check_target(target)?;
    let sources =
        plan::held(scene, |item| item.id != target.id && runes::named(item, &rune.name).is_some());
    let etching = runes::draft(scene, target);
    // Where it cannot be etched, a transfer is all that the crafter can have meant.
    let can_etch = etching.is_ok();
    let only_way = sources.first().filter(|_| !can_etch);
    let source = plan::picked(from, "item of yours with that rune", &sources)?.or(only_way);
    let mut plan = match source {
        Some((_, source)) => draft(scene, source, target)?,
        None => etching?,
    };
    if !sources.is_empty() {
        let moves = sources
            .iter()
            .map(|(handle, _)| (handle.clone(), format!("Transfer it from {handle}")));
        let etch = can_etch.then(|| (String::new(), "Etch a new rune".to_owned()));
        let ways = etch.into_iter().chain(moves);
        let choice = Choice::new(Options::FROM, "Etch it, or transfer it?", ways);
        plan.choices.insert(0, choice.set_to(source.map_or("", |(handle, _)| handle)));
    }
    Ok(plan)
}

fn draft(scene: &Scene, source: &Item, target: &Item) -> Result<Plan<Work>, Refusal> {
    let rune = runes::named(source, &scene.terms.subject.name).unwrap_or(&scene.terms.subject);
    let is_from_stone = runes::is_runestone(source);
    let swappable: Vec<_> = (target.enchantments.iter())
        .filter(|held| runes::is_property(held) == runes::is_property(rune))
        .filter(|held| !is_from_stone && !name::same(&held.name, &rune.name))
        .collect();
    let forced = runes::rivals(rune, target).find(|held| swappable.contains(held));
    let swapped = match Options::of(scene).swap() {
        "" => forced,
        typed => {
            Some(*name::find(typed, "rune that can be swapped for it", &swappable, |it| &it.name)?)
        }
    };
    let ends = Ends { source, rune, target, swapped };
    if let Some((item, held)) = ends.clash() {
        refuse!(
            "{} already has {}. Move that rune to another item first.",
            item.face.name,
            held.name
        );
    }
    let level = ends.moves().map(|(rune, _)| Subject::of(rune).level()).max().unwrap_or_default();
    let price = ends.moves().map(|(rune, _)| rune.price()).max().filter(|_| !is_from_stone);
    let job = Job {
        aim: Aim::Transfer,
        level,
        dc: tables::level_dc(level),
        days: 1,
        price: price.unwrap_or(Coins::NONE).cost(COST_PERCENT).0,
        source: source.id,
        replaces: swapped.map(|held| held.name.clone()).unwrap_or_default(),
    };
    let misfit = ends.moves().find(|(rune, item)| !runes::fits(rune, item));
    let mut plan = Plan::new(Work { unfit: misfit.is_some(), ..Work::of(job) });
    if let Some((rune, item)) = misfit {
        plan.warnings.push(format!(
            "{} cannot take {}, so this will be a critical failure.",
            item.face.name, rune.name
        ));
    } else {
        plan.state
            .questions
            .extend(ends.moves().filter_map(|(rune, item)| runes::usage_question(rune, item)));
        plan.warnings.extend(
            is_from_stone.then(|| "The runestone breaks once its rune has moved.".to_owned()),
        );
        plan.warnings.extend(runes::dormancy_warning(source, &ends.source_after()));
        plan.warnings.extend(runes::dormancy_warning(target, &ends.target_after()));
    }
    plan.lines
        .push(format!("{} moves from {} to {}.", rune.name, source.face.name, target.face.name));
    plan.warnings.extend(
        swapped.map(|held| format!("{} moves to {} in exchange.", held.name, source.face.name)),
    );
    if forced.is_none() && !swappable.is_empty() {
        let swaps =
            swappable.iter().map(|held| (held.name.clone(), format!("Swap it for {}", held.name)));
        let ways = [(String::new(), "Move only this rune".to_owned())].into_iter().chain(swaps);
        plan.choices.push(
            Choice::new(Options::SWAP, "Swap two runes?", ways).set_to(&plan.state.job.replaces),
        );
    }
    Ok(plan)
}

/// Both items, while they are as they were planned.
pub fn ends<'a>(scene: &'a Scene, job: &Job) -> Option<Ends<'a>> {
    let (target, swapped) = runes::target(scene, job)?;
    let source = scene
        .crafter
        .items
        .iter()
        .find(|item| item.id == job.source && !items::is_destroyed(item))?;
    let rune = runes::named(source, &scene.terms.subject.name)?;
    Some(Ends { source, rune, target, swapped }).filter(|ends| ends.clash().is_none())
}

pub fn finish(ends: &Ends<'_>, step: &mut Step<Work>) {
    for (rune, item) in ends.moves() {
        step.say(format!("{} moves to {}.", rune.name, item.face.name));
    }
    if runes::is_runestone(ends.source) {
        step.say("The runestone breaks.");
    }
    step.effects.push(Effect::Rework(ends.target_after().into()));
    step.effects.push(Effect::Refit(ends.source_after().into()));
    step.ending = Some(Ending::success("Transferred"));
}
