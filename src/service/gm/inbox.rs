//! The GMs' inbox: what waits for a person, and who settled it.

use super::{curse, projects};
use crate::catalogue::Id;
use crate::fields::{Field, FieldKind};
use crate::name;
use crate::service::desk::{AsGm, Desk};
use crate::service::dispatch::already_settled;
use crate::service::people::{claims, sheet};
use crate::service::view::{Control, Outcome, View, input_for};
use crate::service::{
    GmRequest, HistoryFilter, Line, Look, PlayerRequest, Request, Span, Verdict, notices,
};
use crate::store::{
    Asset, Business, Capacity, Character, LedgerEntry, Matter, Member, Project, Stage, Standing,
    Turn,
};
use crate::world::{characters, effects, matters, scene};

const SETTLED_SHOWN: i64 = 10;
const ERASURE: &str = "a member erased their data and could come back as a newcomer, so starting purses wait for you while this is open";

/// Who it is about, and what it asks.
pub fn subject(desk: &Desk<'_>, matter: &Matter) -> Outcome<(String, String)> {
    let character = desk.books.get::<Character>(matter.character)?.name;
    let project = matter.project.map(|id| desk.books.find::<Project>(id)).transpose()?.flatten();
    let who = project
        .map_or_else(|| character.clone(), |project| format!("{character}'s {}", project.name));
    let what = match &matter.business {
        Business::Ruling(question) => question.clone(),
        Business::Curse { objection, .. } if !objection.is_empty() => {
            "asks for a change to a curse".to_owned()
        }
        Business::Curse { .. } if matter.project.is_some() => "a curse".to_owned(),
        Business::Curse { item, .. } => {
            format!("a curse for {}", desk.books.get::<crate::item::Item>(*item)?.face.name)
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

pub fn add_row(view: &mut View, desk: &Desk<'_>, matter: &Matter) -> Outcome<()> {
    let (who, what) = subject(desk, matter)?;
    let line = match matter.business {
        Business::Claim(member) => {
            Line::strong(&who).text(": asked for by ").then(Span::Member(member))
        }
        _ => Line::strong(&who).text(format!(": {}", name::clipped(&what, 160))),
    };
    let player = desk.books.get::<Character>(matter.character)?.member;
    let line = match (&matter.business, player) {
        (Business::News(_), Some(player)) => line.text(" · ").then(Span::Member(player)),
        _ => line,
    };
    let line = line.text(" · ").then(Span::Time(matter.opened));
    let is_curse = matches!(matter.business, Business::Curse { .. });
    let label = if is_curse { "Design curse" } else { "Open" };
    let is_alone = view.rows() == 0 && is_curse;
    view.row(
        line,
        if is_alone { label.to_owned() } else { format!("{label}: {who}") },
        GmRequest::Matter { matter: matter.id },
    );
    Ok(())
}

pub fn list(desk: &AsGm<'_, '_>) -> Outcome {
    let waiting = desk.books.matters(Turn::Gm)?;
    let mut view = View::new(format!("Inbox ({})", waiting.len()));
    if waiting.is_empty() {
        view.line("Nothing is waiting for a GM.");
    }
    waiting.iter().try_for_each(|matter| add_row(&mut view, desk, matter))?;
    let offered = desk.books.matters(Turn::Crafter)?;
    if !offered.is_empty() {
        view.heading("Waiting for a player");
        offered.iter().try_for_each(|matter| add_row(&mut view, desk, matter))?;
    }
    let mut settled = Vec::new();
    for matter in desk.books.lately_settled(SETTLED_SHOWN)? {
        let (who, what) = subject(desk, &matter)?;
        settled.push(by_whom(
            desk,
            &matter,
            Line::from(format!("{who}: {} – ", name::clipped(what.trim_end_matches('.'), 80))),
        )?);
    }
    view.section("Settled lately", settled);
    add_claims(&mut view, desk)?;
    let rolls =
        PlayerRequest::History(HistoryFilter { secret_rolls: true, ..HistoryFilter::default() });
    view.button(
        "Secret rolls",
        Look::Plain,
        desk.in_this_view(Request::Player { character: None, request: rolls }),
    );
    Ok(view)
}

fn add_claims(view: &mut View, desk: &Desk<'_>) -> Outcome<()> {
    if let count @ 2.. = claims::undisputed(desk)?.len() {
        view.button(format!("Settle {count} claims"), Look::Main, GmRequest::Claims);
    }
    Ok(())
}

fn by_whom(desk: &Desk<'_>, matter: &Matter, line: Line) -> Outcome<Line> {
    let entry: LedgerEntry = desk.books.get(Id(matter.step))?;
    let who = entry.member.map_or_else(|| Span::Text("someone".to_owned()), Span::Member);
    let own = if entry.capacity == Capacity::GmOnOwn { " (on their own character) " } else { " " };
    Ok(line.text(format!("{}, by ", matter.outcome)).then(who).text(own).then(Span::Time(entry.at)))
}

/// Refuses a control that was drawn before someone else acted on the matter.
pub fn require_step(desk: &Desk<'_>, matter: &Matter, step: i64) -> Outcome<()> {
    if matter.step == step && matter.turn != Turn::Settled {
        return Ok(());
    }
    let last: LedgerEntry = desk.books.get(Id(matter.step))?;
    Err(already_settled(last.member, last.at).refused())
}

pub fn open(desk: &mut AsGm<'_, '_>, matter: Id) -> Outcome {
    let matter = matters::stored(desk, matter)?;
    let (who, what) = subject(desk, &matter)?;
    let character: Character = desk.books.get(matter.character)?;
    let mut view = View::new(&who).with(what.as_str());
    let verdicts: &[_] = match &matter.business {
        _ if matter.turn == Turn::Settled => {
            view.line(by_whom(desk, &matter, Line::strong("Already settled: "))?);
            &[]
        }
        Business::Curse { .. } => {
            view = curse::prompt(desk, &matter)?;
            &[]
        }
        Business::Ruling(_) => {
            view = projects::card(desk, &desk.books.get(matter.project.unwrap_or_default())?)?;
            &[]
        }
        Business::News(_) => &[("Seen", Look::Main, Verdict::Approve)],
        Business::Erasure => &[("Stop holding purses", Look::Plain, Verdict::Approve)],
        business => {
            view.lines(particulars(desk, &matter, &character, business)?);
            &[("Approve", Look::Main, Verdict::Approve), ("Refuse", Look::Danger, Verdict::Refuse)]
        }
    };
    for (label, look, verdict) in verdicts {
        view.button(
            *label,
            *look,
            Control::from(GmRequest::Settle {
                matter: matter.id,
                verdict: verdict.clone(),
                step: matter.step,
            }),
        );
    }
    if verdicts.iter().any(|(.., verdict)| *verdict == Verdict::Refuse) {
        let request =
            GmRequest::Settle { matter: matter.id, verdict: Verdict::Refuse, step: matter.step };
        let reason = Field::new("Reason", FieldKind::Text, "The player reads it in /history.");
        view.button(
            "Say why and refuse",
            Look::Plain,
            Control::form("Refuse", vec![input_for(&reason)], request),
        );
    }
    if let Business::Claim(_) = matter.business {
        add_claims(&mut view, desk)?;
    }
    add_way_on(&mut view, desk, matter.id)?;
    Ok(view)
}

/// A button to the inbox, if anything but `this` waits in it.
pub fn add_way_on(view: &mut View, desk: &Desk<'_>, this: Id) -> Outcome<()> {
    let others = desk.books.matters(Turn::Gm)?.iter().filter(|other| other.id != this).count();
    if others > 0 {
        view.button(format!("Inbox ({others} more)"), Look::Plain, GmRequest::Inbox);
    }
    Ok(())
}

fn particulars(
    desk: &AsGm<'_, '_>,
    matter: &Matter,
    character: &Character,
    business: &Business,
) -> Outcome<Vec<Line>> {
    Ok(match business {
        Business::Claim(member) => vec![Line::from("Asked for by ").then(Span::Member(*member))],
        Business::Stats(edits) => {
            sheet::changes(desk, &character.stats, &edits.applied_to(character.stats.clone()))
                .into_iter()
                .map(Line::from)
                .collect()
        }
        Business::NewProject => {
            projects::card(desk, &desk.books.get(matter.project.unwrap_or_default())?)?.card.lines
        }
        _ => sheet::card(desk, character, "")?.card.lines,
    })
}

pub fn settle(desk: &mut AsGm<'_, '_>, matter: Id, verdict: Verdict, step: i64) -> Outcome {
    let matter = matters::stored(desk, matter)?;
    require_step(desk, &matter, step)?;
    let (who, what) = subject(desk, &matter)?;
    let approved = verdict == Verdict::Approve;
    let outcome = match &matter.business {
        Business::Curse { .. } => return curse::settle(desk, matter, verdict),
        Business::News(_) => "Seen",
        Business::Erasure => "No longer held",
        _ if approved => "Approved",
        _ => "Refused",
    };
    let reason = desk.answers.iter().flatten().next().cloned();
    desk.because(reason.as_deref())?;
    let matter = matters::update(desk, matter, Turn::Settled, outcome)?;
    desk.tell(format!("{outcome}: {who}"));
    if let Business::News(_) | Business::Erasure = matter.business {
        (desk.entry.gm_only, desk.entry.reversible) = (true, false);
    } else {
        desk.say_to(matter.character, format!("{outcome}: {what}."));
        let project = carry_out(desk, &matter, approved)?;
        // Those two are told whether or not they have reminders on.
        if !matches!(matter.business, Business::Claim(_) | Business::Purse(_)) {
            notices::ruling_made(desk, matter.character, project.as_ref())?;
        }
    }
    let mut view = View::new(&desk.entry.story.title).with(what);
    add_way_on(&mut view, desk, matter.id)?;
    Ok(view)
}

fn carry_out(desk: &mut Desk<'_>, matter: &Matter, approved: bool) -> Outcome<Option<Project>> {
    let character: Character = desk.books.get(matter.character)?;
    match &matter.business {
        Business::NewCharacter { brought_coins } if character.standing == Standing::Pending => {
            desk.edit_character(character.id, |each| {
                each.standing = if approved { Standing::Active } else { Standing::Struck }
            })?;
            if let Some(member) = character.member.filter(|_| *brought_coins && !approved) {
                desk.books
                    .save_member(&Member { had_coins: false, ..desk.books.member(member)? })?;
                desk.entry.reversible = false;
            }
        }
        Business::Claim(member) => claims::answer(desk, matter, *member, approved)?,
        Business::Purse(coins) => {
            desk.shift(character.id, Asset::Coins, if approved { coins.0 } else { 0 })?;
            let news = "A GM has ruled on {}'s starting coins.";
            notices::tell_owners(desk, &mut View::new(""), &[character], news)?;
        }
        Business::Stats(edits) if approved => {
            let stats = edits.applied_to(character.stats.clone());
            characters::checked_stats(desk, &stats)?;
            sheet::changes(desk, &character.stats, &stats)
                .into_iter()
                .for_each(|change| desk.say_to(character.id, change));
            desk.edit_character(character.id, |each| each.stats = stats)?;
        }
        Business::NewProject => {
            let mut project: Project = desk.books.get(matter.project.unwrap_or_default())?;
            desk.acted_by(project.character);
            if approved {
                project.stage = Stage::Active;
                scene::save(desk, &mut project)?;
                matters::sync_rulings(desk, &project, "Approved")?;
            } else {
                effects::cancel(desk, &mut project, "Refused")?;
                desk.say_to(project.character, "Its materials and coins come back.".to_owned());
            }
            return Ok(Some(project));
        }
        _ => {}
    }
    Ok(None)
}
