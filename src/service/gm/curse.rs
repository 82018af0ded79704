//! Designing a curse: the GM's prompt and form, and the crafter's answer.

use super::{inbox, items};
use crate::cards::{Outcome, View};
use crate::catalogue::Id;
use crate::item::{Curse, Item};
use crate::request::Control;
use crate::rules::{Fact, Onlooker};
use crate::service::shared::{AsGm, Transaction, notices};
use crate::service::{CurseAnswer, GmRequest, Input, Line, Look, PlayerRequest, Request, Verdict};
use crate::store::{Business, Character, InboxEntry, Project, Search, Topic, Turn};
use crate::world::belongings::{self, curse_lines};
use crate::world::{self, Sight, knowledge, scene};
use crate::{curse, name, refuse};

const STORY_ENTRIES: i64 = 4;

/// A curse's matter, taken apart.
struct Design {
    item: Item,
    draft: Option<Curse>,
    objection: String,
    secretly: bool,
}

impl Design {
    fn of(tx: &Transaction<'_>, inbox_entry: &InboxEntry) -> Outcome<Self> {
        let Business::Curse { item, draft, objection, secretly } = inbox_entry.business.clone()
        else {
            refuse!("That is not about a curse.")
        };
        Ok(Self { item: tx.store.get(item)?, draft, objection, secretly })
    }

    fn into_matter(self, inbox_entry: InboxEntry) -> InboxEntry {
        let Self { item, draft, objection, secretly } = self;
        InboxEntry {
            business: Business::Curse { item: item.id, draft, objection, secretly },
            ..inbox_entry
        }
    }

    fn finished(&self) -> Option<&Curse> {
        self.draft.as_ref().filter(|draft| {
            [&draft.benefit, &draft.drawback, &draft.trigger].iter().all(|part| !part.is_empty())
        })
    }
}

pub fn begin(tx: &mut AsGm<'_, '_>, character: &str, item: &str, secretly: bool) -> Outcome {
    let (holder, item) = items::find(tx, character, item)?;
    let open = [tx.store.inbox(Turn::Gm)?, tx.store.inbox(Turn::Crafter)?].concat();
    if let Some(inbox_entry) = open.iter().find(
        |inbox_entry| matches!(inbox_entry.business, Business::Curse { item: about, .. } if about == item.id),
    ) {
        let design = Design::of(tx, inbox_entry)?;
        if design.secretly || !secretly {
            return prompt(tx, inbox_entry);
        }
        tx.set_title(format!("The curse for {}'s {} is made secret", holder.name, item.face.name));
        tx.entry.gm_only = true;
        let inbox_entry = Design { secretly, ..design }.into_matter(inbox_entry.clone());
        let inbox_entry = world::inbox::update(tx, inbox_entry, Turn::Gm, "")?;
        return prompt(tx, &inbox_entry);
    }
    tx.set_title(format!("A curse is begun for {}'s {}", holder.name, item.face.name));
    tx.entry.gm_only = true;
    tx.mention(item.id);
    let inbox_entry = world::inbox::raise(
        tx,
        holder.id,
        None,
        Business::Curse { item: item.id, draft: item.curse, objection: String::new(), secretly },
    )?;
    prompt(tx, &inbox_entry)
}

pub fn prompt(tx: &mut AsGm<'_, '_>, inbox_entry: &InboxEntry) -> Outcome {
    let design = Design::of(tx, inbox_entry)?;
    let item = &design.item;
    let crafter = scene::crafter(tx, item.maker.unwrap_or(inbox_entry.character))?;
    let mut view = View::new(format!(
        "A curse for {}'s {}",
        tx.store.get::<Character>(inbox_entry.character)?.name,
        item.face.name
    ));
    let properties = belongings::properties(tx, item, Onlooker::Gm);
    view.line(name::clipped(&belongings::in_one_line(&properties), 400));
    let concepts = crafter.stats.list("concepts");
    if !concepts.is_empty() {
        view.line(
            Line::strong(format!("{}'s Concepts: ", crafter.name))
                .text(name::clipped(&concepts.join(", "), 300)),
        );
    }
    view.section("Its story", story_of(tx, item)?);
    if let Some(draft) = &design.draft {
        view.section(
            if inbox_entry.turn == Turn::Crafter {
                "Offered, and not yet answered"
            } else {
                "The draft"
            },
            curse_lines(draft).to_vec(),
        );
    }
    view.section(
        "The player asks",
        Some(design.objection.as_str()).into_iter().filter(|words| !words.is_empty()).collect(),
    );

    let settle = |verdict| GmRequest::Settle {
        inbox_entry: inbox_entry.id,
        verdict,
        step: inbox_entry.step,
    };
    let form = |text: &Curse| {
        Control::form("Design curse", inputs(text), settle(Verdict::DraftCurse(text.clone())))
    };
    view.button("Design curse", Look::Main, form(&design.draft.clone().unwrap_or_default()));
    if design.draft.is_none() {
        view.section("Balance", curse::guide().to_vec());
    }
    for (number, idea) in
        (1..).zip(curse::suggestions(item.category(), concepts, tx.interaction.chance))
    {
        view.heading(format!("Idea {number} ({})", idea.weight));
        view.lines(curse_lines(&idea.curse));
        view.button(format!("Use idea {number}"), Look::Plain, form(&idea.curse));
    }
    view.button(
        "New ideas",
        Look::Plain,
        Control::redraw(GmRequest::InboxEntry { inbox_entry: inbox_entry.id }),
    );
    if design.finished().is_some() {
        view.button("Impose", Look::Danger, settle(Verdict::ImposeCurse));
    }
    view.button("No curse", Look::Danger, settle(Verdict::Refuse));
    view.keep_whole();
    Ok(view)
}

/// The first and last things that happened to it, with the players' own words.
fn story_of(tx: &Transaction<'_>, item: &Item) -> Outcome<Vec<String>> {
    let search = Search { about: vec![item.project.unwrap_or(item.id)], ..Search::default() };
    let mut entries = tx.store.history(&search, 50)?;
    let latest = entries.first().map(|entry| entry.id);
    entries.retain(|entry| !entry.story.note.is_empty() || Some(entry.id) == latest);
    let told = entries.into_iter().take(STORY_ENTRIES as usize).rev().map(|entry| {
        match entry.story.note.as_str() {
            "" => entry.story.title,
            note => format!("“{}”", name::clipped(note, 120)),
        }
    });
    Ok(told.collect())
}

fn inputs(text: &Curse) -> Vec<Input> {
    let parts = [
        ("Benefit", "What it gives its bearer.", &text.benefit),
        ("Drawback", "What it costs them.", &text.drawback),
        ("Trigger", "When that happens. Leave a box blank to keep a draft.", &text.trigger),
    ];
    parts
        .map(|(label, hint, value)| Input {
            label: label.to_owned(),
            hint: hint.to_owned(),
            value: value.clone(),
            required: false,
            long: true,
        })
        .to_vec()
}

pub fn settle(tx: &mut AsGm<'_, '_>, inbox_entry: InboxEntry, verdict: Verdict) -> Outcome {
    let mut design = Design::of(tx, &inbox_entry)?;
    let character: Character = tx.store.get(inbox_entry.character)?;
    let whose = format!("{}'s {}", character.name, design.item.face.name);
    if let Verdict::DraftCurse(_) = verdict {
        let answers = tx.answers.clone().unwrap_or_default();
        let part = |at: usize| name::checked_text(answers.get(at).map_or("", String::as_str));
        (design.draft, design.objection) = (
            Some(Curse { benefit: part(0)?, drawback: part(1)?, trigger: part(2)? }),
            String::new(),
        );
    }
    let (finished, secretly) = (design.finished().cloned(), design.secretly);
    let (turn, title, advice) = match (&verdict, &finished) {
        (Verdict::Refuse | Verdict::Approve, _) => {
            (Turn::Settled, format!("No curse falls on {whose}"), "The item is left as it was.")
        }
        (_, None) => (
            Turn::Gm,
            format!("A draft curse for {whose} is kept"),
            "Fill in all three boxes to go on. The draft waits in /gm inbox.",
        ),
        (Verdict::DraftCurse(_), _) if !secretly => (
            Turn::Crafter,
            format!("A curse is offered for {whose}"),
            "The player reads it in private under /projects, and accepts or asks for a change. Impose lays it without them.",
        ),
        (_, Some(_)) if secretly => {
            (Turn::Settled, format!("{whose} is cursed"), "Nobody is told. /gm reveal tells them.")
        }
        (_, Some(_)) => (
            Turn::Settled,
            format!("{whose} is cursed"),
            "The player can read it under /inspect. A later owner sees no sign of it.",
        ),
    };
    let is_refused = matches!(verdict, Verdict::Refuse | Verdict::Approve);
    let item = design.item.clone();
    let inbox_entry = world::inbox::update(
        tx,
        design.into_matter(inbox_entry),
        turn,
        if is_refused { "No curse" } else { "Cursed" },
    )?;
    tx.set_title(&title);
    tx.entry.gm_only = secretly || is_refused || turn == Turn::Gm;
    tx.acted_by(character.id);
    let mut view = View::new(title);
    let project = inbox_entry.project.map(|id| tx.store.find::<Project>(id)).transpose()?.flatten();
    if let Some(curse) = finished.filter(|_| !is_refused) {
        view.lines(curse_lines(&curse));
        if turn == Turn::Settled {
            lay(tx, item, curse, (!secretly).then_some(character.id))?;
        }
        if !secretly {
            notices::alert_player(tx, &character, project.as_ref(), reading(&inbox_entry))?;
        }
    }
    view.line(advice);
    if turn == Turn::Crafter {
        view.button(
            "Impose",
            Look::Danger,
            GmRequest::Settle {
                inbox_entry: inbox_entry.id,
                verdict: Verdict::ImposeCurse,
                step: inbox_entry.step,
            },
        );
    }
    inbox::add_way_on(&mut view, tx, inbox_entry.id)?;
    Ok(view)
}

fn lay(tx: &mut Transaction<'_>, item: Item, curse: Curse, told: Option<Id>) -> Outcome<()> {
    curse_lines(&curse).into_iter().for_each(|line| tx.say(Fact::for_crafter(line)));
    knowledge::lapse(tx, Topic::Curse, item.id)?;
    if told.is_some() {
        knowledge::teach(tx, told, Topic::Curse, item.id)?;
    }
    Ok(tx.save(&Item { curse: Some(curse), ..item })?)
}

/// What opens an offered curse for its crafter.
pub fn reading(inbox_entry: &InboxEntry) -> PlayerRequest {
    PlayerRequest::Curse { inbox_entry: inbox_entry.id, answer: None, step: inbox_entry.step }
}

pub fn for_crafter(
    tx: &mut Transaction<'_>,
    character: &Character,
    inbox_entry: Id,
    answer: Option<CurseAnswer>,
    step: i64,
) -> Outcome {
    let inbox_entry = world::inbox::stored(tx, inbox_entry)?;
    let mut design = Design::of(tx, &inbox_entry)?;
    let whose = format!("{}'s {}", character.name, design.item.face.name);
    let mut view = View::new(format!("The curse on {whose}"));
    let Some(offered) = design.finished().cloned().filter(|_| inbox_entry.turn == Turn::Crafter)
    else {
        if answer.is_some() {
            inbox::require_step(tx, &inbox_entry, step)?;
        }
        match Sight::of(tx, Some(character.id))?
            .item(design.item)
            .curse
            .filter(|_| inbox_entry.turn == Turn::Settled)
        {
            Some(curse) => view.lines(curse_lines(&curse)),
            None => view.line("There is nothing for you to answer now."),
        }
        return Ok(view);
    };
    view.lines(curse_lines(&offered));
    let Some(answer) = answer else {
        let answering = |answer| {
            Request::by(
                character.id,
                PlayerRequest::Curse {
                    inbox_entry: inbox_entry.id,
                    answer: Some(answer),
                    step: inbox_entry.step,
                },
            )
        };
        let change = Input {
            label: "What should change?".to_owned(),
            required: true,
            long: true,
            ..Input::default()
        };
        view.button("Accept", Look::Main, answering(CurseAnswer::Accept));
        view.button(
            "Ask for a change",
            Look::Plain,
            Control::form("Ask for a change", vec![change], answering(CurseAnswer::AskForChange)),
        );
        return Ok(view);
    };
    inbox::require_step(tx, &inbox_entry, step)?;
    tx.acted_by(character.id);
    if answer == CurseAnswer::Accept {
        world::inbox::update(tx, inbox_entry, Turn::Settled, "Accepted")?;
        lay(tx, design.item, offered, Some(character.id))?;
        tx.set_title(format!("The curse on {whose} is accepted"));
        return Ok(
            view.with("Accepted. Only you and the GMs know of it: a later owner sees no sign.")
        );
    }
    design.objection = name::checked_text(&tx.answers.clone().unwrap_or_default().concat())?;
    let project = inbox_entry.project.map(|id| tx.store.find::<Project>(id)).transpose()?.flatten();
    let inbox_entry = world::inbox::update(tx, design.into_matter(inbox_entry), Turn::Gm, "")?;
    // Without a project the curse was a GM's idea, and the channel has had no hint of it.
    notices::alert_gms(tx, inbox_entry.id, project.is_none_or(|project| project.private))?;
    tx.set_title(format!("A change is asked for in the curse on {whose}"));
    Ok(view.with("Your request is in the GMs' inbox."))
}
