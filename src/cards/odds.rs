//! `/odds` of a project under way. The figures are solved after the transaction.

use crate::cards::{Outcome, View};
use crate::catalogue::Id;
use crate::time::Minutes;
use crate::world::viewer::Viewer;

pub fn of_project(viewer: &Viewer<'_>, project: Id) -> Outcome {
    let seen = viewer.odds(project)?;
    let mut view = View::new(format!("{}'s odds: {}", seen.crafter, seen.project));
    if seen.assumes_no_secret {
        view.line("Part of this is the GM's secret, so these figures assume ordinary materials and terms.");
    }
    if seen.is_unidentified {
        view.line("The item is unidentified, so these figures assume an ordinary one.");
    }
    if let Some((action, left)) = seen.under_way {
        let wait = match left {
            Minutes::NONE => "its time is up".to_owned(),
            _ => format!("{} to go", left.in_days(Minutes::DAY)),
        };
        view.line(format!("Under way, and counted first: {action} ({wait})."));
    }
    if seen.paid > Minutes::NONE {
        let paid = seen.paid.in_days(viewer.rulebook.workday());
        view.line(format!("The times include the {paid} already put in towards the next step."));
    }
    view.ask_odds(seen.question);
    Ok(view)
}
