//! Approves or refuses many inbox entries as one ledger entry.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::request::Verdict;
use crate::service::shared::{AsGm, second_gm};
use crate::store::{Business, Turn};
use crate::world::stash;
use crate::{name, refuse};

/// Passes over any that has changed since the GM saw it, or that is not theirs to approve.
pub fn settle_many(tx: &mut AsGm<'_, '_>, listed: &[(Id, i64)], approve: bool) -> Outcome {
    let (verdict, outcome) =
        if approve { (Verdict::Approve, "Approved") } else { (Verdict::Refuse, "Refused") };
    let mut waiting = tx.store.inbox(Turn::Gm)?;
    waiting.retain(|it| listed.contains(&(it.id, it.step)) && it.business.is_plain_approval());
    waiting.retain(|it| !approve || second_gm::require_another(tx, it.character, None).is_ok());
    if waiting.is_empty() {
        refuse!("None of those is still yours to settle. /gm inbox shows what waits.");
    }
    let (mut lines, mut settled) = (Vec::new(), 0);
    for inbox_entry in &waiting {
        let (who, what) = cards::gm::inbox::subject(&tx.gm_viewer(), inbox_entry)?;
        if let Business::Withdrawal(goods) = &inbox_entry.business
            && approve
            && stash::require_held(tx, goods).is_err()
        {
            lines.push(format!("Still waiting, since the stash no longer has it. {who}: {what}"));
            continue;
        }
        settled += 1;
        super::settle(tx, inbox_entry.id, verdict.clone(), inbox_entry.step)?;
        lines.push(format!("{who}: {what}"));
    }
    if settled == 0 {
        refuse!("The stash no longer has what those ask for. Refuse them, or fill it first.");
    }
    lines.extend(
        (waiting.len() < listed.len())
            .then(|| format!("Left as they were: {}.", listed.len() - waiting.len())),
    );
    // It is in several characters' histories, so it names none of them or their projects.
    (tx.entry.character, tx.entry.project) = (None, None);
    tx.set_title(format!("{outcome}: {}", name::counted(settled, "request")));
    cards::gm::inbox::with_inbox_button(tx.report(lines), &tx.gm_viewer(), Id::NONE)
}
