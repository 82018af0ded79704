//! A project with its secrets, and a GM's controls.

use crate::campaign::GmProof;
use crate::cards::editor::Editor;
use crate::cards::forms::{Form, input_for};
use crate::cards::{self, Line, Look, Outcome, View, story};
use crate::catalogue::Id;
use crate::fields::{Field, Fields, labelled};
use crate::request::{Control, GmRequest, Input, ProjectEdit, blank};
use crate::rules::Role;
use crate::world::viewer::{GmViewer, SeenAction};

pub fn card(gm: &GmViewer<'_>, project: Id) -> Outcome {
    let project = gm.project(project)?;
    let (terms, mut view) = (project.terms(), View::new(cards::project::title(&project)));
    view.lines(project.questions().into_iter().map(Line::strong));
    view.lines(Some(&terms.note).filter(|note| !note.is_empty()).map(|note| format!("“{note}”")));
    for used in &terms.materials {
        let secret =
            used.has_secret().then(|| format!(" (secret: {})", used.fields.text("secret")));
        view.line(format!("{} {}{}", used.quantity, used.name, secret.unwrap_or_default()));
    }
    let is_chosen = |field: &Field| terms.options.get(&field.key) != field.default_value().as_ref();
    let options =
        labelled(&gm.rulebook.option, &terms.options).filter(|(field, _)| is_chosen(field));
    view.lines(options.map(|(_, line)| line));
    cards::project::add_status(&mut view, gm, &project)?;

    let control = |action: &SeenAction| {
        let request = GmRequest::Act {
            project: project.id,
            action: action.id.clone(),
            step: gm.last_entry_seen(),
        };
        let control = match &action.form[..] {
            [] => request.into(),
            form => Control::form(&action.label, form.iter().map(input_for).collect(), request),
        };
        (action.label.clone(), control)
    };
    let open = || project.actions.iter().filter(|action| action.is_ready);
    view.offer(open().filter(|it| matches!(it.role, Role::Ruling(_))).map(control).collect());
    view.select(
        "Step in…",
        open().filter(|it| it.role == Role::Intervention).map(control).collect(),
        None,
    );
    Ok(view)
}

/// With what the GM has just done to it.
pub fn after_ruling(gm: &GmViewer<'_>, project: Id) -> Outcome {
    let mut view = card(gm, project)?;
    view.prepend(story::lines(&gm.this_record()).into_iter().chain([Line::GAP]));
    super::inbox::with_inbox_button(view, gm, Id::NONE)
}

pub fn add_editor(
    view: &mut View,
    _: GmProof,
    edit: ProjectEdit,
    declared: &[Field],
    values: &Fields,
) {
    let end = GmRequest::Project(ProjectEdit { end: true, ..edit.clone() });
    let why = Input::new("Why?", "All that it holds goes back. The player reads this.");
    view.button("End it", Look::Danger, Form::new("End the project", [(blank::NOTE, why)], end));
    Editor { declared, values, request: GmRequest::Project(edit).into() }.add_to(view, None);
}
