//! What a GM is asked, and what a GM may do unasked.

use std::rc::Rc;

use super::actions::flaw_at;
use super::exotics::{self, Exotic};
use super::fields::Outline;
use super::level::{Figures, Level};
use super::project::{Decision, Phase, Project, Request};
use super::tables::{TABLES, position_for};
use super::{BOOK, document, flaws, outcome, pace, plan, resources, supplies};
use crate::fields::{Field, FieldKind, Fields};
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::{Action, Ending, Fact, Role, Scene, Step};

/// Marks an action's id as a GM's, so that no crafter's action can be taken for one.
const PREFIX: &str = "gm ";

fn number(key: &str, least: i64, most: i64, default: i64, help: &str) -> Field {
    let (min, max, default) = (Some(least), Some(most), Some(default.to_string()));
    Field { min, max, default, ..Field::new(key, FieldKind::Number, help) }
}

fn flag(key: &str, default: bool, help: &str) -> Field {
    let default = Some(if default { "yes" } else { "no" }.to_owned());
    Field { default, ..Field::new(key, FieldKind::Flag, help) }
}

fn proposal(scene: &Scene, project: &Project) -> Vec<Action> {
    let (terms, level) = (&scene.terms, plan::stated_level(scene));
    let lowering =
        if project.level < level { " The designer would then lower it with a flaw." } else { "" };
    let guides: Vec<_> =
        Level::all().map(|level| format!("{level}: {}.", level.row().guide)).collect();
    let question = Role::Ruling(format!(
        "{} proposes {} at level {level}.{lowering} Is that its level? {}",
        scene.crafter.name,
        terms.subject.name,
        guides.join(" "),
    ));
    let form = vec![
        Field {
            default: Some(level.to_string()),
            options: Level::all().map(|level| level.to_string()).collect(),
            ..Field::new("level", FieldKind::Choice, "1 to 5, or N/A, before any lowering.")
        },
        flag(
            "stores essence",
            Outline::of(&terms.options).stores_essence(),
            "Yes makes it magitech.",
        ),
        number("flaw", 0, 5, 0, "If it is strong for its level, a flaw rated below that level."),
    ];
    vec![
        Action::new("confirm", format!("Confirm level {level}"), question.clone()),
        Action::new("set level", "Change it", question.clone()).asking(form),
        Action::new("reject", "It cannot be made", question),
    ]
}

fn figures(scene: &Scene) -> Vec<Action> {
    let Figures { scale, rolls, minimum, resources, exotics } = Level::NOT_APPLICABLE.row().figures;
    let question = Role::Ruling(format!(
        "What does the N/A artifact {} take? The least is Scale {scale}, {rolls} rolls, an ability minimum of {minimum}, Resources {resources} and {exotics} exotic materials.",
        scene.terms.subject.name
    ));
    let declared = BOOK.recipe.iter().filter(|field| Figures::KEYS.contains(&field.key.as_str()));
    let form = declared
        .map(|field| Field { default: field.min.map(|least| least.to_string()), ..field.clone() });
    vec![
        Action::new("least figures", "Use the least", question.clone()),
        Action::new("set figures", "Set the figures", question).asking(form.collect()),
    ]
}

fn complication(scene: &Scene, project: &Project) -> Vec<Action> {
    let artifact = document::artifact_name(&scene.terms.subject);
    let question = Role::Ruling(
        "A complication halts the work. Say what it is, and clear it once it is dealt with."
            .to_owned(),
    );
    let ideas = &TABLES.complications;
    let idea = ideas.get(position_for(artifact, project.successes.into(), ideas.len()));
    let field = Field {
        required: true,
        default: project.complication_words.as_ref().or(idea).cloned(),
        ..Field::new("complication", FieldKind::Text, "What must be dealt with.")
    };
    vec![
        Action::new("describe", "Say what it is", question.clone()).asking(vec![field]),
        Action::new("clear", "Clear it", question),
    ]
}

fn request(scene: &Scene, project: &Project, request: &Request) -> Vec<Action> {
    let (wish, form) = match request {
        Request::Haste(rows) => (format!("to work {rows} rows faster"), Vec::new()),
        Request::Waiver => {
            (format!("to do without Resources {}", resources::rating(project)), Vec::new())
        }
        Request::OwnExotic(name) => {
            (format!("to use {name} as an exotic material"), exotics::nature_form())
        }
        Request::StandIn { exotic, name, .. } => {
            let replaced =
                project.exotics.get(*exotic).map_or("an exotic material", |each| &each.name);
            (format!("to use the artifact {name} in place of {replaced}"), Vec::new())
        }
    };
    let warning = match request {
        Request::StandIn { item, .. } => supplies::magitech_warning(scene, project, *item),
        _ => None,
    };
    let warning = warning.map(|warning| warning + " ").unwrap_or_default();
    let question =
        Role::Ruling(format!("{} asks {wish}. {warning}Is that allowed?", scene.crafter.name));
    vec![
        Action::new("allow", "Allow", question.clone()).asking(form),
        Action::new("deny", "Refuse", question),
    ]
}

fn interventions(project: &Project) -> Vec<Action> {
    let act = |id: &str, label: &str| Action::new(id, label, Role::Intervention);
    let mut actions = vec![
        act("bonus", "Grant a bonus").asking(vec![
            number("bonus", -20, 20, 2, "For the roll being settled, or else the next."),
            flag("every roll", false, "Yes for a committed Excellency. It replaces the last."),
        ]),
        act("reroll", "Grant a reroll"),
        act("hasten", "Shorten Craft time").asking(vec![number(
            "times faster",
            1,
            10_000,
            2,
            "Divides the time of Craft rolls from now on. 1 ends it.",
        )]),
    ];
    if !project.resources_waived {
        actions.push(act("waive", "Waive Resources"));
    }
    if let Some(below) = project.level.below().filter(|_| project.phase == Phase::Design) {
        let rating = number("flaw", 1, below.number().into(), 1, "Its rating, below the level.");
        actions.push(act("flaw", "Require a lesser flaw").asking(vec![rating]));
    }
    actions
}

/// Whatever halts the project comes first, since the odds assume the first plain answer.
pub fn open(scene: &Scene, project: &Project) -> Vec<Action> {
    let mut actions = match project.phase {
        Phase::Proposal => proposal(scene, project),
        Phase::Figures => figures(scene),
        Phase::Design | Phase::Construction if project.complication => complication(scene, project),
        Phase::Naming if exotics::unnamed(project) == 0 => {
            let question =
                Role::Ruling("Every exotic material is named. Is the design done?".to_owned());
            vec![Action::new("exotic table", "Finish the design", question)]
        }
        _ => Vec::new(),
    };
    actions.extend(exotics::naming_rulings(scene, project));
    actions.extend(project.request.iter().flat_map(|asked| request(scene, project, asked)));
    if project.phase >= Phase::Design {
        actions.extend(flaws::wording_rulings(scene, project));
    }
    if project.is_rolling() {
        actions.extend(interventions(project));
    }
    actions.iter_mut().for_each(|action| action.id.insert_str(0, PREFIX));
    actions
}

/// The rest of an id, if it is a GM's.
pub fn claimed(action: &str) -> Option<&str> {
    action.strip_prefix(PREFIX)
}

fn require_flaw(step: &mut Step<Project>, level: Level, form: &Fields) -> Result<(), Refusal> {
    let rating = u8::try_from(form.number("flaw")).unwrap_or_default();
    if rating >= level.number() {
        refuse!(
            "A flaw for being strong is rated below the level, {level}. Use a lower rating, or 0 for none."
        );
    }
    if rating > 0 {
        let result = step.state.flaws.add(rating);
        step.say(format!("It is strong for its level. {result}"));
    }
    Ok(())
}

fn confirm(
    scene: &Scene,
    step: &mut Step<Project>,
    level: Level,
    form: &Fields,
) -> Result<(), Refusal> {
    step.state = plan::design_at(scene, level, step.state.magical.to_vec());
    step.state.magitech |= form.flag("stores essence");
    step.say(format!("It is a level {level} artifact."));
    if step.state.level < level {
        step.say(format!("A lasting flaw lowers it to level {}.", step.state.level));
    }
    require_flaw(step, level, form)
}

/// In words that the whole channel may read.
fn asked_for(project: &Project) -> &'static str {
    match project.request {
        Some(Request::Haste(_)) => "the faster pace",
        Some(Request::Waiver) => "work without the Resources",
        Some(Request::OwnExotic(_)) => "the proposed exotic material",
        Some(Request::StandIn { .. }) => "the stand-in",
        None => "the request",
    }
}

fn allow(scene: &Scene, step: &mut Step<Project>, form: &Fields) {
    step.say(format!("A GM allows {}.", asked_for(&step.state)));
    match step.state.request.take() {
        Some(Request::Haste(rows)) => {
            step.state.haste_allowed = rows;
            // A roll being settled keeps the pace at which it was made.
            if step.state.decision.is_none() {
                pace::choose(scene, step, 0_i8.saturating_sub_unsigned(rows));
            }
        }
        Some(Request::Waiver) => step.state.resources_waived = true,
        Some(Request::OwnExotic(name)) => step.state.own_exotic = Some(Exotic::ruled(name, form)),
        Some(Request::StandIn { exotic, item, .. }) => {
            if let Some(exotic) = Rc::make_mut(&mut step.state.exotics).get_mut(exotic) {
                exotic.stand_in = Some(item);
            }
        }
        None => {}
    }
}

fn grant_bonus(scene: &Scene, step: &mut Step<Project>, form: &Fields) {
    let bonus = i8::try_from(form.number("bonus")).unwrap_or_default();
    if form.flag("every roll") {
        step.state.lasting_bonus = bonus;
        return step.say(format!("A GM grants {bonus:+} to every later roll."));
    }
    step.state.bonus = step.state.bonus.saturating_add(bonus);
    if let Some(Decision::Cost { work, margin }) = step.state.decision {
        let verdict = outcome::judge(scene, step, work, margin.saturating_add(bonus.into()));
        step.facts.insert(0, Fact::open(format!("A GM grants {bonus:+} to the roll. {verdict}.")));
    } else {
        step.say(format!("A GM grants {bonus:+} to the next roll."));
    }
}

pub fn take(
    scene: &Scene,
    project: &Project,
    action: &str,
    form: &Fields,
) -> Result<Step<Project>, Refusal> {
    let mut step = Step::to(project.clone());
    match action {
        "confirm" => confirm(scene, &mut step, plan::stated_level(scene), form)?,
        "set level" => confirm(scene, &mut step, Level::of(form), form)?,
        "reject" => {
            step.say("A GM rules that it cannot be made.");
            document::end_unbuilt(scene, &mut step, Ending::failure("Refused"), true);
        }
        "least figures" | "set figures" => {
            (step.state.figures, step.state.phase) = (Some(Figures::chosen(form)), Phase::Design);
            step.say("The figures are set, and design can begin.");
        }
        "exotic table" | "name exotic" => {
            step.say("A GM settles what the design calls for.");
            if action == "exotic table" {
                exotics::name_from_table(scene, &mut step);
            } else {
                let name = exotics::checked_name(scene, project, form.text("name"))?;
                exotics::record(&mut step, Exotic::ruled(name, form), form.text("description"));
            }
            document::write_if_complete(scene, &mut step);
        }
        "describe" => {
            step.state.complication_words = Some(form.text("complication").to_owned());
            step.say(format!("The complication: {}", form.text("complication")));
        }
        "clear" => {
            (step.state.complication, step.state.complication_words) = (false, None);
            step.say("The complication is dealt with, and work can go on.");
        }
        "allow" => allow(scene, &mut step, form),
        "deny" => {
            step.state.request = None;
            step.say(format!("A GM does not allow {}.", asked_for(project)));
        }
        "bonus" => grant_bonus(scene, &mut step, form),
        "reroll" => {
            step.state.rerolls = project.rerolls.saturating_add(1);
            step.say("A GM grants a reroll, for a failure or a tie.");
        }
        "hasten" => {
            step.state.speed = form.number("times faster").try_into().unwrap_or(1);
            let time = pace::span(pace::cost(scene, &step.state, project.craft_work()));
            step.say(format!("Each Craft roll now takes {time}."));
        }
        "waive" => {
            step.state.resources_waived = true;
            step.state.request.take_if(|request| *request == Request::Waiver);
            step.say("A GM waives Resources for this project.");
        }
        "flaw" => require_flaw(&mut step, project.level, form)?,
        _ => match action.strip_prefix("word ").and_then(flaw_at) {
            Some(at) => flaws::word(scene, &mut step, at, form.text("flaw"))?,
            None => refuse!("That is not open now. Use /gm project to see what is."),
        },
    }
    Ok(step)
}
