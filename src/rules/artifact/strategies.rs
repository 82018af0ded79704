//! The ways of playing on that the odds compare: refusing or taking costs, and each pace.

use super::pace;
use super::project::{Decision, Project};
use crate::rules::{Scene, Strategy};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Costs {
    Refused,
    Taken,
}

fn strategy(label: String, costs: Costs, rows_slower: Option<i64>) -> Strategy<Project> {
    let stance = match costs {
        Costs::Refused => "Every cost is refused",
        Costs::Taken => "Every cost is taken",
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
    let assumes = format!("{stance}, every roll is Craft, and each setback slows the work.");
    Strategy { label, assumes, pick: Box::new(pick) }
}

pub fn all(scene: &Scene, project: &Project) -> Vec<Strategy<Project>> {
    let paces = pace::range(project)
        .filter(|rows| *rows != pace::current(project) && pace::is_allowed(project, *rows));
    let mut strategies = vec![
        strategy("Refusing costs".to_owned(), Costs::Refused, None),
        strategy("Taking costs".to_owned(), Costs::Taken, None),
    ];
    strategies.extend(
        paces.map(|rows| strategy(pace::label(scene, project, rows), Costs::Refused, Some(rows))),
    );
    strategies
}
