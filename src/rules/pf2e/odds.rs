//! The ways of playing on that the odds compare: rolling or Assurance, then paying or working.

use super::check::{ASSURANCE, Attempt, ROLL};
use super::job::Work;
use super::project::PAY;
use crate::rules::{Scene, Strategy};

/// Names the way with Assurance, and says how it compares with rolling.
pub fn assurance_label(attempt: &Attempt) -> &'static str {
    if attempt.is_assurance_better() { "Assurance (better)" } else { "Assurance (no better)" }
}

fn way(label: String, check: &'static str, pays: bool) -> Strategy<Work> {
    let assumes = if pays {
        "After a success you pay the rest at once."
    } else {
        "You work until nothing is owed."
    };
    Strategy {
        pick: Box::new(move |work| match work.succeeded {
            true => pays.then(|| PAY.to_owned()),
            false => Some(check.to_owned()),
        }),
        ..Strategy::plain(label, assumes)
    }
}

pub fn strategies(scene: &Scene, work: &Work) -> Vec<Strategy<Work>> {
    if work.succeeded {
        return vec![
            way("Work it off".into(), ROLL, false),
            way(format!("Pay {}", work.owed()), ROLL, true),
        ];
    }
    let attempt = work.attempt(scene);
    let assurance = attempt.has_assurance.then(|| (assurance_label(&attempt), ASSURANCE));
    let both = |(name, check)| {
        [
            way(format!("{name}, then pay"), check, true),
            way(format!("{name}, then work"), check, false),
        ]
    };
    [("Roll", ROLL)].into_iter().chain(assurance).flat_map(both).collect()
}
