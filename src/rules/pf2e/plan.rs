//! What every plan to Craft has in common: its halves, its check, and the crafter's feats.

use super::degree::Degree;
use super::feats::Feat;
use super::fields::{Options, Recipe, Stats, Subject};
use super::job::{self, Aim, Work};
use super::questions::{self, Question};
use super::{items, raw_materials, requirements};
use crate::catalogue::Entry;
use crate::item::Item;
use crate::money::Coins;
use crate::refusal::Refusal;
use crate::rules::{Choice, Plan, Scene};
use crate::{name, refuse};

/// How far from the crafter's level the menu of monsters reaches.
const MONSTER_SPREAD: i64 = 4;

/// An item of the crafter's, with a name that tells it from the others.
pub type Held<'a> = (String, &'a Item);

/// Of several that read alike, only the oldest is listed.
pub fn held(scene: &Scene, serves: impl Fn(&Item) -> bool) -> Vec<Held<'_>> {
    let items =
        scene.crafter.items.iter().filter(|item| !items::is_destroyed(item) && serves(item));
    let mut held: Vec<_> = items.map(|item| (handle(item), item)).collect();
    held.sort_by_key(|(handle, item)| (handle.clone(), item.id));
    held.dedup_by(|later, first| later.0 == first.0);
    held
}

fn handle(item: &Item) -> String {
    let mut handle = item.face.name.clone();
    if !item.enchantments.is_empty() {
        handle +=
            &format!(" with {}", name::some_of(item.enchantments.iter().map(|it| &it.name), "and"));
    }
    handle + if item.damage > 0 { " (damaged)" } else { "" }
}

pub fn picked<'a, 'item>(
    typed: &str,
    what: &str,
    among: &'a [Held<'item>],
) -> Result<Option<&'a Held<'item>>, Refusal> {
    (!typed.is_empty()).then(|| name::find(typed, what, among, |(handle, _)| handle)).transpose()
}

/// Completes a draft that has only its job and what is particular to that.
pub fn complete(
    scene: &Scene,
    subject: &Entry,
    mut plan: Plan<Work>,
) -> Result<Plan<Work>, Refusal> {
    if plan.state.job.aim.makes_something() {
        ask_about_requirements(scene, subject, &mut plan.state);
        offer_feats(scene, subject, &mut plan)?;
    }
    let surplus = raw_materials::surplus(&scene.terms, &plan.state.job);
    plan.state.worked_off = surplus.min(plan.state.job.second_half()).0;
    let (terms, work) = (&scene.terms, &plan.state);
    let attempt = work.attempt(scene);
    plan.coins = raw_materials::coins(terms, &work.job);
    plan.lacks.extend(requirements::to_attempt(scene, work));
    let paid = plan.coins.plus(terms.recipe_coins);
    plan.risk = raw_materials::Loss::of(terms, paid, Coins(scene.crafter.coins.0 - paid.0))
        .in_words()
        .map(|lost| format!("{lost}, on a critical failure"));
    plan.lines.extend([
        format!(
            "The Price is {}. Supply half, work for {}, and then roll.",
            Coins(work.job.price),
            name::counted(work.job.days, "day")
        ),
        attempt.in_words(),
        "A failure returns the materials, and a critical failure ruins a tenth of them.".to_owned(),
    ]);
    plan.lines.extend(attempt.advice());
    plan.warnings.extend(attempt.certainty());
    plan.warnings.extend(second_half(scene, work));
    plan.warnings.extend(raw_materials::waste(terms, &work.job));
    plan.warnings.extend(questions::warning(scene, work));
    Ok(plan)
}

fn ask_about_requirements(scene: &Scene, subject: &Entry, work: &mut Work) {
    if !Subject::of(subject).requirement().is_empty() && !requirements::are_waived(scene) {
        work.questions.push(Question::Requirement);
    }
    if !Recipe::of(subject).precious_material().is_empty() {
        work.questions.push(Question::PreciousMaterial);
    }
}

fn offer_feats(scene: &Scene, subject: &Entry, plan: &mut Plan<Work>) -> Result<(), Refusal> {
    let (stats, options) = (Stats::of(scene), Options::of(scene));
    let monster = job::monster_level(scene);
    if options.monster_level() != monster {
        refuse!("Only an item made with Monster Crafting has a monster level. Leave it out.");
    }
    plan.state.questions.extend(monster.map(|_| Question::Monster));
    if Feat::MONSTER.is_in(stats) && plan.state.job.aim != Aim::Etch {
        let levels = (stats.level() - MONSTER_SPREAD).max(0)..=stats.level() + MONSTER_SPREAD;
        let monsters = levels
            .map(|level| (level.to_string(), format!("Survival, with a level {level} monster")));
        let ways =
            [(String::new(), "Crafting, with no monster".to_owned())].into_iter().chain(monsters);
        let choice = Choice::new(Options::MONSTER_LEVEL, "Use a monster's body?", ways);
        plan.choices
            .push(choice.set_to(&monster.map(|level| level.to_string()).unwrap_or_default()));
    }
    plan.state.specialty = job::is_of_own_trade(scene, subject);
    if Feat::SPECIALTY.is_in(stats) && Recipe::of(subject).trade().is_empty() && monster.is_none() {
        // The plan counts on a yes, as the odds do.
        plan.state.specialty = options.specialty();
        plan.state.questions.extend(options.specialty().then_some(Question::Specialty));
        let ways = [("no", "Outside my specialty"), ("yes", "In my specialty, if a GM agrees")];
        plan.choices.push(Choice::new(Options::SPECIALTY, "Is it in your specialty?", ways));
    }
    Ok(())
}

fn second_half(scene: &Scene, work: &Work) -> Option<String> {
    let owed = |degree| Coins(work.owed().0 - job::junk_saving(scene, work, degree).0);
    let [days, fewer] = [Degree::Success, Degree::CriticalSuccess]
        .map(|degree| job::days_to_clear(owed(degree), job::rate(scene, degree)));
    let critical = match fewer {
        _ if fewer == days => String::new(),
        0 => " A critical success leaves nothing to pay.".to_owned(),
        _ => format!(" A critical success cuts that to {}.", name::counted(fewer, "day")),
    };
    (days > 0).then(|| {
        format!(
            "After a success, pay {} more or work it off in {}.{critical}",
            owed(Degree::Success),
            name::counted(days, "day")
        )
    })
}
