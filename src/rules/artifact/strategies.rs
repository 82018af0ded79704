//! The ways of playing on that the odds compare: refusing or taking costs, at each pace;
//! theorising; and facing complications.

use super::project::{Decision, Phase, Project, Work};
use super::roll::Attempt;
use super::{pace, resources};
use crate::name::counted;
use crate::rules::{Scene, Strategy};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Costs {
    Refused,
    Taken,
}

/// Setbacks leave less of the ladder, so this goes as far as it still does.
fn nearest_pace(project: &Project, rows_slower: i64) -> i64 {
    let room = pace::range(project);
    rows_slower.clamp(*room.start(), *room.end())
}

fn strategy(label: String, costs: Costs, rows_slower: Option<i64>) -> Strategy<Project> {
    let stance = match costs {
        Costs::Refused => "You refuse every cost",
        Costs::Taken => "You take every cost",
    };
    let pick = move |project: &Project| {
        let id = match project.decision {
            Some(Decision::Cost { .. }) if costs == Costs::Taken => "cost",
            Some(Decision::Cost { .. }) if project.rerolls > 0 => "reroll",
            Some(Decision::Cost { .. }) => "fail",
            Some(Decision::Ease(_)) => "ease",
            Some(Decision::Setback) => "slow",
            None => {
                let rows = nearest_pace(project, rows_slower?);
                return (rows != pace::current(project)).then(|| pace::id(rows));
            }
        };
        Some(id.to_owned())
    };
    let assumes = format!("{stance}, roll only Craft, and slow down at each setback.");
    let lump = move |mut project: Project| {
        if costs == Costs::Refused {
            // Style is saved for the next flaw, which never comes.
            project.flaws.credit = 0;
        }
        // A reroll keeps the pace of the roll that it replaces.
        let may_reroll = project.rerolls > 0 && project.decision.is_some();
        if let Some(rows) = rows_slower.filter(|_| !may_reroll) {
            // The pace is chosen afresh before each roll, so all paces share the steps between.
            let is_rolling_next = project.is_rolling() && project.decision.is_none();
            project.pace = if is_rolling_next { nearest_pace(&project, rows) as i8 } else { 0 };
        }
        project
    };
    Strategy { label, assumes, pick: Box::new(pick), lump: Box::new(lump) }
}

fn can_theorise(project: &Project) -> bool {
    project.phase <= Phase::Design && project.theories < project.theories_allowed()
}

/// Refusing costs at the present pace, but taking the action `id` whenever `applies`.
fn preferring(
    label: &str,
    assumes: &str,
    id: &'static str,
    applies: fn(&Project) -> bool,
) -> Strategy<Project> {
    let Strategy { label, pick, lump, .. } = strategy(label.to_owned(), Costs::Refused, None);
    let pick = move |project: &Project| match applies(project) {
        true => Some(id.to_owned()),
        false => pick(project),
    };
    Strategy { label, assumes: assumes.to_owned(), pick: Box::new(pick), lump }
}

/// Occult for as many successes as it can give, and then Craft.
fn theorising() -> Strategy<Project> {
    let assumes = "You refuse every cost, theorise while you may, and slow down at each setback.";
    preferring("Theorising first", assumes, "theorise", |project| {
        project.decision.is_none() && can_theorise(project)
    })
}

fn can_face_complication(project: &Project) -> bool {
    project.phase == Phase::Construction && project.decision == Some(Decision::Setback)
}

fn facing_complications() -> Strategy<Project> {
    let assumes = "You refuse every cost, and a GM clears each complication at once.";
    preferring("Complications, cleared at once", assumes, "complication", can_face_complication)
}

/// What the headline assumes about this project in particular.
fn caveats(scene: &Scene, project: &Project) -> impl Iterator<Item = &'static str> {
    let is_weak = Attempt::new(scene, project, project.craft_work()).is_below_minimum()
        || (resources::rolls_left(project) > 0 && resources::shortfall(scene, project).is_some());
    [
        (project.rerolls > 0, " You reroll before you accept a failure."),
        (project.complication, " A GM clears the complication at once."),
        (is_weak, " A stat below its minimum rolls as it is, so ask again once it is raised."),
    ]
    .into_iter()
    .filter_map(|(applies, caveat)| applies.then_some(caveat))
}

/// Whether any throw at this pace could call for a cost, in either phase.
fn can_fall_short(scene: &Scene, project: &Project, rows_slower: i64) -> bool {
    // A GM's bonus to one roll does not help the later ones.
    let project =
        Project { pace: rows_slower as i8, bonus: project.bonus.min(0), ..project.clone() };
    project.decision.is_some()
        || [project.craft_work(), Work::Build]
            .into_iter()
            .any(|work| Attempt::new(scene, &project, work).can_fall_short())
}

pub fn all(scene: &Scene, project: &Project) -> Vec<Strategy<Project>> {
    // The pace can next be chosen once a setback in hand has slowed the work.
    let slowed =
        project.slowed.saturating_add((project.decision == Some(Decision::Setback)).into());
    let next = Project { slowed, ..project.clone() };
    let paces = pace::range(&next)
        .filter(|rows| *rows != pace::current(&next) && pace::is_allowed(project, *rows));
    let mut strategies = vec![
        strategy("Refusing costs".to_owned(), Costs::Refused, None),
        strategy("Taking costs".to_owned(), Costs::Taken, None),
    ];
    strategies[0].assumes.extend(caveats(scene, project));
    if can_face_complication(project) {
        strategies.push(facing_complications());
    }
    if can_theorise(project) && Attempt::new(scene, project, Work::Theory).lacks().is_empty() {
        strategies.push(theorising());
    }
    for rows in paces {
        let pace = match rows {
            0 => "Usual pace".to_owned(),
            1.. => format!("{} slower", counted(rows, "row")),
            _ => format!("{} faster", counted(-rows, "row")),
        };
        strategies.push(strategy(pace.clone(), Costs::Refused, Some(rows)));
        if can_fall_short(scene, project, rows) {
            strategies.push(strategy(format!("{pace}, taking costs"), Costs::Taken, Some(rows)));
        }
    }
    strategies
}
