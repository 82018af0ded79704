//! A GM takes one of the actions that the rules leave to them.

use serde_json::Value as Json;

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::dice::TableDice;
use crate::fields::read_form;
use crate::refuse;
use crate::rules::{Fact, Role};
use crate::service::shared::{AsGm, Transaction, notices, second_gm};
use crate::store::{Capacity, LedgerEntry, Project, Stage};
use crate::world::scene::{self, Running};
use crate::world::viewer::Viewer;
use crate::world::{self, effects};

/// `seen` is the last ledger entry at the time that the control was drawn.
pub fn act(tx: &mut AsGm<'_, '_>, project: Id, action: &str, seen: i64) -> Outcome {
    let Some(mut project) = tx.store.find::<Project>(project)? else {
        refuse!("A GM has undone that project.")
    };
    // The crafter may have worked on since; only another ruling makes this one stale.
    for later in tx.store.standing_after(Id(seen), project.id)?.into_iter().rev() {
        let LedgerEntry { capacity, member, at, .. } = tx.store.get(later)?;
        if capacity != Capacity::Player {
            return Err(cards::refusals::already_settled(member, at).refused());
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
    if matches!(action.role, Role::Ruling(_)) {
        second_gm::require_another(tx, project.character, None)?;
    }
    let input = read_form(tx.reader(), &action.form, &tx.answers.clone().unwrap_or_default())?;
    let before = as_the_crafter_sees(tx, &project)?;
    tx.acted_by(project.character);
    tx.set_title(format!("A GM rules on {}'s {}", running.scene.crafter.name, project.name));
    tx.say(Fact::for_gm(format!("Ruling: {}.", action.label)));
    let mut chance = tx.chance();
    effects::take(tx, &mut project, action, &input, &mut TableDice::new(&mut chance, None))?;
    let is_noticed = before != as_the_crafter_sees(tx, &project)?
        || !Viewer::of(tx, Some(project.character))?.this_record().beats.is_empty();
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
    cards::gm::project::after_ruling(&tx.gm_viewer(), project.id)
}

fn as_the_crafter_sees(tx: &Transaction<'_>, project: &Project) -> Outcome<(Stage, Json)> {
    Ok((project.stage, Running::for_crafter(tx, project)?.state))
}
