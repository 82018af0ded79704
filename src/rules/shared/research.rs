//! The house procedure for learning.

use serde::{Deserialize, Serialize};

use crate::catalogue::{Entry, EntryKind, Id};
use crate::dice::Dice;
use crate::fields::{Field, FieldKind, Fields};
use crate::item::Item;
use crate::refusal::Refusal;
use crate::rules::{
    Action, Cost, Effect, Ending, Fact, Plan, Procedure, Role, Scene, Status, Step, Strategy,
    Stretch, showing,
};
use crate::time::Minutes;
use crate::{name, refuse};

/// Typed before a material's name, it means how to work the material and not a piece of it.
pub const LORE: &str = "lore";

/// Learning by research: the player names a subject, and a GM says what it teaches and how long it takes.
pub struct Research;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Study {
    lesson: Option<(Id, String)>,
    minutes: u32,
    done: bool,
}

fn learnable(scene: &Scene) -> &'static str {
    match scene.catalogue.iter().any(|entry| entry.kind == EntryKind::Material) {
        true => "recipe, enchantment or material",
        false => "recipe or enchantment",
    }
}

/// A name that a material shares with something else means the material only after [`LORE`].
fn lesson<'a>(scene: &'a Scene, typed: &str) -> Result<&'a Entry, Refusal> {
    let (materials, others): (Vec<_>, Vec<_>) =
        scene.catalogue.iter().partition(|entry| entry.kind == EntryKind::Material);
    if let Some((word, rest)) = typed.split_once(' ')
        && name::same(word, LORE)
        && !materials.is_empty()
        && scene.catalogue.iter().all(|entry| !name::same(&entry.name, typed))
    {
        return name::find(rest, "material", materials, |entry| &entry.name);
    }
    let taken: name::Names = others.iter().map(|entry| &entry.name).collect();
    let unshared = materials.into_iter().filter(|entry| !taken.has_exactly(&entry.name));
    name::find(typed, learnable(scene), others.into_iter().chain(unshared), |entry| &entry.name)
}

impl Procedure for Research {
    type State = Study;

    fn invents(&self, _: &Fields, _: Option<&Item>) -> bool {
        true
    }

    fn plan(&self, scene: &Scene) -> Result<Plan<Study>, Refusal> {
        if scene.terms.subject.name.is_empty() {
            refuse!(
                "Say what to research, as in /learn what:a way to work dragon hide. Another character can also teach you, with /give."
            );
        }
        let warnings = vec![
            "A GM decides what this research can teach, and how much downtime it takes.".to_owned(),
        ];
        Ok(Plan { warnings, ..Plan::new(Study::default()) })
    }

    fn actions(&self, scene: &Scene, state: &Study) -> Vec<Action> {
        if state.done {
            return Vec::new();
        }
        if state.lesson.is_some() {
            return vec![
                Action::new("study", "Study", Role::Default)
                    .costing(Cost::Downtime(Minutes(state.minutes.into()))),
            ];
        }
        let question = Role::Ruling(format!(
            "{} wants to research “{}”. What does it teach?",
            scene.crafter.name, scene.terms.subject.name
        ));
        let form = vec![
            Field {
                required: true,
                ..Field::new(
                    "teaches",
                    FieldKind::Text,
                    &format!("A {} from the catalogue.", learnable(scene)),
                )
            },
            Field {
                default: Some("8 h".to_owned()),
                ..Field::new("downtime", FieldKind::Time, "The game time that the study takes.")
            },
        ];
        vec![
            Action::new("allow", "Allow", question.clone()).asking(form),
            Action::new("deny", "Nothing to find", question),
        ]
    }

    fn step(
        &self,
        scene: &Scene,
        state: &Study,
        action: &str,
        input: &Fields,
        _: &mut dyn Dice,
    ) -> Result<Step<Study>, Refusal> {
        let mut step = Step::to(state.clone());
        if action == "allow" {
            let lesson = lesson(scene, input.text("teaches"))?;
            step.state.lesson = Some((lesson.id, lesson.name.clone()));
            step.state.minutes = input.number("downtime").try_into().unwrap_or(u32::MAX);
            step.say("There is something to find. Study will uncover it.");
            return Ok(step);
        }
        step.state.done = true;
        step.ending = Some(Ending::failure("Nothing found"));
        if let Some((id, name)) = &state.lesson {
            step.facts.push(Fact::for_crafter(format!("{} learns {name}.", scene.crafter.name)));
            step.effects.push(Effect::Teach(*id));
            step.ending = Some(Ending::success("Learnt"));
        }
        Ok(step)
    }

    fn stretch(&self, _: &Scene, state: &Study) -> Option<Stretch> {
        let downtime = Minutes(state.minutes.into());
        let is_studying = state.lesson.is_some() && !state.done;
        is_studying.then_some(Stretch { action: "study", downtime, finishes: true })
    }

    fn status(&self, _: &Scene, state: &Study) -> Status {
        Status {
            facts: state
                .lesson
                .iter()
                .map(|(_, name)| Fact::for_gm(format!("It will teach {name}.")))
                .collect(),
            ..Status::default()
        }
    }

    fn conceal(&self, study: &Study) -> Study {
        // A player knows that there is a lesson, but not which until it is learnt.
        let known =
            |lesson: &(Id, String)| if study.done { lesson.clone() } else { Default::default() };
        Study {
            lesson: study.lesson.as_ref().map(known),
            ..showing!(study => Study { minutes, done })
        }
    }

    /// No check is made, so there are no odds.
    fn strategies(&self, _: &Scene, _: &Study) -> Vec<Strategy<Study>> {
        Vec::new()
    }

    fn abandon(&self, _: &Scene, state: &Study, _: bool) -> Step<Study> {
        let mut step = Step::to(Study { done: true, ..state.clone() });
        step.say("The time spent is lost.");
        step.ending = Some(Ending::failure("Abandoned"));
        step
    }
}
