//! The ways of playing on that the odds compare: refusing or taking costs, at each pace, and
//! theorising.

use super::pace;
use super::project::{Decision, Phase, Project, Work};
use super::roll::Attempt;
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
        if let Some(rows) = rows_slower {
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

/// Occult for as many successes as it can give, and then Craft.
fn theorising() -> Strategy<Project> {
    let craft = strategy("Theorising first".to_owned(), Costs::Refused, None);
    let pick = move |project: &Project| match project.decision {
        None if can_theorise(project) => Some("theorise".to_owned()),
        _ => (craft.pick)(project),
    };
    let assumes = "You refuse every cost, theorise while you may, and slow down at each setback.";
    Strategy {
        pick: Box::new(pick),
        assumes: assumes.to_owned(),
        label: craft.label,
        lump: craft.lump,
    }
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
