//! The buttons and menus with which a crafter takes a project's next step.

use crate::cards::{Look, Outcome, View};
use crate::limits;
use crate::request::{Control, PlayerRequest, Ref, Request, Work};
use crate::rules::{Cost, Role};
use crate::world::viewer::{SeenAction, SeenProject, Viewer};

pub fn add(view: &mut View, viewer: &Viewer<'_>, project: &SeenProject<'_>) -> Outcome<()> {
    let step = |action: &str, times| Work {
        project: Some(Ref::Row(project.id)),
        action: Some(action.to_owned()),
        times,
        step: Some(project.step),
        ..Work::default()
    };
    let work = |action: &str, times| {
        Control::from(Request::by(project.character, PlayerRequest::Work(step(action, times))))
    };
    if let Some(next) = project.next() {
        let is_outranked = project.actions.iter().any(|it| it.is_preferred && it.is_ready);
        let look = if is_outranked { Look::Plain } else { Look::Main };
        view.button("Work", look, work(&next.id, None));
        // Past the goal, a run would stop only when the downtime was gone.
        let is_past_goal = project.actions.iter().any(|action| action.role == Role::Choice)
            && project.status()?.0.first().is_some_and(|bar| bar.done >= bar.goal);
        // A public card is not redrawn as downtime builds up, so it offers a run in advance.
        let may_run = match next.cost {
            Cost::Downtime(_) if viewer.is_everyone() => true,
            cost => project.can_afford(cost, 2)?,
        };
        if !is_past_goal && next.is_ready && may_run {
            view.button("Keep going", Look::Plain, work(&next.id, Some(limits::STEPS_AT_ONCE)));
        }
        if next.form.is_empty() {
            view.button(
                "Role-play",
                Look::Plain,
                Request::by(project.character, PlayerRequest::RolePlay(step(&next.id, None))),
            );
        }
    }
    let switch = |on| {
        Request::by(project.character, PlayerRequest::WorkByItself { project: project.id, on })
    };
    if project.by_itself {
        view.button("Stop working by itself", Look::Plain, switch(false));
    } else if project.stretch()?.is_some_and(|(_, done)| done.is_some()) {
        view.button("Work by itself", Look::Plain, switch(true));
    }
    let is_choice =
        |it: &&SeenAction| matches!(it.role, Role::Default | Role::Choice) && !it.is_next;
    let mut choices: Vec<_> = project.actions.iter().filter(is_choice).collect();
    if project.next().is_some()
        || project.waits_for_ruling()
        || choices.iter().any(|it| it.is_ready)
    {
        choices.retain(|choice| choice.is_ready);
    }
    let as_option = |action: &SeenAction| (action.label.clone(), work(&action.id, None));
    view.offer(choices.into_iter().map(as_option).collect());

    let adjustments =
        project.actions.iter().filter(|it| it.role == Role::Adjustment && it.is_ready);
    let dismiss = (!project.assistants().is_empty())
        .then(|| ("Go on without assistants".to_owned(), work(Work::DISMISS, None)));
    view.select("Adjust…", adjustments.map(as_option).chain(dismiss).collect(), None);
    if viewer.own().is_none() && project.takes_assistants()? {
        let assist = PlayerRequest::Assist { project: project.id };
        view.button("Assist", Look::Plain, Request::player(None, assist));
    }
    Ok(())
}
