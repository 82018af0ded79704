//! `/character create`.

use crate::campaign::Approval;
use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::fields::{Edits, Field, FieldKind, Fields};
use crate::request::{PlayerRequest, Request};
use crate::rules::Fact;
use crate::service::shared::{Transaction, players};
use crate::store::{Asset, Business, Standing};
use crate::world::{self, characters, purses};

/// As many boxes as a form can have.
const FORM_BOXES: usize = 5;

const OTHER_STATS: &str = "other stats";

pub fn create(tx: &mut Transaction<'_>, typed_name: &str, stats: Option<String>) -> Outcome {
    let member = tx.store.member(tx.caller().member)?;
    players::require_allowance(tx, &member, 0)?;
    let name = players::unused_name(tx, typed_name, Id::NONE)?;
    let edits = match (stats, tx.answers.clone()) {
        (Some(stats), _) => players::own_edits(tx, &stats)?,
        (None, Some(answers)) => form_edits(tx, &answers)?,
        (None, None) => {
            let request = PlayerRequest::CreateCharacter { name: name.clone(), stats: None };
            return Ok(cards::forms::for_fields(
                &format!("{name}'s stats"),
                &form(tx),
                Request::Player { character: None, request },
            ));
        }
    };
    let stats = edits.applied_to(Fields::default());
    characters::checked_stats(tx, &stats)?;
    let waits = tx.campaign.approval >= Approval::Sheets;
    let character = characters::add(
        tx,
        Some(member.id),
        &name,
        stats,
        if waits { Standing::Pending } else { Standing::Active },
    )?;
    let downtime = tx.rulebook.workday().times(tx.house.number("starting days"));
    tx.shift(character.id, Asset::Downtime, downtime.0)?;
    let held_back = purses::hand_out(tx, character.id, &member)?;
    tx.acted_by(character.id);
    let title = format!("{name} joins {}", tx.campaign.name);
    tx.set_title(title);
    tx.entry.reversible = false;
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

fn form(tx: &Transaction<'_>) -> Vec<Field> {
    let mut fields = tx.rules.stats(&tx.house);
    fields.retain(|field| !field.gm_only);
    if fields.len() > FORM_BOXES {
        fields.sort_by_key(|field| (!field.required, !field.bare));
        let others: Vec<_> =
            fields.split_off(FORM_BOXES - 1).into_iter().map(|field| field.key).collect();
        fields.push(Field::new(
            OTHER_STATS,
            FieldKind::Text,
            &format!("key=value for {}", others.join(", ")),
        ));
    }
    fields
}

fn form_edits(tx: &Transaction<'_>, answers: &[String]) -> Outcome<Edits> {
    let mut edits = Edits::default();
    for (field, answer) in form(tx).iter().zip(answers) {
        if field.key == OTHER_STATS {
            let others = players::own_edits(tx, answer)?;
            edits.set.extend(others.set);
            edits.added.extend(others.added);
        } else {
            edits.set.push((field.key.clone(), tx.reader().value(field, answer)?));
        }
    }
    Ok(edits)
}
