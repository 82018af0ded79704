//! Planning a project: its cost, its days, what is missing and the choices to make first.

use super::job::{self, Method};
use super::project::Progress;
use super::{market, requirements, scroll};
use crate::limits;
use crate::refusal::Refusal;
use crate::rules::srd::base::{self, Base, Source};
use crate::rules::srd::fields::Options;
use crate::rules::srd::{DAY, making};
use crate::rules::{Choice, Plan, Scene};

pub fn plan(scene: &Scene) -> Result<Plan<Progress>, Refusal> {
    base::check(scene)?;
    let searching = market::is_needed(scene);
    let mut lacks = requirements::to_work(scene);
    lacks.extend(requirements::base_apart(scene));
    lacks.extend(market::lack(scene).filter(|_| searching));
    let mut choices = Vec::from_iter(base::choice(scene));
    choices.extend(source_choice(scene));
    let is_scroll = job::method(scene) == Method::Scribing;
    choices.extend(scroll::choice(scene).filter(|_| is_scroll));
    let shares_days = job::is_2014(scene) && job::method(scene) == Method::Nonmagical;
    Ok(Plan {
        lines: lines(scene),
        warnings: warnings(scene),
        lacks,
        coins: job::cost(scene),
        choices,
        typed: Vec::from_iter(scroll::typed(scene).filter(|_| is_scroll)),
        batch: if shares_days { limits::ITEMS_AT_ONCE } else { 1 },
        ..Plan::new(Progress { searching, ..Progress::default() })
    })
}

fn warnings(scene: &Scene) -> Vec<String> {
    if !job::can_be_made(scene) {
        return Vec::new();
    }
    let search = market::is_needed(scene).then(|| market::in_words(scene));
    let is_scroll = job::method(scene) == Method::Scribing;
    search.into_iter().chain(scroll::warning(scene).filter(|_| is_scroll)).collect()
}

fn lines(scene: &Scene) -> Vec<String> {
    if !job::can_be_made(scene) {
        return Vec::new();
    }
    let time = job::time(scene);
    let share = |workers| job::share(scene, time, workers).in_days(DAY);
    let mut lines = vec![match requirements::crew(scene).filter(|crew| crew.limit > 0) {
        Some(_) => format!("{} of work, or {} each with an assistant.", share(1), share(2)),
        None => format!("{} of work, alone.", share(1)),
    }];
    lines.extend(Base::of(scene).map(|base| base_in_words(&base)));
    lines.extend(making::value_in_words(scene));
    if job::method(scene) == Method::Scribing {
        lines.extend(scroll::lines(scene));
    }
    if job::is_2014(scene) {
        lines.push(
            "While you work, a modest lifestyle is free and a comfortable one is half price."
                .into(),
        );
    }
    lines
}

fn base_in_words(base: &Base<'_>) -> String {
    let (name, cost) = (&base.recipe.name, job::base_cost(base));
    match base.source {
        Source::Bought => format!("That includes buying the {name}, for {cost}."),
        Source::Crafted => format!(
            "That includes crafting the {name}, for {cost} and {}.",
            job::base_time(base).in_days(DAY)
        ),
        Source::Held => format!("Your {name} becomes the magic item."),
    }
}

fn source_choice(scene: &Scene) -> Option<Choice> {
    let source = Base::of(scene)?.source;
    let options = [("bought", "Buy the base at full price"), ("crafted", "Craft the base too")];
    (source != Source::Held).then(|| Choice {
        chosen: (source == Source::Bought).then(|| "bought".to_owned()),
        ..Choice::new(Options::BASE_FROM, "Buy the base, or craft it?", options)
    })
}
