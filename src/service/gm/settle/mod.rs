//! A GM's verdict on an inbox entry.

mod curse;
pub mod many;
mod question;

use crate::cards::{self, Outcome, View};
use crate::catalogue::Id;
use crate::request::Verdict;
use crate::service::shared::{AsGm, claimants, notices, second_gm, steps};
use crate::store::{
    Asset, Business, Character, InboxEntry, Member, Project, Stage, Standing, Turn,
};
use crate::world::{self, characters, effects, scene, stash};

pub fn settle(tx: &mut AsGm<'_, '_>, inbox_entry: Id, verdict: Verdict, step: i64) -> Outcome {
    let inbox_entry = world::inbox::stored(tx, inbox_entry)?;
    steps::require_unsettled(tx, &inbox_entry, step)?;
    let (who, what) = cards::gm::inbox::subject(&tx.gm_viewer(), &inbox_entry)?;
    let approved = verdict == Verdict::Approve;
    let outcome = match &inbox_entry.business {
        Business::Curse { .. } => return curse::settle(tx, inbox_entry, verdict),
        Business::News(_) => "Seen",
        Business::Question(_) => return question::settle(tx, inbox_entry, approved),
        Business::Erasure => "No longer held",
        _ if approved => "Approved",
        _ => "Refused",
    };
    let reason = tx.answers.iter().flatten().next().cloned();
    tx.because(reason.as_deref())?;
    let inbox_entry = world::inbox::update(tx, inbox_entry, Turn::Settled, outcome)?;
    tx.set_title(format!("{outcome}: {who}"));
    if let Business::News(_) | Business::Erasure = inbox_entry.business {
        (tx.entry.gm_only, tx.entry.reversible) = (true, false);
    } else {
        tx.say_to(inbox_entry.character, format!("{outcome}: {what}."));
        let project = carry_out(tx, &inbox_entry, approved)?;
        // These are told whether or not they have reminders on.
        if !matches!(
            inbox_entry.business,
            Business::Claim(_) | Business::Purse(_) | Business::Withdrawal(_)
        ) {
            notices::ruling_made(tx, inbox_entry.character, project.as_ref())?;
        }
    }
    cards::gm::inbox::with_inbox_button(tx.report([what]), &tx.gm_viewer(), inbox_entry.id)
}

fn carry_out(
    tx: &mut AsGm<'_, '_>,
    inbox_entry: &InboxEntry,
    approved: bool,
) -> Outcome<Option<Project>> {
    if approved {
        let claimer =
            if let Business::Claim(member) = inbox_entry.business { Some(member) } else { None };
        second_gm::require_another(tx, inbox_entry.character, claimer)?;
    }
    let character: Character = tx.store.get(inbox_entry.character)?;
    match &inbox_entry.business {
        Business::NewCharacter { brought_coins } if character.standing == Standing::Pending => {
            tx.edit_character(character.id, |each| {
                each.standing = if approved { Standing::Active } else { Standing::Struck }
            })?;
            if let Some(member) = character.member.filter(|_| *brought_coins && !approved) {
                tx.store.save_member(&Member { had_coins: false, ..tx.store.member(member)? })?;
                tx.entry.reversible = false;
            }
        }
        Business::Claim(member) => claimants::answer(tx, inbox_entry, *member, approved)?,
        Business::Purse(coins) => {
            tx.shift(character.id, Asset::Coins, if approved { coins.0 } else { 0 })?;
            let news = "A GM has ruled on {}'s starting coins.";
            notices::tell_owners(tx, &mut View::unread(), &[character], news)?;
        }
        Business::Withdrawal(goods) => {
            if approved {
                stash::take(tx, character.id, goods)?;
            }
            let news = "A GM has ruled on what {} asked for from the stash.";
            notices::tell_owners(tx, &mut View::unread(), &[character], news)?;
        }
        Business::Stats(edits) if approved => {
            let stats = edits.applied_to(character.stats.clone());
            characters::checked_stats(tx, &stats)?;
            characters::changes(tx, &character.stats, &stats)
                .into_iter()
                .for_each(|change| tx.say_to(character.id, change));
            tx.edit_character(character.id, |each| each.stats = stats)?;
        }
        Business::NewProject => {
            let mut project: Project = tx.store.get(inbox_entry.project.unwrap_or_default())?;
            tx.acted_by(project.character);
            if approved {
                project.stage = Stage::Active;
                scene::save(tx, &mut project)?;
                world::inbox::sync_rulings(tx, &project, "Approved")?;
            } else {
                effects::cancel(tx, &mut project, "Refused")?;
                tx.say_to(project.character, "Its materials and coins come back.".to_owned());
            }
            return Ok(Some(project));
        }
        _ => {}
    }
    Ok(None)
}
