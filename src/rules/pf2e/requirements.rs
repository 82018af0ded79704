//! What a crafter must have in order to Craft.

use super::feats::Feat;
use super::fields::{Options, Recipe, Stats, Subject};
use super::job::{self, Aim, Work};
use super::rank::Rank;
use super::{formulas, items, runes, tools, transfer};
use crate::catalogue::{Entry, EntryKind};
use crate::name;
use crate::rules::typed::Includes;
use crate::rules::{Lack, Scene};

/// The `casting` of a scroll or a wand, whose crafter picks the spell.
const CHOSEN: &str = "chosen";

pub fn calls_for(subject: &Entry, feat: Feat) -> bool {
    match subject.kind {
        EntryKind::Enchantment => feat == Feat::MAGICAL,
        _ => Recipe::of(subject).feats().includes(feat.name),
    }
}

pub fn are_waived(scene: &Scene) -> bool {
    Feat::CRAFT_ANYTHING.is_in(Stats::of(scene))
}

pub fn takes_a_chosen_spell(subject: &Entry) -> bool {
    name::same(Subject::of(subject).casting(), CHOSEN)
}

/// All that is needed until the check has succeeded.
pub fn to_attempt(scene: &Scene, work: &Work) -> Vec<Lack> {
    let Some(subject) = work.subject(scene) else { return to_work(scene, work) };
    let mut lacks = training(scene, work, subject);
    if work.job.aim.makes_something() {
        lacks.extend(access(scene, subject));
        lacks.extend(spell(scene, subject));
    }
    if work.job.aim == Aim::Formula
        && !formulas::holds_example(scene, subject)
        && !formulas::can_invent(scene, subject)
    {
        lacks.push(format!("Example: you must hold {} until the check.", subject.name));
    }
    lacks.into_iter().map(Lack::Other).chain(to_work(scene, work)).collect()
}

/// What any day of work needs.
pub fn to_work(scene: &Scene, work: &Work) -> Vec<Lack> {
    let mut lacks = to_finish(scene, work);
    if let Some(subject) = work.subject(scene).filter(|_| !are_waived(scene)) {
        lacks.extend(tools::lack(&scene.crafter, tools::needed_for(subject)));
        let needs_workshop =
            subject.kind == EntryKind::Enchantment || Recipe::of(subject).workshop();
        if needs_workshop && work.job.aim != Aim::Formula && !Stats::of(scene).workshop() {
            lacks
                .push(Lack::Other("Workshop: this needs one. A GM says when you have one.".into()));
        }
    }
    lacks
}

/// What has changed since the plan, so that the work could not be finished as agreed.
pub fn to_finish(scene: &Scene, work: &Work) -> Vec<Lack> {
    let sought = work.subject(scene).filter(|_| work.job.aim == Aim::Formula);
    if sought.is_some_and(|it| formulas::has_own(&scene.crafter, it)) {
        let why = "Formula: you have it by now. Abandon this project to get its coins back.";
        return vec![Lack::Other(why.to_owned())];
    }
    let is_as_planned = match work.job.aim {
        Aim::Make => true,
        Aim::Upgrade => items::being_upgraded(scene, &work.job).is_some(),
        Aim::Etch => runes::target(scene, &work.job).is_some(),
        Aim::Transfer => transfer::ends(scene, &work.job).is_some(),
        Aim::Formula => work.subject(scene).is_some(),
    };
    Vec::from_iter((!is_as_planned).then(|| {
        Lack::Other(
            "Something that this project works on is gone or has changed. Put that right, or abandon the project to get its materials back."
                .to_owned(),
        )
    }))
}

fn training(scene: &Scene, work: &Work, subject: &Entry) -> Vec<String> {
    let (skill, level, crafter) = (job::skill(scene), work.job.level, &scene.crafter.name);
    let rank = Rank::for_level(level).max(Rank::named(Subject::of(subject).rank()));
    let mut lacks = Vec::new();
    if skill.level < level {
        lacks
            .push(format!("Level: this is level {level}, and {crafter} is level {}.", skill.level));
    }
    if skill.rank < rank {
        lacks.push(format!(
            "{}: this needs the rank of {rank}, and {crafter} is {}.",
            skill.name, skill.rank
        ));
    }
    let missing =
        Feat::ALL.iter().filter(|it| calls_for(subject, **it) && !it.is_in(Stats::of(scene)));
    lacks.extend(missing.map(|feat| {
        format!("Feat: this needs {}. If you have it, add it with /character edit.", feat.name)
    }));
    lacks
}

fn access(scene: &Scene, subject: &Entry) -> Option<String> {
    let is_open = formulas::is_common(subject)
        || formulas::is_known(&scene.crafter, subject)
        || formulas::has_access(scene, subject)
        || are_waived(scene);
    (!is_open).then(|| {
        format!(
            "Formula: {} is {}. Get its formula with /learn, or ask a GM for access.",
            subject.name,
            Subject::of(subject).rarity()
        )
    })
}

fn spell(scene: &Scene, subject: &Entry) -> Option<String> {
    let spell = match (takes_a_chosen_spell(subject), Options::of(scene).spell()) {
        (true, "") => {
            return Some(
                "Spell: choose one to put in it. The menu has those that you list with /character edit.".to_owned(),
            );
        }
        (true, chosen) => chosen,
        (false, _) => Subject::of(subject).casting(),
    };
    let is_supplied =
        spell.is_empty() || Stats::of(scene).spells().includes(spell) || are_waived(scene);
    (!is_supplied).then(|| {
        format!("Spell: this needs a casting of {spell}. If you or a friend can cast it, add it to your spells with /character edit.")
    })
}
