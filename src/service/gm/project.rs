//! `/gm project`: corrects a project, hands it over or ends it.

use serde_json::Value as Json;

use crate::cards::{self, Outcome, View};
use crate::fields::{Field, FieldKind, Fields, Reader, Value, changes_between};
use crate::request::{GmRequest, PlayerRequest, ProjectEdit, blank};
use crate::rules::{Book, Fact, Role};
use crate::service::shared::{AsGm, Transaction, acting, naming, notices};
use crate::store::{Character, Project, Stage};
use crate::world::scene::{self, Running};
use crate::world::{self, belongings, downtime, effects};
use crate::{limits, refuse};

pub fn edit(tx: &mut AsGm<'_, '_>, edit: &ProjectEdit) -> Outcome {
    let character = acting::character(tx, Some(edit.character.clone()), &PlayerRequest::Projects)?;
    let Some(mut project) = naming::project(tx, &character, edit.project.as_ref())? else {
        let ask = |project| {
            GmRequest::Project(ProjectEdit { project: Some(project), ..edit.clone() }).into()
        };
        return Err(cards::refusals::which_project(&tx.gm_viewer(), character.id, ask)?.refused());
    };
    let sets_progress = edit.stats.is_some() || tx.blanks.of_fields().next().is_some();
    if !sets_progress && edit.hand_to.is_none() && !edit.end {
        return Ok(with_editor(
            tx,
            cards::gm::project::card(&tx.gm_viewer(), project.id)?,
            &project,
        ));
    }
    if project.stage == Stage::Ended {
        refuse!("{} has ended. /gm undo can take its last step back.", project.name);
    }
    tx.acted_by(character.id);
    tx.set_title(format!("A GM corrects {}'s {}", character.name, project.name));
    if sets_progress {
        set_progress(tx, &mut project, edit.stats.as_deref())?;
    }
    if let Some(heir) = &edit.hand_to {
        let heir = acting::anyone(tx, heir)?;
        hand_over(tx, &mut project, &heir)?;
    }
    if let Some(reason) = tx.blanks.get(blank::NOTE).map(str::to_owned) {
        tx.because(Some(&reason))?;
    }
    if edit.end {
        effects::cancel(tx, &mut project, "Ended by a GM")?;
        tx.say(Fact::open("It is ended, and its materials and coins come back."));
    } else {
        scene::save(tx, &mut project)?;
        world::inbox::sync_rulings(tx, &project, "Corrected")?;
    }
    notices::ruling_made(tx, project.character, Some(&project))?;
    Ok(with_editor(tx, cards::gm::project::after_ruling(&tx.gm_viewer(), project.id)?, &project))
}

fn with_editor(tx: &AsGm<'_, '_>, mut view: View, project: &Project) -> View {
    let (declared, values) = progress(tx.rulebook, &project.state);
    if project.stage != Stage::Ended {
        let edit = ProjectEdit::of(project.character, project.id);
        cards::gm::project::add_editor(&mut view, tx.proof(), edit, &declared, &values);
    }
    view
}

/// The declared numbers and flags at the top of a project's state.
fn progress(book: &Book, state: &Json) -> (Vec<Field>, Fields) {
    let (mut declared, mut values) = (Vec::new(), Fields::default());
    for field in &book.progress {
        let value = &state[field.key.replace(' ', "_")];
        let (kind, value): (_, Value) = match (value.as_i64(), value.as_bool()) {
            (Some(number), _) => (FieldKind::Number, number.into()),
            (_, Some(flag)) => (FieldKind::Flag, flag.into()),
            _ => continue,
        };
        let (min, max) = (Some(-limits::QUANTITY), Some(limits::QUANTITY));
        declared.push(Field { kind, min, max, ..field.clone() });
        values.set(&field.key, value);
    }
    (declared, values)
}

fn set_progress(
    tx: &mut Transaction<'_>,
    project: &mut Project,
    text: Option<&str>,
) -> Outcome<()> {
    let (declared, before) = progress(tx.rulebook, &project.state);
    let after = tx.edits(Reader::default(), &declared, text)?.applied_to(before.clone());
    let old = project.state.clone();
    for field in &declared {
        project.state[field.key.replace(' ', "_")] = if field.kind == FieldKind::Flag {
            after.flag(&field.key).into()
        } else {
            after.number(&field.key).into()
        };
    }
    let Running { procedure, scene, .. } = Running::truly(tx, project)?;
    let leads_on = |role: &Role| matches!(role, Role::Default | Role::Choice | Role::Ruling(_));
    if !procedure.actions(&scene, &project.state)?.iter().any(|action| leads_on(&action.role)) {
        refuse!("That would leave {} with no next step. To stop it, use end.", project.name);
    }
    let seen = changes_between(
        &declared,
        &progress(tx.rulebook, &procedure.conceal(&old)?).1,
        &progress(tx.rulebook, &procedure.conceal(&project.state)?).1,
    );
    for change in changes_between(&declared, &before, &after) {
        tx.say(if seen.contains(&change) {
            Fact::for_crafter(change)
        } else {
            Fact::for_gm(change)
        });
    }
    Ok(())
}

fn hand_over(tx: &mut Transaction<'_>, project: &mut Project, heir: &Character) -> Outcome<()> {
    if heir.id == project.character || heir.standing.is_frozen() {
        refuse!("{} cannot take it over. Name another character who is in play.", heir.name);
    }
    if let Some(item) = project.item {
        if tx
            .store
            .open_projects_of(project.character)?
            .iter()
            .any(|other| other.id != project.id && other.item == Some(item))
        {
            refuse!("Another project is working on the same item. End that one first.");
        }
        if tx.store.get::<crate::item::Item>(item)?.owner == Some(project.character) {
            belongings::hand_over(tx, project.character, item, Some(heir.id))?;
        }
    }
    downtime::release(tx, project, heir.id)?;
    (project.character, project.by_itself) = (heir.id, false);
    tx.involve(heir.id);
    tx.say(Fact::open(format!("{} takes it over.", heir.name)));
    Ok(())
}
