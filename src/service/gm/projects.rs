//! A GM's hand on a project: rulings, corrections, handing it over and ending it.

use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::Value as Json;

use super::inbox;
use crate::cards::{Outcome, View, input_for};
use crate::catalogue::Id;
use crate::dice::TableDice;
use crate::fields::{Field, FieldKind, Fields, Value, differences, read_edits, read_form, shown};
use crate::request::Control;
use crate::rules::{Fact, Role};
use crate::service::crafting::project_card;
use crate::service::dispatch::already_settled;
use crate::service::shared::{AsGm, Transaction, acting, naming, notices};
use crate::service::{GmRequest, Line, PlayerRequest, ProjectEdit, Ref};
use crate::store::{Capacity, Character, LedgerEntry, Project, Stage};
use crate::world::scene::{self, Running};
use crate::world::{self, Sight, belongings, effects};
use crate::{limits, refuse};

pub fn edit(tx: &mut AsGm<'_, '_>, edit: &ProjectEdit) -> Outcome {
    let character = acting::character(tx, Some(edit.character.clone()), &PlayerRequest::Projects)?;
    let Some(mut project) = naming::project(tx, &character, edit.project.as_ref())? else {
        let mut view =
            View::new("Which project?").with(format!("{} has several under way.", character.name));
        let choose = |project: Project| {
            Control::once(GmRequest::Project(ProjectEdit {
                project: Some(Ref::Row(project.id)),
                ..edit.clone()
            }))
        };
        view.offer(
            scene::labelled(tx.store.open_projects_of(character.id)?)
                .into_iter()
                .map(|(label, project)| (label, choose(project)))
                .collect(),
        );
        return Err(view.refused());
    };
    if edit.stats.is_none() && edit.hand_to.is_none() && !edit.end {
        return Ok(with_settable(card(tx, &project)?, &project));
    }
    if project.stage == Stage::Ended {
        refuse!("{} has ended. /gm undo can take its last step back.", project.name);
    }
    tx.acted_by(character.id);
    tx.set_title(format!("A GM corrects {}'s {}", character.name, project.name));
    if let Some(stats) = &edit.stats {
        set_progress(tx, &mut project, stats)?;
    }
    if let Some(heir) = &edit.hand_to {
        let heir = acting::anyone(tx, heir)?;
        hand_over(tx, &mut project, &heir)?;
    }
    if edit.end {
        effects::cancel(tx, &mut project, "Ended by a GM")?;
        tx.say(Fact::open("It is ended, and its materials and coins come back."));
    } else {
        scene::save(tx, &mut project)?;
        world::inbox::sync_rulings(tx, &project, "Corrected")?;
    }
    notices::ruling_made(tx, project.character, Some(&project))?;
    Ok(with_settable(outcome_card(tx, &project)?, &project))
}

fn with_settable(mut view: View, project: &Project) -> View {
    let (declared, values) = progress(&project.state);
    if project.stage == Stage::Active && !declared.is_empty() {
        let settable: Vec<_> = shown(&declared, &values).map(|(_, line)| line).collect();
        view.section("Stats that /gm project can set", vec![settable.join(", ")]);
    }
    view
}

/// The numbers and flags at the top of a project's state.
fn progress(state: &Json) -> (Vec<Field>, Fields) {
    let (mut declared, mut values) = (Vec::new(), Fields::default());
    for (key, value) in state.as_object().into_iter().flatten() {
        let (kind, value): (_, Value) = match (value.as_i64(), value.as_bool()) {
            (Some(number), _) => (FieldKind::Number, number.into()),
            (_, Some(flag)) => (FieldKind::Flag, flag.into()),
            _ => continue,
        };
        let key = key.replace('_', " ");
        declared.push(Field {
            min: Some(-limits::QUANTITY),
            max: Some(limits::QUANTITY),
            ..Field::new(&key, kind, "")
        });
        values.set(&key, value);
    }
    (declared, values)
}

pub fn set_progress(tx: &mut Transaction<'_>, project: &mut Project, text: &str) -> Outcome<()> {
    let (declared, before) = progress(&project.state);
    let after = read_edits(&declared, text)?.applied_to(before.clone());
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
    let seen = differences(
        &declared,
        &progress(&procedure.conceal(&old)?).1,
        &progress(&procedure.conceal(&project.state)?).1,
    );
    for change in differences(&declared, &before, &after) {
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
    project.character = heir.id;
    project.assistants.retain(|assistant| *assistant != heir.id);
    tx.involve(heir.id);
    tx.say(Fact::open(format!("{} takes it over.", heir.name)));
    Ok(())
}

pub fn card(tx: &AsGm<'_, '_>, project: &Project) -> Outcome {
    let (sight, running) = (Sight::of_gm(tx), Running::truly(tx, project)?);
    let terms = &project.terms;
    let mut view = View::new(format!(
        "{}'s {}{}",
        running.scene.crafter.name,
        project.name,
        project_card::batch(terms.quantity)
    ));
    view.lines(running.questions().into_iter().map(Line::strong));
    view.lines(Some(&terms.note).filter(|note| !note.is_empty()).map(|note| format!("“{note}”")));
    for used in &terms.materials {
        let secret = if used.has_secret() {
            format!(" (secret: {})", used.fields.text("secret"))
        } else {
            String::new()
        };
        view.line(format!("{} {}{secret}", used.quantity, used.name));
    }
    let is_chosen = |field: &Field| terms.options.get(&field.key) != field.default_value().as_ref();
    let options = shown(&tx.rulebook.option, &terms.options).filter(|(field, _)| is_chosen(field));
    view.lines(options.map(|(_, line)| line));
    project_card::add_status(&mut view, tx, project, &running, &sight)?;
    let control = |action: &crate::rules::Action| {
        let request = GmRequest::Act {
            project: project.id,
            action: action.id.clone(),
            step: tx.last_entry_seen(),
        };
        let control = match &action.form[..] {
            [] => request.into(),
            form => Control::form(&action.label, form.iter().map(input_for).collect(), request),
        };
        (action.label.clone(), control)
    };
    let open = || running.actions.iter().filter(|action| action.lacks.is_empty());
    view.offer(
        open().filter(|action| matches!(action.role, Role::Ruling(_))).map(control).collect(),
    );
    view.select(
        "Step in…",
        open().filter(|action| action.role == Role::Intervention).map(control).collect(),
        None,
    );
    Ok(view)
}

fn outcome_card(tx: &AsGm<'_, '_>, project: &Project) -> Outcome {
    let mut view = card(tx, project)?;
    view.card.lines.splice(0..0, Sight::of_gm(tx).story(&tx.entry).into_iter().chain([Line::GAP]));
    inbox::add_way_on(&mut view, tx, Id::NONE)?;
    Ok(view)
}

/// `seen` is the last ledger entry at the time that the control was drawn.
pub fn act(tx: &mut AsGm<'_, '_>, project: Id, action: &str, seen: i64) -> Outcome {
    let Some(mut project) = tx.store.find::<Project>(project)? else {
        refuse!("A GM has undone that project.")
    };
    // The crafter may have worked on since; only another ruling makes this one stale.
    for later in tx.store.standing_after(Id(seen), project.id)?.into_iter().rev() {
        let LedgerEntry { capacity, member, at, .. } = tx.store.get(later)?;
        if capacity != Capacity::Player {
            return Err(already_settled(member, at).refused());
        }
    }
    let running = Running::truly(tx, &project)?;
    let Some(action) = running
        .actions
        .iter()
        .find(|each| each.id == action && each.is_for_gm() && each.lacks.is_empty())
    else {
        refuse!(
            "{} has moved on, and that ruling is no longer open. /gm inbox shows what is.",
            project.name
        );
    };
    let input = read_form(tx.reader(), &action.form, &tx.answers.clone().unwrap_or_default())?;
    let before = as_the_crafter_sees(tx, &project)?;
    tx.acted_by(project.character);
    tx.set_title(format!("A GM rules on {}'s {}", running.scene.crafter.name, project.name));
    tx.say(Fact::for_gm(format!("Ruling: {}.", action.label)));
    let mut chance = StdRng::from_rng(tx.interaction.chance);
    effects::take(tx, &mut project, action, &input, &mut TableDice::new(&mut chance, None))?;
    let is_noticed = before != as_the_crafter_sees(tx, &project)?
        || !Sight::of(tx, Some(project.character))?.story(&tx.entry).is_empty();
    if is_noticed {
        scene::save(tx, &mut project)?;
        notices::ruling_made(tx, project.character, Some(&project))?;
    } else {
        // The crafter's buttons stay good, or their going stale would betray the ruling.
        (tx.entry.gm_only, tx.entry.project) = (true, Some(project.id));
        tx.save(&project)?;
    }
    tx.mention(project.id);
    world::inbox::sync_rulings(tx, &project, &action.label)?;
    outcome_card(tx, &project)
}

fn as_the_crafter_sees(tx: &Transaction<'_>, project: &Project) -> Outcome<(Stage, Json)> {
    Ok((project.stage, Running::for_crafter(tx, project)?.state))
}
