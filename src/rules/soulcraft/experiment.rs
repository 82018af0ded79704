//! A true experiment: the GM's hidden details, and the recipe that success teaches.

use super::bench::Work;
use super::fields::{Options, Recipe};
use super::{BOOK, tools};
use crate::catalogue::{Entry, EntryKind};
use crate::fields::{Field, FieldKind, Fields, find_field};
use crate::refusal::Refusal;
use crate::rules::{Action, Lack, Plan, Role, Scene, Step, Terms, showing};
use crate::{name, refuse};

/// The recipe fields that the GM's form asks for.
const DETAILS: [&str; 5] = ["category", "grade", "tools", "price", "description"];

pub fn is_chosen(options: &Fields) -> bool {
    Options::of(options).style() == "experiment"
}

pub fn explain(terms: &Terms, plan: &mut Plan<Work>) {
    plan.lines.insert(0, "Success teaches a new recipe.".to_owned());
    plan.warnings.push("A GM sets the details in private, so the odds are a guess.".to_owned());
    if terms.note.is_empty() {
        plan.warnings
            .push("Tell the GM how you use the materials: add a note to /craft.".to_owned());
    }
    if terms.materials.is_empty() {
        plan.lacks.push(Lack::Other(
            "Materials: say what you are trying, as in materials:2 Steel, Leather.".to_owned(),
        ));
    }
}

pub fn rulings(scene: &Scene) -> Vec<Action> {
    let (terms, subject) = (&scene.terms, &scene.terms.subject);
    let used = terms.materials.iter().map(|held| format!("{} {}", held.quantity, held.name));
    let question = Role::Ruling(format!(
        "{} is experimenting to make {} from {}. What does it take?",
        scene.crafter.name,
        subject.name,
        name::some_of(used, "and")
    ));
    let prefilled = |field: &Field| Field {
        default: subject.fields.get(&field.key).map(|value| field.show(value)),
        ..field.clone()
    };
    let form = DETAILS.iter().filter_map(|key| find_field(&BOOK.recipe, key)).map(prefilled);
    let culprit = Field {
        required: true,
        default: terms.materials.first().map(|held| held.name.clone()),
        ..Field::new("material", FieldKind::Text, "It shows itself after one test, and is lost.")
    };
    let as_it_stands =
        format!("Accept as Grade {} {}", Recipe::of(subject).grade(), subject.category());
    vec![
        Action::new("details", "Set the details", question.clone()).asking(form.collect()),
        Action::new("accept", name::clipped(&as_it_stands, 80), question.clone()),
        Action::new("unsuitable", "Secretly unsuitable", question.clone()).asking(vec![culprit]),
        Action::new("decline", "Decline", question),
    ]
}

/// Every answer reads the same to the crafter.
pub fn set_details(
    scene: &Scene,
    work: &Work,
    action: &str,
    input: &Fields,
) -> Result<Step<Work>, Refusal> {
    let mut step = Step::to(work.clone());
    let mut details = scene.terms.subject.fields.clone();
    if action == "unsuitable" {
        let (typed, held) = (input.text("material"), &scene.terms.materials);
        let culprit = name::find(typed, "material in this experiment", held, |held| &held.name)?;
        step.state.doomed_by = Some(culprit.id);
        // No tool was named, and asking for a borrowed recipe's would give the answer away.
        details.remove(Recipe::TOOLS);
    } else {
        details = input.clone().or(&details);
        let missing = tools::missing(&scene.crafter, Recipe::of(&details).tools());
        if !missing.is_empty() {
            refuse!(
                "{} has no {}. Name tools that they hold, or decline the experiment.",
                scene.crafter.name,
                name::some_of(missing, "or")
            );
        }
    }
    step.state.details = Some(details);
    step.say("The GM has set the details. Work can begin.");
    Ok(step)
}

/// Whether the GM's details name a tool that the crafter has since parted with.
pub fn lacks_tool(scene: &Scene, work: &Work) -> bool {
    let named = work.details.as_ref().filter(|_| !work.goal_reached);
    named.is_some_and(|details| {
        !tools::missing(&scene.crafter, Recipe::of(details).tools()).is_empty()
    })
}

/// Reaching the goal shows what the item is, so that the crafter can pick powers for its kind.
pub fn conceal(work: &Work) -> Work {
    let seen = showing!(work => Work {
        failed, critical_failures, awakenings, goal_reached, powers, approved,
    });
    if work.details.is_some() && !work.goal_reached {
        return Work { details: Some(Fields::default().or_defaults(&BOOK.recipe)), ..seen };
    }
    Work {
        progress: work.progress,
        details: work.details.clone(),
        doomed_by: work.doomed_by,
        ..seen
    }
}

pub fn recipe(terms: &Terms, details: &Fields) -> Entry {
    let used: Vec<_> =
        terms.materials.iter().map(|held| (held.quantity, held.name.clone())).collect();
    let fields = details.clone().with("materials", used).with(Recipe::RARE, true);
    Entry::new(EntryKind::Recipe, &terms.subject.name, fields)
}
