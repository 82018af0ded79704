//! What trades and commissions share: the row that lists an offer until it is closed.

use crate::campaign::Snowflake;
use crate::cards::Outcome;
use crate::catalogue::Id;
use crate::service::shared::Transaction;
use crate::store::{Character, Deal, OfferStage, PostedOffer, Standing};
use crate::{limits, refuse};

pub fn post(
    tx: &mut Transaction<'_>,
    sender: &Character,
    receiver: Option<Id>,
    deal: Deal,
) -> Outcome<PostedOffer> {
    if tx.store.open_offers()?.iter().filter(|it| it.sender == sender.id).count()
        >= limits::OFFERS_PER_CHARACTER
    {
        refuse!(
            "{} has {} offers open, which is the limit. Withdraw one under /offers.",
            sender.name,
            limits::OFFERS_PER_CHARACTER
        );
    }
    let posted = PostedOffer {
        id: tx.new_id(),
        sender: sender.id,
        receiver,
        deal,
        stage: OfferStage::Open,
        wants_out: None,
    };
    receiver.into_iter().for_each(|receiver| tx.involve(receiver));
    tx.save(&posted)?;
    Ok(posted)
}

pub fn still_open(tx: &Transaction<'_>, offer: Id) -> Outcome<PostedOffer> {
    match tx.store.find::<PostedOffer>(offer)? {
        Some(posted) if posted.stage != OfferStage::Closed => Ok(posted),
        Some(_) => refuse!(
            "That offer is already settled, and nothing was done twice. /offers lists what is open."
        ),
        None => refuse!("A GM has undone that offer. /offers lists what is open."),
    }
}

pub fn close(tx: &mut Transaction<'_>, posted: PostedOffer) -> Outcome<PostedOffer> {
    let closed = PostedOffer { stage: OfferStage::Closed, ..posted };
    tx.save(&closed)?;
    Ok(closed)
}

/// The member to ping with news for a character, unless they are the one who is acting.
pub fn to_be_told(tx: &Transaction<'_>, other: &Character) -> Option<Snowflake> {
    other.member.filter(|member| *member != tx.caller().member)
}

pub fn able_to_receive(character: &Character, other: Character) -> Outcome<Character> {
    if other.id == character.id {
        refuse!("{} cannot be on both sides. Name another character.", character.name);
    }
    if !matches!(other.standing, Standing::Active | Standing::Paused) {
        refuse!("{} is {}, and cannot receive anything.", other.name, other.standing.word());
    }
    Ok(other)
}
