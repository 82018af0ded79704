//! Taking up a character that has no player, which waits for a GM if there is anything to empty.

use super::sheet;
use crate::cards::{Outcome, View};
use crate::catalogue::Id;
use crate::request::Control;
use crate::service::gm::inbox;
use crate::service::shared::{AsGm, Transaction, acting, notices};
use crate::service::{Approval, GmRequest, Line, Look, PlayerRequest, Request, Snowflake, Span};
use crate::store::{Asset, Business, Character, InboxEntry, Member, Turn};
use crate::world::{self, characters, purses};
use crate::{name, refuse};

pub fn unclaimed(tx: &Transaction<'_>) -> Outcome<Vec<Character>> {
    let mut all = tx.store.characters()?;
    all.retain(|each| each.member.is_none() && !each.standing.is_frozen());
    Ok(all)
}

/// The claims that wait for a GM, each with who made it.
fn waiting(tx: &Transaction<'_>) -> Outcome<Vec<(InboxEntry, Snowflake)>> {
    let claim = |inbox_entry: InboxEntry| match inbox_entry.business {
        Business::Claim(member) => Some((inbox_entry, member)),
        _ => None,
    };
    Ok(tx.store.inbox(Turn::Gm)?.into_iter().filter_map(claim).collect())
}

pub fn claim(tx: &mut Transaction<'_>, typed: &str) -> Outcome {
    let member = tx.store.member(tx.caller().member)?;
    let character = acting::among(tx, typed, "unclaimed character", unclaimed(tx)?)?;
    let mut asked = waiting(tx)?;
    asked.retain(|(_, by)| *by == member.id);
    if asked.iter().any(|(inbox_entry, _)| inbox_entry.character == character.id) {
        refuse!("You have already asked for {}. It is in the GMs' inbox.", character.name);
    }
    sheet::require_allowance(tx, &member, asked.len())?;
    tx.acted_by(character.id);
    let is_guarded = !tx.is_gm() && !tx.house.flag("open claims");
    if tx.campaign.approval >= Approval::Sheets
        || (is_guarded && holds_more_than_a_new_one(tx, character.id, &member)?)
    {
        world::inbox::raise(tx, character.id, None, Business::Claim(member.id))?;
        tx.set_title(format!("A member asks to play {}", character.name));
        return Ok(View::new(format!("You have asked for {}", character.name))
            .with("A GM must approve. It is in the GMs' inbox, and you will be told."));
    }
    let character = characters::hand_to(tx, character.id, member.id)?;
    // Claiming brings the character's secrets with it, so a GM always hears of it.
    world::inbox::raise(
        tx,
        character.id,
        None,
        Business::News("was claimed by a player".to_owned()),
    )?;
    tx.set_title(format!("{} is claimed", character.name));
    sheet::card(tx, &character, &format!("You now play {}", character.name))
}

/// Than the one that this member would get from `/character create`.
fn holds_more_than_a_new_one(
    tx: &Transaction<'_>,
    character: Id,
    member: &Member,
) -> Outcome<bool> {
    let coins = purses::due_at_once(tx, member)?;
    let downtime = tx.rulebook.workday().times(tx.house.number("starting days"));
    let is_more = |(asset, amount): &(Asset, i64)| match asset {
        Asset::Coins => *amount > coins.0,
        Asset::Downtime => *amount > downtime.0,
        Asset::Kit(_) => false,
        Asset::Material(_) | Asset::Tally(_) => true,
    };
    let store = &tx.store;
    Ok(store.holdings(character)?.iter().any(is_more)
        || store.count_items_of(character)? > 0
        || !store.open_projects_of(character)?.is_empty()
        || store.knowledge_of(Some(character))?.iter().any(|known| known.character.is_some()))
}

/// Carries out a GM's answer to a claim, and tells whoever made it.
pub fn answer(
    tx: &mut Transaction<'_>,
    inbox_entry: &InboxEntry,
    member: Snowflake,
    approved: bool,
) -> Outcome<()> {
    let character: Character = tx.store.get(inbox_entry.character)?;
    if approved && character.member.is_some() {
        refuse!(
            "{} has a player by now. Refuse this, or move them with /gm character.",
            character.name
        );
    }
    let text = match approved {
        true => format!("You now play {}.", characters::hand_to(tx, character.id, member)?.name),
        false => format!("A GM has refused your claim on {}.", character.name),
    };
    let opens = if approved {
        Request::by(character.id, PlayerRequest::Sheet)
    } else {
        Request::Help { topic: None }
    };
    notices::tell(tx, member, character.id, text, opens).map(drop)
}

/// The claims that can be settled together: those on a character for whom nobody else has asked.
pub fn undisputed(tx: &Transaction<'_>) -> Outcome<Vec<(InboxEntry, Snowflake)>> {
    let (all, free) = (waiting(tx)?, unclaimed(tx)?);
    let is_alone = |(claim, _): &&(InboxEntry, Snowflake)| {
        free.iter().any(|each| each.id == claim.character)
            && all.iter().filter(|(other, _)| other.character == claim.character).count() == 1
    };
    Ok(all.iter().filter(is_alone).cloned().collect())
}

pub fn list(tx: &AsGm<'_, '_>) -> Outcome {
    let claims = undisputed(tx)?;
    let mut view = View::new(format!("Claims ({})", claims.len()));
    for (inbox_entry, member) in &claims {
        let name = tx.store.get::<Character>(inbox_entry.character)?.name;
        view.line(Line::strong(name).text(": asked for by ").then(Span::Member(*member)));
    }
    if claims.len() < waiting(tx)?.len() {
        view.line(
            "Characters that more than one member wants are not here. Settle those in /gm inbox.",
        );
    }
    let inbox_entries: Vec<_> = claims.iter().map(|(inbox_entry, _)| inbox_entry.id).collect();
    for (label, look, approve) in
        [("Approve all", Look::Main, true), ("Refuse all", Look::Danger, false)]
    {
        if !inbox_entries.is_empty() {
            let settle = GmRequest::SettleClaims { inbox_entries: inbox_entries.clone(), approve };
            view.button(label, look, Control::once(settle));
        }
    }
    Ok(view)
}

/// Settles those of the listed claims that are still as the GM saw them.
pub fn settle_all(tx: &mut AsGm<'_, '_>, listed: &[Id], approve: bool) -> Outcome {
    let mut claims = undisputed(tx)?;
    claims.retain(|(inbox_entry, _)| listed.contains(&inbox_entry.id));
    if claims.is_empty() {
        refuse!("None of those claims is still waiting alone. /gm inbox shows what is.");
    }
    let (outcome, mut names) = (if approve { "Approved" } else { "Refused" }, Vec::new());
    for (inbox_entry, member) in claims {
        let inbox_entry = world::inbox::update(tx, inbox_entry, Turn::Settled, outcome)?;
        answer(tx, &inbox_entry, member, approve)?;
        tx.say_to(inbox_entry.character, format!("{outcome}: a member asks to play them."));
        names.push(tx.store.get::<Character>(inbox_entry.character)?.name);
    }
    tx.set_title(format!("{outcome}: {}", name::counted(names.len() as i64, "claim")));
    let mut view =
        View::new(&tx.entry.story.title).with(format!("{}.", name::some_of(names, "and")));
    inbox::add_way_on(&mut view, tx, Id::NONE)?;
    Ok(view)
}
