//! The ways of playing on that the odds compare: refusing or taking costs, at each pace.

use super::pace;
use super::project::{Decision, Project};
use crate::name::counted;
use crate::rules::Strategy;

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

pub fn all(project: &Project) -> Vec<Strategy<Project>> {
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
        strategies.push(strategy(format!("{pace}, taking costs"), Costs::Taken, Some(rows)));
    }
    strategies
}
