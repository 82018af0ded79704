//! The period of one roll. It is made under the worst workshop used in that time, and with only
//! those non-player assistants who were there throughout.

use super::fields::Stats;
use super::project::{Project, Work};
use super::scale::{self, Groups};
use crate::rules::Scene;

/// The workshop's modifier to the roll in hand.
pub fn workshop(scene: &Scene, project: &Project, work: Work) -> i64 {
    let now = Stats::of(scene).workshop();
    match (work, project.worst_workshop) {
        (Work::Theory, _) => 0,
        // With no period open, a stored figure is that of earlier rolls.
        (_, Some(worst)) if project.craft_assistants.is_some() => worst.clamp(-100, now),
        _ => now,
    }
}

/// The non-player assistants who count for the roll in hand.
pub fn assistants(scene: &Scene, project: &Project, work: Work) -> Groups {
    let mut groups = scale::hired(scene, project);
    let so_far = match work {
        Work::Theory => &project.theory_assistants,
        _ => &project.craft_assistants,
    };
    if let Some(so_far) = so_far {
        groups.retain(|scale, count| {
            *count = (*count).min(so_far.get(scale).copied().unwrap_or_default());
            *count > 0
        });
    }
    groups
}

/// Notes the surroundings in which some of an action's time is spent.
pub fn record(scene: &Scene, project: &Project, action: &str) -> Project {
    // Any other use of time cuts theorising short, whereas Craft keeps its instalments.
    let mut next = Project { theory_assistants: None, ..project.clone() };
    match action {
        "theorise" => next.theory_assistants = Some(assistants(scene, project, Work::Theory)),
        "experiment" | "build" => {
            let work = project.craft_work();
            next.worst_workshop = Some(workshop(scene, project, work));
            next.craft_assistants = Some(assistants(scene, project, work));
        }
        _ => {}
    }
    next
}

/// Once a roll is settled, the next starts afresh.
pub fn close(project: &mut Project, work: Work) {
    project.theory_assistants = None;
    if work != Work::Theory {
        (project.worst_workshop, project.craft_assistants) = (None, None);
    }
}
