//! What gets made: an honest item, or a disguise or forgery with an honest item's face.

use super::fields::{House, Made, Recipe};
use super::job::Job;
use super::work::Progress;
use super::{rank, skill};
use crate::catalogue::{Entry, Ingredient};
use crate::item::{Item, Nature};
use crate::money::Coins;
use crate::name;
use crate::rules::{Scene, Terms};

/// The recipe that the finished item will seem to be of.
fn imitated(job: Job, terms: &Terms) -> &Entry {
    terms.model.as_ref().filter(|_| job == Job::Disguise).unwrap_or(&terms.subject)
}

/// Whether a disguise passes for an item of another category.
pub fn changes_category(job: Job, terms: &Terms) -> bool {
    !name::same(terms.subject.category(), imitated(job, terms).category())
}

/// The coins that a forgery takes, which are none if the recipe names its materials.
pub fn cheapest_fake(recipe: &Entry, house: House<'_>) -> Coins {
    match Recipe::of(recipe).materials() {
        [] => rank::raw_materials(recipe, rank::Rank::of(recipe).lower(1), house),
        _ => Coins::NONE,
    }
}

/// Whether a disguise costs less than a forgery of what it passes for, and so sells at a profit.
pub fn undercuts_forgery(job: Job, terms: &Terms) -> bool {
    job == Job::Disguise
        && job.raw_materials(terms) < cheapest_fake(imitated(job, terms), House::of(terms))
}

/// Whether a disguise may be so far from the real item that a GM must judge it.
pub fn is_far_fetched(progress: &Progress, terms: &Terms) -> bool {
    let job = progress.job(terms);
    let (real, seeming) = (&terms.subject, imitated(job, terms));
    // Dice and a ballista are both "other", which says nothing of how they look.
    let are_unsorted = real.category() == "other" && seeming.category() == "other";
    // A stored project that lacks the flag was begun when a shared skill was likeness enough.
    let is_unlike = progress.other_category
        || (changes_category(job, terms)
            && !name::same(Recipe::of(real).skill(), Recipe::of(seeming).skill()));
    real.id != seeming.id && (are_unsorted || is_unlike || progress.undercuts)
}

/// The named materials to gather. A fake needs some of each that shows on what it imitates.
pub fn slots(job: Job, terms: &Terms) -> Vec<(i64, String)> {
    let mut slots = Recipe::of(&terms.subject).materials().to_vec();
    if job == Job::Forge {
        let (cheap, full) = (job.raw_materials(terms).0, Job::Create.raw_materials(terms).0);
        for (count, _) in slots.iter_mut().filter(|_| cheap < full) {
            *count = 1.max(count.saturating_mul(cheap).saturating_add(full - 1) / full);
        }
    }
    for (_, shown) in Recipe::of(imitated(job, terms)).materials() {
        if !slots.iter().any(|(_, slot)| name::same(slot, shown)) {
            slots.push((1, shown.clone()));
        }
    }
    slots
}

/// How many of each material went in beyond what the fake's slots take.
fn extras(job: Job, terms: &Terms) -> Vec<i64> {
    let used = &terms.materials;
    let mut left: Vec<_> = used.iter().map(|held| held.quantity).collect();
    let mut slots = slots(job, terms);
    // A slot that names its material is filled before one that takes any of a kind.
    slots.sort_by_key(|(_, slot)| !used.iter().any(|held| name::same(&held.name, slot)));
    for substitutes in [false, true] {
        for (open, slot) in &mut slots {
            for (held, left) in used.iter().zip(&mut left) {
                if held.fits(slot) || (substitutes && held.substitute) {
                    let share = (*left).min(*open);
                    (*left, *open) = (*left - share, *open - share);
                }
            }
        }
    }
    left
}

/// What an honest item would list, drawn from what went into the fake: the imitated recipe's
/// materials, and any extras, which an honest item can have too.
fn veneer(job: Job, terms: &Terms) -> Vec<Ingredient> {
    let (used, seeming) = (&terms.materials, Recipe::of(imitated(job, terms)).materials());
    let mut shown: Vec<Ingredient> = Vec::new();
    for (count, slot) in seeming {
        let found = used.iter().find(|held| held.fits(slot));
        let found = found.or_else(|| used.iter().find(|held| held.substitute));
        let Some(material) = found else { continue };
        match shown.iter_mut().find(|listed| listed.id == material.id) {
            Some(listed) => listed.quantity += count,
            None => shown.push(Ingredient { quantity: *count, ..material.clone() }),
        }
    }
    let inner = Recipe::of(&terms.subject).materials();
    for (held, extra) in used.iter().zip(extras(job, terms)) {
        let fits_any = |slots: &[(i64, String)]| slots.iter().any(|(_, slot)| held.fits(slot));
        let is_covered =
            job == Job::Disguise && !fits_any(seeming) && (held.substitute || fits_any(inner));
        match shown.iter_mut().find(|listed| listed.id == held.id) {
            Some(listed) => listed.quantity += extra,
            None if !is_covered => shown.push(held.clone()),
            None => {
                shown.extend((extra > 0).then(|| Ingredient { quantity: extra, ..held.clone() }))
            }
        }
    }
    shown
}

/// What sets a fake's project apart from an honest one of the same name.
pub fn aim(job: Job, terms: &Terms) -> Option<String> {
    match (job, &terms.model) {
        (Job::Disguise, Some(model)) => Some(format!(
            "Disguised: to all but the maker and the GM, it will pass for {}.",
            model.name
        )),
        (Job::Forge, _) => Some(
            "A forgery: it will pass for the real thing, but work once or twice at most."
                .to_owned(),
        ),
        _ => None,
    }
}

pub fn mar(nature: &mut Nature, flaw: &str) {
    if !flaw.is_empty() {
        nature.fields.set(Made::FLAW, flaw);
    }
}

pub fn finished(job: Job, scene: &Scene, flaw: &str) -> Item {
    let (Terms { subject, materials, .. }, house) = (&scene.terms, House::of(scene));
    let mut real = Nature::of(subject);
    mar(&mut real, flaw);
    match job {
        Job::Disguise => real.fields.set(Made::STYLE, "disguised"),
        Job::Forge => {
            real.name = format!("Forged {}", subject.name);
            let lower = rank::price(subject, job.rank(&scene.terms), house);
            real.value = rank::worth(&real, house).min(lower);
            real.fields.set(Made::STYLE, "forgery");
            real.fields.set(Made::MAKER_MODIFIER, skill::modifier(&scene.crafter, subject).amount);
        }
        _ => return Item::new(real, materials.clone()),
    }
    let shown = veneer(job, &scene.terms);
    let unseen = materials.iter().filter(|held| shown.iter().all(|listed| listed.id != held.id));
    let unseen: Vec<_> = unseen.map(|held| held.name.clone()).collect();
    if !unseen.is_empty() {
        real.fields.set(Made::UNSEEN_MATERIALS, unseen);
    }
    Item { truth: Some(real), ..Item::new(Nature::of(imitated(job, &scene.terms)), shown) }
}

pub fn is_forgery(truth: &Nature) -> bool {
    Made::of(truth).style() == "forgery"
}
