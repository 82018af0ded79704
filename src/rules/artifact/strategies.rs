//! The ways of playing on that the odds compare: refusing or taking costs, at each pace.

use super::pace;
use super::project::{Decision, Project, Work};
use super::roll::Attempt;
use crate::name::counted;
use crate::rules::{Scene, Strategy};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Costs {
    Refused,
    Taken,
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
                return rows_slower.filter(|rows| *rows != i64::from(project.pace)).map(pace::id);
            }
        };
        Some(id.to_owned())
    };
    let assumes = format!("{stance}, roll only Craft, and slow down at each setback.");
    let strategy = Strategy { pick: Box::new(pick), ..Strategy::plain(label, assumes) };
    match costs {
        Costs::Refused => Strategy { lump: without_saved_style, ..strategy },
        Costs::Taken => strategy,
    }
}

/// Style is saved for the next flaw, which never comes to a crafter who refuses costs.
fn without_saved_style(mut project: Project) -> Project {
    project.flaws.credit = 0;
    project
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
    let paces = pace::range(project)
        .filter(|rows| *rows != pace::current(project) && pace::is_allowed(project, *rows));
    let mut strategies = vec![
        strategy("Refusing costs".to_owned(), Costs::Refused, None),
        strategy("Taking costs".to_owned(), Costs::Taken, None),
    ];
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
