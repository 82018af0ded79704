//! The GMs' inbox: what waits for a person, and who settled it.

use super::{curse, projects};
use crate::cards::{Outcome, View, input_for};
use crate::catalogue::Id;
use crate::fields::{Field, FieldKind};
use crate::name;
use crate::request::Control;
use crate::service::dispatch::already_settled;
use crate::service::people::{claims, sheet};
use crate::service::shared::{AsGm, Transaction, notices};
use crate::service::{GmRequest, HistoryFilter, Line, Look, PlayerRequest, Request, Span, Verdict};
use crate::store::{
    Asset, Business, Capacity, Character, InboxEntry, LedgerEntry, Member, Project, Stage,
    Standing, Turn,
};
use crate::world::{self, characters, effects, scene};

const SETTLED_SHOWN: i64 = 10;
const ERASURE: &str = "a member erased their data and could come back as a newcomer, so starting purses wait for you while this is open";

/// Who it is about, and what it asks.
pub fn subject(tx: &Transaction<'_>, inbox_entry: &InboxEntry) -> Outcome<(String, String)> {
    let character = tx.store.get::<Character>(inbox_entry.character)?.name;
    let project = inbox_entry.project.map(|id| tx.store.find::<Project>(id)).transpose()?.flatten();
    let who = project
        .map_or_else(|| character.clone(), |project| format!("{character}'s {}", project.name));
    let what = match &inbox_entry.business {
        Business::Ruling(question) => question.clone(),
        Business::Curse { objection, .. } if !objection.is_empty() => {
            "asks for a change to a curse".to_owned()
        }
        Business::Curse { .. } if inbox_entry.project.is_some() => "a curse".to_owned(),
        Business::Curse { item, .. } => {
            format!("a curse for {}", tx.store.get::<crate::item::Item>(*item)?.face.name)
        }
        Business::NewCharacter { .. } => "a new character to approve".to_owned(),
        Business::Claim(_) => "a member asks to play them".to_owned(),
        Business::Stats(_) => "changed stats to approve".to_owned(),
        Business::NewProject => "a new project to approve".to_owned(),
        Business::Purse(coins) => format!("a starting purse of {coins} to approve"),
        Business::Erasure => return Ok(("Starting coins".to_owned(), ERASURE.to_owned())),
        Business::News(news) => news.clone(),
    };
    Ok((who, what))
}

pub fn add_row(view: &mut View, tx: &Transaction<'_>, inbox_entry: &InboxEntry) -> Outcome<()> {
    let (who, what) = subject(tx, inbox_entry)?;
    let line = match inbox_entry.business {
        Business::Claim(member) => {
            Line::strong(&who).text(": asked for by ").then(Span::Member(member))
        }
        _ => Line::strong(&who).text(format!(": {}", name::clipped(&what, 160))),
    };
    let player = tx.store.get::<Character>(inbox_entry.character)?.member;
    let line = match (&inbox_entry.business, player) {
        (Business::News(_), Some(player)) => line.text(" · ").then(Span::Member(player)),
        _ => line,
    };
    let line = line.text(" · ").then(Span::Time(inbox_entry.opened));
    let is_curse = matches!(inbox_entry.business, Business::Curse { .. });
    let label = if is_curse { "Design curse" } else { "Open" };
    let is_alone = view.rows() == 0 && is_curse;
    view.row(
        line,
        if is_alone { label.to_owned() } else { format!("{label}: {who}") },
        GmRequest::InboxEntry { inbox_entry: inbox_entry.id },
    );
    Ok(())
}

pub fn list(tx: &AsGm<'_, '_>) -> Outcome {
    let waiting = tx.store.inbox(Turn::Gm)?;
    let mut view = View::new(format!("Inbox ({})", waiting.len()));
    if waiting.is_empty() {
        view.line("Nothing is waiting for a GM.");
    }
    waiting.iter().try_for_each(|inbox_entry| add_row(&mut view, tx, inbox_entry))?;
    let offered = tx.store.inbox(Turn::Crafter)?;
    if !offered.is_empty() {
        view.heading("Waiting for a player");
        offered.iter().try_for_each(|inbox_entry| add_row(&mut view, tx, inbox_entry))?;
    }
    let mut settled = Vec::new();
    for inbox_entry in tx.store.lately_settled(SETTLED_SHOWN)? {
        let (who, what) = subject(tx, &inbox_entry)?;
        settled.push(by_whom(
            tx,
            &inbox_entry,
            Line::from(format!("{who}: {} – ", name::clipped(what.trim_end_matches('.'), 80))),
        )?);
    }
    view.section("Settled lately", settled);
    add_claims(&mut view, tx)?;
    let rolls =
        PlayerRequest::History(HistoryFilter { secret_rolls: true, ..HistoryFilter::default() });
    view.button(
        "Secret rolls",
        Look::Plain,
        tx.in_this_view(Request::Player { character: None, request: rolls }),
    );
    Ok(view)
}

fn add_claims(view: &mut View, tx: &Transaction<'_>) -> Outcome<()> {
    if let count @ 2.. = claims::undisputed(tx)?.len() {
        view.button(format!("Settle {count} claims"), Look::Main, GmRequest::Claims);
    }
    Ok(())
}

fn by_whom(tx: &Transaction<'_>, inbox_entry: &InboxEntry, line: Line) -> Outcome<Line> {
    let entry: LedgerEntry = tx.store.get(Id(inbox_entry.step))?;
    let who = entry.member.map_or_else(|| Span::Text("someone".to_owned()), Span::Member);
    let own = if entry.capacity == Capacity::GmOnOwn { " (on their own character) " } else { " " };
    Ok(line
        .text(format!("{}, by ", inbox_entry.outcome))
        .then(who)
        .text(own)
        .then(Span::Time(entry.at)))
}

/// Refuses a control that was drawn before someone else acted on the matter.
pub fn require_step(tx: &Transaction<'_>, inbox_entry: &InboxEntry, step: i64) -> Outcome<()> {
    if inbox_entry.step == step && inbox_entry.turn != Turn::Settled {
        return Ok(());
    }
    let last: LedgerEntry = tx.store.get(Id(inbox_entry.step))?;
    Err(already_settled(last.member, last.at).refused())
}

pub fn open(tx: &mut AsGm<'_, '_>, inbox_entry: Id) -> Outcome {
    let inbox_entry = world::inbox::stored(tx, inbox_entry)?;
    let (who, what) = subject(tx, &inbox_entry)?;
    let character: Character = tx.store.get(inbox_entry.character)?;
    let mut view = View::new(&who).with(what.as_str());
    let verdicts: &[_] = match &inbox_entry.business {
        _ if inbox_entry.turn == Turn::Settled => {
            view.line(by_whom(tx, &inbox_entry, Line::strong("Already settled: "))?);
            &[]
        }
        Business::Curse { .. } => {
            view = curse::prompt(tx, &inbox_entry)?;
            &[]
        }
        Business::Ruling(_) => {
            view = projects::card(tx, &tx.store.get(inbox_entry.project.unwrap_or_default())?)?;
            &[]
        }
        Business::News(_) => &[("Seen", Look::Main, Verdict::Approve)],
        Business::Erasure => &[("Stop holding purses", Look::Plain, Verdict::Approve)],
        business => {
            view.lines(particulars(tx, &inbox_entry, &character, business)?);
            &[("Approve", Look::Main, Verdict::Approve), ("Refuse", Look::Danger, Verdict::Refuse)]
        }
    };
    for (label, look, verdict) in verdicts {
        view.button(
            *label,
            *look,
            Control::from(GmRequest::Settle {
                inbox_entry: inbox_entry.id,
                verdict: verdict.clone(),
                step: inbox_entry.step,
            }),
        );
    }
    if verdicts.iter().any(|(.., verdict)| *verdict == Verdict::Refuse) {
        let request = GmRequest::Settle {
            inbox_entry: inbox_entry.id,
            verdict: Verdict::Refuse,
            step: inbox_entry.step,
        };
        let reason = Field::new("Reason", FieldKind::Text, "The player reads it in /history.");
        view.button(
            "Say why and refuse",
            Look::Plain,
            Control::form("Refuse", vec![input_for(&reason)], request),
        );
    }
    if let Business::Claim(_) = inbox_entry.business {
        add_claims(&mut view, tx)?;
    }
    add_way_on(&mut view, tx, inbox_entry.id)?;
    Ok(view)
}

/// A button to the inbox, if anything but `this` waits in it.
pub fn add_way_on(view: &mut View, tx: &Transaction<'_>, this: Id) -> Outcome<()> {
    let others = tx.store.inbox(Turn::Gm)?.iter().filter(|other| other.id != this).count();
    if others > 0 {
        view.button(format!("Inbox ({others} more)"), Look::Plain, GmRequest::Inbox);
    }
    Ok(())
}

fn particulars(
    tx: &AsGm<'_, '_>,
    inbox_entry: &InboxEntry,
    character: &Character,
    business: &Business,
) -> Outcome<Vec<Line>> {
    Ok(match business {
        Business::Claim(member) => vec![Line::from("Asked for by ").then(Span::Member(*member))],
        Business::Stats(edits) => {
            sheet::changes(tx, &character.stats, &edits.applied_to(character.stats.clone()))
                .into_iter()
                .map(Line::from)
                .collect()
        }
        Business::NewProject => {
            projects::card(tx, &tx.store.get(inbox_entry.project.unwrap_or_default())?)?.card.lines
        }
        _ => sheet::card(tx, character, "")?.card.lines,
    })
}

pub fn settle(tx: &mut AsGm<'_, '_>, inbox_entry: Id, verdict: Verdict, step: i64) -> Outcome {
    let inbox_entry = world::inbox::stored(tx, inbox_entry)?;
    require_step(tx, &inbox_entry, step)?;
    let (who, what) = subject(tx, &inbox_entry)?;
    let approved = verdict == Verdict::Approve;
    let outcome = match &inbox_entry.business {
        Business::Curse { .. } => return curse::settle(tx, inbox_entry, verdict),
        Business::News(_) => "Seen",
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
        // Those two are told whether or not they have reminders on.
        if !matches!(inbox_entry.business, Business::Claim(_) | Business::Purse(_)) {
            notices::ruling_made(tx, inbox_entry.character, project.as_ref())?;
        }
    }
    let mut view = View::new(&tx.entry.story.title).with(what);
    add_way_on(&mut view, tx, inbox_entry.id)?;
    Ok(view)
}

fn carry_out(
    tx: &mut Transaction<'_>,
    inbox_entry: &InboxEntry,
    approved: bool,
) -> Outcome<Option<Project>> {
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
        Business::Claim(member) => claims::answer(tx, inbox_entry, *member, approved)?,
        Business::Purse(coins) => {
            tx.shift(character.id, Asset::Coins, if approved { coins.0 } else { 0 })?;
            let news = "A GM has ruled on {}'s starting coins.";
            notices::tell_owners(tx, &mut View::new(""), &[character], news)?;
        }
        Business::Stats(edits) if approved => {
            let stats = edits.applied_to(character.stats.clone());
            characters::checked_stats(tx, &stats)?;
            sheet::changes(tx, &character.stats, &stats)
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
