//! What a GM must allow before work starts: a far-fetched disguise, and ill-suited materials.

use super::deception;
use super::work::{Progress, Stage};
use crate::fields::{Field, FieldKind, Fields};
use crate::name;
use crate::rules::{Action, Effect, Ending, Fact, Role, Scene, Step, Terms};

/// The least that ill-suited materials add to the difficulty.
pub const ILL_SUITED: i64 = 5;
pub const WORST_SUITED: i64 = 50;

/// The answers to the question now waiting, if one is.
pub fn pending(scene: &Scene, progress: &Progress) -> Vec<Action> {
    let (terms, crafter) = (&scene.terms, &scene.crafter.name);
    let (job, subject) = (progress.job(terms), &terms.subject.name);
    if let Some(model) = &terms.model
        && !progress.disguise_allowed
        && deception::is_far_fetched(progress, terms)
    {
        let profit = if progress.undercuts { " It could sell for more than it costs." } else { "" };
        let question = Role::Ruling(format!(
            "{crafter} wants to disguise {subject} as {}.{profit} Are they alike enough?",
            model.name
        ));
        return vec![
            Action::new("allow disguise", "Allow the disguise", question.clone()),
            Action::new("deny disguise", "Too unalike", question),
        ];
    }
    if progress.materials_allowed || !job.is_ill_suited(terms) {
        return Vec::new();
    }
    let used = terms.materials.iter().map(|held| format!("{} {}", held.quantity, held.name));
    let question = Role::Ruling(format!(
        "{crafter} is working on {subject} with ill-suited materials: {}. Could they do the job?",
        name::some_of(used, "and")
    ));
    let form = vec![
        Field {
            default: Some(ILL_SUITED.to_string()),
            min: Some(ILL_SUITED),
            max: Some(WORST_SUITED),
            ..Field::new("extra difficulty", FieldKind::Number, "At least 5.")
        },
        Field::new(
            "flaw",
            FieldKind::Text,
            "How the item works worse or wears sooner, if it does.",
        ),
    ];
    vec![
        Action::new("allow", format!("Allow, at +{ILL_SUITED}"), question.clone()),
        Action::new("allow with terms", "Allow, harder or flawed", question.clone()).asking(form),
        Action::new("deny", "They cannot work", question),
    ]
}

pub fn allow_materials(input: &Fields, step: &mut Step<Progress>) {
    let progress = &mut step.state;
    progress.materials_allowed = true;
    progress.extra_difficulty = input.number("extra difficulty").max(ILL_SUITED);
    progress.flaw = input.text("flaw").to_owned();
    let extra = progress.extra_difficulty;
    step.facts.push(Fact::open(format!("The materials will serve, at +{extra} difficulty.")));
    if !progress.flaw.is_empty() {
        step.facts.push(Fact::for_crafter(format!("It will be marred: {}", progress.flaw)));
    }
}

pub fn deny(terms: &Terms, why: &str, step: &mut Step<Progress>) {
    step.say(why);
    step.state.stage = Stage::Over;
    step.ending = Some(Ending::failure("Not allowed"));
    return_everything(terms, step);
}

pub fn return_everything(terms: &Terms, step: &mut Step<Progress>) {
    step.say("No dice have been rolled, so whatever was put in comes back.");
    step.effects.extend(terms.goods().map(Effect::Return));
}
