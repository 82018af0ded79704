//! The outbox: notices for the GMs and for players. None holds a secret.

use rand::RngExt;

use crate::campaign::{Moment, Snowflake};
use crate::cards::{self, Button, Line, Look, Notice, Outcome, Span, View, custom_id};
use crate::catalogue::Id;
use crate::name;
use crate::request::{GmRequest, HistoryFilter, PlayerRequest, Request};
use crate::service::shared::{AsGm, Transaction};
use crate::store::{
    self, CachedStore, Capacity, Character, Host, Member, Outgoing, Project, StoredCard,
};
use crate::world::viewer::Viewer;

/// After these, a player's notice goes to the channel in which they turned reminders on.
const FAILURES_BEFORE_MOVING: i64 = 3;
const NO_CARD: i64 = 0;
const SECONDS_BETWEEN_PINGS: i64 = 60 * 60;

pub fn due(host: Host<'_>, now: Moment) -> store::Result<Vec<Notice>> {
    let mut notices = Vec::new();
    for (campaign, mut notice) in host.due_notices(now, 50)? {
        let mut elsewhere = None;
        if let Some(member) = notice.member.filter(|_| notice.failures >= FAILURES_BEFORE_MOVING) {
            elsewhere = CachedStore::from(host.store(campaign)).member(member)?.reminders;
        }
        // Its own thread may have been a private one, so the words stay behind.
        if elsewhere.is_some_and(|channel| Some(channel) != notice.channel) {
            "There is a reminder for you, which its own channel would not take."
                .clone_into(&mut notice.text);
        }
        let gm_channel = host
            .campaign(campaign)?
            .and_then(|campaign| campaign.gm_channel)
            .filter(|_| notice.member.is_none() && notice.card != NO_CARD);
        let mut channels: Vec<_> = gm_channel
            .into_iter()
            .chain(elsewhere)
            .chain(notice.channel)
            .filter(|channel| Some(*channel) != notice.avoid)
            .collect();
        channels.dedup();
        let line = match notice.member.map(Span::Member).or(notice.role.map(Span::Role)) {
            Some(mention) => Line::GAP.then(mention).text(format!(" {}", notice.text)),
            None => notice.text.into(),
        };
        let button =
            Button { label: notice.label, look: Look::Main, target: custom_id(notice.card, 0) };
        notices.push(Notice {
            id: notice.id,
            channels,
            ping: notice.member,
            role: notice.role,
            line,
            button: Some(button).filter(|_| notice.card != NO_CARD),
        });
    }
    Ok(notices)
}

pub(super) fn queue(tx: &mut Transaction<'_>, notice: Outgoing, opens: Request) -> Outcome<()> {
    let card = tx.interaction.store_card(
        StoredCard { campaign: Some(tx.campaign.id), ..StoredCard::default() },
        &[opens.into()],
    )?;
    tx.queued_notice |= notice.due <= tx.now;
    // Mixed with the card's unique id, since a seeded generator repeats itself after a restart.
    let id = tx.interaction.chance.random_range(0..i64::MAX) ^ card;
    Ok(tx.store.insert(&Outgoing { id, card, ..notice })?)
}

/// A notice for one member, with an **Open** button.
pub(super) fn ping(
    member: Snowflake,
    channel: Option<Snowflake>,
    text: String,
    due: Moment,
) -> Outgoing {
    let label = "Open".to_owned();
    Outgoing { member: Some(member), channel, text, label, due, ..Outgoing::default() }
}

/// Calls the GMs to their inbox. A private project puts nothing in its own channel.
pub fn alert_gms(tx: &mut Transaction<'_>, inbox_entry: Id, private: bool) -> Outcome<()> {
    let here = tx.caller().channel;
    if private && tx.campaign.gm_channel.is_none_or(|channel| channel == here) {
        return Ok(());
    }
    let notice = Outgoing {
        channel: (!private).then_some(here),
        avoid: private.then_some(here),
        role: role_to_ping(tx)?,
        text: format!("Something in {} is waiting for a GM.", tx.campaign.name),
        label: "Reveal".to_owned(),
        due: tx.now,
        ..Outgoing::default()
    };
    queue(tx, notice, GmRequest::InboxEntry { inbox_entry }.into())
}

fn role_to_ping(tx: &mut Transaction<'_>) -> Outcome<Option<Snowflake>> {
    let is_too_soon = (0..SECONDS_BETWEEN_PINGS).contains(&(tx.now.0 - tx.campaign.gms_pinged.0));
    if !tx.campaign.ping_gms || is_too_soon {
        return Ok(None);
    }
    tx.campaign.gms_pinged = tx.now;
    tx.save_campaign()?;
    Ok(tx.campaign.gm_role)
}

/// Posts one line in the campaign's log, if it has one. Everyone may read it.
pub fn log(tx: &mut Transaction<'_>, text: String) -> Outcome<()> {
    let Some(channel) = tx.campaign.log_channel else { return Ok(()) };
    // Mixed with a new row's id, since a seeded generator repeats itself after a restart.
    let id = tx.interaction.chance.random_range(0..i64::MAX) ^ tx.new_id().0;
    tx.queued_notice = true;
    Ok(tx.store.insert(&Outgoing {
        id,
        channel: Some(channel),
        text,
        card: NO_CARD,
        due: tx.now,
        ..Outgoing::default()
    })?)
}

pub(super) fn log_any_finished_item(tx: &mut Transaction<'_>) -> Outcome<()> {
    let Some(project) =
        tx.entry.project.filter(|_| tx.campaign.log_channel.is_some() && !tx.entry.gm_only)
    else {
        return Ok(());
    };
    if !tx.has_changed_stage(project)
        || tx.store.find::<Project>(project)?.is_none_or(|project| project.private)
    {
        return Ok(());
    }
    let line = cards::finished::for_the_log(&Viewer::everyone(tx)?, project)?;
    line.map_or(Ok(()), |line| log(tx, line))
}

/// Calls a player to something that only they may read, unless it belongs to a private project.
pub fn alert_player(
    tx: &mut Transaction<'_>,
    character: &Character,
    project: Option<&Project>,
    opens: PlayerRequest,
) -> Outcome<bool> {
    let Some(member) = character.member.filter(|_| !project.is_some_and(|project| project.private))
    else {
        return Ok(false);
    };
    let usual = reachable_in(tx, member, character.id)?;
    let Some(channel) = project.and_then(|project| project.channel).or(usual) else {
        return Ok(false);
    };
    let text = format!("A GM has something for {} to read.", character.name);
    let notice =
        Outgoing { label: "Reveal".to_owned(), ..ping(member, Some(channel), text, tx.now) };
    queue(tx, notice, Request::by(character.id, opens))?;
    Ok(true)
}

/// Keeps track of where a player plays: where they first act, then wherever they act in public.
pub fn note_channel(tx: &Transaction<'_>, view: &View) -> Outcome<()> {
    let (caller, here) = (tx.caller(), Some(tx.caller().channel));
    if tx.entry.capacity != Capacity::Player || here == tx.campaign.gm_channel || !caller.can_post {
        return Ok(());
    }
    let member = tx.store.member(caller.member)?;
    if member.channel.is_none() || (member.channel != here && view.is_public()) {
        tx.store.save_member(&Member { channel: here, ..member })?;
    }
    Ok(())
}

fn reachable_in(
    tx: &Transaction<'_>,
    member: Snowflake,
    character: Id,
) -> Outcome<Option<Snowflake>> {
    let member = tx.store.member(member)?;
    if member.channel.is_some() {
        return Ok(member.channel);
    }
    let here = Some(tx.caller().channel).filter(|here| Some(*here) != tx.campaign.gm_channel);
    Ok(usual_channel(&tx.store.projects_of(character)?, &member).or(here))
}

/// Pings a member with news of a character. Says whether there was anywhere to do so.
pub fn tell(
    tx: &mut Transaction<'_>,
    member: Snowflake,
    character: Id,
    text: String,
    opens: Request,
) -> Outcome<bool> {
    let channel = reachable_in(tx, member, character)?;
    if channel.is_some() && member != tx.caller().member {
        queue(tx, ping(member, channel, text, tx.now), opens)?;
    }
    Ok(channel.is_some() || member == tx.caller().member)
}

/// Tells each character's player what a GM has just done to their goods. The channel learns only
/// `news`, in which `{}` stands for the name, and the button shows the rest.
pub fn tell_owners(
    tx: &mut AsGm<'_, '_>,
    view: &mut View,
    owners: &[Character],
    news: &str,
) -> Outcome<()> {
    let (entry, mut untold) = (tx.entry.id.0, Vec::new());
    for owner in owners {
        let opens = Request::by(owner.id, PlayerRequest::Details { entry });
        if let Some(member) = owner.member
            && !tell(tx, member, owner.id, news.replace("{}", &owner.name), opens)?
        {
            untold.push(&owner.name);
        }
    }
    if !untold.is_empty() {
        view.tell_gm(
            tx.proof(),
            format!("The bot knows no channel in which to tell {}.", name::some_of(untold, "or")),
        );
    }
    Ok(())
}

/// Calls the whole channel to something that everyone may now read.
pub fn alert_everyone(tx: &mut Transaction<'_>, opens: PlayerRequest) -> Outcome<()> {
    let (here, avoid) = (tx.caller().channel, tx.campaign.gm_channel);
    if avoid == Some(here) {
        return Ok(());
    }
    let text = "A GM has revealed something to everyone.".to_owned();
    let notice = Outgoing {
        channel: Some(here),
        avoid,
        text,
        label: "Reveal".to_owned(),
        due: tx.now,
        ..Outgoing::default()
    };
    queue(tx, notice, Request::player(None, opens))
}

pub(super) fn usual_channel(projects: &[Project], member: &Member) -> Option<Snowflake> {
    let public = projects.iter().filter(|project| !project.private);
    public
        .max_by_key(|project| project.step)
        .and_then(|project| project.channel)
        .or(member.reminders)
}

/// Tells a player who has reminders on that a GM has decided something.
pub fn ruling_made(
    tx: &mut Transaction<'_>,
    character: Id,
    project: Option<&Project>,
) -> Outcome<()> {
    let character: Character = tx.store.get(character)?;
    let Some(member) = character.member.filter(|_| !project.is_some_and(|project| project.private))
    else {
        return Ok(());
    };
    let Some(opted_in) = tx.store.member(member)?.reminders else { return Ok(()) };
    let (about, opens) = match project {
        Some(project) => (
            format!("{}'s {}", character.name, project.name),
            Request::by(character.id, PlayerRequest::Project { project: project.id }),
        ),
        None => (
            character.name,
            Request::by(character.id, PlayerRequest::History(HistoryFilter::default())),
        ),
    };
    let channel = project.and_then(|project| project.channel).or(Some(opted_in));
    let text = format!("A GM has made a ruling on {about}.");
    queue(tx, ping(member, channel, text, tx.now), opens)
}

/// Pings a crafter with news of a project. A private one puts nothing in any channel.
pub fn tell_crafter(tx: &mut Transaction<'_>, project: &Project, text: String) -> Outcome<()> {
    let member = tx.store.get::<Character>(project.character)?.member;
    let Some(member) = member.filter(|_| !project.private) else { return Ok(()) };
    let Some(channel) = project.channel.or(tx.store.member(member)?.channel) else { return Ok(()) };
    let opens = Request::by(project.character, PlayerRequest::Project { project: project.id });
    queue(tx, ping(member, Some(channel), text, tx.now), opens)
}
