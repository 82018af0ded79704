//! `/character edit`.

use crate::campaign::Approval;
use crate::cards::{self, Outcome};
use crate::refuse;
use crate::request::blank;
use crate::rules::Fact;
use crate::service::shared::{Transaction, acting, players};
use crate::store::{Business, Capacity, Character, Standing};
use crate::world::{self, characters};

pub fn edit(
    tx: &mut Transaction<'_>,
    character: &Character,
    name: Option<String>,
    stats: Option<String>,
) -> Outcome {
    if character.standing.is_frozen() {
        acting::require_active(character)?;
    }
    let is_bare = name.is_none() && stats.is_none();
    if is_bare && !tx.own_card {
        return cards::sheet::edit_form(&tx.viewer(Some(character.id))?, character.id);
    }
    let name = name
        .or(tx.blanks.get(blank::NAME).map(str::to_owned))
        .map(|name| players::unused_name(tx, &name, character.id))
        .transpose()?
        .filter(|name| *name != character.name);
    let edits = players::own_edits(tx, stats.as_deref().unwrap_or_default())?;
    let mut stats = edits.applied_to(character.stats.clone());
    characters::checked_stats(tx, &stats)?;
    let changed = characters::changes(tx, &character.stats, &stats).join("; ");
    if name.is_none() && changed.is_empty() {
        if is_bare {
            return cards::sheet::show(&tx.viewer(Some(character.id))?, character.id, tx.focus());
        }
        refuse!(
            "That changes nothing. Give a new name, or stats like {}.",
            tx.rulebook.example_stats
        );
    }
    tx.acted_by(character.id);
    let by_player = tx.entry.capacity == Capacity::Player && !changed.is_empty();
    let waits = by_player
        && tx.campaign.approval >= Approval::Sheets
        && character.standing != Standing::Pending;
    if waits {
        stats.clone_from(&character.stats);
        world::inbox::raise(tx, character.id, None, Business::Stats(edits))?;
    } else if by_player {
        world::inbox::raise(
            tx,
            character.id,
            None,
            Business::News(format!("changed their own stats: {changed}")),
        )?;
    }
    let renamed = name.iter().map(|name| format!("{} is now named {name}.", character.name));
    let changed = (!changed.is_empty()).then(|| {
        format!(
            "{} {changed}.",
            if waits { "Waiting for a GM's approval:" } else { "The GMs can see this change:" }
        )
    });
    let said: Vec<_> = renamed.chain(changed).collect();
    said.iter().for_each(|words| tx.say(Fact::for_crafter(words)));
    let edited = tx.edit_character(character.id, |each| {
        (each.stats, each.name) = (stats, name.unwrap_or_else(|| character.name.clone()))
    })?;
    tx.set_title(format!("{}'s sheet is edited", edited.name));
    cards::sheet::edited(&tx.viewer(Some(character.id))?, character.id, tx.focus())
}
