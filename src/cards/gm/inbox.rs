//! The GMs' inbox: what waits for a person, and who settled it.

use rand::Rng;

use crate::cards::{self, Line, Look, Outcome, Span, View, words};
use crate::catalogue::Id;
use crate::name;
use crate::request::{
    Control, GmRequest, HistoryFilter, Input, Party, PlayerRequest, Request, Verdict,
};
use crate::world::viewer::{Business, Capacity, GmViewer, InboxEntry, Turn};

const SETTLED_SHOWN: i64 = 10;
/// As many as fit one card, since nothing is settled unread.
const MOST_AT_ONCE: usize = 20;

const ERASURE: &str = "a member erased their data and could come back as a newcomer, so starting purses wait for you while this is open";

/// Who it is about, and what it asks.
pub fn subject(gm: &GmViewer<'_>, inbox_entry: &InboxEntry) -> Outcome<(String, String)> {
    let subject = gm.subject(inbox_entry)?;
    let what = match &inbox_entry.business {
        Business::Ruling(question) => question.clone(),
        Business::Curse { objection, .. } if !objection.is_empty() => {
            "asks for a change to a curse".to_owned()
        }
        Business::Curse { .. } if inbox_entry.project.is_some() => "a curse".to_owned(),
        Business::Curse { .. } => {
            format!("a curse for {}", subject.item.as_deref().unwrap_or_default())
        }
        Business::NewCharacter { .. } => "a new character to approve".to_owned(),
        Business::Claim(_) => "a member asks to play them".to_owned(),
        Business::Stats(_) => "changed stats to approve".to_owned(),
        Business::NewProject => "a new project to approve".to_owned(),
        Business::Withdrawal(goods) => format!("taking {} from the stash", gm.in_words(goods)?),
        Business::Purse(coins) => format!("a starting purse of {coins} to approve"),
        Business::Erasure => return Ok(("Starting coins".to_owned(), ERASURE.to_owned())),
        Business::News(words) | Business::Question(words) => words.clone(),
    };
    Ok((subject.who(), what))
}

pub(super) fn add_row(view: &mut View, gm: &GmViewer<'_>, inbox_entry: &InboxEntry) -> Outcome<()> {
    let (who, what) = subject(gm, inbox_entry)?;
    let line = match inbox_entry.business {
        Business::Claim(member) => {
            Line::strong(&who).text(": asked for by ").then(Span::Member(member))
        }
        _ => Line::strong(&who).text(format!(": {}", name::clipped(&what, 160))),
    };
    let player = gm.player_of(inbox_entry.character)?;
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

pub fn list(gm: &GmViewer<'_>) -> Outcome {
    let waiting = gm.inbox(Turn::Gm)?;
    let mut view = View::new(format!("Inbox ({})", waiting.len()));
    if waiting.is_empty() {
        view.line("Nothing is waiting for a GM.");
    }
    waiting.iter().try_for_each(|inbox_entry| add_row(&mut view, gm, inbox_entry))?;
    let offered = gm.inbox(Turn::Crafter)?;
    if !offered.is_empty() {
        view.heading("Waiting for a player");
        offered.iter().try_for_each(|inbox_entry| add_row(&mut view, gm, inbox_entry))?;
    }
    let mut settled = Vec::new();
    for inbox_entry in gm.lately_settled(SETTLED_SHOWN)? {
        let (who, what) = subject(gm, &inbox_entry)?;
        settled.push(by_whom(
            gm,
            &inbox_entry,
            Line::from(format!("{who}: {} – ", name::clipped(what.trim_end_matches('.'), 80))),
        )?);
    }
    view.section("Settled lately", settled);
    add_claims(&mut view, gm)?;
    if let count @ 2.. = waiting.iter().filter(|it| it.business.is_plain_approval()).count() {
        view.button(format!("Settle {count} at once"), Look::Main, GmRequest::Approvals);
    }
    let rolls =
        PlayerRequest::History(HistoryFilter { secret_rolls: true, ..HistoryFilter::default() });
    view.button("Secret rolls", Look::Plain, words::in_view(gm, Request::player(None, rolls)));
    Ok(view)
}

fn add_claims(view: &mut View, gm: &GmViewer<'_>) -> Outcome<()> {
    if let count @ 2.. = gm.undisputed_claims()?.0.len() {
        view.button(format!("Settle {count} claims"), Look::Main, GmRequest::Claims);
    }
    Ok(())
}

pub(super) fn settling(inbox_entry: &InboxEntry, verdict: Verdict) -> GmRequest {
    GmRequest::Settle { inbox_entry: inbox_entry.id, verdict, step: inbox_entry.step }
}

fn by_whom(gm: &GmViewer<'_>, inbox_entry: &InboxEntry, line: Line) -> Outcome<Line> {
    let record = gm.record(Id(inbox_entry.step))?.unwrap_or_default();
    let who = record.member.map_or_else(|| Span::Text("someone".to_owned()), Span::Member);
    let own = if record.capacity == Capacity::GmOnOwn { " (on their own character) " } else { " " };
    Ok(line
        .text(format!("{}, by ", inbox_entry.outcome))
        .then(who)
        .text(own)
        .then(Span::Time(record.at)))
}

/// `chance` picks the ideas for a curse.
pub fn open(gm: &GmViewer<'_>, inbox_entry: &InboxEntry, chance: &mut dyn Rng) -> Outcome {
    let (who, what) = subject(gm, inbox_entry)?;
    let mut view = View::new(who).with(what);
    let settle = |verdict| settling(inbox_entry, verdict);
    match &inbox_entry.business {
        _ if inbox_entry.turn == Turn::Settled => {
            view.line(by_whom(gm, inbox_entry, Line::strong("Already settled: "))?)
        }
        Business::Curse { .. } => view = super::curse::prompt(gm, inbox_entry, chance)?,
        Business::Ruling(_) => {
            view = super::project::card(gm, inbox_entry.project.unwrap_or_default())?
        }
        Business::News(_) => view.button("Seen", Look::Main, settle(Verdict::Approve)),
        Business::Erasure => {
            view.button("Stop holding purses", Look::Plain, settle(Verdict::Approve))
        }
        Business::Question(_) => {
            let answer =
                vec![Input::new("Your answer", "Only the player reads it.").required().long()];
            view.button(
                "Answer",
                Look::Main,
                Control::form("Answer", answer, settle(Verdict::Approve)),
            );
            view.button(
                "Grant",
                Look::Plain,
                GmRequest::Granting(Some(Party::One(inbox_entry.character))),
            );
            view.button("Character", Look::Plain, GmRequest::character(inbox_entry.character));
            view.button("Dismiss", Look::Plain, settle(Verdict::Refuse));
        }
        _ => {
            view.lines(particulars(gm, inbox_entry)?);
            view.button("Approve", Look::Main, settle(Verdict::Approve));
            view.button("Refuse", Look::Danger, settle(Verdict::Refuse));
            let reason = Input::new("Reason", "The player reads it in /history.").long();
            let form = Control::form("Refuse", vec![reason], settle(Verdict::Refuse));
            view.button("Say why and refuse", Look::Plain, form);
        }
    }
    if let Business::Claim(_) = inbox_entry.business {
        add_claims(&mut view, gm)?;
    }
    with_inbox_button(view, gm, inbox_entry.id)
}

/// Adds a button to the inbox, if anything but `this` waits in it.
pub fn with_inbox_button(mut view: View, gm: &GmViewer<'_>, this: Id) -> Outcome {
    let others = gm.inbox(Turn::Gm)?.iter().filter(|other| other.id != this).count();
    if others > 0 {
        view.button(format!("Inbox ({others} more)"), Look::Plain, GmRequest::Inbox);
    }
    Ok(view)
}

fn particulars(gm: &GmViewer<'_>, inbox_entry: &InboxEntry) -> Outcome<Vec<Line>> {
    Ok(match &inbox_entry.business {
        Business::Claim(member) => vec![Line::from("Asked for by ").then(Span::Member(*member))],
        Business::Stats(edits) => {
            gm.stat_changes(inbox_entry.character, edits)?.into_iter().map(Line::from).collect()
        }
        Business::NewProject => {
            super::project::card(gm, inbox_entry.project.unwrap_or_default())?.card.lines
        }
        _ => cards::sheet::card(gm, inbox_entry.character)?.card.lines,
    })
}

/// The claims that can be settled in one go.
pub fn claims(gm: &GmViewer<'_>) -> Outcome {
    let (claims, disputed) = gm.undisputed_claims()?;
    let mut view = View::new(format!("Claims ({})", claims.len()));
    for (inbox_entry, member) in &claims {
        let name = gm.name_of(inbox_entry.character)?;
        view.line(Line::strong(name).text(": asked for by ").then(Span::Member(*member)));
    }
    if disputed > 0 {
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

pub fn approvals(gm: &GmViewer<'_>) -> Outcome {
    let mut waiting = gm.inbox(Turn::Gm)?;
    waiting.retain(|it| it.business.is_plain_approval());
    let mut view = View::new(format!("To approve ({})", waiting.len()));
    waiting.truncate(MOST_AT_ONCE);
    for inbox_entry in &waiting {
        let (who, what) = subject(gm, inbox_entry)?;
        let what = match &inbox_entry.business {
            Business::Stats(edits) => gm.stat_changes(inbox_entry.character, edits)?.join("; "),
            _ => what,
        };
        view.line(Line::labelled(&name::clipped(&who, 80), name::clipped(&what, 90)));
    }
    view.keep_whole();
    let inbox_entries: Vec<_> = waiting.iter().map(|it| (it.id, it.step)).collect();
    for (verb, look, approve) in [("Approve", Look::Main, true), ("Refuse", Look::Danger, false)] {
        if !inbox_entries.is_empty() {
            let settle = GmRequest::SettleMany { inbox_entries: inbox_entries.clone(), approve };
            view.button(
                format!("{verb} these {}", inbox_entries.len()),
                look,
                Control::once(settle),
            );
        }
    }
    Ok(view)
}
