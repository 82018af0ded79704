//! Brings a member's new character into play.

use crate::campaign::Approval;
use crate::cards::{self, Outcome};
use crate::fields::Fields;
use crate::rules::Fact;
use crate::service::shared::Transaction;
use crate::store::{Asset, Business, Member, Standing};
use crate::story::Cause;
use crate::world::{self, characters, purses};

/// The caller has made sure that the name is free, and that the member may have another.
pub fn create(tx: &mut Transaction<'_>, member: &Member, name: &str, stats: Fields) -> Outcome {
    characters::checked_stats(tx, &stats)?;
    let waits = tx.campaign.approval >= Approval::Sheets;
    let character = characters::add(
        tx,
        Some(member.id),
        name,
        stats,
        if waits { Standing::Pending } else { Standing::Active },
    )?;
    let downtime = tx.rulebook.workday().times(tx.house.number("starting days"));
    tx.shift(character.id, Asset::Downtime, downtime.0)?;
    let held_back = purses::hand_out(tx, character.id, member)?;
    tx.acted_by(character.id);
    let title = format!("{name} joins {}", tx.campaign.name);
    tx.set_title(title);
    (tx.entry.reversible, tx.entry.story.cause) = (false, Cause::Starting);
    for change in characters::changes(tx, &Fields::default(), &character.stats) {
        tx.say(Fact::for_crafter(change));
    }
    if waits {
        world::inbox::raise(
            tx,
            character.id,
            None,
            Business::NewCharacter { brought_coins: !member.had_coins },
        )?;
    }
    cards::sheet::created(&tx.viewer(Some(character.id))?, character.id, held_back)
}
