//! Taking up a character that has no player, which waits for a GM if there is anything to empty.

use super::{acting, sheet};
use crate::catalogue::Id;
use crate::service::desk::{AsGm, Desk};
use crate::service::gm::inbox;
use crate::service::view::{Control, Outcome, View};
use crate::service::{
    Approval, GmRequest, Line, Look, PlayerRequest, Request, Snowflake, Span, notices,
};
use crate::store::{Asset, Business, Character, Matter, Member, Turn};
use crate::world::{characters, matters, purses};
use crate::{name, refuse};

pub fn unclaimed(desk: &Desk<'_>) -> Outcome<Vec<Character>> {
    let mut all = desk.books.characters()?;
    all.retain(|each| each.member.is_none() && !each.standing.is_frozen());
    Ok(all)
}

/// The claims that wait for a GM, each with who made it.
fn waiting(desk: &Desk<'_>) -> Outcome<Vec<(Matter, Snowflake)>> {
    let claim = |matter: Matter| match matter.business {
        Business::Claim(member) => Some((matter, member)),
        _ => None,
    };
    Ok(desk.books.matters(Turn::Gm)?.into_iter().filter_map(claim).collect())
}

pub fn claim(desk: &mut Desk<'_>, typed: &str) -> Outcome {
    let member = desk.books.member(desk.caller().member)?;
    let character = acting::among(desk, typed, "unclaimed character", unclaimed(desk)?)?;
    let mut asked = waiting(desk)?;
    asked.retain(|(_, by)| *by == member.id);
    if asked.iter().any(|(matter, _)| matter.character == character.id) {
        refuse!("You have already asked for {}. It is in the GMs' inbox.", character.name);
    }
    sheet::require_allowance(desk, &member, asked.len())?;
    desk.acted_by(character.id);
    let is_guarded = !desk.is_gm() && !desk.house.flag("open claims");
    if desk.campaign.approval >= Approval::Sheets
        || (is_guarded && holds_more_than_a_new_one(desk, character.id, &member)?)
    {
        matters::raise(desk, character.id, None, Business::Claim(member.id))?;
        desk.tell(format!("A member asks to play {}", character.name));
        return Ok(View::new(format!("You have asked for {}", character.name))
            .with("A GM must approve. It is in the GMs' inbox, and you will be told."));
    }
    let character = characters::hand_to(desk, character.id, member.id)?;
    // Claiming brings the character's secrets with it, so a GM always hears of it.
    matters::raise(desk, character.id, None, Business::News("was claimed by a player".to_owned()))?;
    desk.tell(format!("{} is claimed", character.name));
    sheet::card(desk, &character, &format!("You now play {}", character.name))
}

/// Than the one that this member would get from `/character create`.
fn holds_more_than_a_new_one(desk: &Desk<'_>, character: Id, member: &Member) -> Outcome<bool> {
    let coins = purses::due_at_once(desk, member)?;
    let downtime = desk.book.workday().times(desk.house.number("starting days"));
    let is_more = |(asset, amount): &(Asset, i64)| match asset {
        Asset::Coins => *amount > coins.0,
        Asset::Downtime => *amount > downtime.0,
        Asset::Kit(_) => false,
        Asset::Material(_) | Asset::Tally(_) => true,
    };
    let books = &desk.books;
    Ok(books.holdings(character)?.iter().any(is_more)
        || books.count_items_of(character)? > 0
        || !books.open_projects_of(character)?.is_empty()
        || books.knowledge_of(Some(character))?.iter().any(|known| known.character.is_some()))
}

/// Carries out a GM's answer to a claim, and tells whoever made it.
pub fn answer(
    desk: &mut Desk<'_>,
    matter: &Matter,
    member: Snowflake,
    approved: bool,
) -> Outcome<()> {
    let character: Character = desk.books.get(matter.character)?;
    if approved && character.member.is_some() {
        refuse!(
            "{} has a player by now. Refuse this, or move them with /gm character.",
            character.name
        );
    }
    let text = match approved {
        true => format!("You now play {}.", characters::hand_to(desk, character.id, member)?.name),
        false => format!("A GM has refused your claim on {}.", character.name),
    };
    let opens = if approved {
        Request::by(character.id, PlayerRequest::Sheet)
    } else {
        Request::Help { topic: None }
    };
    notices::tell(desk, member, character.id, text, opens).map(drop)
}

/// The claims that can be settled together: those on a character for whom nobody else has asked.
pub fn undisputed(desk: &Desk<'_>) -> Outcome<Vec<(Matter, Snowflake)>> {
    let (all, free) = (waiting(desk)?, unclaimed(desk)?);
    let is_alone = |(claim, _): &&(Matter, Snowflake)| {
        free.iter().any(|each| each.id == claim.character)
            && all.iter().filter(|(other, _)| other.character == claim.character).count() == 1
    };
    Ok(all.iter().filter(is_alone).cloned().collect())
}

pub fn list(desk: &AsGm<'_, '_>) -> Outcome {
    let claims = undisputed(desk)?;
    let mut view = View::new(format!("Claims ({})", claims.len()));
    for (matter, member) in &claims {
        let name = desk.books.get::<Character>(matter.character)?.name;
        view.line(Line::strong(name).text(": asked for by ").then(Span::Member(*member)));
    }
    if claims.len() < waiting(desk)?.len() {
        view.line(
            "Characters that more than one member wants are not here. Settle those in /gm inbox.",
        );
    }
    let matters: Vec<_> = claims.iter().map(|(matter, _)| matter.id).collect();
    for (label, look, approve) in
        [("Approve all", Look::Main, true), ("Refuse all", Look::Danger, false)]
    {
        if !matters.is_empty() {
            let settle = GmRequest::SettleClaims { matters: matters.clone(), approve };
            view.button(label, look, Control::once(settle));
        }
    }
    Ok(view)
}

/// Settles those of the listed claims that are still as the GM saw them.
pub fn settle_all(desk: &mut AsGm<'_, '_>, listed: &[Id], approve: bool) -> Outcome {
    let mut claims = undisputed(desk)?;
    claims.retain(|(matter, _)| listed.contains(&matter.id));
    if claims.is_empty() {
        refuse!("None of those claims is still waiting alone. /gm inbox shows what is.");
    }
    let (outcome, mut names) = (if approve { "Approved" } else { "Refused" }, Vec::new());
    for (matter, member) in claims {
        let matter = matters::update(desk, matter, Turn::Settled, outcome)?;
        answer(desk, &matter, member, approve)?;
        desk.say_to(matter.character, format!("{outcome}: a member asks to play them."));
        names.push(desk.books.get::<Character>(matter.character)?.name);
    }
    desk.tell(format!("{outcome}: {}", name::counted(names.len() as i64, "claim")));
    let mut view =
        View::new(&desk.entry.story.title).with(format!("{}.", name::some_of(names, "and")));
    inbox::add_way_on(&mut view, desk, Id::NONE)?;
    Ok(view)
}
