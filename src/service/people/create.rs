//! `/character create`.

use crate::cards::{self, Outcome};
use crate::catalogue::Id;
use crate::fields::{Edits, Field, FieldKind, Fields};
use crate::request::{PlayerRequest, Request};
use crate::service::shared::{Transaction, creation, players};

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
                Request::player(None, request),
            ));
        }
    };
    creation::create(tx, &member, &name, edits.applied_to(Fields::default()))
}

fn form(tx: &Transaction<'_>) -> Vec<Field> {
    let mut fields = tx.rules.stats(&tx.house);
    fields.retain(|field| !field.gm_only);
    if fields.len() > cards::forms::BOXES {
        fields.sort_by_key(|field| (!field.required, !field.bare));
        let others: Vec<_> =
            fields.split_off(cards::forms::BOXES - 1).into_iter().map(|field| field.key).collect();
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
            edits.set.push((field.key.clone(), tx.reader().answer(field, answer)?));
        }
    }
    Ok(edits)
}
